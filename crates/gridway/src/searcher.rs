//! Runs queries, and keeps what one leaves that the next can use.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use crate::error::Result;
use crate::kernels::Tools;
use crate::memory::{DEFAULT_LIMIT, Workspace};
use crate::problem::Problem;
use crate::query::Hazard;
use crate::{
    Cells, Error, Explanation, Field, FieldKind, Flow, Grid, Query, Route, explanation, hazard, plan,
    validate,
};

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
    tools: Tools,
    arrival: Option<KnownArrival>,
    /// For [`Self::in_parallel`].
    pub(crate) helpers: Vec<Self>,
}

/// Arrival times with all that they depend on.
struct KnownArrival {
    grid_version: u64,
    hazard: Arc<Hazard>,
    sheltered: Cells,
    times: Field,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// A searcher with a memory limit of 4 GiB.
    pub fn new() -> Self {
        Self::with_max_memory(DEFAULT_LIMIT)
    }

    /// A searcher that fails with [`Error::Memory`](crate::Error::Memory) rather than let a search, with
    /// its map and layers, take more than `bytes`.
    pub fn with_max_memory(bytes: usize) -> Self {
        Self {
            tools: Tools { workspace: Workspace::new(bytes), used: RefCell::default() },
            arrival: None,
            helpers: Vec::new(),
        }
    }

    /// The best safe route, or `None` if there is none.
    ///
    /// # Errors
    /// If the query lacks a start or a goal or does not fit the grid, or at the memory limit.
    pub fn route(&mut self, grid: &Grid, query: &Query) -> Result<Option<Route>> {
        self.begin_between(grid, query)?;
        let (problem, tools) = self.pose(grid, query)?;
        plan::route(&problem, tools)
    }

    /// The minimized total of the best safe route. Skipping the path and the tie-breaks is often much
    /// faster. Where sums round, it may differ from the route's total in the last digits.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn total(&mut self, grid: &Grid, query: &Query) -> Result<Option<f64>> {
        self.begin_between(grid, query)?;
        let problem = Problem::new(grid, query);
        if query.has_hazard() && plan::escape::suits(&problem) {
            return plan::escape::total(&problem, &self.tools);
        }
        let (problem, tools) = self.pose(grid, query)?;
        plan::total(&problem, tools)
    }

    /// Every safe route within the budget that no other improves on in cost, steps or breaches without being
    /// worse in another of them; one route for each triple of totals, by cost and then steps.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn tradeoffs(&mut self, grid: &Grid, query: &Query) -> Result<Vec<Route>> {
        self.begin_between(grid, query)?;
        let (problem, tools) = self.pose(grid, query)?;
        plan::tradeoffs::search(&problem, tools)
    }

    /// Why there is no route. It takes more searches, so it is a question of its own.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn explain(&mut self, grid: &Grid, query: &Query) -> Result<Explanation> {
        self.begin_between(grid, query)?;
        let (problem, tools) = self.pose(grid, query)?;
        explanation::explain(&problem, tools)
    }

    /// One number for each cell. Only the endpoints that the kind uses are checked.
    ///
    /// # Errors
    /// If the query lacks what the kind needs or does not fit the grid, or at the memory limit.
    pub fn field(&mut self, grid: &Grid, query: &Query, kind: FieldKind) -> Result<Field> {
        self.begin(grid, query)?;
        match kind {
            FieldKind::FromStart => {
                validate::starts(grid, query)?;
                validate::shelters(grid, query)?;
                let (problem, tools) = self.pose(grid, query)?;
                plan::fields::from_start(&problem, tools)
            }
            FieldKind::ToGoal => {
                validate::to_goal(grid, query)?;
                Ok(plan::fields::to_goal(&Problem::new(grid, query), false, &self.tools)?.totals)
            }
            FieldKind::Arrival => {
                validate::unbounded(query)?;
                validate::shelters(grid, query)?;
                match self.arrival.take() {
                    Some(known) => Ok(known.times),
                    None => hazard::arrival(grid, &query.hazard, sheltered(query), &self.tools),
                }
            }
            FieldKind::LeaveBy => {
                validate::unbounded(query)?;
                validate::goals(grid, query)?;
                let (problem, tools) = self.pose(grid, query)?;
                plan::fields::leave_by(&problem, tools)
            }
        }
    }

    /// The [`ToGoal`](FieldKind::ToGoal) field with each cell's next move.
    ///
    /// # Errors
    /// As for that field, and if the budget is neither 0 nor unlimited: the best move would then depend on
    /// the breaches left.
    pub fn flow(&mut self, grid: &Grid, query: &Query) -> Result<Flow> {
        self.begin(grid, query)?;
        validate::to_goal(grid, query)?;
        if query.breaches.is_some_and(|budget| (1..usize::MAX).contains(&budget)) {
            return Err(Error::invalid("next moves need a budget of 0 or any number of breaches"));
        }
        plan::fields::to_goal(&Problem::new(grid, query), true, &self.tools)
    }

    pub(crate) fn max_memory(&self) -> usize {
        self.tools.workspace.limit
    }

    /// Checks the query's rules and hazard against the grid, but not its starts and goals, so that a batch can
    /// tell one bad rule from many bad rows.
    ///
    /// # Errors
    /// What any search with these rules would report.
    pub fn check(&mut self, grid: &Grid, query: &Query) -> Result<()> {
        self.begin(grid, query)
    }

    /// Names the kernels that the last query ran, for bug reports and benchmarks. The text may change in any
    /// release.
    pub fn last_plan(&self) -> String {
        let names: Vec<String> =
            self.tools.used.borrow().iter().map(|kernel| format!("{kernel:?}")).collect();
        names.join(" + ").to_lowercase()
    }

    fn begin_between(&mut self, grid: &Grid, query: &Query) -> Result<()> {
        self.begin(grid, query)?;
        validate::unbounded(query)?;
        validate::starts(grid, query)?;
        validate::goals(grid, query)
    }

    fn begin(&mut self, grid: &Grid, query: &Query) -> Result<()> {
        self.tools.used.get_mut().clear();
        self.arrival.take_if(|known| {
            known.grid_version != grid.version
                || !Arc::ptr_eq(&known.hazard, &query.hazard)
                || known.sheltered != *sheltered(query)
        });
        self.count_fixed_memory(grid, query);
        validate::rules(grid, query)
    }

    fn count_fixed_memory(&self, grid: &Grid, query: &Query) {
        let layer = query.hazard.layer.as_ref().map_or(0, |layer| size_of_val(&layer.times[..]));
        let arrival = self.arrival.as_ref().map_or(0, |known| known.times.bytes());
        self.tools.workspace.fixed.set(grid.bytes() + layer + arrival);
    }

    /// The query's problem, with the arrival times of its hazard.
    fn pose<'a>(&'a mut self, grid: &'a Grid, query: &'a Query) -> Result<(Problem<'a>, &'a Tools)> {
        if query.has_hazard() && self.arrival.is_none() {
            let sheltered = sheltered(query).clone();
            let times = hazard::arrival(grid, &query.hazard, &sheltered, &self.tools)?;
            let hazard = Arc::clone(&query.hazard);
            self.arrival = Some(KnownArrival { grid_version: grid.version, hazard, sheltered, times });
            self.count_fixed_memory(grid, query);
        }
        Ok((Problem::new(grid, query).facing(self.arrival.as_ref().map(|known| &known.times)), &self.tools))
    }
}

fn sheltered(query: &Query) -> &Cells {
    if query.shelter { &query.goals } else { &crate::cells::NOWHERE }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("max_memory", &self.tools.workspace.limit).finish_non_exhaustive()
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
