//! The rows of the kernels that know the traveller's heading.

use super::a_star::route_of;
use super::general::field_of;
use crate::answer::field::Field;
use crate::answer::route::Route;

use crate::kernel::general::{headings, turns};
use crate::model::problem::{Direction, Problem};

use crate::model::space::Terrain;
use crate::plan::planner::{Attempt, Planner, Stop};

const NO_ROOM: &str = "its headings would pass the memory limit";

pub fn route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    route_of(problem, turns::route(problem, planner.workspace()), NO_ROOM)
}

pub fn from_start(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    if direction == Direction::ToGoals || problem.query.rules.turn_cost == 0.0 {
        return Err(Stop::Declined("its only field is from the starts, with a turn cost"));
    }
    match turns::field(problem, planner.workspace()) {
        Ok(Some(totals)) => Ok(field_of(problem, totals)),
        Ok(None) => Err(Stop::Declined("its buckets do not suit these costs")),
        Err(error) => Err(Stop::from(error).declined_if_out_of_memory(NO_ROOM)),
    }
}

pub fn to_goal(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    if direction == Direction::FromStarts {
        return Err(Stop::Declined("it searches only from the goals"));
    }
    let terrain = Terrain::new(problem, planner.workspace())?;
    Ok(field_of(problem, headings::to_goal(problem, &terrain, planner.workspace())?))
}

pub fn leave_by(problem: &Problem, planner: Planner) -> Attempt<Field> {
    let terrain = Terrain::new(problem, planner.workspace())?;
    Ok(field_of(problem, headings::leave_by(problem, &terrain, planner.workspace())?))
}
