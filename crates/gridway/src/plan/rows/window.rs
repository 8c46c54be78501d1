//! Short queries on large maps, solved in a rectangle around their ends.
//!
//! Kernels set up memory for their whole map. Giving them a window is what makes a short query on a huge map
//! cost as little as on a small one. The window grows until nothing outside it can matter.

use crate::answer::field::Field;
use crate::answer::flow::Flow;
use crate::answer::route::Route;
use crate::base::cells::{Rectangle, gap};
use crate::base::window::Window;
use crate::model::deadlines::Deadlines;
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Goal, Problem, Threat};
use crate::plan::planner::{Attempt, Planner, Stop};

/// The first margin around the ends of a route is this, and some quarters of their distance.
const LEAST_MARGIN: usize = 16;
const QUARTERS_WITH_4_MOVES: usize = 1;
/// With 8 moves the margin has to pay for the way itself too.
const QUARTERS_WITH_8_MOVES: usize = 3;
/// A margin is multiplied by this if its window held no route.
const GROWTH_FOR_ROUTES: usize = 4;
/// The greatest first margin around the sources of a field. Cheap cells may be few, and the range much shorter
/// than they would allow.
const MOST_FIELD_MARGIN: usize = 64;
/// A margin is multiplied by this if a field reached its rim.
const GROWTH_FOR_FIELDS: usize = 3;

pub fn route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    let total_of = |route: &Route| route.total(problem.minimize);
    let (route, window) = between_ends(problem, planner, total_of, |part| planner.route(part))?;
    Ok(Some(route.moved_to(window)))
}

pub fn total(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    Ok(Some(between_ends(problem, planner, |total| *total, |part| planner.total(part))?.0))
}

pub fn field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    in_range(problem, planner, |field| field, |part| planner.field(part, direction))
}

pub fn flow(problem: &Problem, planner: Planner) -> Attempt<Flow> {
    in_range(problem, planner, |flow: &mut Flow| &mut flow.totals, |part| planner.flow(part))
}

/// Solves in ever larger windows, until the answer is better than any route that leaves the window can be.
fn between_ends<T>(
    problem: &Problem,
    planner: Planner,
    total_of: impl Fn(&T) -> f64,
    search: impl Fn(&Problem) -> Attempt<Option<T>>,
) -> Attempt<(T, Window)> {
    let cheapest = Prices::new(problem, problem.minimize).cheapest();
    if cheapest == 0.0 {
        return Err(Stop::Declined("some moves are free, so a long way round may be the best"));
    }
    let (Some(starts), Some(goals)) = (problem.starts.bounds(), problem.goal.bounds()) else {
        return Err(Stop::Declined("there are no cells to put it around"));
    };
    let ((first_start, last_start), (first_goal, last_goal)) = (starts, goals);
    let top_left = (first_start.0.min(first_goal.0), first_start.1.min(first_goal.1));
    let bottom_right = (last_start.0.max(last_goal.0), last_start.1.max(last_goal.1));
    let (rows, cols) = gap(starts, goals);
    // Leaving the window and coming back takes twice the margin; with 4 moves, on top of the way itself.
    let (direct, quarters) = if problem.diagonals().is_some() {
        (0, QUARTERS_WITH_8_MOVES)
    } else {
        (rows + cols, QUARTERS_WITH_4_MOVES)
    };
    let mut margin = LEAST_MARGIN + rows.max(cols).saturating_mul(quarters) / 4;
    loop {
        let window = around(problem, (top_left, bottom_right), margin)?;
        let Some(found) = solve_inside(window, problem, planner, &search)? else {
            margin = margin.saturating_mul(GROWTH_FOR_ROUTES);
            continue;
        };
        let enough = ((total_of(&found) / cheapest - direct as f64) / 2.0).ceil() as usize;
        if enough <= margin {
            return Ok((found, window));
        }
        margin = enough;
    }
}

/// Solves in ever larger windows, until nothing within the field's range reaches the window's rim.
fn in_range<T>(
    problem: &Problem,
    planner: Planner,
    field_of: impl Fn(&mut T) -> &mut Field,
    search: impl Fn(&Problem) -> Attempt<T>,
) -> Attempt<T> {
    // A field has starts or goals, never both.
    let sources = problem.starts.bounds().or(problem.goal.bounds());
    let Some(sources) = sources.filter(|_| problem.within.is_finite()) else {
        return Err(Stop::Declined("the field has no range"));
    };
    let reach = problem.within / Prices::new(problem, problem.minimize).cheapest();
    // Two more cells put the rim beyond the reach.
    let mut margin = if reach < MOST_FIELD_MARGIN as f64 { reach as usize + 2 } else { MOST_FIELD_MARGIN };
    loop {
        let window = around(problem, sources, margin)?;
        let mut found = solve_inside(window, problem, planner, &search)?;
        let field = field_of(&mut found);
        if window.rim().all(|slot| !field.at(slot).is_finite()) {
            field.window = window;
            return Ok(found);
        }
        margin = margin.saturating_mul(GROWTH_FOR_FIELDS);
    }
}

fn around(problem: &Problem, ends: Rectangle, margin: usize) -> Attempt<Window> {
    let window = Window::around(problem.shape(), ends, margin);
    if window.is_whole() { Err(Stop::Declined("one large enough would save too little")) } else { Ok(window) }
}

/// Solves the part of `problem` that lies in the window. All its starts and goals must.
fn solve_inside<T>(
    window: Window,
    problem: &Problem,
    planner: Planner,
    solve: impl FnOnce(&Problem) -> Attempt<T>,
) -> Attempt<T> {
    let Goal::Cells(goals) = problem.goal else { return Err(Stop::Declined("the edge lies outside it")) };
    // A cost and an arrival time for each cell.
    planner.workspace().admit_values::<[f64; 2]>(window.shape.slots())?;
    let (grid, starts, goals) =
        (problem.grid.inside(window)?, window.cells(problem.starts), window.cells(goals));
    let part = Problem { grid: &grid, starts: &starts, goal: Goal::Cells(&goals), ..*problem };
    let Some(deadlines) = problem.deadlines() else { return solve(&part) };
    let arrival = &deadlines.arrival.inside(window)?;
    solve(&Problem { threat: Threat::Deadlines(Deadlines { arrival, ..deadlines }), ..part })
}
