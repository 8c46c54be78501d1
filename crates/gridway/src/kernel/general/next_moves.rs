//! Each cell's next move, from its least total to the goals.
//!
//! The search is breadth first from the goals, along the moves that lose nothing against the totals. The moves so
//! form a tree, also across free cells, and take the fewest steps of all best routes.

use crate::answer::flow::{NO_MOVE, move_code};
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::shape::Shape;
use crate::model::problem::{Direction, Problem};
use crate::model::space::Space;

/// What a move may lose against a total that rounds. Every move of a route is allowed it, so it covers only the
/// roundings of the two totals and of the move between them.
const LAST_DIGITS: f64 = 4.0 * f64::EPSILON;

/// The moves' codes, by slot.
pub(crate) fn search(
    problem: &Problem,
    space: Space,
    totals: &[f64],
    workspace: &Workspace,
) -> Result<Vec<u8>> {
    let (shape, tolerance) = (problem.shape(), space.prices.tolerance());
    let is_best = |slot: usize, offered: f64| {
        let total = totals[slot];
        total.is_finite()
            && offered - total <= if tolerance.is_exact(total) { 0.0 } else { total * LAST_DIGITS }
    };
    let mut moves = workspace.filled(shape.slots(), NO_MOVE)?;
    let (mut front, mut next_front) = (workspace.list(), workspace.list());
    for cell in problem.goal.cells(shape) {
        let slot = shape.slot(cell);
        let (price, last_move) =
            if problem.goal.exits() { (space.exit_price(slot), way_out(shape, cell)) } else { (0.0, (0, 0)) };
        if is_best(slot, price) {
            moves[slot] = move_code(last_move);
            front.push(slot as u32)?;
        }
    }
    while !front.is_empty() {
        for slot in front.iter().map(|&slot| slot as usize) {
            let (row, col) = shape.cell(slot);
            for from in space.neighbours(slot, Direction::ToGoals) {
                if moves[from.slot] == NO_MOVE && is_best(from.slot, totals[slot] + from.price) {
                    let (from_row, from_col) = shape.cell(from.slot);
                    let change = |to: usize, from: usize| to.wrapping_sub(from).cast_signed();
                    moves[from.slot] = move_code((change(row, from_row), change(col, from_col)));
                    next_front.push(from.slot as u32)?;
                }
            }
        }
        front.clear();
        std::mem::swap(&mut front, &mut next_front);
    }
    Ok(moves.into_vec())
}

/// The move off the map from a cell of its border.
fn way_out(shape: Shape, (row, col): Cell) -> (isize, isize) {
    if row == 0 {
        (-1, 0)
    } else if col == 0 {
        (0, -1)
    } else if row + 1 == shape.rows {
        (1, 0)
    } else {
        (0, 1)
    }
}
