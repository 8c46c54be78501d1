//! Bounds for a large budget from a few searches, by Lagrangian relaxation.
//!
//! Lift the budget, and charge a toll for each breach instead. A way with `k` breaches left pays at most `k` tolls, so
//! the least tolled total less `k` tolls is a lower bound on it, whatever the toll. The bound is best at the toll that
//! makes the best route just use up the budget. That is sought as in LARAC (Jüttner et al., 2001): between a route over
//! the budget and one within it, try the toll at which the two tie.

use super::heuristic::{Bounds, Heuristic, Layer, backward, earliest_times};
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::model::problem::{Direction, Problem};
use crate::model::space::{Space, Terrain};
use crate::query::rules::Minimize;

/// The layers that are held at once.
pub(crate) const LAYERS: usize = 5;
/// No more tolls are tried than this.
const MOST_TOLLS: usize = 12;
/// While no route is within the budget, the toll is multiplied by this.
const GROWTH: f64 = 4.0;
/// A toll is good enough if a better one would raise the bound by less than this share of a mean move.
const NEAR_ENOUGH: f64 = 0.1;
/// A move is on a best route if it seems to lose at most this share of the total. A mistake costs only speed.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

/// A toll, the totals under it, and a route that is then the best.
struct Trial<'w> {
    toll: f64,
    layer: Layer<'w>,
    /// Without the tolls.
    total: f64,
    breaches: f64,
    steps: f64,
}

struct Relaxation<'a, 'w> {
    problem: &'a Problem<'a>,
    earliest: Option<&'a [f64]>,
    workspace: &'w Workspace,
}

/// For a problem with a budget that can run out.
pub(crate) fn bounds<'w>(
    problem: &Problem,
    terrain: &Terrain,
    workspace: &'w Workspace,
) -> Result<Heuristic<'w>> {
    let earliest = earliest_times(problem, terrain, false, workspace)?;
    let relaxation = Relaxation { problem, earliest: earliest.as_deref(), workspace };
    let (space, budget) = (Space::new(problem, terrain, problem.minimize), f64::from(problem.budget));
    let fewest_breaches = relaxation.layer(Space::new(problem, terrain, Minimize::Breaches), false)?;
    let is_possible =
        problem.starts.iter().any(|start| fewest_breaches.at(problem.shape().slot(start)) <= budget);
    let (mut over, mut within, mut toll) = (None::<Trial>, None::<Trial>, 0.0);
    for _ in 0..if is_possible { MOST_TOLLS } else { 0 } {
        let Some(trial) = relaxation.trial(space, toll)? else { break };
        // The bound that this toll would give if no route beat the two that it was chosen by.
        let hope = over.as_ref().map(|over| over.total + toll * over.breaches).filter(|_| within.is_some());
        let shortfall = hope.map_or(f64::INFINITY, |hope| hope - (trial.total + toll * trial.breaches));
        let is_last = shortfall <= NEAR_ENOUGH * trial.total / trial.steps || trial.breaches == budget;
        let side = if trial.breaches > budget { &mut over } else { &mut within };
        *side = Some(trial);
        toll = match (&over, &within) {
            (Some(over), Some(within)) => (within.total - over.total) / (over.breaches - within.breaches),
            (Some(over), None) => {
                (GROWTH * toll).max(over.total / over.breaches).max(space.prices.cheapest())
            }
            (None, _) => break,
        };
        // No sum may overflow.
        if is_last || !(toll > 0.0 && (toll * GROWTH * problem.shape().cells() as f64).is_finite()) {
            break;
        }
    }
    let layers = over.into_iter().chain(within).map(|trial| (trial.toll, trial.layer)).collect();
    Ok(Heuristic(Bounds::Tolled { layers, fewest_breaches, grain: space.prices.grain() }))
}

impl<'w> Relaxation<'_, 'w> {
    fn layer(&self, space: Space, stops_at_start: bool) -> Result<Layer<'w>> {
        let mut search = backward(self.problem, space, self.earliest, self.workspace)?;
        (search.in_rounds, search.stops_at_start) = (false, stops_at_start);
        search.round()?;
        Ok(Layer { totals: search.totals, cap: search.limit })
    }

    /// Follows a best route from the best start. It goes depth first, as free cells may lead it into a dead end.
    fn trial(&self, mut space: Space, toll: f64) -> Result<Option<Trial<'w>>> {
        let (problem, shape) = (self.problem, self.problem.shape());
        space = space.with_toll(toll);
        let layer = self.layer(space, problem.deadlines().is_none())?;
        let starts = problem.starts.iter().map(|start| shape.slot(start));
        let Some(start) = starts.min_by(|&a, &b| layer.totals[a].abs().total_cmp(&layer.totals[b].abs()))
        else {
            return Ok(None);
        };
        let (mut seen, mut stack) = (self.workspace.filled(shape.slots(), false)?, self.workspace.list());
        stack.push((start, 0.0, 0.0))?;
        while let Some((slot, breaches, steps)) = stack.pop() {
            let most = layer.totals[slot] * (1.0 + ROUNDING);
            if space.is_goal(slot) && (!problem.goal.exits() || space.ending(slot, true).0 <= most) {
                let total = layer.totals[start] - toll * breaches;
                return Ok(Some(Trial { toll, layer, total, breaches, steps }));
            }
            for next in space.neighbours(slot, Direction::FromStarts) {
                if next.price + layer.totals[next.slot] <= most
                    && !std::mem::replace(&mut seen[next.slot], true)
                {
                    stack.push((next.slot, breaches + f64::from(next.is_breach), steps + 1.0))?;
                }
            }
        }
        Ok(None)
    }
}
