//! Short queries on large maps, solved in a rectangle around their ends.
//!
//! Most kernels set up memory for their whole map. Giving them a window is what makes a short query on a huge map
//! cost as little as on a small one. The window grows until nothing outside it can matter.

use super::hazard::{self, Slack};
use super::reach;
use crate::answer::field::Field;
use crate::answer::flow::Flow;
use crate::answer::route::Route;
use crate::base::cells::{Cells, NOWHERE, Rectangle, gap};
use crate::base::window::Window;
use crate::kernel::arrival;
use crate::model::deadlines::Deadlines;
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Goal, Problem, Threat};
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::links::Link;
use crate::query::rules::{Clock, Minimize};

/// The first margin around the ends of a route is this, and some quarters of their distance.
const LEAST_MARGIN: usize = 16;
const QUARTERS_WITH_4_MOVES: usize = 1;
/// With 8 moves the margin has to pay for the way itself too.
const QUARTERS_WITH_8_MOVES: usize = 3;
/// A margin is multiplied by at most this if its window was too small.
const GROWTH: usize = 3;
/// The greatest first margin around the sources of a field. Cheap cells may be few, and the range much shorter
/// than they would allow.
const MOST_FIELD_MARGIN: usize = 64;
/// How many times smaller than the map a window must be. A route's may well be wasted, and a field's seldom is.
const LEAST_SAVING_FOR_ROUTES: usize = 32;
const LEAST_SAVING_FOR_FIELDS: usize = 2;

const TOO_LARGE: Stop = Stop::Declined("one large enough would save too little");

pub fn route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    between_ends(
        problem,
        planner,
        |route: &Route| route.total(problem.minimize),
        |window| safe_route(window, problem, Slack::Wanted, planner),
    )
}

pub fn total(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    between_ends(
        problem,
        planner,
        |total| *total,
        |window| match problem.threat {
            Threat::None => solve_inside(window, problem, planner, |part| planner.total(part)),
            _ => Ok(safe_route(window, problem, Slack::Unwanted, planner)?
                .map(|route| route.total(problem.minimize))),
        },
    )
}

pub fn field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    in_range(problem, planner, |field| field, |part| planner.field(part, direction))
}

pub fn flow(problem: &Problem, planner: Planner) -> Attempt<Flow> {
    in_range(problem, planner, |flow: &mut Flow| &mut flow.totals, |part| planner.flow(part))
}

/// The best route in the window, unless a hazard from outside it catches that.
fn safe_route(window: Window, problem: &Problem, slack: Slack, planner: Planner) -> Attempt<Option<Route>> {
    let Some(route) = solve_inside(window, problem, planner, |part| planner.route(part))? else {
        return Ok(None);
    };
    match problem.threat {
        Threat::None => Ok(Some(route.moved_to(window))),
        _ => hazard::if_safe(route.moved_to(window), problem, slack, planner)?
            .map(Some)
            .ok_or(Stop::Declined("the hazard comes from outside it")),
    }
}

/// Solves in ever larger windows, until no route that leaves the window can be better.
fn between_ends<T>(
    problem: &Problem,
    planner: Planner,
    total_of: impl Fn(&T) -> f64,
    search: impl Fn(Window) -> Attempt<Option<T>>,
) -> Attempt<Option<T>> {
    if problem.minimize == Minimize::Breaches {
        return Err(Stop::Declined("a long way round may take fewer breaches"));
    }
    reach::unless_jump_points_suit(problem)?;
    reach::unless_turns_suit(problem)?;
    let prices = Prices::new(problem, problem.minimize);
    let Some((ends, direct, mut margin)) = first_window(problem) else {
        return Err(Stop::Declined("there are no cells to put it around"));
    };
    loop {
        let window =
            Window::around(problem.shape(), ends, margin, LEAST_SAVING_FOR_ROUTES).ok_or(TOO_LARGE)?;
        let found = search(window)?;
        let total = found.as_ref().map_or(f64::INFINITY, &total_of);
        // A route that strays must come back, unless it can leave the map out there.
        let crossings = if problem.goal.exits() { 1.0 } else { 2.0 };
        let enough = ((total / prices.cheapest_on_foot() - direct as f64) / crossings).ceil();
        // By a link it need not cross the margin at all.
        let enough = if problem.links.touch(window) { f64::INFINITY } else { enough };
        if enough <= margin as f64 {
            return Ok(found);
        }
        // The cheapest cells may all be far away, or the traveller may be shut in.
        let to_rim = total_to_rim(window, problem, planner)?;
        if to_rim.is_none_or(|to_rim| prices.tolerance().is_less(total, to_rim)) {
            planner.remark("no better route can reach the rim of a rectangle around the ends");
            return Ok(found);
        }
        margin = enough.min((margin * GROWTH) as f64) as usize;
    }
}

/// The rectangle around the ends, the steps that a route takes besides any that stray from it, and a first margin.
fn first_window(problem: &Problem) -> Option<(Rectangle, usize, usize)> {
    let starts @ (first_start, last_start) = problem.starts.bounds()?;
    if problem.goal.exits() {
        return Some((starts, 0, LEAST_MARGIN + 2 * reach::apart(problem)));
    }
    let goals @ (first_goal, last_goal) = problem.goal.bounds()?;
    let top_left = (first_start.0.min(first_goal.0), first_start.1.min(first_goal.1));
    let bottom_right = (last_start.0.max(last_goal.0), last_start.1.max(last_goal.1));
    let (rows, cols) = gap(starts, goals);
    let (direct, quarters) = if problem.diagonals().is_some() {
        (0, QUARTERS_WITH_8_MOVES)
    } else {
        (rows + cols, QUARTERS_WITH_4_MOVES)
    };
    // A link outside the window may spare them all.
    let direct = if problem.links.is_empty() { direct } else { 0 };
    Some(((top_left, bottom_right), direct, LEAST_MARGIN + rows.max(cols).saturating_mul(quarters) / 4))
}

/// The window's cells from which a move or a link leaves it, or into which one leads, in its own positions.
fn rim(window: Window, problem: &Problem) -> Cells {
    let inner_end = |link: &Link| window.cell(link.from).xor(window.cell(link.to));
    window.rim().iter().chain(problem.links.given.iter().filter_map(inner_end)).collect()
}

/// A route that leaves the window has at least this total when it does.
fn total_to_rim(window: Window, problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    let rim = &rim(window, problem);
    solve_inside(window, &problem.towards(&Cells::new()), planner, |part| planner.total(&part.towards(rim)))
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
    if matches!(problem.threat, Threat::Hazard) && (problem.waits() || !problem.links.is_empty()) {
        return Err(Stop::Declined("with links or waits, a fire from any distance may matter"));
    }
    let cheapest = Prices::new(problem, problem.minimize).cheapest_on_foot();
    let most_steps = if cheapest > 0.0 { (problem.within / cheapest).floor() } else { f64::INFINITY };
    // One more cell puts the rim beyond the reach.
    let enough = (most_steps as usize).saturating_add(1);
    let mut margin = enough.min(MOST_FIELD_MARGIN);
    if let Threat::Hazard = problem.threat {
        let last_time = match (problem.query.rules.clock, problem.minimize) {
            (Clock::Steps, _) => most_steps,
            (Clock::Cost, Minimize::Cost) => problem.within,
            (Clock::Cost, _) => {
                problem.start_costs.most() + most_steps * Prices::new(problem, Minimize::Cost).dearest()
            }
        };
        // The window must hold every fire that can come within range in time.
        let last_time = problem.depart + last_time + problem.query.rules.margin;
        margin = enough.saturating_add(arrival::reach_by(problem, last_time));
    }
    loop {
        let window =
            Window::around(problem.shape(), sources, margin, LEAST_SAVING_FOR_FIELDS).ok_or(TOO_LARGE)?;
        let mut found = solve_inside(window, problem, planner, &search)?;
        let field = field_of(&mut found);
        let is_linked = problem.links.touch(window);
        if margin >= enough && !is_linked
            || rim(window, problem).iter().all(|cell| !field.at(window.shape.slot(cell)).is_finite())
        {
            field.window = window;
            return Ok(found);
        }
        margin = margin.saturating_mul(GROWTH).min(if is_linked { usize::MAX } else { enough });
    }
}

/// Solves the part of `problem` that lies in the window, where the hazard is only what begins there.
fn solve_inside<T>(
    window: Window,
    problem: &Problem,
    planner: Planner,
    solve: impl FnOnce(&Problem) -> Attempt<T>,
) -> Attempt<T> {
    // A cost, an arrival time and perhaps a height for each cell.
    let layers = 2 + usize::from(problem.grid.has_elevation());
    planner.workspace().admit_values::<f64>(window.shape.slots().saturating_mul(layers))?;
    let (mut grid, starts) = (problem.grid.inside(window)?, window.cells(problem.starts));
    let mut goals = Cells::new();
    let goal = match problem.goal {
        Goal::Cells(cells) => {
            goals = window.cells(cells);
            Goal::Cells(&goals)
        }
        Goal::Exits(..) => return Err(Stop::Declined("it does not know a list of exits")),
        Goal::Edge => {
            // The window's own edge must not be taken for the map's.
            grid.close(&window.rim());
            Goal::Edge
        }
    };
    let start_costs = &problem.start_costs.for_cells(&starts, |cell| window.to_map(cell));
    let goal_costs = &problem.goal_costs.for_cells(&goals, |cell| window.to_map(cell));
    let directions = problem.directions.map(|layer| layer.inside(window)).transpose()?;
    let closures = problem.closures.map(|closures| closures.inside(window));
    let part = Problem {
        grid: &grid,
        starts: &starts,
        goal,
        start_costs,
        goal_costs,
        links: &problem.links.inside(window),
        directions: directions.as_ref().filter(|layer| layer.barred.iter().any(|&sides| sides != 0)),
        closures: closures.as_ref().filter(|closures| !closures.cells.is_empty()),
        wanted: &NOWHERE,
        ..*problem
    };
    if let Threat::None = problem.threat {
        return solve(&part);
    }
    let times = &arrival::times(problem, window, planner.workspace())?;
    solve(&Problem {
        threat: Threat::Deadlines(Deadlines::new(problem.query, problem.depart, times)),
        ..part
    })
}
