//! Problems where moves differ in price.

use crate::error::Result;
use crate::field::UNREACHED;
use crate::kernels::buckets::{Direction, Sweep};
use crate::kernels::guide::Guide;
use crate::kernels::labels::Labels;
use crate::kernels::terrain::Terrain;
use crate::kernels::{Kernel, Tools, dial};
use crate::problem::{Problem, Safety, UNLIMITED};
use crate::{Minimize, Route};

pub(super) fn route(problem: &Problem, tools: &Tools) -> Result<Option<Route>> {
    let is_objective = problem.minimize == Minimize::Breaches;
    if problem.is_rationed() && (is_objective || problem.budget as usize >= Guide::MOST_LAYERS) {
        // The best route of all is much easier to find, and a large budget often allows it.
        let best = route(&Problem { budget: UNLIMITED, ..*problem }, tools)?;
        let is_allowed = |route: &Route| route.breaches() <= problem.budget as usize;
        if is_objective || best.as_ref().is_none_or(is_allowed) {
            return Ok(best.filter(is_allowed));
        }
    }
    let terrain = Terrain::new(problem, &tools.workspace)?;
    let guide = if dial::suits(problem) {
        tools.note(Kernel::Dial);
        Guide::by_dial(problem, &tools.workspace)?
    } else {
        tools.note(Kernel::Buckets);
        Guide::new(problem, &terrain, &tools.workspace)?
    };
    tools.note(Kernel::Labels);
    let path = Labels::best(problem, &terrain, &guide, &tools.workspace)?;
    Ok(path.map(|path| Route::along(problem, path)))
}

pub(super) fn total(problem: &Problem, tools: &Tools) -> Result<Option<f64>> {
    if let (Some(safety), Minimize::Breaches) = (problem.safety, problem.minimize) {
        return fewest_safe_breaches(problem, safety, tools);
    }
    if problem.safety.is_some() {
        return Ok(route(problem, tools)?.map(|route| route.total(problem.minimize)));
    }
    if dial::suits(problem) {
        tools.note(Kernel::Dial);
        let counts = dial::search(problem, Direction::ToGoals, problem.starts.only(), &tools.workspace)?;
        let least = problem.starts.iter().map(|start| counts[problem.shape().slot(start)]).min();
        return Ok(least
            .filter(|&least| least != UNREACHED)
            .map(|least| f64::from(least) * problem.query.cell_size));
    }
    tools.note(Kernel::Buckets);
    let terrain = Terrain::new(problem, &tools.workspace)?;
    let mut sweep = Sweep::new(problem, &terrain, (problem.minimize, Direction::ToGoals), &tools.workspace)?;
    sweep.stops_at_start = true;
    for _ in 0..=problem.budget {
        if !sweep.round()? {
            break;
        }
    }
    Ok(sweep.limit.is_finite().then_some(sweep.limit))
}

/// Spends breaches one round at a time until the earliest arrival at a goal is safe.
fn fewest_safe_breaches(problem: &Problem, safety: Safety, tools: &Tools) -> Result<Option<f64>> {
    tools.note(Kernel::Buckets);
    let (shape, workspace) = (problem.shape(), &tools.workspace);
    let terrain = Terrain::new(problem, workspace)?;
    let mut fewest = None;
    // One round that passes all walls shows whether the many rounds would end in vain.
    for in_rounds in [false, true] {
        let mut sweep = Sweep::new(problem, &terrain, (safety.total(), Direction::FromStarts), workspace)?;
        (sweep.in_rounds, sweep.deadlines) = (in_rounds, Some(safety));
        for round in 0..=problem.budget {
            let can_improve = sweep.round()?;
            let goals = problem.goal.cells(shape).map(|cell| shape.slot(cell));
            let reached = goals.filter(|&slot| safety.allows(slot, sweep.totals[slot]));
            fewest = reached.map(|slot| round + u32::from(terrain.is_wall(slot))).min();
            if fewest.is_some() || !can_improve {
                break;
            }
        }
        if fewest.is_none() {
            break;
        }
    }
    Ok(fewest.filter(|&fewest| fewest <= problem.budget).map(f64::from))
}
