//! The best route and the trade-offs, each a loop over the labels in the order of their bounds.

use super::bounds::{Bounds, Totals};
use super::search::Search;
use crate::base::error::{Fault, Result};
use crate::base::memory::Workspace;
use crate::kernel::general::label::Keep;
use crate::model::problem::Problem;
use crate::model::route_totals::Walk;
use crate::model::space::Terrain;
use crate::query::rules::Minimize;

pub(crate) enum Best {
    /// The route with its minimized total, if there is one.
    Done(Option<(Walk, f64)>),
    TooManyLabels,
}

/// Unless it `breaks_ties`, only the minimized total is the least. Rounding may disturb the order of the labels, so the
/// search goes on past the first route for as long as one could tie with it and win the tie.
pub(crate) fn best(
    problem: &Problem,
    terrain: &Terrain,
    bounds: &Bounds,
    breaks_ties: bool,
    most_labels: usize,
    workspace: &Workspace,
) -> Result<Best> {
    let keep = if breaks_ties { Keep::Best } else { Keep::Total };
    let mut search = Search::new(problem, terrain, Some(bounds), keep, workspace)?;
    let (order, costs) = (search.order, search.dominance.costs);
    let beats = |ours: Totals, theirs: Totals| order[0].prefers(ours, theirs, costs);
    // The best route so far, with the least cost of those that it tied with.
    let (mut found, mut most) = (None::<(u32, Totals)>, f64::INFINITY);
    while let Some((entry, label)) = search.pop(most)? {
        if let Some((_, to_beat)) = found {
            let (least, place) = (search.least(&label), problem.minimize as usize);
            let may_win = if breaks_ties { beats(least, to_beat) } else { least[place] < to_beat[place] };
            if !may_win {
                continue;
            }
        }
        if let Some(mut totals) = search.ending(&label)
            && found.is_none_or(|(_, to_beat)| beats(totals, to_beat))
        {
            most = most.min(search.keys.ceiling(totals[problem.minimize as usize]));
            if let Some((_, [cost, ..])) = found.filter(|(_, [cost, ..])| !costs.is_less(*cost, totals[0])) {
                totals[0] = totals[0].min(cost);
            }
            found = Some((entry.index, totals));
        }
        if search.work() > most_labels {
            return Ok(Best::TooManyLabels);
        }
        search.expand(entry, &label)?;
    }
    let Some((index, totals)) = found else { return Ok(Best::Done(None)) };
    check_steps(totals)?;
    Ok(Best::Done(Some((search.walk_to(index)?, totals[problem.minimize as usize]))))
}

/// For a problem that minimizes cost: all trade-offs, and perhaps some routes that are not. A label is hopeless once a
/// route has no more of any total than it is bound to end with.
pub(crate) fn tradeoffs(
    problem: &Problem,
    terrain: &Terrain,
    bounds: &Bounds,
    workspace: &Workspace,
) -> Result<Vec<Walk>> {
    let mut search = Search::new(problem, terrain, Some(bounds), Keep::Tradeoffs, workspace)?;
    let (costs, mut ends) = (search.dominance.costs, Vec::<(u32, Totals)>::new());
    let is_covered = |[cost, steps, breaches]: Totals, ends: &[(u32, Totals)]| {
        ends.iter()
            .rev()
            .any(|(_, end)| !costs.is_less(cost, end[0]) && end[1] <= steps && end[2] <= breaches)
    };
    while let Some((entry, label)) = search.pop(f64::INFINITY)? {
        if is_covered(search.least(&label), &ends) {
            continue;
        }
        if let Some(totals) = search.ending(&label).filter(|&totals| !is_covered(totals, &ends)) {
            check_steps(totals)?;
            ends.push((entry.index, totals));
        }
        search.expand(entry, &label)?;
    }
    let (mut walks, mut cells) = (Vec::new(), 0);
    for (index, _) in ends {
        let walk = search.walk_to(index)?;
        cells += walk.path.len();
        workspace.admit_values::<[f64; 4]>(cells)?;
        walks.push(walk);
    }
    Ok(walks)
}

fn check_steps(totals: Totals) -> Result<()> {
    let steps = totals[Minimize::Steps as usize];
    if steps < usize::MAX as f64 {
        return Ok(());
    }
    Err(Fault::invalid(format!(
        "with its waits a route has {steps} steps, which this machine cannot count; let the cost be the clock"
    )))
}
