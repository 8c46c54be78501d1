//! Repeated queries with no route, answered from component labels.

use crate::Corners;
use crate::error::Result;
use crate::kernels::components::Components;
use crate::kernels::{Kernel, Tools};
use crate::problem::Problem;

/// Calls `search` unless the starts are known to be cut off from the goals.
pub(super) fn solve<T>(
    problem: &Problem,
    tools: &Tools,
    search: impl FnOnce() -> Result<Option<T>>,
) -> Result<Option<T>> {
    let tables = &problem.grid.tables;
    if tables.has_missed.get().is_some()
        && let Some(components) = components(problem, tools)
        && !components.connect(problem.starts.iter(), problem.goal.cells(problem.shape()))
    {
        tools.note(Kernel::Components);
        return Ok(None);
    }
    let found = search()?;
    // A hazard or a budget may be all that was in the way, and labels know of neither.
    if found.is_none() && problem.safety.is_none() {
        tables.has_missed.get_or_init(|| ());
    }
    Ok(found)
}

/// `None` if there is no memory for them.
fn components<'a>(problem: &Problem<'a>, tools: &Tools) -> Option<&'a Components> {
    // A diagonal with floor beside it connects nothing that two straight moves do not.
    let (grid, through_walls, diagonally) =
        (problem.grid, problem.budget > 0, problem.diagonals() == Some(Corners::Always));
    let table = &grid.tables.components[usize::from(through_walls)][usize::from(diagonally)];
    table.get().or_else(|| {
        let passable = |word: usize| grid.floor[word] | if through_walls { grid.wall[word] } else { 0 };
        // The labels stay with the grid, so they may take only a small part of the limit.
        let workspace = crate::memory::Workspace::new(tools.workspace.limit / 16);
        let components = Components::new(grid.shape, passable, diagonally, &workspace).ok()?;
        Some(table.get_or_init(|| components))
    })
}
