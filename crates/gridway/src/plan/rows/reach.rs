//! How much of the map a route is likely to need, which decides whether work for the whole map is worth doing.
//!
//! Only the map's size and the ends decide. What earlier queries have built does not, or they would change which of
//! several equal paths comes back.

use crate::model::beeline::Beeline;
use crate::model::problem::Problem;
use crate::plan::planner::{Attempt, Stop};
use crate::query::rules::Minimize;

/// Tables for a map of up to so many cells take a few tenths of a millisecond, once.
const SMALL_MAP: usize = 1 << 19;
/// Ends are near if the map has so many times the cells of the square on their distance.
const SQUARES_A_MAP: usize = 128;

/// The steps between the ends on an empty map.
pub fn apart(problem: &Problem) -> usize {
    problem.starts.bounds().map_or(0, |starts| Beeline::new(problem).steps_from(starts))
}

pub fn ends_are_near(problem: &Problem) -> bool {
    apart(problem).saturating_pow(2) < problem.shape().cells() / SQUARES_A_MAP
}

pub fn tables_pay(problem: &Problem) -> Attempt<()> {
    if problem.shape().cells() > SMALL_MAP && ends_are_near(problem) {
        return Err(Stop::Declined("the ends are too near to build tables for so large a map"));
    }
    Ok(())
}

/// For the rows that spare a short query the tables, and are slower once those are there.
pub fn unless_jump_points_suit(problem: &Problem) -> Attempt<()> {
    let is_plain = problem.budget == 0 && !problem.grid.costs.range.varies() && is_unhindered(problem);
    if is_plain
        && problem.query.rules.turn_cost == 0.0
        && problem.diagonals().is_some()
        && problem.goal.only().is_some()
        && tables_pay(problem).is_ok()
    {
        return Err(Stop::Declined("jump points are faster"));
    }
    Ok(())
}

/// For the window. The search over headings keeps an array for the whole map, and then takes time only for its cells.
pub fn unless_turns_suit(problem: &Problem) -> Attempt<()> {
    let is_plain = problem.budget == 0 && problem.minimize == Minimize::Cost && is_unhindered(problem);
    if is_plain && problem.query.rules.turn_cost > 0.0 && tables_pay(problem).is_ok() {
        return Err(Stop::Declined("the search over headings needs none"));
    }
    Ok(())
}

fn is_unhindered(problem: &Problem) -> bool {
    !problem.is_threatened() && problem.links.is_empty() && problem.directions.is_none()
}
