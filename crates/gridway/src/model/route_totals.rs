//! From a path that a kernel found to a route with its totals, times and slack.

use super::prices::{Move, Prices};
use super::problem::Problem;
use super::timetable::Timetable;
use super::topography::Topography;
use crate::answer::route::{Length, Route};
use crate::base::cells::{Cell, Kind};
use crate::base::heading::{Bearing, way_between};
use crate::base::sum::Sum;
use crate::query::rules::{Clock, Minimize};

/// A path with what its cells do not tell. Both lists are in order, by the index in the path of the cell that is left.
#[derive(Default)]
pub(crate) struct Walk {
    pub path: Vec<Cell>,
    /// Each with its price, which has any breach in it.
    pub links: Vec<(usize, f64)>,
    pub waits: Vec<Wait>,
}

#[derive(Clone, Copy)]
pub(crate) struct Wait {
    pub index: usize,
    pub duration: f64,
    /// When the next cell is entered. A sum might round to just before that opens.
    pub next_time: f64,
}

impl From<Vec<Cell>> for Walk {
    #[inline(always)]
    fn from(path: Vec<Cell>) -> Self {
        Self { path, ..Self::default() }
    }
}

impl Walk {
    /// Where the move from an index `is_link`, it takes the cheapest between its two cells.
    pub fn by_links(problem: &Problem, path: Vec<Cell>, is_link: impl Fn(&[Cell], usize) -> bool) -> Self {
        let prices = Prices::new(problem, Minimize::Cost);
        let price = |index: usize| {
            let (links, to) = (problem.links.out_of(path[index]).iter(), path[index + 1]);
            let cost = links.filter(|link| link.to == to).map(|link| link.cost).fold(f64::INFINITY, f64::min);
            (index, prices.with_breach(cost, problem.grid.kind(to) == Some(Kind::Wall)))
        };
        let links = (0..path.len() - 1).filter(|&index| is_link(&path, index)).map(price).collect();
        Self { path, links, waits: Vec::new() }
    }
}

/// Adds up the prices of the moves.
pub(crate) fn priced(problem: &Problem, found: impl Into<Walk>) -> Route {
    let Walk { path, links, waits } = found.into();
    let (shape, prices) = (problem.shape(), Prices::new(problem, Minimize::Cost));
    let costs = |slot: usize| problem.grid.costs.store.in_slot(shape, slot);
    let mut sum = Sum::new(problem.start_costs.at(path[0]));
    let mut bearing = problem.query.rules.facing.map(Bearing::from);
    let topography = prices.is_uneven().then(|| Box::new(Topography::new(problem)));
    let is_timed_by_cost = problem.query.rules.clock == Clock::Cost;
    let (mut next_links, mut next_waits) = (links.iter().peekable(), waits.iter().peekable());
    let mut route = follow(problem, path, |index, step| {
        let link = next_links.next_if(|link| link.0 == index);
        let mut price = match (link, &topography) {
            (Some(&(_, price)), _) => price,
            (None, None) => prices.of_move(costs, step),
            (None, Some(ground)) => prices.with_breach(
                ground.of_move(costs, shape.cell(step.from), shape.cell(step.to)),
                step.is_breach,
            ),
        };
        if prices.has_turns() {
            let next = if link.is_some() { None } else { Bearing::of(step.way) };
            price += prices.of_turn(std::mem::replace(&mut bearing, next), next);
        }
        debug_assert!(prices.bounds_hold_for(price));
        sum = match next_waits.next_if(|wait| wait.index == index) {
            Some(wait) if is_timed_by_cost => Sum::new(wait.next_time),
            _ => sum.plus(price),
        };
        sum.value()
    });
    route.links = links.iter().map(|link| link.0).collect();
    route.waits = waits.iter().map(|wait| (wait.index, wait.duration)).collect();
    if !waits.is_empty() && !is_timed_by_cost {
        count_waits_as_steps(&mut route);
    }
    let last = route.path[route.path.len() - 1];
    if route.exits {
        route.cost = sum.value_plus(match &topography {
            None => prices.of_exit(costs, problem.edge(), last).0,
            Some(ground) => ground.priced(ground.exit(last).0, costs(shape.slot(last)), 0.0),
        });
    } else if !problem.goal_costs.are_free() {
        route.cost = sum.value_plus(problem.goal_costs.at(last));
    }
    if topography.is_some() || !links.is_empty() {
        route.length = Length::Total(length(&route, &Topography::new(problem)));
    }
    with_slack(route, problem)
}

fn count_waits_as_steps(route: &mut Route) {
    let (mut waits, mut waited) = (route.waits.iter().peekable(), 0.0);
    for index in 0..route.path.len() {
        route.times.push(index as f64 + waited);
        waited += waits.next_if(|wait| wait.0 == index).map_or(0.0, |wait| wait.1);
    }
    route.steps_waited = waited as usize;
}

fn length(route: &Route, ground: &Topography) -> f64 {
    let exit = if route.exits { ground.exit(route.path[route.path.len() - 1]).0 } else { 0.0 };
    let moves = (1..route.path.len()).map(|index| (route.path[index - 1], route.way_into(index)));
    let lengths = moves.filter(|&(_, way)| way != (0, 0)).map(|(from, way)| ground.length(from, way));
    lengths.fold(Sum::new(exit), Sum::plus).value()
}

#[inline(always)]
fn unpriced(problem: &Problem, path: Vec<Cell>) -> Route {
    Route::along(path, problem.goal.exits(), problem.sides().0, &problem.query.rules)
}

/// For the kernels that take only maps of one cost, and have counted the path's `diagonals`.
pub(crate) fn counted(problem: &Problem, path: Vec<Cell>, diagonals: usize) -> Route {
    let prices = Prices::new(problem, Minimize::Cost);
    let is_timed = problem.deadlines().is_some() || problem.query.rules.clock == Clock::Cost;
    let mut route = if problem.budget > 0 || is_timed {
        let (mut diagonals, mut breaches) = (0, 0);
        let route = follow(problem, path, |index, step| {
            diagonals += usize::from(step.is_diagonal());
            breaches += usize::from(step.is_breach);
            if is_timed { prices.of_counts(index + 1, diagonals, breaches) } else { 0.0 }
        });
        with_slack(route, problem)
    } else {
        unpriced(problem, path)
    };
    route.cost = prices.of_counts(route.steps(), diagonals, route.breaches());
    route
}

/// `cost_after` is given each move in turn, with the index of the cell that it leaves. The route's cost leaves out the
/// move off the map, and the goal's own.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn follow(problem: &Problem, path: Vec<Cell>, mut cost_after: impl FnMut(usize, Move) -> f64) -> Route {
    let shape = problem.shape();
    let (mut breached, mut times, mut cost) = (Vec::new(), Vec::new(), problem.start_costs.at(path[0]));
    for (steps, &cell) in path.iter().enumerate() {
        if steps > 0 {
            let previous = path[steps - 1];
            let way = way_between(previous, cell);
            let is_breach = problem.budget > 0 && problem.grid.kind(cell) == Some(Kind::Wall);
            if is_breach {
                breached.push(cell);
            }
            cost = cost_after(
                steps - 1,
                Move { from: shape.slot(previous), to: shape.slot(cell), way, is_breach },
            );
        }
        if problem.query.rules.clock == Clock::Cost {
            times.push(cost);
        }
    }
    Route { breached, cost, times, ..unpriced(problem, path) }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn with_slack(mut route: Route, problem: &Problem) -> Route {
    route.tightest = match problem.deadlines() {
        _ if problem.waits() => Timetable::new(problem).tightest(&route),
        Some(deadlines) => deadlines.tightest(&route, |cell| problem.shape().slot(cell)),
        None => None,
    };
    route
}
