//! The fewest steps ahead of a fire that is as fast as the traveller, with no need for arrival times.
//!
//! Such a fire cuts a shortest route only if it also reaches the route's end first. So where there are few
//! fires, the best route is first sought as if there were none, in the narrow part of the map that can hold it,
//! and then the fire is followed only as far as it could matter to that one cell. Failing that, one
//! [wavefront](super::wavefront) moves the fire and the traveller in turns.

use super::wavefront::Wavefront;
use crate::base::cells::Cells;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::model::problem::{Goal, Problem};

/// More fires than this seldom leave the best route alone.
const FEW_FIRES: usize = 4;
/// The route may have one extra step in so many. A wider horizon prunes so little that moving in turns is as fast.
const STEPS_A_DETOUR: usize = 5;

/// The steps of the best route, if it is fairly direct and `fires` prove harmless to it.
pub(crate) fn unhindered(problem: &Problem, fires: &Cells, workspace: &Workspace) -> Result<Option<usize>> {
    if fires.len() > FEW_FIRES {
        return Ok(None);
    }
    let traveller = Wavefront::without_fire(problem);
    let arrival_within = |horizon| Wavefront { horizon: Some(horizon), ..traveller }.arrival(workspace);
    let direct = traveller.least_steps();
    let mut reached = arrival_within(direct)?;
    if reached.is_none() && direct >= STEPS_A_DETOUR {
        reached = arrival_within(direct + direct / STEPS_A_DETOUR)?;
    }
    let Some((end, steps)) = reached else { return Ok(None) };
    let ends = Cells::from(end);
    let to_fires = Wavefront { starts: &ends, goal: Goal::Cells(fires), horizon: Some(steps), ..traveller };
    let is_safe = to_fires.least_steps() > steps || to_fires.arrival(workspace)?.is_none();
    Ok(is_safe.then_some(steps))
}

/// The steps of the best safe route, if there is one.
pub(crate) fn in_turns(problem: &Problem, fires: &Cells, workspace: &Workspace) -> Result<Option<usize>> {
    Ok(Wavefront { fires, ..Wavefront::without_fire(problem) }.arrival(workspace)?.map(|(_, steps)| steps))
}
