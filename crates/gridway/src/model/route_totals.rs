//! From a path that a kernel found to a route with its totals, times and slack.

use super::prices::{Move, Prices};
use super::problem::Problem;
use crate::answer::route::Route;
use crate::base::cells::{Cell, Kind};
use crate::base::heading::Heading;
use crate::base::sum::Sum;
use crate::query::rules::{Clock, Minimize};

/// Adds up the prices of the moves.
pub(crate) fn priced(problem: &Problem, path: Vec<Cell>) -> Route {
    let (shape, prices) = (problem.shape(), Prices::new(problem, Minimize::Cost));
    let costs = |slot: usize| problem.grid.costs.store.in_slot(shape, slot);
    let (mut sum, mut heading) = (Sum::new(problem.start_costs.at(path[0])), problem.query.rules.facing);
    let mut route = walk(problem, path, |step| {
        let mut price = prices.of_move(costs, step);
        if prices.has_turns() {
            price += prices.of_turn(heading, Heading::of(step.way));
            heading = Heading::of(step.way);
        }
        debug_assert!(prices.bounds_hold_for(price));
        sum = sum.plus(price);
        sum.value()
    });
    let last = route.path[route.path.len() - 1];
    if route.exits {
        route.cost = sum.value_plus(prices.of_exit(costs, shape, last).0);
    } else if !problem.goal_costs.are_free() {
        route.cost = sum.value_plus(problem.goal_costs.at(last));
    }
    route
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
        Route::along(path, problem.goal.exits(), &problem.query.rules)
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
            let way = (
                cell.0.wrapping_sub(previous.0).cast_signed(),
                cell.1.wrapping_sub(previous.1).cast_signed(),
            );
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
    let mut route =
        Route { breached, cost, times, ..Route::along(path, problem.goal.exits(), &problem.query.rules) };
    route.tightest =
        problem.deadlines().and_then(|deadlines| deadlines.tightest(&route, |cell| shape.slot(cell)));
    route
}
