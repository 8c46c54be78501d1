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

/// The length of a route with 8 moves that cut no corners, by the octile heuristic. `floor` is in reading
/// order, with `cols` cells to a row.
pub fn octile_route(floor: &[bool], cols: usize, (start, goal): (Cell, Cell)) -> Option<f64> {
    const STRAIGHT: u64 = 1 << 32;
    const DIAGONAL: u64 = (std::f64::consts::SQRT_2 * STRAIGHT as f64) as u64;
    const MOVES: [(i32, i32); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
    let is_floor = move |row: i32, col: i32| {
        row >= 0 && (col as usize) < cols && floor.get(row as usize * cols + col as usize) == Some(&true)
    };
    let successors = |&(row, col): &(i32, i32)| {
        MOVES.into_iter().filter_map(move |(down, right)| {
            let is_straight = down == 0 || right == 0;
            let is_allowed = is_floor(row + down, col + right)
                && (is_straight || is_floor(row + down, col) && is_floor(row, col + right));
            is_allowed.then_some(((row + down, col + right), if is_straight { STRAIGHT } else { DIAGONAL }))
        })
    };
    let goal = (goal.0 as i32, goal.1 as i32);
    let distance = |&(row, col): &(i32, i32)| {
        let (rows, cols) = (u64::from(row.abs_diff(goal.0)), u64::from(col.abs_diff(goal.1)));
        rows.min(cols) * DIAGONAL + rows.abs_diff(cols) * STRAIGHT
    };
    let found = astar(&(start.0 as i32, start.1 as i32), successors, distance, |&node| node == goal);
    found.map(|(_, length)| length as f64 / STRAIGHT as f64)
}
