//! The rows of the kernels for maps of one cost.

use super::one_cost;
use crate::answer::field::{Field, Values};
use crate::answer::flow::Flow;
use crate::answer::route::Route;
use crate::base::cells::{Cell, Cells};
use crate::kernel::direct;
use crate::kernel::integer::next_moves;
use crate::kernel::uniform::scanline::{self, Patience};
use crate::kernel::uniform::shortest::{Path, Shortest, Want};
use crate::kernel::uniform::wavefront::{Race, Wavefront};
use crate::kernel::uniform::{breadth_first, hadlock, jump_points};
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Goal, Problem};
use crate::model::route_totals;
use crate::plan::planner::{Attempt, Planner, Stop};

/// For the rows that take one start and one goal.
pub(super) fn ends(problem: &Problem) -> Attempt<(Cell, Cell)> {
    problem.starts.only().zip(problem.goal.only()).ok_or(Stop::Declined("it needs a start and a goal"))
}

pub fn direct(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    match direct::walk(problem, ends(problem)?, planner.workspace())? {
        Some(path) => Ok(Some(route_totals::counted(&problem.with_budget(0), path.cells, path.diagonals))),
        None => Err(Stop::Declined("something is in the way")),
    }
}

pub fn scanline(problem: &Problem, want: Want, planner: Planner) -> Attempt<Option<Shortest>> {
    let (shape, floor) = (problem.shape(), &problem.grid.floor);
    match scanline::search(shape, floor, ends(problem)?, Patience::Little, want, planner.workspace())? {
        scanline::Outcome::Done(best) => Ok(best),
        scanline::Outcome::TooShort => Err(Stop::Declined("the runs of floor are too short")),
    }
}

pub fn scanline_route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    Ok(scanline(problem, Want::Path, planner)?.map(|best| route_totals::counted(problem, best.path, 0)))
}

pub fn scanline_total(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    Ok(scanline(problem, Want::Total, planner)?.map(|best| one_cost::total_of(problem, best.steps, 0)))
}

pub fn hadlock(problem: &Problem, want: Want, planner: Planner) -> Attempt<Option<Shortest>> {
    match hadlock::search(problem.grid, ends(problem)?, problem.budget, want, planner.workspace())? {
        hadlock::Outcome::Done(best) => Ok(best),
        hadlock::Outcome::Met(best) => {
            planner.remark("it flooded by levels of detours from both ends, which met");
            Ok(Some(best))
        }
        hadlock::Outcome::TooManyBreaches => {
            Err(Stop::Declined("the route may take more breaches than it has planes"))
        }
        hadlock::Outcome::TooThin => Err(Stop::Declined("its levels are as thin as corridors")),
    }
}

pub fn wavefront(problem: &Problem, want: Want, planner: Planner) -> Attempt<Option<Shortest>> {
    let mut wave = Wavefront::without_fire(problem);
    let safe_starts: Cells;
    if let Some(deadlines) = problem.deadlines() {
        let per_step = Prices::new(problem, deadlines.total()).of_counts(1, 0, 0);
        safe_starts =
            problem.starts.iter().filter(|&start| deadlines.allows(wave.shape.slot(start), 0.0)).collect();
        if safe_starts.is_empty() {
            return Ok(None);
        }
        (wave.starts, wave.race) = (&safe_starts, Some(Race { deadlines, per_step }));
    }
    Ok(match want {
        Want::Path => wave.route(planner.workspace())?,
        Want::Total => wave.total(planner.workspace())?,
    })
}

pub fn wavefront_field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    if problem.deadlines().is_some() {
        return Err(Stop::Declined("its counts do not tell the cells that are reached too late"));
    }
    let (shape, each) = (problem.shape(), Prices::new(problem, problem.minimize).of_counts(1, 0, 0));
    let sources = match direction {
        Direction::FromStarts => problem.starts,
        Direction::ToGoals => &Cells::from_spans(problem.goal.spans(shape).collect()),
    };
    let most_steps = if each > 0.0 { (problem.within / each + 1.0) as u32 } else { u32::MAX };
    let links = match direction {
        Direction::FromStarts => &problem.links.by_origin,
        Direction::ToGoals => &problem.links.reversed(),
    };
    let counts = Wavefront { most_steps, links, ..Wavefront::new(shape, &problem.grid.floor, sources) }
        .field(planner.workspace())?;
    let first = if problem.goal.exits() { each } else { 0.0 };
    Ok(Field::new(shape, Values::counted(counts.into_vec(), first, each, problem.within)))
}

pub fn wavefront_flow(problem: &Problem, planner: Planner) -> Attempt<Flow> {
    if !problem.links.is_empty() || matches!(problem.goal, Goal::Exits(..)) {
        return Err(Stop::Declined("its next moves are only between neighbours, and off the whole border"));
    }
    let totals = wavefront_field(problem, Direction::ToGoals, planner)?;
    planner.workspace().hold(totals.bytes())?;
    let moves = next_moves::by_steps(problem, totals.values.counts(), planner.workspace())?;
    Ok(Flow::without_links(totals, moves))
}

pub fn breadth_first(problem: &Problem, want: Want, planner: Planner) -> Attempt<Option<Shortest>> {
    let Some(deadlines) = problem.deadlines() else {
        return Ok(breadth_first::search(problem, |_, _, _| true, want, planner.workspace())?);
    };
    let clock = Prices::new(problem, deadlines.total());
    let (per_step, per_breach) = (clock.of_counts(1, 0, 0), clock.of_counts(0, 0, 1));
    let is_safe = |slot, steps: u32, breaches: u32| {
        deadlines.allows(slot, f64::from(steps) * per_step + f64::from(breaches) * per_breach)
    };
    Ok(breadth_first::search(problem, is_safe, want, planner.workspace())?)
}

pub fn jump_route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    Ok(jump_path(problem, planner)?.map(|path| route_totals::counted(problem, path.cells, path.diagonals)))
}

/// As if all floor had the least cost.
pub(super) fn jump_path(problem: &Problem, planner: Planner) -> Attempt<Option<Path>> {
    let (Some(corners), Some(goal)) = (problem.diagonals(), problem.goal.only()) else {
        return Err(Stop::Declined("it needs 8 moves and a goal"));
    };
    Ok(jump_points::search(
        problem,
        problem.grid.jumps(corners, planner.workspace())?,
        goal,
        planner.workspace(),
    )?)
}
