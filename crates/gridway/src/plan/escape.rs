//! The total alone, against a plain fire that is as fast as the traveller.
//!
//! Such a fire cuts a shortest route only if it also reaches the route's end first. So where there are few
//! fires, the best route is first sought as if there were none, in the narrow part of the map that can hold it,
//! and then the fire is followed only as far as it could matter to that one cell.

use super::uniform;
use crate::error::Result;
use crate::kernels::wave::Wave;
use crate::kernels::{Kernel, Shortest, Tools};
use crate::problem::{Goal, Problem};
use crate::{Cells, Clock, Minimize, hazard};

/// More fires than this seldom leave the best route alone.
const FEW_FIRES: usize = 4;

/// Whether [`total`] answers this problem, with no need for arrival times.
pub(crate) fn suits(problem: &Problem) -> bool {
    let (query, hazard) = (problem.query, &problem.query.hazard);
    let price = problem.uniform_price();
    let is_plain_fire = hazard.layer.is_none()
        && hazard.pace == 1.0
        && hazard.sources.iter().all(|(_, ignition)| *ignition == 0.0)
        && query.margin == 0.0
        && (!query.shelter || problem.goal.exits());
    is_plain_fire
        && problem.budget == 0
        && problem.diagonals().is_none()
        && (query.clock == Clock::Steps || price == Some(1.0))
        && (problem.minimize != Minimize::Cost || price.is_some())
}

pub(crate) fn total(problem: &Problem, tools: &Tools) -> Result<Option<f64>> {
    let fires = hazard::all_sources(&problem.query.hazard);
    let calm = Wave { goal: problem.goal, ..Wave::new(problem.grid, problem.starts) };
    let mut steps = if fires.len() <= FEW_FIRES { unhindered(calm, &fires, tools)? } else { None };
    if steps.is_none() {
        tools.note(Kernel::Lockstep);
        steps = Wave { fires: &fires, ..calm }.total(&tools.workspace)?.map(|best| best.steps);
    }
    Ok(steps.map(|steps| {
        uniform::total(problem, &Shortest { steps, breaches: 0, path: Vec::new() }, problem.minimize)
    }))
}

/// The steps of the best route, if it is fairly direct and the fire proves harmless to it.
fn unhindered(calm: Wave, fires: &Cells, tools: &Tools) -> Result<Option<usize>> {
    tools.note(Kernel::Wave);
    let (direct, workspace) = (calm.least_steps(), &tools.workspace);
    // A wider horizon prunes so little that lockstep is as fast.
    for horizon in [direct, direct + direct / 5].into_iter().take(1 + usize::from(direct >= 5)) {
        let Some((end, steps)) = Wave { horizon: Some(horizon), ..calm }.arrival(workspace)? else {
            continue;
        };
        let ends = Cells::from(end);
        let back = Wave { goal: Goal::Cells(fires), horizon: Some(steps), ..Wave::new(calm.grid, &ends) };
        let is_safe = back.least_steps() > steps || back.arrival(workspace)?.is_none();
        return Ok(is_safe.then_some(steps));
    }
    Ok(None)
}
