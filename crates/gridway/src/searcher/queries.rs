//! Runs queries, and keeps what one leaves that the next can use.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::snap::Snapped;
use super::views::with_view;
use crate::answer::allocation::Allocation;
use crate::answer::explanation::Explanation;
use crate::answer::field::{Field, FieldKind};
use crate::answer::flow::Flow;
use crate::answer::route::Route;
use crate::base::error::{Error, Fault, Result};
use crate::base::progress::Progress;
use crate::grid::builder::Map;
use crate::grid::map::Grid;
use crate::grid::view::{self, Limits, View};
use crate::kernel::clearance;
use crate::model::problem::{Direction, Problem};
use crate::model::validate;
use crate::plan::session::Session;
use crate::plan::{causes, nearest, questions, report};
use crate::query::builder::Query;

/// Runs queries on any grid, reusing its scratch memory. Keep one for each thread.
///
/// No query depends on an earlier one: a searcher only saves time.
///
/// ```
/// use gridway::{Grid, Query, Searcher};
///
/// let (grid, mut searcher) = (Grid::new(100, 100)?, Searcher::new());
/// for goal in [(0, 9), (50, 50)] {
///     let steps = searcher.total(&grid, &Query::between((0, 0), goal))?;
///     assert_eq!(steps, Some((goal.0 + goal.1) as f64));
/// }
/// # Ok::<(), gridway::Error>(())
/// ```
pub struct Searcher {
    pub(super) session: Session,
    /// For [`Self::in_parallel`].
    pub(super) helpers: Vec<Self>,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// 4 GiB, or all that a 32-bit target can address.
    pub const DEFAULT_MAX_MEMORY: usize = (u32::MAX as usize).saturating_add(1);

    /// A searcher with the [default](Self::DEFAULT_MAX_MEMORY) memory limit.
    pub fn new() -> Self {
        Self::with_max_memory(Self::DEFAULT_MAX_MEMORY)
    }

    /// A searcher that fails with [`Error::Memory`] rather than let a search, with
    /// its map and layers, take more than `bytes`.
    pub fn with_max_memory(bytes: usize) -> Self {
        Self { session: Session::new(bytes), helpers: Vec::new() }
    }

    /// Has `callback` called during every later search, about once a millisecond, and on each thread of
    /// [`in_parallel`](Self::in_parallel). If it breaks, the search ends with
    /// [`Error::Cancelled`], and the searcher stays usable. Short searches never call it.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use gridway::{Error, FieldKind, Grid, Query, Searcher};
    ///
    /// let mut searcher = Searcher::new();
    /// searcher.on_progress(|_| ControlFlow::Break(()));
    /// let field = searcher.field(&Grid::new(900, 900)?, &Query::new().start((0, 0)), FieldKind::FromStart);
    /// assert_eq!(field.err(), Some(Error::Cancelled));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn on_progress(&mut self, callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) {
        self.session.workspace.meter.callback = Some(Arc::new(callback));
    }

    /// The best safe route, or `None` if there is none.
    ///
    /// # Errors
    /// If the query lacks a start or a goal or does not fit the grid, or at the memory limit.
    pub fn route(&mut self, grid: &Grid, query: &Query) -> Result<Option<Route>, Error> {
        self.ask(grid, query, best_route)
    }

    /// The minimized total of the best safe route. Skipping the path and the tie-breaks is often much
    /// faster. Where sums round, it may differ from the route's total in the last digits.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn total(&mut self, grid: &Grid, query: &Query) -> Result<Option<f64>, Error> {
        self.ask(grid, query, |problem, _, session| {
            check_between(problem)?;
            if query.rules.nearest {
                return Ok(nearest::route(problem, session)?.map(|route| route.total(problem.minimize)));
            }
            questions::total(problem, session)
        })
    }

    /// Every safe route within the budget that no other improves on in cost, steps or breaches without being
    /// worse in another of them; one route for each triple of totals, by cost and then steps.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn tradeoffs(&mut self, grid: &Grid, query: &Query) -> Result<Vec<Route>, Error> {
        self.ask(grid, query, |problem, snapped, session| {
            check_between(problem)?;
            let mut routes = questions::tradeoffs(problem, session)?;
            if routes.is_empty() && query.rules.nearest {
                routes = nearest::tradeoffs(problem, session)?;
            }
            complete(&mut routes, problem, snapped, session)?;
            Ok(routes)
        })
    }

    /// Why there is no route. It takes more searches, so it is a question of its own.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn explain(&mut self, grid: &Grid, query: &Query) -> Result<Explanation, Error> {
        self.ask(grid, query, |problem, snapped, session| {
            check_between(problem)?;
            let why = causes::explain(problem, session)?;
            Ok(Explanation { snapped: snapped.map_or([None; 2], Snapped::first_moves), ..why })
        })
    }

    /// One number for each cell. Only the endpoints that the kind uses are checked.
    ///
    /// # Errors
    /// If the query lacks what the kind needs or does not fit the grid, or at the memory limit.
    pub fn field(&mut self, grid: &Grid, query: &Query, kind: FieldKind) -> Result<Field, Error> {
        match kind {
            FieldKind::FromStart => Ok(self.ask(grid, query, |problem, _, session| {
                validate::from_start(problem)?;
                questions::field(problem, Direction::FromStarts, session)
            })?),
            FieldKind::ToGoal => self.ask(grid, query, |problem, _, session| {
                validate::to_goal(grid, problem.query)?;
                questions::field(problem, Direction::ToGoals, session)
            }),
            FieldKind::LeaveBy => self.ask(grid, query, |problem, _, session| {
                validate::leave_by(problem)?;
                questions::leave_by(problem, session)
            }),
            FieldKind::Through => self.ask(grid, query, |problem, _, session| {
                validate::through(query)?;
                validate::starts(problem)?;
                validate::goals(grid, problem.query)?;
                questions::through(problem, session)
            }),
            FieldKind::Arrival | FieldKind::Clearance => {
                let snapped = self.begin(grid, query)?;
                let query = snapped.as_ref().map_or(query, |snapped| &snapped.query);
                validate::unbounded(query)?;
                if kind == FieldKind::Clearance {
                    return Ok(clearance::field(grid, &view::avoided(grid, query), &self.session.workspace)?);
                }
                validate::shelters(grid, query)?;
                Ok(questions::arrival(&Problem::new(grid, grid, query), &self.session)?)
            }
        }
    }

    /// The [`ToGoal`](FieldKind::ToGoal) field with each cell's next move.
    ///
    /// # Errors
    /// As for that field, and if turns have a cost or the budget is neither 0 nor unlimited: the best move
    /// would then depend on the heading or on the breaches left.
    pub fn flow(&mut self, grid: &Grid, query: &Query) -> Result<Flow, Error> {
        self.ask(grid, query, |problem, _, session| {
            validate::to_goal(grid, problem.query)?;
            validate::next_moves(query)?;
            questions::flow(problem, session)
        })
    }

    /// The [`LeaveBy`](FieldKind::LeaveBy) field with the next move of a route that can be started latest.
    ///
    /// # Errors
    /// As for that field and for [`flow`](Self::flow), but it takes a hazard.
    pub fn leave_by_flow(&mut self, grid: &Grid, query: &Query) -> Result<Flow, Error> {
        self.ask(grid, query, |problem, _, session| {
            validate::leave_by(problem)?;
            validate::next_moves(query)?;
            questions::leave_by_flow(problem, session)
        })
    }

    /// A [`FromStart`](FieldKind::FromStart) field with the start that gives each cell its value, or a
    /// [`ToGoal`](FieldKind::ToGoal) or [`LeaveBy`](FieldKind::LeaveBy) field with the goal. It takes a search for each
    /// of them if turns have a cost, the budget can run out, or the clock does not read the minimized total.
    ///
    /// # Errors
    /// As for the field, and for any other kind.
    pub fn allocation(&mut self, grid: &Grid, query: &Query, kind: FieldKind) -> Result<Allocation, Error> {
        self.ask(grid, query, |problem, _, session| {
            let direction = match kind {
                FieldKind::FromStart => validate::from_start(problem).map(|()| Some(Direction::FromStarts)),
                FieldKind::ToGoal => {
                    validate::to_goal(grid, problem.query).map(|()| Some(Direction::ToGoals))
                }
                FieldKind::LeaveBy => validate::leave_by(problem).map(|()| None),
                FieldKind::Arrival | FieldKind::Clearance | FieldKind::Through => {
                    Err(Fault::invalid("only from-start, to-goal and leave-by fields have an allocation"))
                }
            };
            questions::allocation(problem, direction?, session)
        })
    }

    /// For drawings: the map with the query's ends where they are snapped to, its costs inflated, and the floor
    /// that it avoids or keeps clear of off limits. A body is left to be drawn as it is.
    #[doc(hidden)]
    pub fn map_to_draw(&mut self, grid: &Grid, query: &Query) -> Result<Map, Error> {
        let snapped = self.begin(grid, query)?;
        let (query, workspace) =
            (snapped.as_ref().map_or(query, |snapped| &snapped.query), &self.session.workspace);
        let limits = Limits { body: 1, ..Limits::of(grid, query) };
        let mut map = Map::from(View::new(grid, limits, view::avoided(grid, query), workspace)?.grid);
        map.grid.show_limits_of(grid, workspace)?;
        (map.starts, map.goals, map.fires) =
            (query.starts.clone(), query.goals.clone(), query.hazard.fire_cells());
        Ok(map)
    }

    pub(super) fn max_memory(&self) -> usize {
        self.session.workspace.limit
    }

    /// Checks the query's rules and hazard against the grid, but not its starts and goals, so that a batch can
    /// tell one bad rule from many bad rows.
    ///
    /// # Errors
    /// What any search with these rules would report.
    pub fn check(&mut self, grid: &Grid, query: &Query) -> Result<(), Error> {
        self.begin(grid, query)?;
        validate::nearest(query)?;
        Ok(validate::clock(query)?)
    }

    /// Says which kernels the last query ran and why, for bug reports and benchmarks. The first line names them,
    /// and the others say what became of each kernel that was considered. The text may change in any release.
    pub fn last_plan(&self) -> String {
        report::describe(&self.session)
    }

    /// For gridway's own tests: every kernel's name.
    #[doc(hidden)]
    pub fn kernels() -> impl Iterator<Item = &'static str> {
        report::names()
    }

    /// For gridway's own tests: passes over these kernels, so that the next that accepts a query answers it.
    #[doc(hidden)]
    pub fn ban_kernels(&mut self, names: &[&str]) {
        self.session.banned = report::rows_named(names);
    }

    /// Puts a question about the query with its ends snapped, on the grid as its traveller finds it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn ask<T>(
        &mut self,
        map: &Grid,
        query: &Query,
        question: impl FnOnce(&Problem, Option<&Snapped>, &Session) -> Result<T>,
    ) -> Result<T, Error> {
        let snapped = self.begin(map, query)?;
        let (query, session) = (snapped.as_ref().map_or(query, |snapped| &snapped.query), &self.session);
        let avoided = || view::avoided(map, query);
        let answer = with_view(map, Limits::of(map, query), avoided, &session.workspace, |grid| {
            question(&Problem::new(map, grid, query), snapped.as_deref(), session)
        });
        Ok(answer?)
    }

    /// Checks the rules, and snaps the ends.
    fn begin(&mut self, map: &Grid, query: &Query) -> Result<Option<Box<Snapped>>> {
        let problem = Problem::new(map, map, query);
        self.session.begin(&problem);
        validate::rules(&problem)?;
        if query.rules.snap == 0.0 {
            return Ok(None);
        }
        let snapped = Snapped::of(map, query, &self.session.workspace)?;
        // The snapped goals are the ones that shelter.
        self.session.begin(&Problem::new(map, map, snapped.as_ref().map_or(query, |snapped| &snapped.query)));
        Ok(snapped.map(Box::new))
    }
}

fn check_between(problem: &Problem) -> Result<()> {
    validate::clock(problem.query)?;
    validate::unbounded(problem.query)?;
    validate::starts(problem)?;
    validate::goals(problem.map, problem.query)?;
    validate::nearest(problem.query)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn best_route(
    problem: &Problem,
    snapped: Option<&Snapped>,
    session: &Session,
) -> Result<Option<Route>> {
    check_between(problem)?;
    let mut route = if problem.query.rules.nearest {
        nearest::route(problem, session)?
    } else {
        questions::route(problem, session)?
    };
    complete(route.as_mut_slice(), problem, snapped, session)?;
    Ok(route)
}

/// Adds to routes what no kernel knows of.
pub(super) fn complete(
    routes: &mut [Route],
    problem: &Problem,
    snapped: Option<&Snapped>,
    session: &Session,
) -> Result<()> {
    if let Some(snapped) = snapped {
        routes.iter_mut().for_each(|route| snapped.mark(route));
    }
    if problem.query.rules.waypoints && !routes.is_empty() {
        questions::waypoints(routes, problem, session)?;
    }
    Ok(())
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("max_memory", &self.session.workspace.limit).finish_non_exhaustive()
    }
}

/// Shorthands that use a new [`Searcher`].
impl Grid {
    /// See [`Searcher::route`].
    ///
    /// # Errors
    /// As there.
    pub fn route(&self, query: &Query) -> Result<Option<Route>, Error> {
        Searcher::new().route(self, query)
    }

    /// See [`Searcher::total`].
    ///
    /// # Errors
    /// As there.
    pub fn total(&self, query: &Query) -> Result<Option<f64>, Error> {
        Searcher::new().total(self, query)
    }

    /// See [`Searcher::field`].
    ///
    /// # Errors
    /// As there.
    pub fn field(&self, query: &Query, kind: FieldKind) -> Result<Field, Error> {
        Searcher::new().field(self, query, kind)
    }
}
