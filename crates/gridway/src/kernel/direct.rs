//! A route that only ever heads for the goal, over floor of the least cost.
//!
//! No route can have less of any total, so if a walk finds one there is nothing to search for. The walk has two moves
//! to choose from. It takes the one of which more are left, which keeps it near the straight line and its choice open.

use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::heading::Way;
use crate::base::memory::Workspace;
use crate::grid::cost_store::Store;
use crate::kernel::uniform::shortest::Path;

use crate::model::problem::Problem;

/// `None` if the walk comes to a cell that bars both its moves.
pub(crate) fn walk(problem: &Problem, ends: (Cell, Cell), workspace: &Workspace) -> Result<Option<Path>> {
    let (shape, range) = (problem.shape(), problem.grid.costs.range);
    match &*problem.grid.costs.store {
        _ if !range.varies() => walk_over(problem, ends, |_| true, workspace),
        Store::Bytes(costs) => {
            walk_over(problem, ends, |cell| f64::from(costs[shape.slot(cell)]) == range.least, workspace)
        }
        store => walk_over(problem, ends, |cell| store.at(shape, cell) == range.least, workspace),
    }
}

/// The two moves that lie around the direction from one cell to another, with how many of each lead there.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn legs(from: Cell, to: Cell, has_diagonals: bool) -> [(Way, usize); 2] {
    let (rows, cols) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    let (down, right) = (if from.0 < to.0 { 1 } else { -1 }, if from.1 < to.1 { 1 } else { -1 });
    if !has_diagonals {
        return [((down, 0), rows), ((0, right), cols)];
    }
    [((down, right), rows.min(cols)), (if rows > cols { (down, 0) } else { (0, right) }, rows.abs_diff(cols))]
}

fn walk_over(
    problem: &Problem,
    (start, goal): (Cell, Cell),
    is_cheapest: impl Fn(Cell) -> bool,
    workspace: &Workspace,
) -> Result<Option<Path>> {
    let (shape, floor) = (problem.shape(), &problem.grid.floor[..]);
    let is_floor = |cell: Cell| floor[shape.locate(cell).0] & shape.locate(cell).1 != 0;
    if !(is_cheapest(start) && is_floor(goal) && is_cheapest(goal)) {
        return Ok(None);
    }
    let [mut first, mut second] = legs(start, goal, problem.diagonals().is_some());
    let (len, diagonals) = (1 + first.1 + second.1, if problem.diagonals().is_some() { first.1 } else { 0 });
    // No corner is cut, whatever the rule. Beside a straight move lie its own two cells.
    let after = |(row, col): Cell, (down, right): Way| {
        let next = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        let passes = diagonals == 0 || is_floor((next.0, col)) && is_floor((row, next.1));
        (passes && is_floor(next) && is_cheapest(next)).then_some(next)
    };
    workspace.admit_values::<Cell>(len)?;
    let (mut cells, mut cell) = (Vec::with_capacity(len), start);
    cells.push(start);
    while cell != goal {
        if first.1 < second.1 {
            std::mem::swap(&mut first, &mut second);
        }
        if let Some(next) = after(cell, first.0) {
            (cell, first.1) = (next, first.1 - 1);
        } else if second.1 > 0
            && let Some(next) = after(cell, second.0)
        {
            (cell, second.1) = (next, second.1 - 1);
        } else {
            return Ok(None);
        }
        cells.push(cell);
    }
    Ok(Some(Path { cells, diagonals }))
}
