//! Routes to the floor that is nearest to the goals, for when no goal can be reached.
//!
//! In general that takes a search that fails, a flood from the starts, and a search to the nearest cell of the flood. But
//! a goal is mostly a wall, or shut in a small pocket, and the floor beside that can be reached. Then the last search is
//! all it takes.

use super::questions;
use super::session::Session;
use crate::answer::route::Route;
use crate::base::cells::{Cell, Cells, Kind, gap};
use crate::base::error::Result;
use crate::base::memory::Buffer;
use crate::base::sort;
use crate::kernel::closest::Closest;
use crate::kernel::{flood, pocket};

use crate::model::prices::Prices;
use crate::model::problem::{Direction, Problem};
use crate::query::rules::{Clock, Minimize};

/// The kernels for one goal are so much faster than those for several that up to so many are searched one by one.
const FEW_TARGETS: usize = 4;

/// With more pockets than this around the goals, the flood is faster.
const MOST_POCKETS: usize = 16;

/// Cells that tie for the least distance from the goals.
struct Targets {
    cells: Cells,
    gap: f64,
}

/// The best route to a goal, or else to the nearest floor.
pub(crate) fn route(problem: &Problem, session: &Session) -> Result<Option<Route>> {
    let mut pockets = Pockets::default();
    // A link may lead into a pocket, and a goal's storey may have no other floor.
    let has_pockets = problem.links.is_empty() && !problem.grid.storeys.are_any();
    let route = if has_pockets && problem.query.goals.iter().all(|goal| pockets.shut_in(goal, problem)) {
        best(problem, &pockets.nearest_beyond(problem, session)?, session)?
    } else {
        questions::route(problem, session)?
    };
    match route {
        Some(route) => Ok(Some(route)),
        None => best(problem, &targets(problem, session)?, session),
    }
}

/// Floor that is known to be out of reach.
#[derive(Default)]
struct Pockets {
    cells: Cells,
    count: usize,
}

impl Pockets {
    /// Whether a cell is plainly out of reach. Its pocket is noted.
    fn shut_in(&mut self, cell: Cell, problem: &Problem) -> bool {
        match problem.grid.kind(cell) {
            Some(Kind::Blocked) => return true,
            _ if problem.budget > 0 => return false,
            Some(Kind::Floor) if !self.cells.contains(cell) => {}
            _ => return true,
        }
        if self.count == MOST_POCKETS {
            return false;
        }
        let Some(pocket) = pocket::around(problem, cell) else { return false };
        if pocket.iter().any(|&cell| problem.starts.contains(cell)) {
            return false;
        }
        (self.cells, self.count) = (self.cells.iter().chain(pocket).collect(), self.count + 1);
        true
    }

    /// The nearest floor that is not plainly out of reach.
    fn nearest_beyond(&mut self, problem: &Problem, session: &Session) -> Result<Targets> {
        loop {
            let Targets { cells, gap } = nearest_of(&problem.grid.floor, &self.cells, problem, session)?;
            let cells: Cells = cells.iter().filter(|&cell| !self.shut_in(cell, problem)).collect();
            // The starts are in no pocket, so in the end there is one.
            if !cells.is_empty() {
                return Ok(Targets { cells, gap });
            }
        }
    }
}

/// For a problem that has no trade-offs of its own.
pub(crate) fn tradeoffs(problem: &Problem, session: &Session) -> Result<Vec<Route>> {
    let Targets { cells, gap } = targets(problem, session)?;
    if cells.is_empty() {
        return Ok(Vec::new());
    }
    let routes = questions::tradeoffs(&problem.towards(&cells), session)?;
    Ok(routes.into_iter().map(|route| Route { gap, ..route }).collect())
}

fn targets(problem: &Problem, session: &Session) -> Result<Targets> {
    let mut reached = reachable(problem, session)?;
    reached.iter_mut().zip(&problem.grid.floor).for_each(|(reached, floor)| *reached &= floor);
    nearest_of(&reached, &Cells::new(), problem, session)
}

/// The plane of the cells that a safe route reaches within the budget.
fn reachable<'s>(problem: &Problem, session: &'s Session) -> Result<Buffer<'s, u64>> {
    let (shape, workspace) = (problem.shape(), &session.workspace);
    if !problem.is_threatened() && problem.joins_only_neighbours() {
        return flood::reachable(problem, problem.grid, problem.budget as usize, workspace);
    }
    let minimize = if problem.query.rules.clock == Clock::Cost { Minimize::Cost } else { Minimize::Steps };
    let earliest = questions::field(&Problem { minimize, ..*problem }, Direction::FromStarts, session)?;
    let mut reached = workspace.filled(shape.words(), 0)?;
    for (word, bit) in earliest.finite().map(|(cell, _)| shape.locate(cell)) {
        reached[word] |= bit;
    }
    Ok(reached)
}

/// Among the cells of a plane that are not `left_out`, none of which is a goal. Each goal sees only its own storey.
fn nearest_of(plane: &[u64], left_out: &Cells, problem: &Problem, session: &Session) -> Result<Targets> {
    let (goals, mut closest) =
        (&problem.query.goals, Closest::new(problem.shape(), plane, 1.0, f64::INFINITY));
    let is_inner = |&(row, col): &Cell| {
        let sides = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
        sides.into_iter().all(|side| goals.contains(side))
    };
    for goal in goals.iter().filter(|goal| !is_inner(goal)) {
        let storey = problem.grid.storeys.around(problem.shape(), goal);
        closest.look_from(goal, storey, |cell| !left_out.contains(cell), &session.workspace.meter)?;
    }
    Ok(Targets { gap: closest.squared.sqrt(), cells: closest.cells.into() })
}

fn best(problem: &Problem, targets: &Targets, session: &Session) -> Result<Option<Route>> {
    let is_plain = problem.minimize == Minimize::Cost
        && !problem.is_threatened()
        && problem.links.is_empty()
        && !problem.grid.costs.range.varies();
    let route = match targets.cells.len() {
        0 => None,
        2..=FEW_TARGETS if is_plain => one_by_one(problem, &targets.cells, session)?,
        _ => questions::route(&problem.towards(&targets.cells), session)?,
    };
    Ok(route.map(|route| Route { gap: targets.gap, ..route }))
}

/// For a problem that minimizes cost. The first route mostly rules the other targets out. `None` if one is out of reach.
fn one_by_one(problem: &Problem, targets: &Cells, session: &Session) -> Result<Option<Route>> {
    let (prices, starts) =
        (Prices::new(problem, Minimize::Cost), problem.starts.bounds().unwrap_or_default());
    let least_cost = |target: Cell| prices.least_across(gap(starts, (target, target)));
    let mut left: Vec<Cell> = targets.iter().collect();
    sort::stable(&mut left, |&a, &b| least_cost(b).total_cmp(&least_cost(a)));
    let (tolerance, mut best) = (prices.tolerance(), None::<Route>);
    while let Some(next) = left.pop() {
        let Some(route) = questions::route(&problem.towards(&next.into()), session)? else { return Ok(None) };
        left.retain(|&target| !tolerance.is_less(route.cost, least_cost(target)));
        let is_better = |best: &Route| {
            let wins_tie = (route.steps(), route.breaches()) < (best.steps(), best.breaches());
            tolerance.is_less(route.cost, best.cost) || wins_tie && !tolerance.is_less(best.cost, route.cost)
        };
        if best.as_ref().is_none_or(is_better) {
            best = Some(route);
        }
    }
    Ok(best)
}
