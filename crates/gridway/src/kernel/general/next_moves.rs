//! Each cell's next move, from its least total to the goals.
//!
//! The search is breadth first from the goals. A cell takes a move if the whole way that it opens ties with the
//! cell's total, so small losses cannot add up. The moves form a tree, also across free cells, and take the
//! fewest steps of all best routes.

use crate::answer::flow::{NO_MOVE, move_code};
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::sum::Sum;
use crate::model::problem::{Direction, Problem};
use crate::model::space::Space;

/// The move that gave a cell its total seems to lose at most this share of it, as the totals are rounded.
const LAST_DIGITS: f64 = 4.0 * f64::EPSILON;

/// The moves' codes, by slot.
pub(crate) fn search(
    problem: &Problem,
    space: Space,
    totals: &[f64],
    workspace: &Workspace,
) -> Result<Vec<u8>> {
    let (shape, tolerance) = (problem.shape(), space.prices.tolerance());
    let mut moves = workspace.filled(shape.slots(), NO_MOVE)?;
    // Slots, each with what following the moves from it really costs.
    let (mut front, mut next_front) = (workspace.list(), workspace.list());
    for slot in problem.goal.cells(shape).map(|cell| shape.slot(cell)) {
        let (price, way) = if problem.goal.exits() { space.exit(slot) } else { (0.0, (0, 0)) };
        if totals[slot].is_finite() && !tolerance.is_less(totals[slot], price) {
            moves[slot] = move_code(way);
            front.push((slot as u32, Sum::new(price)))?;
        }
    }
    // Behind a way that has used up the tolerance, the last digit may rule out a cell's only good move.
    let mut last_resorts = workspace.list();
    while !front.is_empty() {
        workspace.meter.count(front.len())?;
        for &(slot, sum) in front.iter() {
            for from in space.neighbours(slot as usize, Direction::ToGoals) {
                let (total, code) = (totals[from.slot], move_code((from.way.0.into(), from.way.1.into())));
                if moves[from.slot] != NO_MOVE || total == f64::INFINITY {
                    continue;
                }
                if !tolerance.is_less(total, sum.value_plus(from.price)) {
                    moves[from.slot] = code;
                    next_front.push((from.slot as u32, sum.plus(from.price)))?;
                } else if totals[slot as usize] + from.price - total <= total * LAST_DIGITS {
                    last_resorts.push((from.slot, code))?;
                }
            }
        }
        if next_front.is_empty() {
            for &(slot, code) in last_resorts.iter() {
                if moves[slot] == NO_MOVE {
                    moves[slot] = code;
                    next_front.push((slot as u32, Sum::new(totals[slot])))?;
                }
            }
            last_resorts.clear();
        }
        front.clear();
        std::mem::swap(&mut front, &mut next_front);
    }
    Ok(moves.into_vec())
}
