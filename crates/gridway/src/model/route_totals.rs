//! From a path that a kernel found to a route with its totals, times and slack.

use super::prices::{Move, Prices};
use super::problem::Problem;
use super::topography::Topography;
use crate::answer::route::{Length, Route};
use crate::base::cells::{Cell, Kind};
use crate::base::heading::{Bearing, way_between};
use crate::base::sum::Sum;
use crate::query::rules::{Clock, Minimize};

/// Adds up the prices of the moves.
pub(crate) fn priced(problem: &Problem, path: Vec<Cell>) -> Route {
    let (shape, prices) = (problem.shape(), Prices::new(problem, Minimize::Cost));
    let costs = |slot: usize| problem.grid.costs.store.in_slot(shape, slot);
    let mut sum = Sum::new(problem.start_costs.at(path[0]));
    let mut bearing = problem.query.rules.facing.map(Bearing::from);
    let topography = prices.is_uneven().then(|| Box::new(Topography::new(problem)));
    let mut route = walk(problem, path, |step| {
        let mut price = match &topography {
            None => prices.of_move(costs, step),
            Some(ground) => prices.with_breach(
                ground.of_move(costs, shape.cell(step.from), shape.cell(step.to)),
                step.is_breach,
            ),
        };
        if prices.has_turns() {
            price += prices.of_turn(bearing, Bearing::of(step.way));
            bearing = Bearing::of(step.way);
        }
        debug_assert!(prices.bounds_hold_for(price));
        sum = sum.plus(price);
        sum.value()
    });
    let last = route.path[route.path.len() - 1];
    if route.exits {
        route.cost = sum.value_plus(match &topography {
            None => prices.of_exit(costs, shape, last).0,
            Some(ground) => ground.priced(ground.exit(last).0, costs(shape.slot(last)), 0.0),
        });
    } else if !problem.goal_costs.are_free() {
        route.cost = sum.value_plus(problem.goal_costs.at(last));
    }
    if let Some(ground) = &topography {
        let moves = route.path.windows(2).map(|pair| ground.length(pair[0], way_between(pair[0], pair[1])));
        let exit = if route.exits { ground.exit(last).0 } else { 0.0 };
        route.length = Length::Total(moves.fold(Sum::new(exit), Sum::plus).value());
    }
    route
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
        let (mut steps, mut diagonals, mut breaches) = (0, 0, 0);
        walk(problem, path, |step| {
            steps += 1;
            diagonals += usize::from(step.is_diagonal());
            breaches += usize::from(step.is_breach);
            if is_timed { prices.of_counts(steps, diagonals, breaches) } else { 0.0 }
        })
    } else {
        unpriced(problem, path)
    };
    route.cost = prices.of_counts(route.steps(), diagonals, route.breaches());
    route
}

/// `cost_after` is given each move in turn. The route's cost leaves out the move off the map, and the goal's own.
#[inline(always)]
fn walk(problem: &Problem, path: Vec<Cell>, mut cost_after: impl FnMut(Move) -> f64) -> Route {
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
            cost = cost_after(Move { from: shape.slot(previous), to: shape.slot(cell), way, is_breach });
        }
        if problem.query.rules.clock == Clock::Cost {
            times.push(cost);
        }
    }
    let mut route = Route { breached, cost, times, ..unpriced(problem, path) };
    route.tightest =
        problem.deadlines().and_then(|deadlines| deadlines.tightest(&route, |cell| shape.slot(cell)));
    route
}
