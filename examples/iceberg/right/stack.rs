use std::io::{self, Read};

fn solve(m: usize, mut height: Vec<usize>) -> usize {
    let around = |cell: usize| [cell - m, cell - 1, cell + 1, cell + m];
    let mut ice: Vec<usize> = (0..height.len()).filter(|&c| height[c] > 0).collect();
    let mut seen = vec![0; height.len()];
    let mut year = 0;
    loop {
        year += 1;
        let sea_sides = |&c: &usize| around(c).iter().filter(|&&near| height[near] == 0).count();
        let losses: Vec<usize> = ice.iter().map(sea_sides).collect();
        for (&cell, loss) in ice.iter().zip(losses) {
            height[cell] = height[cell].saturating_sub(loss);
        }
        ice.retain(|&cell| height[cell] > 0);
        if ice.is_empty() {
            return 0;
        }
        let mut stack = vec![ice[0]];
        while let Some(cell) = stack.pop() {
            if height[cell] > 0 && seen[cell] != year {
                seen[cell] = year;
                stack.extend(around(cell));
            }
        }
        if ice.iter().any(|&cell| seen[cell] != year) {
            return year;
        }
    }
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut tokens = text.split_whitespace().map(|t| t.parse().unwrap());
    let m = tokens.nth(1).unwrap();
    println!("{}", solve(m, tokens.collect()));
}
