//! A solution of `mirrors.toml` with a common mistake: it visits each cell once, whichever way it came.

use std::collections::{HashSet, VecDeque};

const WAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn main() {
    let map: Vec<Vec<u8>> = std::io::stdin().lines().skip(1).map(|line| line.unwrap().into()).collect();
    let at = |(row, col): (usize, usize)| map.get(row).and_then(|line| line.get(col)).copied();
    let cells = (0..map.len()).flat_map(|row| (0..map[0].len()).map(move |col| (row, col)));
    let ends: Vec<_> = cells.filter(|&cell| at(cell) == Some(b'C')).collect();
    let (mut queue, mut done) = (VecDeque::from([(0, ends[0], None)]), HashSet::new());
    while let Some((mirrors, cell, heading)) = queue.pop_front() {
        if cell == ends[1] {
            return println!("{mirrors}");
        }
        if at(cell).is_none_or(|symbol| symbol == b'*') || !done.insert(cell) {
            continue;
        }
        for way in WAYS {
            let next = (cell.0.wrapping_add_signed(way.0), cell.1.wrapping_add_signed(way.1));
            if heading.is_none_or(|heading| heading == way) {
                queue.push_front((mirrors, next, Some(way)));
            } else {
                queue.push_back((mirrors + 1, next, Some(way)));
            }
        }
    }
}
