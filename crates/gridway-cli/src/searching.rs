//! Searches as the command runs them: within the memory limit, with a bar if they are long, and saying what ran.

use std::borrow::Cow;

use gridway::{Cells, Error, Explanation, Field, FieldKind, Grid, Map, Place, Query, Route, Searcher};

use crate::job::Job;
use crate::memory::Memory;
use crate::output;
use crate::progress::Progress;

/// Dropping it gives the searches' scratch memory back.
pub struct Searching<'a> {
    job: &'a Job,
    memory: Memory,
    searcher: Searcher,
}

impl<'a> Searching<'a> {
    /// For searches that run while the command holds `bytes` besides the job.
    pub fn new(job: &'a Job, bytes: usize) -> Self {
        let memory = job.memory_beside_searcher().holding(bytes);
        Self { job, memory, searcher: Searcher::with_max_memory(memory.left()) }
    }

    /// The search that the user asked for. If asked to it says what ran, even if that failed.
    pub fn answer<T>(
        &mut self,
        search: impl FnOnce(&mut Searcher, &Grid, &Query) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let found = self.run("searching", search);
        if self.job.is_verbose {
            output::plan(&self.searcher.last_plan());
        }
        found
    }

    pub fn explain(&mut self) -> Result<Option<Explanation>, Error> {
        self.run("finding why there is no route", explain)
    }

    pub fn explain_each(&mut self, starts: &[&Place]) -> Result<Vec<Option<Explanation>>, Error> {
        self.run("finding why there is no route", |searcher, grid, query| {
            let common = query.clone().start(Cells::new());
            let found = searcher.in_parallel(starts, 0, |searcher, &start| {
                searcher.explain(grid, &common.clone().start_places([start.clone()]))
            });
            found.into_iter().map(unless_too_large).collect()
        })
    }

    /// A field to be drawn, for the job's query or one like it.
    pub fn field(&mut self, query: &Query, kind: FieldKind) -> Result<Field, Error> {
        self.run("preparing the drawing", |searcher, grid, _| searcher.field(grid, query, kind))
    }

    /// The same, if there is a hazard and it has such a field.
    pub fn hazard_field(&mut self, kind: FieldKind) -> Result<Option<Field>, Error> {
        let is_there =
            if kind == FieldKind::LeaveBy { self.job.has_leave_by() } else { self.job.has_hazard() };
        is_there.then(|| self.field(&self.job.query, kind)).transpose()
    }

    /// A route to be drawn, on the job's grid or one like it.
    pub fn route_on(&mut self, grid: &Grid, query: &Query) -> Result<Option<Route>, Error> {
        self.run("preparing the drawing", |searcher, _, _| searcher.route(grid, query))
    }

    /// The job's map as its traveller finds it.
    pub fn map_to_draw(&mut self) -> Result<Cow<'a, Map>, Error> {
        let (job, rules) = (self.job, self.job.query.rules());
        if job.query.avoided().is_empty() && rules.inflate.0 == 0.0 && rules.snap == 0.0 {
            return Ok(Cow::Borrowed(&job.map));
        }
        let mut map = self.run("preparing the drawing", Searcher::map_to_draw)?;
        map.stairs.clone_from(&job.map.stairs);
        Ok(Cow::Owned(map))
    }

    fn run<T>(
        &mut self,
        activity: &'static str,
        search: impl FnOnce(&mut Searcher, &Grid, &Query) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let _progress = Progress::of_search(activity, &mut self.searcher);
        search(&mut self.searcher, &self.job.map.grid, &self.job.query)
            .map_err(|error| self.memory.restate(error))
    }
}

/// Why there is no route, unless finding out would pass the memory limit.
pub fn explain(searcher: &mut Searcher, grid: &Grid, query: &Query) -> Result<Option<Explanation>, Error> {
    unless_too_large(searcher.explain(grid, query))
}

fn unless_too_large(found: Result<Explanation, Error>) -> Result<Option<Explanation>, Error> {
    match found {
        Err(Error::Memory { .. }) => Ok(None),
        explanation => explanation.map(Some),
    }
}
