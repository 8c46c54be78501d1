//! The questions that users ask, put to the table, and what is done to an answer whichever row gave it.

use super::planner::{Attempt, Planner, Stop};
use super::rows::{components, hazard};
use super::session::Session;
use super::table::TABLE;

use crate::answer::field::{Field, Values};
use crate::answer::flow::Flow;
use crate::answer::route::Route;
use crate::base::cells::Span;
use crate::base::error::{Error, Result};
use crate::base::sum::Tolerance;
use crate::kernel::waypoints;
use crate::model::features::{Features, Totals};
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Problem, Threat};
use crate::query::end_costs::FREE;
use crate::query::rules::Minimize;

/// A problem that no row takes is refused by name, and never answered without one of its rules.
fn ask<T>(problem: &Problem, session: &Session, question: impl FnOnce(Planner) -> Attempt<T>) -> Result<T> {
    question(Planner::new(TABLE, session)).map_err(|stop| match stop {
        Stop::Failed(error) => error,
        Stop::Declined(_) => Error::invalid(format!(
            "no search answers this question with these rules together: {}; leave one out",
            Features::find(problem, Totals::All)
        )),
    })
}

pub(crate) fn route(problem: &Problem, session: &Session) -> Result<Option<Route>> {
    let route = ask(problem, session, |planner| planner.route(problem))?;
    if route.is_none() {
        components::note_miss(problem, &session.workspace);
    }
    Ok(route)
}

pub(crate) fn total(problem: &Problem, session: &Session) -> Result<Option<f64>> {
    let total = ask(problem, session, |planner| planner.total(problem))?;
    if total.is_none() {
        components::note_miss(problem, &session.workspace);
    }
    Ok(total)
}

pub(crate) fn tradeoffs(problem: &Problem, session: &Session) -> Result<Vec<Route>> {
    let problem = &Problem { minimize: Minimize::Cost, ..*problem };
    let routes = ask(problem, session, |planner| planner.tradeoffs(problem))?;
    if routes.is_empty() {
        components::note_miss(problem, &session.workspace);
    }
    let tolerance = Prices::new(problem, Minimize::Cost).tolerance();
    let mut routes = unbeaten(routes, tolerance);
    routes.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
    let mut rest = &mut routes[..];
    while let Some(first) = rest.first() {
        let most = tolerance.ceiling(first.cost());
        let (tied, later) = rest.split_at_mut(rest.partition_point(|route| route.cost() <= most));
        tied.sort_by_key(Route::steps);
        rest = later;
    }
    Ok(routes)
}

/// Only a route that stays can beat another, so the tolerance does not add up along a chain of them.
fn unbeaten(mut routes: Vec<Route>, tolerance: Tolerance) -> Vec<Route> {
    let counts = |route: &Route| (route.steps(), route.breaches());
    routes.sort_by(|a, b| counts(a).cmp(&counts(b)).then(a.cost().total_cmp(&b.cost())));
    let mut kept: Vec<Route> = Vec::new();
    for route in routes {
        let beats = |other: &Route| {
            other.breaches() <= route.breaches() && !tolerance.is_less(route.cost(), other.cost())
        };
        if !kept.iter().any(beats) {
            kept.push(route);
        }
    }
    kept
}

/// Gives the routes their waypoints.
pub(crate) fn waypoints(routes: &mut [Route], problem: &Problem, session: &Session) -> Result<()> {
    let mut find = |problem: &Problem| {
        for route in &mut *routes {
            route.waypoints = waypoints::of(route, problem, &session.workspace.meter)?;
        }
        Ok(())
    };
    ask(problem, session, |planner| match problem.threat {
        Threat::None => find(problem),
        _ => hazard::race(problem, planner, find),
    })
}

pub(crate) fn field(problem: &Problem, direction: Direction, session: &Session) -> Result<Field> {
    let problem = &problem.spreading(direction);
    let mut field = ask(problem, session, |planner| planner.field(problem, direction))?;
    if direction == Direction::ToGoals {
        blank_walls(problem, &mut field, f64::INFINITY);
    }
    Ok(field)
}

pub(crate) fn flow(problem: &Problem, session: &Session) -> Result<Flow> {
    let problem = &problem.spreading(Direction::ToGoals);
    let mut flow = ask(problem, session, |planner| planner.flow(problem))?;
    blank_walls(problem, &mut flow.totals, f64::INFINITY);
    Ok(flow)
}

pub(crate) fn leave_by(problem: &Problem, session: &Session) -> Result<Field> {
    // No total is minimized, so prices matter only if they are the clock.
    let problem =
        &Problem { goal_costs: &FREE, minimize: Minimize::Steps, ..problem.spreading(Direction::ToGoals) };
    let mut field = ask(problem, session, |planner| planner.leave_by(problem))?;
    blank_walls(problem, &mut field, f64::NEG_INFINITY);
    Ok(field)
}

pub(crate) fn arrival(problem: &Problem, session: &Session) -> Result<Field> {
    match session.arrival.take() {
        Some(known) => Ok(known.times),
        None => ask(problem, session, |planner| planner.arrival(problem)),
    }
}

/// A search backwards passes through walls, but no route starts in one.
fn blank_walls(problem: &Problem, field: &mut Field, none: f64) {
    let (map, window) = (problem.shape(), field.window);
    // Only the kernels that enter no wall give counts.
    if problem.budget > 0
        && let Values::Totals(totals) = &mut field.values
    {
        for span in window.shape.everything() {
            let walls = problem.grid.wall[map.locate(window.to_map((span.row, span.lane * 64))).0];
            for cell in (Span { bits: span.bits & walls, ..span }).cells() {
                totals[window.shape.slot(cell)] = none;
            }
        }
    }
}
