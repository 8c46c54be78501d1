//! Boards evolved so that the answer hangs on something that solutions get wrong.
//!
//! A random board rarely needs a detour upwards or a third fire. Asking the engine costs microseconds and
//! running a solution milliseconds, so each board is first improved by many small changes.

use fastrand::Rng;
use gridway::{Cell, Route, Searcher, Symbol};

use super::numbers;
use super::size::Size;
use crate::error::Result;
use crate::formula::Scope;
use crate::layout::{Draft, Layout, Role};
use crate::problem::Problem;
use crate::promises::if_kept;

/// Evolving a trap searches about this many cells in all.
const CELLS_SEARCHED: usize = 40_000;
const MOST_CHANGES: usize = 120;
/// With more fires than this, no board hangs on all of them.
const MOST_FIRES: usize = 6;

#[derive(Clone, Copy)]
enum Aim {
    /// A route that must go every way, this one most of all.
    Detour((isize, isize)),
    /// An answer that changes if the fire comes one step sooner or later.
    Tie,
    /// An answer that changes if any one fire is left out.
    EveryFire,
    /// A route that passes up breaches that would help, to spend them later.
    LateBreach,
}

const WAYS: [(isize, isize); 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];

pub(super) fn evolve(problem: &Problem, mut draft: Draft, random: &mut Rng) -> Result<Draft> {
    let (layout, mut searcher) = (&problem.layout, Searcher::new());
    let aim = match (random.u8(..3), layout.symbols.has(Symbol::Fire)) {
        (0, true) => Aim::Tie,
        (1, true) => Aim::EveryFire,
        (0, false) if problem.question.may_breach() => Aim::LateBreach,
        // From the first corner, every route goes right and down.
        _ => Aim::Detour(WAYS[random.usize(..if problem.question.starts_in_corner { 2 } else { 4 })]),
    };
    // If the query is at fault, answering the case will say so.
    let mut score = |draft: &Draft| score(problem, draft, aim, &mut searcher).unwrap_or(0);
    let changes = (CELLS_SEARCHED / layout.shape(&draft).iter().product::<usize>()).min(MOST_CHANGES);
    let mut best = if changes > 0 { score(&draft) } else { 0 };
    for _ in 0..changes {
        let mut changed = draft.clone();
        for _ in 0..random.usize(1..=2) {
            change(layout, &mut changed, random)?;
        }
        if if_kept(problem.mend(&mut changed))?.is_none() {
            continue;
        }
        let score = score(&changed);
        if score >= best {
            (draft, best) = (changed, score);
        }
    }
    Ok(draft)
}

/// Changes a symbol, or a number that belongs to a place. Others, such as a budget, would run to their extremes.
fn change(layout: &Layout, draft: &mut Draft, random: &mut Rng) -> Result<()> {
    let is_free = |&index: &usize| {
        let variable = &layout.variables[index];
        (variable.scope != Scope::Case || matches!(variable.role, Role::Coordinate(_)))
            && !draft.values[index].is_empty()
    };
    let free: Vec<usize> = (0..layout.variables.len()).filter(is_free).collect();
    if !free.is_empty() && (!layout.has_map() || random.bool()) {
        let variable = free[random.usize(..free.len())];
        let line = random.usize(..draft.values[variable].len());
        draft.values[variable][line] = numbers::draw(layout, draft, variable, line, Size::Small, random)?;
    } else if layout.has_map() {
        let (index, other) = (random.usize(..draft.cells.len()), random.usize(..draft.cells.len()));
        let entry = &layout.symbols.entries[random.usize(..layout.symbols.entries.len())];
        match entry.meaning {
            _ if entry.is_counted() => draft.cells.swap(index, other),
            Symbol::Cost(_) if random.bool() => {
                let costs = layout.symbols.costs();
                draft.cells[index] = costs[(costs.len() - 1) * usize::from(random.u8(..2))];
            }
            _ => draft.cells[index] = entry.code,
        }
    }
    Ok(())
}

fn moves_going(route: &Route, (down, right): (isize, isize)) -> usize {
    let goes = |pair: &&[Cell]| {
        (pair[0].0.wrapping_add_signed(down), pair[0].1.wrapping_add_signed(right)) == pair[1]
    };
    route.path().windows(2).filter(goes).count()
}

fn score(problem: &Problem, draft: &Draft, aim: Aim, searcher: &mut Searcher) -> Result<usize> {
    let case = problem.case(draft.clone())?;
    let route = case.route(&case.query, searcher)?;
    let sharpness = match (aim, &route) {
        (Aim::Detour(way), Some(route)) => {
            2 * moves_going(route, way).min(2)
                + WAYS.iter().filter(|&&way| moves_going(route, way) > 0).count()
                + 2 * route.waits().len().min(2)
                + 2 * route.links().len().min(2)
        }
        (Aim::LateBreach, Some(route)) => {
            let last =
                route.breached().last().and_then(|wall| route.path().iter().position(|cell| cell == wall));
            route.breaches().min(3) + last.unwrap_or(0)
        }
        (Aim::Tie, _) => {
            let mut total =
                |delay| case.total(&case.query.clone().depart(case.query.rules().depart + delay), searcher);
            let on_time = total(0.0)?;
            usize::from(total(-1.0)? != on_time) + usize::from(total(1.0)? != on_time)
        }
        (Aim::EveryFire, _) => {
            2 * deciding_fires(problem, draft, case.total(&case.query, searcher)?, searcher)?
        }
        _ => 0,
    };
    Ok(8 * sharpness + route.map_or(0, |route| route.steps()))
}

/// How many of the map's fires cannot be left out without changing the total.
fn deciding_fires(
    problem: &Problem,
    draft: &Draft,
    total: Option<f64>,
    searcher: &mut Searcher,
) -> Result<usize> {
    let symbols = &problem.layout.symbols;
    let (Some(fire), Some(plain)) = (symbols.code_of(Symbol::Fire), symbols.plain()) else { return Ok(0) };
    let fires: Vec<usize> = memchr::memchr_iter(fire, &draft.cells).collect();
    if fires.len() > MOST_FIRES {
        return Ok(0);
    }
    let mut deciding = 0;
    for index in fires {
        let mut without = draft.clone();
        without.cells[index] = plain;
        let case = problem.case(without)?;
        deciding += usize::from(case.total(&case.query, searcher)? != total);
    }
    Ok(deciding)
}
