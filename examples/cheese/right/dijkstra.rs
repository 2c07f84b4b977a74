// A cell melts in hour k when the cheapest path to it from outside holds k cells of cheese.
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let tokens: Vec<usize> = text.split_whitespace().map(|t| t.parse().unwrap()).collect();
    let (m, cheese) = (tokens[1], &tokens[2..]);
    let mut seen = vec![false; cheese.len()];
    let mut heap = BinaryHeap::from([Reverse((0, 0usize))]);
    let (mut hours, mut last) = (0, 0);
    while let Some(Reverse((hour, cell))) = heap.pop() {
        if hour > hours {
            (hours, last) = (hour, 0);
        }
        last += cheese[cell];
        for near in [cell.wrapping_sub(m), cell.wrapping_sub(1), cell + 1, cell + m] {
            if near < seen.len() && !seen[near] {
                seen[near] = true;
                heap.push(Reverse((hour + cheese[near], near)));
            }
        }
    }
    println!("{hours}\n{last}");
}
