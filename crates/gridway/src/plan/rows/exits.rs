//! The edge, where the map cannot be left all round its border: storey 0's, or one with one-way cells on it.

use crate::base::shape::Shape;
use crate::model::edge::Edge;
use crate::model::problem::{Goal, Problem};
use crate::plan::planner::Attempt;

/// Calls `solve` on the problem with the list of its exits as the goal.
pub fn listed<T>(problem: &Problem, solve: impl FnOnce(&Problem) -> Attempt<T>) -> Attempt<T> {
    let (_, (bottom, right)) = problem.grid.storeys.around(problem.shape(), (0, 0));
    // A body that is larger than that is left one cell, which is not floor.
    let positions = |last: usize| last.saturating_sub(problem.overhang) + 1;
    let border = Shape { rows: positions(bottom), cols: positions(right) };
    let exits = Edge { border, ..problem.edge() }.exits();
    solve(&Problem { goal: Goal::Exits(&exits, border), ..*problem })
}
