//! Runs queries, and keeps what one leaves that the next can use.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::answer::explanation::Explanation;
use crate::answer::field::{Field, FieldKind};
use crate::answer::flow::Flow;
use crate::answer::route::Route;
use crate::base::error::Result;
use crate::base::progress::Progress;
use crate::grid::map::Grid;
use crate::model::problem::{Direction, Problem};
use crate::model::validate;
use crate::plan::session::Session;
use crate::plan::{questions, report};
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

    /// A searcher that fails with [`Error::Memory`](crate::Error::Memory) rather than let a search, with
    /// its map and layers, take more than `bytes`.
    pub fn with_max_memory(bytes: usize) -> Self {
        Self { session: Session::new(bytes), helpers: Vec::new() }
    }

    /// Has `callback` called during every later search, about once a millisecond, and on each thread of
    /// [`in_parallel`](Self::in_parallel). If it breaks, the search ends with
    /// [`Error::Cancelled`](crate::Error::Cancelled), and the searcher stays usable. Short searches never call it.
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
    pub fn route(&mut self, grid: &Grid, query: &Query) -> Result<Option<Route>> {
        questions::route(&self.begin_between(grid, query)?, &self.session)
    }

    /// The minimized total of the best safe route. Skipping the path and the tie-breaks is often much
    /// faster. Where sums round, it may differ from the route's total in the last digits.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn total(&mut self, grid: &Grid, query: &Query) -> Result<Option<f64>> {
        questions::total(&self.begin_between(grid, query)?, &self.session)
    }

    /// Every safe route within the budget that no other improves on in cost, steps or breaches without being
    /// worse in another of them; one route for each triple of totals, by cost and then steps.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn tradeoffs(&mut self, grid: &Grid, query: &Query) -> Result<Vec<Route>> {
        questions::tradeoffs(&self.begin_between(grid, query)?, &self.session)
    }

    /// Why there is no route. It takes more searches, so it is a question of its own.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn explain(&mut self, grid: &Grid, query: &Query) -> Result<Explanation> {
        questions::explain(&self.begin_between(grid, query)?, &self.session)
    }

    /// One number for each cell. Only the endpoints that the kind uses are checked.
    ///
    /// # Errors
    /// If the query lacks what the kind needs or does not fit the grid, or at the memory limit.
    pub fn field(&mut self, grid: &Grid, query: &Query, kind: FieldKind) -> Result<Field> {
        let problem = &self.begin(grid, query)?;
        match kind {
            FieldKind::FromStart => {
                validate::clock(query)?;
                validate::starts(grid, query)?;
                validate::shelters(grid, query)?;
                questions::field(problem, Direction::FromStarts, &self.session)
            }
            FieldKind::ToGoal => {
                validate::to_goal(grid, query)?;
                questions::field(problem, Direction::ToGoals, &self.session)
            }
            FieldKind::Arrival => {
                validate::unbounded(query)?;
                validate::shelters(grid, query)?;
                questions::arrival(problem, &self.session)
            }
            FieldKind::LeaveBy => {
                validate::clock(query)?;
                validate::unbounded(query)?;
                validate::goals(grid, query)?;
                questions::leave_by(problem, &self.session)
            }
        }
    }

    /// The [`ToGoal`](FieldKind::ToGoal) field with each cell's next move.
    ///
    /// # Errors
    /// As for that field, and if the budget is neither 0 nor unlimited: the best move would then depend on
    /// the breaches left.
    pub fn flow(&mut self, grid: &Grid, query: &Query) -> Result<Flow> {
        let problem = &self.begin(grid, query)?;
        validate::to_goal(grid, query)?;
        validate::next_moves(query)?;
        questions::flow(problem, &self.session)
    }

    pub(super) fn max_memory(&self) -> usize {
        self.session.workspace.limit
    }

    /// Checks the query's rules and hazard against the grid, but not its starts and goals, so that a batch can
    /// tell one bad rule from many bad rows.
    ///
    /// # Errors
    /// What any search with these rules would report.
    pub fn check(&mut self, grid: &Grid, query: &Query) -> Result<()> {
        self.begin(grid, query)?;
        validate::clock(query)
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

    fn begin_between<'a>(&mut self, grid: &'a Grid, query: &'a Query) -> Result<Problem<'a>> {
        let problem = self.begin(grid, query)?;
        validate::clock(query)?;
        validate::unbounded(query)?;
        validate::starts(grid, query)?;
        validate::goals(grid, query)?;
        Ok(problem)
    }

    fn begin<'a>(&mut self, grid: &'a Grid, query: &'a Query) -> Result<Problem<'a>> {
        let problem = Problem::new(grid, query);
        self.session.begin(&problem);
        validate::rules(&problem)?;
        Ok(problem)
    }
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
    pub fn route(&self, query: &Query) -> Result<Option<Route>> {
        Searcher::new().route(self, query)
    }

    /// See [`Searcher::total`].
    ///
    /// # Errors
    /// As there.
    pub fn total(&self, query: &Query) -> Result<Option<f64>> {
        Searcher::new().total(self, query)
    }

    /// See [`Searcher::field`].
    ///
    /// # Errors
    /// As there.
    pub fn field(&self, query: &Query, kind: FieldKind) -> Result<Field> {
        Searcher::new().field(self, query, kind)
    }
}
