//! A route past a few closures, by the rows that know of none. This is branch and bound.
//!
//! Take the best route without the closures, and a cell that is closed when that gets there. Any route either enters the
//! cell or avoids it. One that enters it is no better than this route, held up until the cell opens. For those that avoid it,
//! the cell is blocked and the same is done again. The routes that turn up, with their waits, are the candidates.
//!
//! Every move has one price, so a best route also reaches each of its cells at the earliest.

use crate::answer::route::Route;
use crate::base::cells::{Cell, Cells};
use crate::base::sum::Tolerance;
use crate::base::window::Window;
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::model::route_totals::{self, Wait, Walk};
use crate::model::timetable::Timetable;
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::rules::Minimize;

/// The search over safe intervals takes about as long as so many routes.
const MOST_AVOIDED: usize = 8;
/// A route that would wait for longer is left to that search, which checks that its steps can be counted.
const LONGEST_WAIT: f64 = (usize::MAX / 2) as f64;

/// The cost, the steps and the breaches, each at the place of its [`Minimize`].
type Totals = [f64; 3];
const NO_ROUTE: Totals = [f64::INFINITY; 3];

const MAY_PAY_TO_WAIT: Stop = Stop::Declined("a route that waits elsewhere may be better");

pub fn route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    search(problem, planner).map_err(|stop| stop.declined_if_out_of_memory("it would pass the memory limit"))
}

fn search(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    let (judge, free) = (Judge::new(problem), problem.without_hazard());
    // The best candidate, and a bound on the routes that enter an avoided cell.
    let (mut best, mut entering) = (None, NO_ROUTE);
    let (mut avoided, mut grid) = (0, None);
    // Its totals bound all other routes.
    let mut avoiding = planner.route(&free)?;
    while let Some(route) = avoiding {
        let least = totals(Some(&route));
        if !judge.beats(least, totals(best.as_ref())) {
            break;
        }
        if judge.beats(entering, least) {
            return Err(MAY_PAY_TO_WAIT);
        }
        if let Some(waited) = judge.with_waits(&route)
            && judge.beats(totals(Some(&waited)), totals(best.as_ref()))
        {
            best = Some(waited);
        }
        // Then it did not have to wait.
        if !judge.beats(least, totals(best.as_ref())) {
            break;
        }
        let (cell, delay) = judge.longest_delay(&route).ok_or(MAY_PAY_TO_WAIT)?;
        if avoided == MOST_AVOIDED || problem.starts.contains(cell) {
            return Err(Stop::Declined("too many cells on the way are closed, or a start is"));
        }
        let held_up = judge.held_up(least, delay);
        if judge.beats(held_up, entering) {
            entering = held_up;
        }
        avoided += 1;
        let grid = match &mut grid {
            Some(grid) => grid,
            None => {
                planner.workspace().hold(problem.grid.bytes())?;
                grid.insert(problem.grid.inside(Window::whole(problem.shape()))?)
            }
        };
        grid.close(&Cells::from(cell));
        avoiding = planner.route(&Problem { grid, ..free })?;
    }
    if judge.beats(entering, totals(best.as_ref())) { Err(MAY_PAY_TO_WAIT) } else { Ok(best) }
}

fn totals(route: Option<&Route>) -> Totals {
    route.map_or(NO_ROUTE, |route| [route.cost(), route.steps() as f64, 0.0])
}

/// What the closures do to the routes that are found without them.
struct Judge<'a> {
    problem: &'a Problem<'a>,
    times: Timetable<'a>,
    costs: Tolerance,
}

impl<'a> Judge<'a> {
    fn new(problem: &'a Problem<'a>) -> Self {
        Self {
            problem,
            times: Timetable::new(problem),
            costs: Prices::new(problem, Minimize::Cost).tolerance(),
        }
    }

    fn beats(&self, ours: Totals, theirs: Totals) -> bool {
        self.problem.minimize.prefers(ours, theirs, self.costs)
    }

    /// The first time from `due` on at which a cell is safe, or for one that never is, a time before which it is not.
    fn opening(&self, cell: Cell, due: f64) -> f64 {
        let latest = self.times.period().map_or(f64::INFINITY, |period| due + period);
        let schedule = self.times.schedule(self.problem.shape().slot(cell), true);
        self.times.interval(&schedule, due, latest).map_or(latest, |interval| interval.opens)
    }

    /// Of the cells that are closed when a route gets there, the one that stays so for longest.
    fn longest_delay(&self, route: &Route) -> Option<(Cell, f64)> {
        let delays = route
            .path()
            .iter()
            .zip(route.elapsed())
            .map(|(&cell, due)| (cell, self.opening(cell, due) - due));
        delays.filter(|&(_, delay)| delay > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// A bound on the routes through a cell that delays a best route.
    fn held_up(&self, mut totals: Totals, delay: f64) -> Totals {
        if delay == f64::INFINITY {
            return NO_ROUTE;
        }
        totals[self.times.clock as usize] += delay;
        totals
    }

    /// The route with a wait before each cell that is closed when it gets there, if it is then safe.
    fn with_waits(&self, route: &Route) -> Option<Route> {
        let is_link = |_: &[Cell], index| route.links().binary_search(&index).is_ok();
        let (mut walk, mut delay) = (Walk::by_links(self.problem, route.path().to_vec(), is_link), 0.0);
        for (index, (&cell, time)) in route.path().iter().zip(route.elapsed()).skip(1).enumerate() {
            let due = time + delay;
            let opens = self.opening(cell, due);
            if opens > due {
                walk.waits.push(Wait { index, duration: opens - due, next_time: opens });
                delay = opens - time;
            }
            if delay > LONGEST_WAIT {
                return None;
            }
        }
        let (route, shape) = (route_totals::priced(self.problem, walk), self.problem.shape());
        let is_safe =
            |index: usize| self.times.closing_after(shape.slot(route.path[index]), route.stay(index));
        (0..route.path.len()).all(|index| is_safe(index).is_some()).then_some(route)
    }
}
