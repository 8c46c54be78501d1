//! A solution of BOJ 2206 with a common mistake: one visited flag, whether or not a wall was broken.

use std::collections::VecDeque;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let map: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    let (rows, cols) = (map.len(), map[0].len());
    let mut visited = vec![vec![false; cols]; rows];
    let mut queue = VecDeque::from([(0usize, 0usize, 0, 1)]);
    while let Some((row, col, broken, cells)) = queue.pop_front() {
        if (row, col) == (rows - 1, cols - 1) {
            return println!("{cells}");
        }
        let around = [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
        for (row, col) in around.into_iter().filter(|&(row, col)| row < rows && col < cols) {
            let broken = broken + (map[row][col] - b'0');
            if broken <= 1 && !visited[row][col] {
                visited[row][col] = true;
                queue.push_back((row, col, broken, cells + 1));
            }
        }
    }
    println!("-1");
}
