use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut tokens = text.split_whitespace().map(|t| t.parse::<usize>().unwrap());
    while let (Some(w @ 1..), Some(h)) = (tokens.next(), tokens.next()) {
        let mut land = vec![vec![false; w + 2]; h + 2];
        for row in &mut land[1..=h] {
            for cell in &mut row[1..=w] {
                *cell = tokens.next() == Some(1);
            }
        }
        let mut count = 0;
        for i in 0..w * h {
            let start = (i / w + 1, i % w + 1);
            count += usize::from(land[start.0][start.1]);
            let mut stack = vec![start];
            while let Some((y, x)) = stack.pop() {
                if std::mem::take(&mut land[y][x]) {
                    stack.extend((0..9).map(|d| (y + d / 3 - 1, x + d % 3 - 1)));
                }
            }
        }
        println!("{count}");
    }
}
