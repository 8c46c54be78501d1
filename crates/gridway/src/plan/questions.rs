//! The questions that users ask, put to the table, and what is done to an answer whichever row gave it.

use super::planner::{Attempt, Claims, Planner, Stop};
use super::rows::{components, hazard};
use super::session::Session;
use super::table::TABLE;
use crate::base::sort;

use crate::answer::allocation::{Allocation, NO_OWNER};
use crate::answer::field::{Field, Values};
use crate::answer::flow::Flow;
use crate::answer::route::Route;
use crate::base::cells::Span;
use crate::base::error::{Fault, Result};
use crate::base::sum::Tolerance;
use crate::kernel::waypoints;
use crate::model::features::{Features, Totals};
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Problem};
use crate::query::end_costs::FREE;
use crate::query::rules::Minimize;

/// A problem that no row takes is refused by name, and never answered without one of its rules.
pub(super) fn ask<T>(
    problem: &Problem,
    session: &Session,
    question: impl FnOnce(Planner) -> Attempt<T>,
) -> Result<T> {
    question(Planner::new(TABLE, session)).map_err(|stop| match stop {
        Stop::Failed(error) => error,
        Stop::Declined(_) => Fault::invalid(format!(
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
    sort::stable(&mut routes, |a, b| a.cost().total_cmp(&b.cost()));
    let mut rest = &mut routes[..];
    while let Some(first) = rest.first() {
        let most = tolerance.ceiling(first.cost());
        let (tied, later) = rest.split_at_mut(rest.partition_point(|route| route.cost() <= most));
        sort::stable(tied, |a, b| a.steps().cmp(&b.steps()));
        rest = later;
    }
    Ok(routes)
}

/// Only a route that stays can beat another, so the tolerance does not add up along a chain of them.
fn unbeaten(mut routes: Vec<Route>, tolerance: Tolerance) -> Vec<Route> {
    let counts = |route: &Route| (route.steps(), route.breaches());
    sort::stable(&mut routes, |a, b| counts(a).cmp(&counts(b)).then(a.cost().total_cmp(&b.cost())));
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
    let find = |problem: &Problem| {
        for route in &mut *routes {
            route.waypoints = waypoints::of(route, problem, &session.workspace.meter)?;
        }
        Ok(())
    };
    ask(problem, session, |planner| hazard::race(problem, planner, find))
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

/// No total is minimized, so prices matter only if they are the clock.
pub(super) fn leaving<'a>(problem: &Problem<'a>) -> Problem<'a> {
    Problem {
        goal_costs: &FREE,
        minimize: Minimize::Steps,
        depart: 0.0,
        ..problem.spreading(Direction::ToGoals)
    }
}

/// Walls keep their times.
pub(super) fn leave_by_everywhere(problem: &Problem, session: &Session) -> Result<Field> {
    let problem = &leaving(problem);
    ask(problem, session, |planner| planner.leave_by(problem))
}

pub(crate) fn leave_by(problem: &Problem, session: &Session) -> Result<Field> {
    let mut field = leave_by_everywhere(problem, session)?;
    blank_walls(problem, &mut field, f64::NEG_INFINITY);
    Ok(field)
}

pub(crate) fn leave_by_flow(problem: &Problem, session: &Session) -> Result<Flow> {
    let problem = &leaving(problem);
    let mut flow = ask(problem, session, |planner| planner.leave_by_flow(problem))?;
    blank_walls(problem, &mut flow.totals, f64::NEG_INFINITY);
    Ok(flow)
}

/// With no `direction`, of the leave-by times.
pub(crate) fn allocation(
    problem: &Problem,
    direction: Option<Direction>,
    session: &Session,
) -> Result<Allocation> {
    let (problem, places, none) = match direction {
        Some(way @ Direction::FromStarts) => (problem.spreading(way), problem.query.starts_in_order(), None),
        Some(way) => (problem.spreading(way), problem.query.goals_in_order(), Some(f64::INFINITY)),
        None => (leaving(problem), problem.query.goals_in_order(), Some(f64::NEG_INFINITY)),
    };
    let claims = Claims { direction, places: &places };
    let mut allocation = ask(&problem, session, |planner| planner.allocation(&problem, claims))?;
    if let Some(none) = none.filter(|_| problem.budget > 0) {
        blank_walls(&problem, &mut allocation.field, none);
        let shape = problem.shape();
        for span in shape.everything() {
            let walls = Span { bits: problem.grid.wall[shape.word(span.row, span.lane)], ..span };
            walls.cells().for_each(|cell| allocation.owners[shape.slot(cell)] = NO_OWNER);
        }
    }
    Ok(allocation)
}

/// With no hazard, turn cost or budget that can run out, the two halves of a route are free of each other.
pub(crate) fn through(problem: &Problem, session: &Session) -> Result<Field> {
    let (shape, workspace) = (problem.shape(), &session.workspace);
    let half = |direction| {
        let problem = &problem.spreading(direction);
        ask(problem, session, |planner| planner.field(problem, direction))
    };
    let there = half(Direction::FromStarts)?;
    workspace.admit(shape.slots().saturating_mul(size_of::<f64>()).saturating_add(there.bytes()))?;
    let mut totals = workspace.filled(shape.slots(), f64::INFINITY)?;
    let slots = || (0..shape.rows).flat_map(|row| shape.row_slots(row));
    slots().for_each(|slot| totals[slot] = there.on_map(slot));
    drop(there);
    let onwards = half(Direction::ToGoals)?;
    for slot in slots() {
        let total = totals[slot] + onwards.on_map(slot);
        totals[slot] = if total <= problem.within { total } else { f64::INFINITY };
    }
    Ok(Field::new(shape, Values::Totals(totals.into_vec())))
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
