//! The rows of the kernels that obey every rule.

use crate::answer::field::{Field, Values};
use crate::answer::flow::Flow;
use crate::answer::route::Route;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::kernel::general::dijkstra::Dijkstra;
use crate::kernel::general::heuristic::{Extent, Heuristic};
use crate::kernel::general::label_setting::{self, Best, Slots};
use crate::kernel::general::leave_by;
use crate::kernel::general::next_moves::NextMoves;
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Problem, UNLIMITED};
use crate::model::route_totals;
use crate::model::space::{Space, Terrain};
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::rules::Minimize;

/// A route under a large budget takes about as long as so many searches.
const SEARCHES_A_ROUTE: u32 = 16;

pub fn dijkstra_total(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    if problem.is_rationed() && problem.budget >= SEARCHES_A_ROUTE && problem.minimize == Minimize::Cost {
        return Err(Stop::Declined("a whole route takes fewer searches than one for each breach"));
    }
    let terrain = Terrain::new(problem, planner.workspace())?;
    let space = Space::new(problem, &terrain, problem.minimize);
    let mut search = Dijkstra::new(problem, space, Direction::ToGoals, planner.workspace())?;
    search.stops_at_start = true;
    for _ in 0..=problem.budget {
        if !search.round()? {
            break;
        }
    }
    Ok(search.limit.is_finite().then_some(search.limit))
}

pub fn dijkstra_field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    let terrain = Terrain::new(problem, planner.workspace())?;
    let space = Space::new(problem, &terrain, problem.minimize);
    Ok(field_of(problem, least_totals(problem, space, direction, planner.workspace())?))
}

pub fn dijkstra_flow(problem: &Problem, planner: Planner) -> Attempt<Flow> {
    let terrain = Terrain::new(problem, planner.workspace())?;
    let space = Space::new(problem, &terrain, problem.minimize);
    let totals = least_totals(problem, space, Direction::ToGoals, planner.workspace())?;
    let (moves, jumps) = space.run(NextMoves { problem, totals: &totals, workspace: planner.workspace() })?;
    Ok(Flow { totals: field_of(problem, totals), moves, jumps })
}

/// One total a cell is enough if the earliest way there is also the best.
pub fn earliest_field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    let clock = problem.deadlines().map_or(problem.minimize, |deadlines| deadlines.total());
    let prices = Prices::new(problem, problem.minimize);
    let follows_steps = clock == Minimize::Steps && prices.of_every_move().is_some();
    if clock != problem.minimize && !follows_steps {
        return Err(Stop::Declined("the earliest way to a cell need not be the best"));
    }
    let terrain = Terrain::new(problem, planner.workspace())?;
    let space = Space::new(problem, &terrain, clock);
    if clock == problem.minimize {
        return Ok(field_of(problem, least_totals(problem, space, direction, planner.workspace())?));
    }
    let everywhere = &Problem { within: f64::INFINITY, ..*problem };
    let mut totals = least_totals(everywhere, space, direction, planner.workspace())?;
    for total in totals.iter_mut().filter(|steps| steps.is_finite()) {
        let priced = *total * prices.cheapest();
        *total = if priced <= problem.within { priced } else { f64::INFINITY };
    }
    Ok(field_of(problem, totals))
}

/// Spends breaches one round at a time until the earliest arrival at a goal is safe. Only walls from which a goal is
/// within so many breaches in all are passed, and that number is doubled from the least that the walls call for.
pub fn fewest_safe_breaches(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    let (Some(deadlines), Minimize::Breaches) = (problem.deadlines(), problem.minimize) else {
        return Err(Stop::Declined("the only total that it finds is the breaches"));
    };
    let (shape, workspace) = (problem.shape(), planner.workspace());
    let terrain = Terrain::new(problem, workspace)?;
    let unlimited = Problem { budget: if problem.budget > 0 { UNLIMITED } else { 0 }, ..*problem };
    // It leaves out the cells that no safe route reaches, so it is finite exactly if some number of breaches will do.
    let walls_left = Heuristic::search(&unlimited, &terrain, Extent::Everywhere, workspace)?;
    let least =
        problem.starts.iter().map(|start| walls_left.at(shape.slot(start), 0)).fold(f64::INFINITY, f64::min);
    let space = Space::new(problem, &terrain, deadlines.total());
    let rounds_to_goal = |most: u32| -> Result<Option<u32>> {
        let mut search = Dijkstra::new(problem, space, Direction::FromStarts, workspace)?;
        (search.in_rounds, search.deadlines) = (true, Some(deadlines));
        for round in 0..=most {
            let can_improve = search.round()?;
            let goals = problem.goal.cells(shape).map(|cell| shape.slot(cell));
            let reached = goals.filter(|&slot| deadlines.allows(slot, search.totals[slot]));
            let fewest = reached.map(|slot| round + u32::from(space.is_wall(slot))).min();
            if fewest.is_some() || !can_improve {
                return Ok(fewest.filter(|&fewest| fewest <= most));
            }
            search.retain_walls(|slot| walls_left.at(slot, 0) < f64::from(most - round));
        }
        Ok(None)
    };
    if least > f64::from(problem.budget) {
        return Ok(None);
    }
    let mut most = least as u32;
    loop {
        let fewest = rounds_to_goal(most)?;
        if fewest.is_some() || most == problem.budget {
            return Ok(fewest.map(f64::from));
        }
        most = most.saturating_add(most - least as u32 + 1).min(problem.budget);
    }
}

pub fn label_route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    let terrain = Terrain::new(problem, planner.workspace())?;
    let heuristic = heuristic_or_none(problem, &terrain, Extent::BestRoute, planner)?;
    let slots = &mut Slots::new(problem, planner.workspace())?;
    route_of(
        problem,
        label_setting::best(problem, &terrain, &heuristic, usize::MAX, slots, planner.workspace())?,
    )
}

pub fn route_of(problem: &Problem, best: Best) -> Attempt<Option<Route>> {
    match best {
        Best::Path(walk) => Ok(Some(route_totals::priced(problem, walk))),
        Best::NoRoute => Ok(None),
        Best::TooManyLabels => Err(Stop::Declined("its bounds leave too wide a gap")),
    }
}

pub fn label_tradeoffs(problem: &Problem, planner: Planner) -> Attempt<Vec<Route>> {
    let terrain = Terrain::new(problem, planner.workspace())?;
    let bounds = |problem: &Problem| heuristic_or_none(problem, &terrain, Extent::Everywhere, planner);
    let relaxed =
        Problem { budget: if problem.budget > 0 { UNLIMITED } else { 0 }, ..problem.without_hazard() };
    let cost = bounds(problem)?;
    let steps = bounds(&Problem { minimize: Minimize::Steps, ..problem.without_hazard() })?;
    let breaches = if problem.budget > 0 {
        bounds(&Problem { minimize: Minimize::Breaches, ..relaxed })?
    } else {
        Heuristic::none()
    };
    let paths = label_setting::tradeoffs(problem, &terrain, [&cost, &steps, &breaches], planner.workspace())?;
    Ok(paths.into_iter().map(|path| route_totals::priced(problem, path)).collect())
}

pub fn label_field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    if direction == Direction::ToGoals {
        return Err(Stop::Declined("it searches only from the starts"));
    }
    let terrain = Terrain::new(problem, planner.workspace())?;
    Ok(field_of(problem, label_setting::field(problem, &terrain, planner.workspace())?))
}

pub fn heuristic<'s>(
    problem: &Problem,
    terrain: &Terrain,
    extent: Extent,
    planner: Planner<'s>,
) -> Attempt<Heuristic<'s>> {
    Ok(Heuristic::search(problem, terrain, extent, planner.workspace())?)
}

pub fn leave_by(problem: &Problem, planner: Planner) -> Attempt<Field> {
    let terrain = Terrain::new(problem, planner.workspace())?;
    Ok(field_of(problem, leave_by::search(problem, &terrain, planner.workspace())?))
}

/// Labels are right without a heuristic, only slower.
pub(super) fn heuristic_or_none<'s>(
    problem: &Problem,
    terrain: &Terrain,
    extent: Extent,
    planner: Planner<'s>,
) -> Attempt<Heuristic<'s>> {
    match planner.heuristic(problem, terrain, extent) {
        Err(Stop::Declined(_)) => Ok(Heuristic::none()),
        found => found,
    }
}

/// By slot, within the problem's range and deadlines.
fn least_totals<'w>(
    problem: &Problem,
    space: Space,
    direction: Direction,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let mut search = Dijkstra::new(problem, space, direction, workspace)?;
    (search.limit, search.deadlines) = (problem.within, problem.deadlines());
    search.want(problem.wanted.iter().map(|cell| problem.shape().slot(cell)))?;
    search.finish(problem.budget)?;
    Ok(search.totals)
}

pub fn field_of(problem: &Problem, totals: Buffer<f64>) -> Field {
    Field::new(problem.shape(), Values::Totals(totals.into_vec()))
}
