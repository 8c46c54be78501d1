//! The row of the leave-by search that keeps one time a cell.

use super::general::field_of;
use crate::answer::allocation::{Allocation, NO_OWNER};
use crate::answer::field::Field;
use crate::answer::flow::{BY_LINK, Flow, Jumps, NO_MOVE};
use crate::base::error::Result;
use crate::kernel::general::departures::Departures;
use crate::model::problem::Problem;
use crate::model::space::Terrain;
use crate::plan::planner::{Attempt, Claims, Planner, Stop};

pub fn field(problem: &Problem, planner: Planner) -> Attempt<Field> {
    search(problem, planner, |search| search.add(problem.goal.cells(problem.shape()), |_| {}))
}

pub fn flow(problem: &Problem, planner: Planner) -> Attempt<Flow> {
    let mut moves = planner.workspace().filled(problem.shape().slots(), NO_MOVE)?;
    let mut jumps = Jumps::new();
    let totals = search(problem, planner, |search| {
        search.add(problem.goal.cells(problem.shape()), |gain| {
            moves[gain.slot] = gain.move_code;
            if gain.move_code == BY_LINK {
                jumps.insert(gain.slot, gain.next);
            }
        })
    })?;
    Ok(Flow { totals, moves: moves.into_vec(), jumps })
}

pub fn allocation(problem: &Problem, claims: Claims, planner: Planner) -> Attempt<Allocation> {
    if claims.direction.is_some() {
        return Err(Stop::Declined("it shares out only leave-by times"));
    }
    let mut owners = planner.workspace().filled(problem.shape().slots(), NO_OWNER)?;
    let field = search(problem, planner, |search| {
        if problem.goal.exits() {
            return search.add(problem.goal.cells(problem.shape()), |gain| owners[gain.slot] = 0);
        }
        claims.places.iter().zip(0..).try_for_each(|(place, owner)| {
            search.add(place.cells.iter(), |gain| {
                if gain.is_real {
                    owners[gain.slot] = owner;
                }
            })
        })
    })?;
    Ok(Allocation { field, owners: owners.into_vec() })
}

fn search(
    problem: &Problem,
    planner: Planner,
    add_goals: impl FnOnce(&mut Departures) -> Result<()>,
) -> Attempt<Field> {
    if problem.is_rationed() {
        return Err(Stop::Declined("the budget may run out"));
    }
    let terrain = Terrain::new(problem, planner.workspace())?;
    let mut search = Departures::new(problem, &terrain, planner.workspace())?;
    add_goals(&mut search)?;
    Ok(field_of(problem, search.finish()))
}
