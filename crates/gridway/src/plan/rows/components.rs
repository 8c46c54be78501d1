//! Repeated queries with no route, answered from connected components.

use crate::base::memory::Workspace;
use crate::base::progress::VISITS_TO_BEGIN;
use crate::index::components::Components;
use crate::index::connections::Moving;
use crate::model::problem::Problem;
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::links::Link;

/// Components stay with the grid, so they may take only the memory limit divided by this.
const PARTS_OF_LIMIT: usize = 16;

/// Tells the grid that components may now repay their making.
pub fn note_miss(problem: &Problem, workspace: &Workspace) {
    // A hazard or a one-way cell may be all that was in the way, and components know of neither.
    if !problem.is_threatened() && problem.directions.is_none() {
        let visits = workspace.meter.visits().saturating_add(VISITS_TO_BEGIN as usize);
        problem
            .grid
            .tables
            .connections
            .note_miss(moving(problem), visits, |components| connect(components, problem));
    }
}

/// No route, or no routes, if the starts are cut off from the goals.
pub fn cut_off<T: Default>(problem: &Problem, planner: Planner) -> Attempt<T> {
    let (grid, moving) = (problem.grid, moving(problem));
    if !grid.tables.connections.would_pay(grid.shape, moving) {
        return Err(Stop::Declined("too few queries on this grid have failed"));
    }
    let build = || {
        let workspace = Workspace::new(planner.workspace().limit / PARTS_OF_LIMIT);
        Components::new(
            grid.shape,
            |word| moving.passable([&grid.floor, &grid.wall], word),
            moving.diagonally,
            &workspace,
        )
    };
    match grid.tables.connections.ask(moving, build, |components| connect(components, problem)) {
        Ok(false) => Ok(T::default()),
        Ok(true) => Err(Stop::Declined("a start and a goal are connected")),
        Err(_) => Err(Stop::Declined("they would take too much of the memory limit")),
    }
}

fn moving(problem: &Problem) -> Moving {
    Moving { through_walls: problem.budget > 0, diagonally: problem.squeezes_between_corners() }
}

fn connect(components: &Components, problem: &Problem) -> bool {
    let links = problem.links.by_origin.iter().map(Link::ends);
    components.connect(problem.starts.iter(), problem.goal.cells(problem.shape()), links)
}
