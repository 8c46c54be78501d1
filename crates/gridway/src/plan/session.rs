//! What a searcher keeps between queries, and what it notes during one.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use crate::answer::field::Field;
use crate::base::cells::Cells;
use crate::base::memory::Workspace;
use crate::model::features::Features;
use crate::model::problem::Problem;
use crate::query::hazard::Hazard;
use crate::query::links::Links;
use crate::query::rules::Corners;

/// Arrival times with all that they depend on.
pub(super) struct KnownArrival {
    grid_version: u64,
    hazard: Arc<Hazard>,
    sheltered: Cells,
    /// Only if there are stairs among them.
    links: Option<Arc<Links>>,
    diagonals: Option<(f64, Corners)>,
    pub times: Field,
}

/// What became of a row of the table when it was offered a problem.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Ran,
    /// It ran, and has this to add.
    Remarked(&'static str),
    Declined(&'static str),
    Unsupported(Features),
    OverBudget,
}

/// A set of rows of the table, a bit for each.
pub(crate) type Rows = u64;

pub(crate) struct Session {
    pub workspace: Workspace,
    /// The rows that tests have taken out of the table.
    pub banned: Rows,
    pub(super) arrival: RefCell<Option<KnownArrival>>,
    /// Those of the query's first problem.
    pub(super) features: Cell<Option<Features>>,
    /// Each row that was offered a problem, in order.
    pub(super) trace: RefCell<Vec<(usize, Verdict)>>,
}

impl Session {
    pub fn new(max_memory: usize) -> Self {
        Self {
            workspace: Workspace::new(max_memory),
            banned: 0,
            arrival: RefCell::default(),
            features: Cell::default(),
            trace: RefCell::default(),
        }
    }

    /// Forgets what does not hold for this problem, and counts the memory that it brings.
    pub fn begin(&mut self, problem: &Problem) {
        let (grid, hazard) = (problem.map, &problem.query.hazard);
        self.forget_plan();
        self.workspace.meter.begin(grid.shape.cells());
        let arrival = self.arrival.get_mut();
        arrival.take_if(|known| {
            known.grid_version != grid.version
                || !(Arc::ptr_eq(&known.hazard, hazard) || known.hazard.spreads_as(hazard))
                || known.sheltered != *problem.sheltered()
                || !are_same(known.links.as_ref(), with_stairs(problem))
                || known.diagonals != problem.fire_diagonals()
        });
        let arrival = arrival.as_ref().map_or(0, |known| known.times.bytes());
        self.workspace.fixed.set(grid.bytes() + problem.query.bytes() + arrival);
    }

    pub fn forget_plan(&mut self) {
        self.trace.get_mut().clear();
        self.features.set(None);
    }

    pub fn add_plan_of(&self, other: &Self) {
        self.trace.borrow_mut().extend_from_slice(&other.trace.borrow());
        self.features.set(self.features.get().or(other.features.get()));
    }

    /// Keeps the arrival times of the problem's hazard for this query and later ones.
    pub(super) fn remember_arrival(&self, problem: &Problem, times: Field) {
        self.workspace.fixed.set(self.workspace.fixed.get() + times.bytes());
        self.arrival.replace(Some(KnownArrival {
            grid_version: problem.map.version,
            hazard: Arc::clone(&problem.query.hazard),
            sheltered: problem.sheltered().clone(),
            links: with_stairs(problem).cloned(),
            diagonals: problem.fire_diagonals(),
            times,
        }));
    }
}

fn with_stairs<'a>(problem: &Problem<'a>) -> Option<&'a Arc<Links>> {
    problem.query.links.as_ref().filter(|links| links.has_stairs)
}

fn are_same(one: Option<&Arc<Links>>, other: Option<&Arc<Links>>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => Arc::ptr_eq(one, other) || one.given == other.given,
        (one, other) => one.is_none() && other.is_none(),
    }
}
