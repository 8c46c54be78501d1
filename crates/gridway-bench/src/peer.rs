//! A* from the `pathfinding` crate, with small nodes and successors that do not allocate.

use gridway::Cell;
use pathfinding::prelude::astar;

use crate::maps::{BLOCKED, Board, WALL};

/// The steps of a whole route with 4 moves and a budget, by the Manhattan heuristic.
pub fn route(board: &Board, (start, goal): (Cell, Cell), budget: u32) -> Option<u32> {
    let (side, goal) = (board.side as u16, (goal.0 as u16, goal.1 as u16));
    let successors = |&(row, col, breaches): &(u16, u16, u32)| {
        let around = [(row, col + 1), (row + 1, col), (row, col.wrapping_sub(1)), (row.wrapping_sub(1), col)];
        around.into_iter().filter(move |&(row, col)| row < side && col < side).filter_map(
            move |(row, col)| {
                let kind = board.cells[board.index((row.into(), col.into()))];
                let breaches = breaches + u32::from(kind == WALL);
                (kind != BLOCKED && breaches <= budget).then_some(((row, col, breaches), 1u32))
            },
        )
    };
    let distance = |&(row, col, _): &(u16, u16, u32)| u32::from(row.abs_diff(goal.0) + col.abs_diff(goal.1));
    let found =
        astar(&(start.0 as u16, start.1 as u16, 0), successors, distance, |node| (node.0, node.1) == goal);
    found.map(|(path, _)| path.len() as u32 - 1)
}
