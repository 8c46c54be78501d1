//! A row of the table, and the walk down it.

use super::session::{Rows, Session, Verdict};
use crate::answer::allocation::Allocation;
use crate::answer::field::Field;
use crate::answer::flow::Flow;
use crate::answer::route::Route;
use crate::base::error::Fault;
use crate::base::memory::Workspace;
use crate::kernel::general::heuristic::{Extent, Heuristic};
use crate::kernel::uniform::shortest::{Shortest, Want};
use crate::model::features::{Features, Totals};
use crate::model::problem::{Direction, Problem, UNLIMITED};
use crate::model::space::Terrain;
use crate::query::place::Place;

/// Why a row gave no answer. That there is no route is an answer.
pub(super) enum Stop {
    /// The next row is to try, for this reason.
    Declined(&'static str),
    Failed(Fault),
}

impl Stop {
    /// For a row that takes more memory than those after it: running out is then a `reason` to decline.
    pub fn declined_if_out_of_memory(self, reason: &'static str) -> Self {
        match self {
            Self::Failed(fault) if fault.is_memory() => Self::Declined(reason),
            stop => stop,
        }
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault)
    }
}

pub(super) type Attempt<T> = Result<T, Stop>;

/// How a row answers one question, if it does.
type Solver<T> = Option<fn(&Problem, Planner) -> Attempt<T>>;
type SolverWith<A, T> = Option<fn(&Problem, A, Planner) -> Attempt<T>>;
type AllocationSolver = Option<fn(&Problem, Claims, Planner) -> Attempt<Allocation>>;
type HeuristicSolver = Option<for<'s> fn(&Problem, &Terrain, Extent, Planner<'s>) -> Attempt<Heuristic<'s>>>;

/// Which field is to be shared out, and among whom.
#[derive(Clone, Copy)]
pub(super) struct Claims<'a> {
    /// `None` for leave-by times.
    pub direction: Option<Direction>,
    /// None if the goal is the edge.
    pub places: &'a [Place],
}

pub(super) struct Row {
    pub name: &'static str,
    /// What it does, for the report.
    pub does: &'static str,
    /// It is given no problem that has any other feature.
    pub supports: Features,
    /// Unless this is empty, it is given only problems that have one of these.
    pub needs: Features,
    pub most_breaches: u32,

    pub route: Solver<Option<Route>>,
    pub total: Solver<Option<f64>>,
    /// In any order, and perhaps with routes that only rounding keeps from being beaten.
    pub tradeoffs: Solver<Vec<Route>>,
    /// Towards the goals, walls keep their totals.
    pub field: SolverWith<Direction, Field>,
    pub flow: Solver<Flow>,
    pub leave_by: Solver<Field>,
    pub leave_by_flow: Solver<Flow>,
    /// Walls keep their values and their owners.
    pub allocation: AllocationSolver,
    pub arrival: Solver<Field>,
    pub shortest: SolverWith<Want, Option<Shortest>>,
    pub heuristic: HeuristicSolver,
}

impl Row {
    /// Supports no feature and answers no question.
    pub const BLANK: Self = Self {
        name: "",
        does: "",
        supports: Features::NONE,
        needs: Features::NONE,
        most_breaches: UNLIMITED,
        route: None,
        total: None,
        tradeoffs: None,
        field: None,
        flow: None,
        leave_by: None,
        leave_by_flow: None,
        allocation: None,
        arrival: None,
        shortest: None,
        heuristic: None,
    };
}

/// Puts questions to the table. A row is given one too, for simpler questions of its own.
#[derive(Clone, Copy)]
pub(super) struct Planner<'s> {
    table: &'static [Row],
    pub session: &'s Session,
    /// The rows that are waiting for this answer, which rules out a loop, and those that have declined.
    closed: Rows,
    /// The place in the trace of the row that holds this planner.
    entry: usize,
}

impl<'s> Planner<'s> {
    pub fn new(table: &'static [Row], session: &'s Session) -> Self {
        Self { table, session, closed: session.banned, entry: 0 }
    }

    pub fn workspace(self) -> &'s Workspace {
        &self.session.workspace
    }

    /// Adds to what the report says of the row that is running.
    pub fn remark(self, remark: &'static str) {
        self.session.trace.borrow_mut()[self.entry].1 = Verdict::Remarked(remark);
    }

    /// Offers the problem to each row that has a `solver` for the question and supports it, until one answers.
    fn ask<S, T>(
        mut self,
        problem: &Problem,
        totals: Totals,
        solver: impl Fn(&Row) -> Option<S>,
        call: impl Fn(S, Self) -> Attempt<T>,
    ) -> Attempt<T> {
        let (features, trace) = (Features::find(problem, totals), &self.session.trace);
        if self.session.features.get().is_none() {
            self.session.features.set(Some(features));
        }
        for (index, row) in self.table.iter().enumerate() {
            let Some(solver) = solver(row) else { continue };
            let is_needed = row.needs.is_empty() || features.has_any_of(row.needs);
            let is_closed = self.closed & (1 << index) != 0;
            if !is_needed || is_closed {
                continue;
            }
            let unsupported = features.without(row.supports);
            if !unsupported.is_empty() {
                trace.borrow_mut().push((index, Verdict::Unsupported(unsupported)));
                continue;
            }
            if problem.budget > row.most_breaches {
                trace.borrow_mut().push((index, Verdict::OverBudget));
                continue;
            }
            self.closed |= 1 << index;
            self.entry = trace.borrow().len();
            trace.borrow_mut().push((index, Verdict::Ran));
            match call(solver, self) {
                Err(Stop::Declined(reason)) => trace.borrow_mut()[self.entry].1 = Verdict::Declined(reason),
                answer => return answer,
            }
        }
        Err(Stop::Declined("no kernel takes the simpler problem that it leads to"))
    }

    pub fn route(self, problem: &Problem) -> Attempt<Option<Route>> {
        self.ask(problem, Totals::All, |row| row.route, |solve, planner| solve(problem, planner))
    }

    pub fn total(self, problem: &Problem) -> Attempt<Option<f64>> {
        self.ask(problem, Totals::Minimized, |row| row.total, |solve, planner| solve(problem, planner))
    }

    pub fn tradeoffs(self, problem: &Problem) -> Attempt<Vec<Route>> {
        self.ask(problem, Totals::All, |row| row.tradeoffs, |solve, planner| solve(problem, planner))
    }

    pub fn field(self, problem: &Problem, direction: Direction) -> Attempt<Field> {
        self.ask(
            problem,
            Totals::Minimized,
            |row| row.field,
            |solve, planner| solve(problem, direction, planner),
        )
    }

    pub fn flow(self, problem: &Problem) -> Attempt<Flow> {
        self.ask(problem, Totals::Minimized, |row| row.flow, |solve, planner| solve(problem, planner))
    }

    pub fn leave_by(self, problem: &Problem) -> Attempt<Field> {
        self.ask(problem, Totals::Minimized, |row| row.leave_by, |solve, planner| solve(problem, planner))
    }

    pub fn leave_by_flow(self, problem: &Problem) -> Attempt<Flow> {
        self.ask(
            problem,
            Totals::Minimized,
            |row| row.leave_by_flow,
            |solve, planner| solve(problem, planner),
        )
    }

    pub fn allocation(self, problem: &Problem, claims: Claims) -> Attempt<Allocation> {
        self.ask(
            problem,
            Totals::Minimized,
            |row| row.allocation,
            |solve, planner| solve(problem, claims, planner),
        )
    }

    pub fn arrival(self, problem: &Problem) -> Attempt<Field> {
        self.ask(problem, Totals::Minimized, |row| row.arrival, |solve, planner| solve(problem, planner))
    }

    /// For a problem that minimizes steps.
    pub fn shortest(self, problem: &Problem, want: Want) -> Attempt<Option<Shortest>> {
        self.ask(
            problem,
            Totals::Minimized,
            |row| row.shortest,
            |solve, planner| solve(problem, want, planner),
        )
    }

    pub fn heuristic(self, problem: &Problem, terrain: &Terrain, extent: Extent) -> Attempt<Heuristic<'s>> {
        self.ask(
            problem,
            Totals::Minimized,
            |row| row.heuristic,
            |solve, planner| solve(problem, terrain, extent, planner),
        )
    }
}
