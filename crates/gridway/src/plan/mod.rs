//! The planner: picks the fastest kernel that is exact for a problem.

mod connected;
pub(crate) mod escape;
pub(crate) mod fields;
mod nearby;
mod priced;
pub(crate) mod tradeoffs;
mod uniform;

use crate::error::Result;
use crate::grid::costs::Store;
use crate::kernels::jump::signposts::Signposts;
use crate::kernels::{Kernel, Tools, Want, jump, zero_one};
use crate::problem::Problem;
use crate::{Corners, Grid, Minimize, Pricing, Route};

pub(crate) fn route(problem: &Problem, tools: &Tools) -> Result<Option<Route>> {
    let total = |route: &Route| route.total(problem.minimize);
    connected::solve(problem, tools, || {
        let found = nearby::solve(problem, tools, total, |problem| route_on_all(problem, tools))?;
        Ok(found.map(|(route, window)| route.moved_to(window)))
    })
}

pub(crate) fn total(problem: &Problem, tools: &Tools) -> Result<Option<f64>> {
    connected::solve(problem, tools, || {
        let found = nearby::solve(problem, tools, |total| *total, |problem| total_on_all(problem, tools))?;
        Ok(found.map(|(total, _)| total))
    })
}

fn route_on_all(problem: &Problem, tools: &Tools) -> Result<Option<Route>> {
    if let uniform::Verdict::Best(best) = uniform::best(problem, Want::Path, tools)? {
        return Ok(best.map(|best| Route::counted(problem, best.path, 0)));
    }
    match by_jumps(problem, tools)? {
        Some(best) => Ok(best),
        None => priced::route(problem, tools),
    }
}

fn total_on_all(problem: &Problem, tools: &Tools) -> Result<Option<f64>> {
    if problem.minimize == Minimize::Breaches && problem.safety.is_none() && problem.diagonals().is_none() {
        let least = fewest_breaches(problem, tools)?;
        return Ok(least.filter(|&least| least <= problem.budget as usize).map(|least| least as f64));
    }
    if let uniform::Verdict::Best(best) = uniform::best(problem, Want::Total, tools)? {
        return Ok(best.map(|best| uniform::total(problem, &best, problem.minimize)));
    }
    if let Some(costly) = binary_costs(problem) {
        tools.note(Kernel::ZeroOne);
        let count = zero_one::search(problem, |word| problem.grid.floor[word], costly, &tools.workspace)?;
        return Ok(count.map(|count| count as f64 * problem.query.cell_size));
    }
    match by_jumps(problem, tools)? {
        Some(best) => Ok(best.map(|route| route.total(problem.minimize))),
        None => priced::total(problem, tools),
    }
}

/// The answer, if jump point search gives it. A hazard is ignored at first: if the best route without it
/// is safe, it is also the best with it.
fn by_jumps(problem: &Problem, tools: &Tools) -> Result<Option<Option<Route>>> {
    let suits = problem.budget == 0 && problem.uniform_price().is_some();
    let Some((corners, goal)) = problem.diagonals().zip(problem.goal.only()).filter(|_| suits) else {
        return Ok(None);
    };
    tools.note(Kernel::Jump);
    let path = match jump::path::direct(problem, goal, &tools.workspace)? {
        None => jump::search(problem, signposts(problem.grid, corners, tools)?, goal, &tools.workspace)?,
        direct => direct,
    };
    let best = path.map(|path| Route::counted(problem, path.cells, path.diagonals));
    let is_safe = best.as_ref().zip(problem.safety).is_none_or(|(route, safety)| {
        let slots = route.path().iter().map(|&cell| problem.shape().slot(cell));
        slots.zip(route.times()).all(|(slot, time)| safety.allows(slot, time))
    });
    Ok(is_safe.then_some(best))
}

fn signposts<'a>(grid: &'a Grid, corners: Corners, tools: &Tools) -> Result<&'a Signposts> {
    let table = &grid.tables.signposts[corners as usize];
    if let Some(signposts) = table.get() {
        return Ok(signposts);
    }
    tools.workspace.admit(Signposts::bytes_for(grid.shape))?;
    let signposts = Signposts::new(grid, corners)?;
    Ok(table.get_or_init(|| signposts))
}

/// With 4 moves, whatever the budget and the hazard.
fn fewest_breaches(problem: &Problem, tools: &Tools) -> Result<Option<usize>> {
    tools.note(Kernel::ZeroOne);
    let (floor, wall) = (&problem.grid.floor, &problem.grid.wall);
    zero_one::search(problem, |word| floor[word] | wall[word], wall, &tools.workspace)
}

/// The plane of the cells that cost 1, if the rest are free and counting them is the whole problem.
fn binary_costs<'a>(problem: &Problem<'a>) -> Option<&'a [u64]> {
    let Store::Binary(ones) = &problem.grid.costs.store else { return None };
    let counts_cells = problem.minimize == Minimize::Cost
        && problem.query.pricing == Pricing::Enter
        && problem.diagonals().is_none()
        && problem.budget == 0
        && problem.safety.is_none()
        && !problem.goal.exits();
    counts_cells.then_some(ones)
}
