//! Repeated queries with no route, answered from connected components.

use crate::base::memory::Workspace;
use crate::index::components::Components;
use crate::model::problem::{Problem, Threat};
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::rules::Corners;

/// Components stay with the grid, so they may take only the memory limit divided by this.
const PARTS_OF_LIMIT: usize = 16;

/// Tells the grid that components may now repay their making.
pub fn note_miss(problem: &Problem) {
    // A hazard may be all that was in the way, and components know of none.
    if matches!(problem.threat, Threat::None) {
        problem.grid.tables.has_missed.get_or_init(|| ());
    }
}

/// No route, or no routes, if the starts are cut off from the goals.
pub fn cut_off<T: Default>(problem: &Problem, planner: Planner) -> Attempt<T> {
    let grid = problem.grid;
    if grid.tables.has_missed.get().is_none() {
        return Err(Stop::Declined("no query on this grid has failed yet"));
    }
    // A diagonal with floor beside it connects nothing that two straight moves do not.
    let (through_walls, diagonally) = (problem.budget > 0, problem.diagonals() == Some(Corners::Always));
    let table = &grid.tables.components[usize::from(through_walls)][usize::from(diagonally)];
    let components = match table.get() {
        Some(components) => components,
        None => {
            let passable = |word: usize| grid.floor[word] | if through_walls { grid.wall[word] } else { 0 };
            let workspace = Workspace::new(planner.workspace().limit / PARTS_OF_LIMIT);
            let Ok(components) = Components::new(grid.shape, passable, diagonally, &workspace) else {
                return Err(Stop::Declined("they would take too much of the memory limit"));
            };
            table.get_or_init(|| components)
        }
    };
    if components.connect(problem.starts.iter(), problem.goal.cells(grid.shape)) {
        return Err(Stop::Declined("a start and a goal are connected"));
    }
    Ok(T::default())
}
