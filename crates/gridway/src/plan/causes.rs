//! Why there is no route: the rules are taken away one by one, until there is.

use super::questions::total;
use super::session::Session;
use crate::answer::explanation::Explanation;
use crate::base::cause::Cause;
use crate::base::cells::Cells;
use crate::base::error::Result;
use crate::base::shape::Shape;
use crate::grid::view::{self, Limits, View};
use crate::kernel::flood;
use crate::model::problem::{Goal, Problem};
use crate::model::validate;
use crate::query::rules::{Minimize, VERTICAL};
use crate::query::terrain::Slope;

/// Those that change from moment to moment first.
const LIMITS: [Cause; 4] = [Cause::Avoid, Cause::Body, Cause::Clearance, Cause::KeepOut];

pub(crate) fn explain(problem: &Problem, session: &Session) -> Result<Explanation> {
    let unlimited = Problem { minimize: Minimize::Breaches, ..*problem }.with_budget(usize::MAX);
    let for_walls = total(&unlimited.without_hazard(), session)?;
    let has_hazard = problem.is_threatened();
    let needed = if for_walls.is_some() && has_hazard { total(&unlimited, session)? } else { for_walls };
    let is_allowed =
        |breaches: Option<f64>| breaches.is_some_and(|breaches| breaches <= f64::from(problem.budget));
    let (cause, at_goal) = if is_allowed(needed) {
        (None, false)
    } else if is_allowed(for_walls) {
        (Some(threat(problem, session)?), false)
    } else if let Some(cause) = on_the_goals(problem) {
        (Some(cause), true)
    } else {
        let solid = if for_walls.is_some() { Cause::Walls } else { Cause::Blocked };
        let cause = match closing_limit(problem, session)? {
            None if directions_close(problem, session)? => Cause::Directions,
            None if slopes_close(problem, session)? => Cause::Slope,
            limit => limit.unwrap_or(solid),
        };
        (Some(cause), false)
    };
    let breaches_needed = needed.map(|breaches| breaches as usize);
    let is_no_start_safe = has_hazard && total(&problem.towards(problem.starts), session)?.is_none();
    let rules = &problem.query.rules;
    Ok(Explanation {
        without_hazard: is_allowed(for_walls),
        breaches_needed,
        cause,
        at_goal,
        snapped: [None; 2],
        is_no_start_safe,
        snaps: rules.snap > 0.0,
        can_come_near: !(rules.nearest || problem.goal.exits() || is_no_start_safe),
    })
}

/// Within the budget.
fn has_route(problem: &Problem, session: &Session) -> Result<bool> {
    let problem = Problem { minimize: Minimize::Breaches, ..*problem };
    Ok(total(&problem.with_budget(problem.query.rules.budget()), session)?.is_some())
}

/// For a problem that has a route if nothing is ever unsafe.
fn threat(problem: &Problem, session: &Session) -> Result<Cause> {
    let query = &problem.query.clone().margin(0.0);
    if problem.query.rules.margin > 0.0 && has_route(&Problem { query, ..*problem }, session)? {
        return Ok(Cause::Margin);
    }
    let closures_close =
        problem.closures.is_some() && has_route(&Problem { closures: None, ..*problem }, session)?;
    Ok(if closures_close { Cause::Closed } else { Cause::Hazard })
}

/// Whether there is a way within the budget without the directions, if need be with no limit either.
fn directions_close(problem: &Problem, session: &Session) -> Result<bool> {
    Ok(problem.directions.is_some()
        && has_way(&Problem { directions: None, ..*problem }, no_limits(problem), session)?)
}

/// The same over level ground, if need be without those too.
fn slopes_close(problem: &Problem, session: &Session) -> Result<bool> {
    if !problem.query.rules.limits_slopes() {
        return Ok(false);
    }
    let level = problem.query.clone().slope(Slope::Free).max_slope(VERTICAL);
    let query = &level.max_climb(f64::INFINITY).max_drop(f64::INFINITY);
    has_way(&Problem { query, directions: None, ..*problem }, no_limits(problem), session)
}

fn no_limits(problem: &Problem) -> Limits {
    LIMITS.into_iter().fold(Limits { inflate: None, ..Limits::of(problem.map, problem.query) }, without)
}

/// The first goal's cause, if no goal can be entered from anywhere.
fn on_the_goals(problem: &Problem) -> Option<Cause> {
    let (Goal::Cells(goals), grid) = (problem.goal, problem.grid) else { return None };
    let can_be_entered =
        |word: usize| grid.floor[word] | if problem.budget > 0 { grid.wall[word] } else { 0 };
    if goals.spans().iter().any(|span| span.bits & can_be_entered(grid.shape.word(span.row, span.lane)) != 0)
    {
        return None;
    }
    goals.iter().next().map(|goal| validate::why_not_floor(problem, goal))
}

/// A limit without which there is a way. If it takes several, the last of them.
fn closing_limit(problem: &Problem, session: &Session) -> Result<Option<Cause>> {
    let all = Limits { inflate: None, ..Limits::of(problem.map, problem.query) };
    let is_in_force = |&cause: &Cause| match cause {
        Cause::KeepOut => problem.map.keeps_out(),
        _ => without(all, cause) != all,
    };
    let in_force: Vec<Cause> = LIMITS.into_iter().filter(is_in_force).collect();
    for &cause in &in_force {
        if has_way(problem, without(all, cause), session)? {
            return Ok(Some(cause));
        }
    }
    let mut left = all;
    for (place, &cause) in in_force.iter().enumerate() {
        left = without(left, cause);
        if place > 0 && has_way(problem, left, session)? {
            return Ok(Some(cause));
        }
    }
    Ok(None)
}

fn without(limits: Limits, cause: Cause) -> Limits {
    match cause {
        Cause::Avoid => Limits { avoids: false, ..limits },
        Cause::Body => Limits { body: 1, ..limits },
        Cause::Clearance => Limits { clearance: 0.0, ..limits },
        _ => Limits { keeps_out: false, ..limits },
    }
}

/// Within the budget, if there were no hazard.
fn has_way(problem: &Problem, limits: Limits, session: &Session) -> Result<bool> {
    let (shape, workspace) = (problem.shape(), &session.workspace);
    let avoided = if limits.avoids { view::avoided(problem.map, problem.query) } else { Cells::new() };
    let view = View::new(problem.map, limits, avoided, workspace)?;
    // A flood knows of no slope, link, one-way cell or storey.
    if !problem.joins_only_neighbours() || problem.grid.storeys.are_any() {
        workspace.hold(view.bytes())?;
        return has_route(
            &Problem { grid: &view.grid, overhang: limits.body - 1, ..problem.without_hazard() },
            session,
        );
    }
    let reached = flood::reachable(problem, &view.grid, problem.query.rules.budget(), &session.workspace)?;
    // The start fits, so the body is no larger than the map.
    let positions = Shape { rows: shape.rows + 1 - limits.body, cols: shape.cols + 1 - limits.body };
    Ok(problem.goal.spans(positions).any(|span| reached[shape.word(span.row, span.lane)] & span.bits != 0))
}
