//! Dijkstra's search as a textbook has it: a binary heap, whole costs, and stale entries skipped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridway::Cell;

use super::textbook::{SIDES, index};
use crate::maps::{BLOCKED, Board, FLOOR, WALL};

fn neighbours(board: &Board, cell: u32) -> impl Iterator<Item = usize> {
    let (row, col) = ((cell / board.side as u32) as i32, (cell % board.side as u32) as i32);
    SIDES.into_iter().filter_map(move |(down, right)| index(board.side, row + down, col + right))
}

/// The least cost to every cell.
pub fn field(board: &Board, costs: &[u8], start: Cell) -> Vec<u32> {
    let mut totals = vec![u32::MAX; costs.len()];
    totals[board.index(start)] = 0;
    let mut heap = BinaryHeap::from([Reverse((0, board.index(start) as u32))]);
    while let Some(Reverse((total, cell))) = heap.pop() {
        if total > totals[cell as usize] {
            continue;
        }
        for next in neighbours(board, cell) {
            let total = total + u32::from(costs[next]);
            if board.cells[next] == FLOOR && total < totals[next] {
                totals[next] = total;
                heap.push(Reverse((total, next as u32)));
            }
        }
    }
    totals
}

/// The least (cost, steps, breaches) of a route that keeps ahead of `arrival`. Labels leave the heap in that
/// order, so one is dominated if an earlier one on its cell had no more steps and no more breaches.
pub fn safe_route(
    board: &Board,
    costs: &[u8],
    arrival: &[u32],
    (start, goal): (Cell, Cell),
    budget: usize,
) -> Option<(u32, u32, u32)> {
    // For each cell and number of breaches, the fewest steps of a settled label with at most that many.
    let mut fewest = vec![u32::MAX; costs.len() * (budget + 1)];
    let mut heap = BinaryHeap::from([Reverse((0, 0, 0, board.index(start) as u32))]);
    while let Some(Reverse((cost, steps, breaches, cell))) = heap.pop() {
        let own = &mut fewest[cell as usize * (budget + 1)..][breaches as usize..=budget];
        if own[0] <= steps {
            continue;
        }
        own.iter_mut().for_each(|fewest| *fewest = steps.min(*fewest));
        if cell as usize == board.index(goal) {
            return Some((cost, steps, breaches));
        }
        for next in neighbours(board, cell) {
            let (steps, breaches) = (steps + 1, breaches + u32::from(board.cells[next] == WALL));
            let is_allowed =
                board.cells[next] != BLOCKED && breaches as usize <= budget && steps < arrival[next];
            if is_allowed && steps < fewest[next * (budget + 1) + breaches as usize] {
                heap.push(Reverse((cost + u32::from(costs[next]), steps, breaches, next as u32)));
            }
        }
    }
    None
}
