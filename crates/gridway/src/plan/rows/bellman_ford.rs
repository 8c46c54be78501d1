//! The rows of Bellman and Ford's algorithm, for when a cell has many labels that differ in their steps.

use super::budget::LARGE_BUDGET;
use super::general::{field_of, heuristic_or_none};
use crate::answer::field::Field;
use crate::answer::route::Route;
use crate::kernel::general::heuristic::Extent;
use crate::kernel::general::{bellman_ford, lagrangian};
use crate::model::problem::{Direction, Problem};
use crate::model::route_totals;
use crate::model::space::Terrain;
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::rules::Minimize;

/// With more breaches than this, a total for each takes more time and memory than labels in a queue.
pub const MOST_BREACHES: u32 = 128;

const NO_ROOM: &str = "its totals would take too much of the memory limit";

fn is_timed_by_steps(problem: &Problem) -> bool {
    problem.deadlines().is_some_and(|deadlines| deadlines.total() == Minimize::Steps)
}

pub fn field(problem: &Problem, _: Direction, planner: Planner) -> Attempt<Field> {
    if !is_timed_by_steps(problem) {
        return Err(Stop::Declined("the clock is not the steps"));
    }
    // Not the row's `most_breaches`, as a field under an unlimited budget keeps one total a cell.
    if problem.is_rationed() && problem.budget > MOST_BREACHES {
        return Err(Stop::Declined("the budget is too large to keep a total for each breach"));
    }
    let terrain = Terrain::new(problem, planner.workspace())?;
    let totals = bellman_ford::field(problem, &terrain, planner.workspace())
        .map_err(|error| Stop::from(error).declined_if_out_of_memory(NO_ROOM))?;
    Ok(field_of(problem, totals))
}

pub fn route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    let is_ruled_by_steps = match problem.minimize {
        Minimize::Cost => is_timed_by_steps(problem),
        Minimize::Steps => true,
        Minimize::Breaches => false,
    };
    if !is_ruled_by_steps {
        return Err(Stop::Declined("the steps are neither minimized nor the clock of the cheapest route"));
    }
    search(problem, planner).map_err(|stop| stop.declined_if_out_of_memory(NO_ROOM))
}

fn search(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    let workspace = planner.workspace();
    let terrain = Terrain::new(problem, workspace)?;
    let bounds = if problem.budget >= LARGE_BUDGET {
        lagrangian::bounds(problem, &terrain, workspace)?
    } else {
        heuristic_or_none(problem, &terrain, Extent::BestRoute, planner)?
    };
    let path = bellman_ford::route(problem, &terrain, &bounds, workspace)?;
    Ok(path.map(|path| route_totals::priced(problem, path)))
}
