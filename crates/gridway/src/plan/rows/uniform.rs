//! The rows of the kernels for maps of one cost.

use crate::answer::field::{Field, Values};
use crate::answer::route::Route;
use crate::base::cells::Cells;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::grid::map::Grid;
use crate::index::jump_table::JumpTable;
use crate::kernel::uniform::shortest::{Shortest, Want};
use crate::kernel::uniform::wavefront::Wavefront;
use crate::kernel::uniform::{breadth_first, hadlock, jump_points};
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Problem};
use crate::model::route_totals;
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::rules::Corners;

pub fn hadlock(problem: &Problem, want: Want, planner: Planner) -> Attempt<Option<Shortest>> {
    let (Some(start), Some(goal)) = (problem.starts.only(), problem.goal.only()) else {
        return Err(Stop::Declined("it needs a start and a goal"));
    };
    match hadlock::search(problem.grid, (start, goal), problem.budget, want, planner.workspace())? {
        hadlock::Outcome::Done(best) => Ok(best),
        hadlock::Outcome::Met(best) => {
            planner.remark("it flooded by levels of detours from both ends, which met");
            Ok(Some(best))
        }
        hadlock::Outcome::TooThin => Err(Stop::Declined("its levels are as thin as corridors")),
    }
}

pub fn wavefront(problem: &Problem, want: Want, planner: Planner) -> Attempt<Option<Shortest>> {
    let wave = Wavefront::without_fire(problem);
    Ok(match want {
        Want::Path => wave.route(planner.workspace())?,
        Want::Total => wave.total(planner.workspace())?,
    })
}

pub fn wavefront_field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    let (shape, each) = (problem.shape(), Prices::new(problem, problem.minimize).of_counts(1, 0, 0));
    let sources = match direction {
        Direction::FromStarts => problem.starts,
        Direction::ToGoals => &Cells::from_spans(problem.goal.spans(shape).collect()),
    };
    let counts = Wavefront::new(shape, &problem.grid.floor, sources).field(planner.workspace())?;
    let first = if problem.goal.exits() { each } else { 0.0 };
    Ok(Field::new(shape, Values::counted(counts.into_vec(), first, each, problem.within)))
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

/// Deadlines are ignored at first: if the best route without them is safe, it is also the best with them.
pub fn jump_route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    let (Some(corners), Some(goal)) = (problem.diagonals(), problem.goal.only()) else {
        return Err(Stop::Declined("it needs 8 moves and a goal"));
    };
    let workspace = planner.workspace();
    let mut path = jump_points::direct(problem, goal, workspace)?;
    if path.is_none() {
        path = jump_points::search(problem, jump_table(problem.grid, corners, workspace)?, goal, workspace)?;
    }
    let Some(path) = path else { return Ok(None) };
    let route = route_totals::counted(problem, path.cells, path.diagonals);
    if let Some(deadlines) = problem.deadlines() {
        let slots = route.path().iter().map(|&cell| problem.shape().slot(cell));
        if !slots.zip(route.times()).all(|(slot, time)| deadlines.allows(slot, time)) {
            return Err(Stop::Declined("the best route without the hazard is not safe"));
        }
    }
    Ok(Some(route))
}

pub fn jump_total(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    Ok(jump_route(problem, planner)?.map(|route| route.total(problem.minimize)))
}

fn jump_table<'a>(grid: &'a Grid, corners: Corners, workspace: &Workspace) -> Result<&'a JumpTable> {
    let kept = &grid.tables.jumps[corners as usize];
    if let Some(table) = kept.get() {
        return Ok(table);
    }
    workspace.admit(JumpTable::bytes_for(grid.shape))?;
    let table = JumpTable::new(grid.shape, &grid.floor, corners)?;
    Ok(kept.get_or_init(|| table))
}
