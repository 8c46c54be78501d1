//! The planner: picks the fastest kernel that is exact for a problem.

mod priced;
mod uniform;

use crate::error::Result;
use crate::grid::costs::Store;
use crate::kernels::wave::Wave;
use crate::kernels::{Kernel, Tools, Want, zero_one};
use crate::problem::{Problem, UNLIMITED};
use crate::{Clock, Minimize, Pricing, Route, hazard};

pub(crate) fn route(problem: &Problem, tools: &Tools) -> Result<Option<Route>> {
    let path = match uniform::best(problem, Want::Path, tools)? {
        uniform::Verdict::Best(best) => best.map(|best| best.path),
        uniform::Verdict::Unsuited => return priced::route(problem, tools),
    };
    Ok(path.map(|path| Route::along(problem, path)))
}

pub(crate) fn total(problem: &Problem, tools: &Tools) -> Result<Option<f64>> {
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
    priced::total(problem, tools)
}

/// Whether [`total_in_lockstep`] answers this problem, with no need for arrival times.
pub(crate) fn suits_lockstep(problem: &Problem) -> bool {
    let (query, hazard) = (problem.query, &problem.query.hazard);
    let price = problem.uniform_price();
    let is_plain_fire = hazard.layer.is_none()
        && hazard.pace == 1.0
        && hazard.sources.iter().all(|(_, ignition)| *ignition == 0.0)
        && query.margin == 0.0
        && (!query.shelter || problem.goal.exits());
    is_plain_fire
        && problem.budget == 0
        && problem.diagonals().is_none()
        && (query.clock == Clock::Steps || price == Some(1.0))
        && (problem.minimize != Minimize::Cost || price.is_some())
}

pub(crate) fn total_in_lockstep(problem: &Problem, tools: &Tools) -> Result<Option<f64>> {
    tools.note(Kernel::Lockstep);
    let fires = hazard::all_sources(&problem.query.hazard);
    let wave = Wave { goal: problem.goal, fires: &fires, ..Wave::new(problem.grid, problem.starts) };
    Ok(wave.total(&tools.workspace)?.map(|best| uniform::total(problem, &best, problem.minimize)))
}

/// With 4 moves, whatever the budget and the hazard.
fn fewest_breaches(problem: &Problem, tools: &Tools) -> Result<Option<usize>> {
    tools.note(Kernel::ZeroOne);
    let (floor, wall) = (&problem.grid.floor, &problem.grid.wall);
    let unlimited = Problem { budget: UNLIMITED, ..*problem };
    zero_one::search(&unlimited, |word| floor[word] | wall[word], wall, &tools.workspace)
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
