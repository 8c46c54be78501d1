//! Label-setting over (cell, cost, steps, breaches), steered as in A*. It is right for every query
//! in which the traveller cannot wait.
//!
//! Labels are settled in the order of a lower bound on their routes' totals, and one is dropped if a settled
//! label on its cell [dominates](super::label::Dominance) it. Rounding may disturb that order, so no answer rests on it:
//! dominance compares the labels' own totals, and the search goes on past the first route for as long as a label
//! could tie with it and win the tie.

use super::heuristic::Heuristic;
use super::label::{Keep, Label, NO_LABEL, OUTSIDE};
use super::label_queue::Candidate;
use super::label_search::{Outcome, Search};
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::model::problem::Problem;
use crate::model::route_totals::Walk;
use crate::model::space::Terrain;
use crate::query::rules::Minimize;

/// A route within this share of a lower bound is as near the least as is promised, with room to spare.
const NEAR_ENOUGH: f64 = 5e-13;

pub(crate) enum Best {
    Path(Walk),
    NoRoute,
    TooManyLabels,
}

/// The one array for the whole map that a search needs. Searches that share it take time only for their labels.
pub(crate) struct Slots<'w>(Buffer<'w, u32>);

impl<'w> Slots<'w> {
    pub fn new(problem: &Problem, workspace: &'w Workspace) -> Result<Self> {
        workspace.filled(problem.shape().slots(), NO_LABEL).map(Self)
    }
}

pub(crate) fn best(
    problem: &Problem,
    terrain: &Terrain,
    heuristic: &Heuristic,
    most_labels: usize,
    slots: &mut Slots,
    workspace: &Workspace,
) -> Result<Best> {
    let mut search = Search::new(problem, terrain, heuristic, Keep::Best, &mut slots.0, workspace)?;
    // One huge price can put whole moves within the tolerance, and then countless labels tie. Keeping only the
    // winner of each tie is much faster, and is right if the route turns out to cost next to the lower bound.
    let least = search.least_estimate;
    let (blur, cheapest) = (search.keys.ceiling(least) - least, search.space.prices.cheapest());
    if problem.minimize == Minimize::Cost && cheapest > 0.0 && blur > cheapest {
        search.dominance.blur = blur;
        match search.best_route(most_labels)? {
            Outcome::NoRoute => return Ok(Best::NoRoute),
            Outcome::Found(index, cost) if cost <= least + least * NEAR_ENOUGH => {
                return search.walk_to(index).map(Best::Path);
            }
            Outcome::Found(..) | Outcome::Thrashing | Outcome::TooManyLabels => {
                drop(search);
                search = Search::new(problem, terrain, heuristic, Keep::Best, &mut slots.0, workspace)?;
            }
        }
    }
    match search.best_route(most_labels)? {
        Outcome::NoRoute => Ok(Best::NoRoute),
        Outcome::Found(index, _) => search.walk_to(index).map(Best::Path),
        Outcome::TooManyLabels => Ok(Best::TooManyLabels),
        Outcome::Thrashing => {
            drop(search);
            best(problem, terrain, &Heuristic::none(), most_labels, slots, workspace)
        }
    }
}

/// The paths of all trade-offs, for a problem that minimizes cost, and perhaps some that rounding alone keeps
/// from being beaten. A label is hopeless once a route has no more of any total than it is bound to end with.
///
/// Each small budget has a search of its own (the epsilon-constraint method). Its bounds are then tight, and the routes
/// with fewer breaches are all known already.
pub(crate) fn tradeoffs(
    problem: &Problem,
    terrain: &Terrain,
    [cost, steps, breaches]: [&Heuristic; 3],
    workspace: &Workspace,
) -> Result<Vec<Walk>> {
    let (mut ends, mut paths, mut cells) = (Vec::<Label>::new(), Vec::new(), 0);
    // The last layer serves all greater budgets, and so one search does too.
    let last = (cost.layers().max(steps.layers()).max(1) - 1).min(problem.budget as usize) as u32;
    let mut slots = Slots::new(problem, workspace)?;
    for fewest in 0..=last {
        let budget = if fewest == last { problem.budget } else { fewest };
        let part = &Problem { budget, ..*problem };
        let mut search = Search::new(part, terrain, cost, Keep::Tradeoffs, &mut slots.0, workspace)?;
        while let Some(Candidate { key, label, .. }) = search.pop(f64::INFINITY)? {
            let index = search.settle(label, key)?;
            let least = |total, heuristic: &Heuristic| match label.slot {
                OUTSIDE => label.total(total),
                slot => label.total(total) + heuristic.at(slot as usize, budget - label.breaches),
            };
            let least_steps = least(Minimize::Steps, steps);
            let least_breaches = least(Minimize::Breaches, breaches).max(fewest.into());
            let covers = |end: &Label| {
                f64::from(end.steps) <= least_steps
                    && f64::from(end.breaches) <= least_breaches
                    && !search.keys.is_less(search.estimate(&label), end.cost.value())
            };
            if ends.iter().rev().any(covers) {
                continue;
            }
            if search.has_arrived(&label) {
                cells += label.steps as usize + 1;
                workspace.admit_values::<Cell>(cells)?;
                ends.push(label);
                paths.push(search.walk_to(index)?);
            } else if search.is_thrashing() {
                drop(search);
                drop(slots);
                return tradeoffs(problem, terrain, [&Heuristic::none(), steps, breaches], workspace);
            } else {
                search.expand(index, key)?;
            }
        }
    }
    Ok(paths)
}

/// By slot, the least total of a safe way there, if it is within the problem's range.
pub(crate) fn field<'w>(
    problem: &Problem,
    terrain: &Terrain,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let (heuristic, mut slots) = (Heuristic::none(), Slots::new(problem, workspace)?);
    let mut search = Search::new(problem, terrain, &heuristic, Keep::Total, &mut slots.0, workspace)?;
    let mut totals = workspace.filled(problem.shape().slots(), f64::INFINITY)?;
    while let Some(Candidate { key, label, .. }) = search.pop(problem.within)? {
        let total = &mut totals[label.slot as usize];
        *total = total.min(label.total(problem.minimize));
        let index = search.settle(label, key)?;
        search.expand(index, key)?;
    }
    Ok(totals)
}
