//! Routes between many pairs of cells, on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use gridway::{Cell, Error, Grid, Query, Route, Searcher};
use pyo3::prelude::*;

use crate::errors::raise_about;
use crate::runner;
use crate::watch::Watch;

/// The pairs go in rounds of this many, so that the results in hand stay few.
const MOST_AT_ONCE: usize = 4096;

pub struct Batch<'a> {
    pub grid: &'a Grid,
    pub query: &'a Query,
    pub max_memory: usize,
    pub starts: Vec<Cell>,
    /// Empty if the query's own goal serves every start.
    pub goals: Vec<Cell>,
    /// Of the starts and of the goals. Either may be empty.
    pub costs: [Vec<f64>; 2],
    /// The number that errors give the first pair.
    pub first: usize,
    pub threads: usize,
    /// Whether the pairs after an invalid one are wanted.
    pub keeps_errors: bool,
}

impl Batch<'_> {
    /// Gives `take` each pair's route or error, in order.
    pub fn run(
        &self,
        py: Python<'_>,
        mut take: impl FnMut(PyResult<Option<Route>>) -> PyResult<()>,
    ) -> PyResult<()> {
        runner::run(py, self.max_memory, |searcher, _| searcher.check(self.grid, self.query))?;
        for first in (0..self.starts.len()).step_by(MOST_AT_ONCE) {
            let pairs: Vec<usize> = (first..self.starts.len()).take(MOST_AT_ONCE).collect();
            let answers = runner::run(py, self.max_memory, |searcher, watch| {
                let mut work = || self.round(&pairs, searcher, watch);
                let is_shared = self.threads != 1 && pairs.len() > 1;
                // If the system refuses a thread, this one does the work.
                let answers = if is_shared { watch.beside(&mut work).ok() } else { None };
                Ok(answers.unwrap_or_else(work))
            })?;
            for (pair, answer) in pairs.into_iter().zip(answers) {
                take(answer.map_err(|error| raise_about(&format!("pair {}: ", self.first + pair), error)))?;
            }
            py.check_signals()?;
        }
        Ok(())
    }

    fn round(
        &self,
        pairs: &[usize],
        searcher: &mut Searcher,
        watch: &Watch,
    ) -> Vec<Result<Option<Route>, Error>> {
        let first_invalid = AtomicUsize::new(usize::MAX);
        searcher.in_parallel(pairs, self.threads, |searcher, &pair| {
            // Short searches never ask the watch themselves.
            if watch.says_stop() {
                return Err(Error::Cancelled);
            }
            // No answer after an invalid pair's is read.
            if pair > first_invalid.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let [start_cost, goal_cost] = self.costs.each_ref().map(|costs| costs.get(pair));
            let (start, query) = (self.starts[pair], self.query.clone());
            let mut query = match start_cost {
                Some(&cost) => query.start_costs([(start, cost)]),
                None => query.start(start),
            };
            if let Some(&goal) = self.goals.get(pair) {
                query = match goal_cost {
                    Some(&cost) => query.goal_costs([(goal, cost)]),
                    None => query.goal(goal),
                };
            }
            let found = searcher.route(self.grid, &query);
            // A search that lacked memory is tried again alone.
            if !self.keeps_errors && !matches!(found, Ok(_) | Err(Error::Memory { .. })) {
                first_invalid.fetch_min(pair, Ordering::Relaxed);
            }
            found
        })
    }
}
