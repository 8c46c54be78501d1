//! Whether a cell is shut in with a few others: a flood fill in the square around it that is one word wide. It takes
//! no memory for the map, and on open ground it ends at once.

use crate::base::cells::Cell;
use crate::model::problem::Problem;
use crate::simd::bits::{ones, run_east, run_west};

const SIDE: usize = 64;
/// The cell's row and column in the square.
const MIDDLE: usize = SIDE / 2;

/// All the floor that is joined to a floor cell, unless that reaches the sides of the square.
pub(crate) fn around(problem: &Problem, (row, col): Cell) -> Option<Vec<Cell>> {
    let (shape, plane) = (problem.shape(), &problem.grid.floor);
    let floor = |line: usize| {
        let Some(row) = (row + line).checked_sub(MIDDLE).filter(|&row| row < shape.rows) else { return 0 };
        let (words, first) = (&plane[shape.row_words(row)], col + SIDE - MIDDLE);
        let word = |lane: usize| u128::from(words.get(lane.wrapping_sub(1)).copied().unwrap_or(0));
        ((word(first / 64 + 1) << 64 | word(first / 64)) >> (first % 64)) as u64
    };
    let (mut reached, mut seeds) = ([0u64; SIDE], [0u64; SIDE]);
    seeds[MIDDLE] = 1 << MIDDLE;
    // A bit for each line that has seeds.
    let mut waiting = 1u64 << MIDDLE;
    while let Some(line) = ones(waiting).next() {
        waiting &= !(1 << line);
        let open = floor(line) & !reached[line];
        let fresh = std::mem::take(&mut seeds[line]) & open;
        let new = fresh | run_east(fresh, open) | run_west(fresh, open);
        if new == 0 {
            continue;
        }
        if line == 0 || line == SIDE - 1 || new & (1 | 1 << (SIDE - 1)) != 0 {
            return None;
        }
        reached[line] |= new;
        for next in [line - 1, line + 1] {
            seeds[next] |= if problem.squeezes_between_corners() { new | new << 1 | new >> 1 } else { new };
            waiting |= 1 << next;
        }
    }
    let cells_of =
        |line: usize| ones(reached[line]).map(move |bit| (row + line - MIDDLE, col + bit - MIDDLE));
    Some((0..SIDE).flat_map(cells_of).collect())
}
