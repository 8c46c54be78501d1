//! How a long search reports on itself, and is stopped.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::error::{Error, Result};

/// About a millisecond of work in the general kernels.
const VISITS_A_REPORT: u64 = 1 << 16;
/// What a search is taken to cost besides the visits that it counts.
pub(crate) const VISITS_TO_BEGIN: u64 = 256;

/// How far a search has come, for [`Searcher::on_progress`](crate::Searcher::on_progress).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// About how many visits to cells the query has made. A plain field visits each cell once, a route often far
    /// fewer, and a budget or a hazard can take many passes over the map.
    pub visits: u64,
    /// The cells of the map.
    pub cells: u64,
}

pub(crate) type Callback = Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>;

#[derive(Default)]
pub(crate) struct Meter {
    pub callback: Option<Callback>,
    cells: u64,
    visits: Cell<u64>,
    next_report: Cell<u64>,
    /// The work of earlier searches in a series.
    carried: u64,
}

impl Meter {
    pub fn begin(&mut self, cells: usize) {
        self.cells = cells as u64;
        self.visits.set(0);
        self.next_report.set(VISITS_A_REPORT);
    }

    pub fn visits(&self) -> usize {
        usize::try_from(self.visits.get()).unwrap_or(usize::MAX)
    }

    /// Goes between the searches of one question, which may each be too short to report.
    pub fn carry_over(&mut self) -> Result<()> {
        self.carried += self.visits.get() + VISITS_TO_BEGIN;
        if self.carried < VISITS_A_REPORT {
            return Ok(());
        }
        self.carried = 0;
        self.report()
    }

    /// Every loop that can run long calls this, and stops on its error.
    #[inline(always)]
    pub fn count(&self, visits: usize) -> Result<()> {
        self.visits.set(self.visits.get() + visits as u64);
        if self.visits.get() < self.next_report.get() { Ok(()) } else { self.report() }
    }

    #[cold]
    fn report(&self) -> Result<()> {
        self.next_report.set(self.visits.get() + VISITS_A_REPORT);
        let progress = Progress { visits: self.visits.get(), cells: self.cells };
        match &self.callback {
            Some(callback) if callback(progress).is_break() => Err(Error::Cancelled.into()),
            _ => Ok(()),
        }
    }
}
