//! Maps on which nearly all floor has the least cost, by the kernels for one cost.
//!
//! The best route as if every cell had the least cost is the best of all if it meets no dearer cell. Otherwise a route
//! through one costs at least as much as that, plus what the cell costs more. So the best route round them all is
//! the best of all if it costs less than that sum.

use super::{reach, uniform};
use crate::answer::route::Route;
use crate::base::cells::Cell;
use crate::kernel::uniform::jump_points;
use crate::kernel::uniform::scanline::{self, Patience};
use crate::kernel::uniform::shortest::{Path, Want};
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::model::route_totals;
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::rules::Minimize;

/// With more than one dear cell in so many, a way round them all is seldom short enough.
const CELLS_A_DEAR_ONE: usize = 8;

pub fn route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    search(problem, planner)
        .map_err(|stop| stop.declined_if_out_of_memory("its tables would pass the memory limit"))
}

fn search(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    let (grid, prices, ends) = (problem.grid, Prices::new(problem, Minimize::Cost), uniform::ends(problem)?);
    let is_dear = |cell: Cell| grid.costs.store.at(grid.shape, cell) != prices.costs.least;
    if prices.cheapest() == 0.0 || is_dear(ends.0) || is_dear(ends.1) {
        return Err(Stop::Declined("an end is on a dear cell, or some cells are free"));
    }
    let Some(through) = over_all_floor(problem, planner)? else { return Ok(None) };
    let dear_cells = through.cells.iter().filter(|&&cell| is_dear(cell)).count();
    if dear_cells == 0 {
        return Ok(Some(route_totals::counted(problem, through.cells, through.diagonals)));
    }
    if dear_cells > through.cells.len().div_ceil(CELLS_A_DEAR_ONE) {
        return Err(Stop::Declined("many cells on the way are dear"));
    }
    reach::tables_pay(problem)?;
    let (least_cost, workspace) =
        (prices.of_counts(through.cells.len() - 1, through.diagonals, 0), planner.workspace());
    let cheapest = grid.cheapest(workspace)?;
    let round = match problem.diagonals() {
        Some(corners) => {
            jump_points::search(problem, grid.cheapest_jumps(corners, workspace)?, ends.1, workspace)?
        }
        None => {
            match scanline::search(grid.shape, &cheapest.plane, ends, Patience::Great, Want::Path, workspace)?
            {
                scanline::Outcome::Done(best) => best.map(Path::from),
                scanline::Outcome::TooShort => return Err(Stop::Declined("the runs of floor are too short")),
            }
        }
    };
    let surcharge = prices.of_floor_move(1.0, 1.0, false) * (cheapest.next_least - prices.costs.least);
    let round = round.map(|path| route_totals::counted(problem, path.cells, path.diagonals));
    match round.filter(|round| prices.tolerance().is_less(round.cost(), least_cost + surcharge)) {
        Some(round) => {
            planner.remark("the way round the dear cells costs less than any way through one");
            Ok(Some(round))
        }
        None => Err(Stop::Declined("a way through a dear cell may be the best")),
    }
}

fn over_all_floor(problem: &Problem, planner: Planner) -> Attempt<Option<Path>> {
    if problem.diagonals().is_some() {
        reach::tables_pay(problem)?;
        return uniform::jump_path(problem, planner);
    }
    Ok(planner.shortest(&Problem { minimize: Minimize::Steps, ..*problem }, Want::Path)?.map(Path::from))
}
