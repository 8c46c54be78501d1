//! The rows of A*, which sets nothing up for the map.

use super::reach;
use crate::answer::route::Route;
use crate::base::error::Result;
use crate::kernel::general::a_star::{self, Outcome};
use crate::model::problem::Problem;
use crate::model::route_totals;
use crate::plan::planner::{Attempt, Planner, Stop};

/// An expansion takes about as long as a kernel for one cost takes to set up so many cells.
const CELLS_AN_EXPANSION: usize = 256;

/// The kernels for one cost are faster, so with one cost it runs only for as long as they would take to begin.
pub fn early_route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    if problem.grid.costs.range.varies() {
        return route(problem, planner);
    }
    reach::unless_jump_points_suit(problem)?;
    unless_far(problem)?;
    within(problem, problem.shape().cells() / CELLS_AN_EXPANSION, planner)
}

/// For a total alone, the kernels for small whole costs are faster too.
pub fn near_route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    unless_far(problem)?;
    early_route(problem, planner)
}

pub fn route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    within(problem, usize::MAX, planner)
}

fn unless_far(problem: &Problem) -> Attempt<()> {
    if reach::ends_are_near(problem) { Ok(()) } else { Err(Stop::Declined("the ends are far apart")) }
}

fn within(problem: &Problem, most_expansions: usize, planner: Planner) -> Attempt<Option<Route>> {
    let outcome = a_star::search(problem, most_expansions, planner.workspace());
    route_of(problem, outcome, "its frame would pass the memory limit")
}

/// `no_room` is the reason to decline for want of memory.
pub(super) fn route_of(
    problem: &Problem,
    outcome: Result<Outcome>,
    no_room: &'static str,
) -> Attempt<Option<Route>> {
    match outcome {
        Ok(Outcome::Found(path)) => Ok(Some(route_totals::priced(problem, path))),
        Ok(Outcome::NoRoute) => Ok(None),
        Ok(Outcome::GaveUp(reason)) => Err(Stop::Declined(reason)),
        Err(error) => Err(Stop::from(error).declined_if_out_of_memory(no_room)),
    }
}
