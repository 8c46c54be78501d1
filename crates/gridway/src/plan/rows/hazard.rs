//! The rows that are given the hazard itself. The kernels see only its deadlines.

use super::one_cost;
use crate::answer::field::Field;
use crate::answer::route::Route;
use crate::base::cells::bounds_of;
use crate::base::window::Window;
use crate::kernel::arrival;
use crate::kernel::uniform::lockstep;
use crate::model::deadlines::Deadlines;
use crate::model::features::{Feature, Features, Totals};
use crate::model::problem::{Problem, Threat};
use crate::model::timetable::Timetable;
use crate::plan::planner::{Attempt, Planner, Stop};

/// The hazard is first spread so many cells around a route, and then so many times as far.
const FIRST_MARGIN: usize = 32;
const GROWTH: usize = 3;
/// A window may be wasted, and the whole map's times are kept for later queries, so it must be this many times smaller.
const LEAST_SAVING: usize = 16;

/// What a wavefront takes, once the hazard is deadlines and the exits are listed.
const ONE_WAVE: Features = {
    use Feature::*;
    Features::of(&[
        ManyStarts,
        ManyGoals,
        Edge,
        PartOfEdge,
        Exits,
        FewestSteps,
        Links,
        Fire,
        FirePace,
        Ignition,
    ])
    .with(&[ArrivalLayer, Shelter, Deadlines, Margin])
};

pub fn lockstep(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    let fires = problem.query.hazard.fire_cells();
    let mut steps = lockstep::unhindered(problem, &fires, planner.workspace())?;
    if steps.is_some() {
        planner.remark("the fire cannot reach the end of the shortest route in time");
    } else {
        steps = lockstep::in_turns(problem, &fires, planner.workspace())?;
    }
    Ok(steps.map(|steps| one_cost::total_of(problem, steps, 0)))
}

pub fn arrival(problem: &Problem, planner: Planner) -> Attempt<Field> {
    Ok(arrival::times(problem, Window::whole(problem.shape()), planner.workspace())?)
}

/// Calls `solve` on the problem with deadlines in place of its hazard, if it has one.
pub fn race<T>(
    problem: &Problem,
    planner: Planner,
    solve: impl FnOnce(&Problem) -> Attempt<T>,
) -> Attempt<T> {
    if let Threat::None = problem.threat {
        return solve(problem);
    }
    with_deadlines(problem, planner, |deadlines| {
        solve(&Problem { threat: Threat::Deadlines(deadlines), ..*problem })
    })
}

fn with_deadlines<T>(
    problem: &Problem,
    planner: Planner,
    solve: impl FnOnce(Deadlines) -> Attempt<T>,
) -> Attempt<T> {
    if let Some(deadlines) = problem.deadlines() {
        return solve(deadlines);
    }
    let session = planner.session;
    if session.arrival.borrow().is_none() {
        session.remember_arrival(problem, planner.arrival(problem)?);
    }
    let known = session.arrival.borrow();
    let times = &known.as_ref().expect("the arrival times have just been kept").times;
    solve(Deadlines::new(problem.query, problem.depart, times))
}

/// If the best route without the hazard is safe, it is also the best with it.
pub fn unhindered(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    if problem.grid.storeys.are_any() && Features::find(problem, Totals::All).without(ONE_WAVE).is_empty() {
        return Err(Stop::Declined("in a building, a wave with deadlines is as fast as one without"));
    }
    let best = planner
        .route(&problem.without_hazard())
        .map_err(|stop| stop.declined_if_out_of_memory("it would pass the memory limit"))?;
    let Some(route) = best else { return Ok(None) };
    let safe = if_safe(route, problem, Slack::Wanted, planner)?;
    safe.map(Some).ok_or(Stop::Declined("the best route without the hazard is not safe"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slack {
    /// That takes the hazard's arrival on the route, however far off the hazard is.
    Wanted,
    Unwanted,
}

/// The route with its slack, if it is safe. The hazard is spread only as far around it as could matter.
pub(super) fn if_safe(
    route: Route,
    problem: &Problem,
    slack: Slack,
    planner: Planner,
) -> Attempt<Option<Route>> {
    if problem.waits() {
        let check = |problem: &Problem| {
            let times = Timetable::new(problem);
            let is_safe = times.slacks(&route).all(|slack| slack.is_some());
            Ok(is_safe.then(|| Route { tightest: times.tightest(&route), ..route }))
        };
        return race(problem, planner, check);
    }
    let shape = problem.shape();
    if problem.deadlines().is_none() && planner.session.arrival.borrow().is_none() {
        let bounds = bounds_of(route.path());
        let (last_time, mut margin) = (route.times().last().unwrap_or(0.0), FIRST_MARGIN);
        // Stairs let the hazard in from anywhere.
        let has_no_stairs = |window: &Window| {
            !problem.query.sorted_links().stairs().any(|link| window.cell(link.to).is_some())
        };
        while let Some(window) = Window::around(shape, bounds, margin, LEAST_SAVING).filter(has_no_stairs) {
            let times = arrival::times(problem, window, planner.workspace())?;
            let deadlines = Deadlines::new(problem.query, problem.depart, &times);
            let slot_of = |cell| window.slot(cell).expect("the window holds the route");
            // What comes from outside the window can only make the times earlier.
            if !deadlines.allow(&route, slot_of) {
                return Ok(None);
            }
            let tightest = deadlines.tightest(&route, slot_of);
            let least_slack =
                if slack == Slack::Wanted { tightest.map_or(f64::INFINITY, |(slack, _)| slack) } else { 0.0 };
            if arrival::reach_by(problem, last_time + least_slack.max(problem.query.rules.margin)) <= margin {
                return Ok(Some(Route { tightest, ..route }));
            }
            margin = margin.saturating_mul(GROWTH);
        }
    }
    with_deadlines(problem, planner, |deadlines| {
        let slot_of = |cell| shape.slot(cell);
        Ok(deadlines
            .allow(&route, slot_of)
            .then(|| Route { tightest: deadlines.tightest(&route, slot_of), ..route }))
    })
}
