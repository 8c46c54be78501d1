//! The rows that find a field by the others, and then who gives each cell its value.

use std::slice;

use crate::answer::allocation::{Allocation, NO_OWNER};
use crate::answer::field::Field;
use crate::base::sum::limit_allowance;
use crate::kernel::general::owners::Owners;
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Goal, Problem};
use crate::model::space::{Space, Terrain};
use crate::plan::planner::{Attempt, Claims, Planner, Stop};
use crate::query::place;

pub fn by_flooding(problem: &Problem, claims: Claims, planner: Planner) -> Attempt<Allocation> {
    let Some(direction) = claims.direction.filter(|_| claims.places.len() > 1) else {
        return Err(Stop::Declined("it shares out only totals, among several"));
    };
    if problem.is_rationed() || problem.deadlines().is_some_and(|race| race.total() != problem.minimize) {
        return Err(Stop::Declined("a part of a best route need not be a best route"));
    }
    let (field, workspace) = (planner.field(problem, direction)?, planner.workspace());
    workspace.hold(field.bytes())?;
    let terrain = Terrain::new(problem, workspace)?;
    let flood = Owners { problem, direction, places: claims.places, totals: &field, workspace };
    let owners = Space::new(problem, &terrain, problem.minimize).run(flood)?;
    Ok(Allocation { field, owners })
}

/// Right under every rule, but it takes a search for each place but the last.
pub fn one_by_one(problem: &Problem, claims: Claims, planner: Planner) -> Attempt<Allocation> {
    let search = |problem: &Problem| match claims.direction {
        Some(direction) => planner.field(problem, direction),
        None => planner.leave_by(problem),
    };
    let (field, shape, workspace) = (search(problem)?, problem.shape(), planner.workspace());
    workspace.hold(field.bytes())?;
    let none = if claims.direction.is_some() { f64::INFINITY } else { f64::NEG_INFINITY };
    let last = claims.places.len().saturating_sub(1);
    let slots = || (0..shape.rows).flat_map(|row| shape.row_slots(row));
    let mut owners = workspace.filled(shape.slots(), NO_OWNER)?;
    slots().filter(|&slot| field.on_map(slot) != none).for_each(|slot| owners[slot] = last as u32);

    let ties = tie_test(problem, claims, &field);
    for (place, owner) in claims.places[..last].iter().zip(0..) {
        let (cells, costs) = place::merged(slice::from_ref(place));
        let own = search(&match claims.direction {
            Some(Direction::FromStarts) => Problem { starts: &cells, start_costs: &costs, ..*problem },
            Some(Direction::ToGoals) => Problem { goal: Goal::Cells(&cells), goal_costs: &costs, ..*problem },
            None => problem.towards(&cells),
        })?;
        for slot in slots() {
            if owners[slot] == last as u32 && ties(field.on_map(slot), own.on_map(slot)) {
                owners[slot] = owner;
            }
        }
    }
    Ok(Allocation { field, owners: owners.into_vec() })
}

/// Whether a place's own value is as good as the best.
fn tie_test(problem: &Problem, claims: Claims, field: &Field) -> impl Fn(f64, f64) -> bool + use<> {
    let (tolerance, are_totals) =
        (Prices::new(problem, problem.minimize).tolerance(), claims.direction.is_some());
    // A leave-by time is a difference, and has the rounding of the larger times that it comes from.
    let size = if are_totals { 0.0 } else { field.finite().map(|(_, time)| time.abs()).fold(0.0, f64::max) };
    move |best, own| {
        if are_totals {
            !tolerance.is_less(best, own)
        } else {
            own == best || best - own <= limit_allowance(size)
        }
    }
}
