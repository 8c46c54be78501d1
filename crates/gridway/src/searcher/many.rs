//! What a matrix and a route for each start have in common: many starts, each of which has a search of its own on paper.

use std::borrow::Cow;

use super::queries::Searcher;
use crate::base::cells::Cells;
use crate::base::error::{Error, Result};
use crate::grid::map::Grid;
use crate::grid::view;
use crate::model::validate;
use crate::query::builder::Query;
use crate::query::place::Place;

pub(super) struct Many<'a> {
    pub starts: Cow<'a, [Place]>,
    /// The query without its starts.
    pub common: Query,
    /// For each start, whether it needs no snapping and exempts nothing from `avoid`. Only such starts share a search.
    pub is_ordinary: Vec<bool>,
    /// Once they are snapped. The edge is none.
    pub goals: Vec<Place>,
    /// How many cells are avoided, once those of the goals are exempt.
    pub avoided: usize,
}

impl<'a> Many<'a> {
    /// Checks all that is not one start's own fault.
    pub fn new(searcher: &mut Searcher, grid: &Grid, query: &'a Query) -> Result<Self, Error> {
        searcher.check(grid, query)?;
        validate::unbounded(query)?;
        validate::any_start(query)?;
        let (starts, common) = (query.starts_in_order(), query.clone().start(Cells::new()));
        let (is_ordinary, goals, avoided) = searcher.ask(grid, &common, |problem, _, _| {
            validate::goals(grid, problem.query)?;
            let is_floor = |cell| grid.shape.contains(cell) && grid.shape.is_set(&problem.grid.floor, cell);
            let is_ordinary = |start: &Place| !start.cells.is_empty() && start.cells.iter().all(is_floor);
            let avoided = view::avoided(grid, problem.query).len();
            Ok((
                starts.iter().map(is_ordinary).collect(),
                problem.query.goals_in_order().into_owned(),
                avoided,
            ))
        })?;
        Ok(Self { starts, common, is_ordinary, goals, avoided })
    }

    /// The indices of the starts that are ordinary.
    pub fn ordinary(&self) -> Vec<usize> {
        (0..self.starts.len()).filter(|&index| self.is_ordinary[index]).collect()
    }

    pub fn query_of(&self, start: usize) -> Query {
        self.common.clone().start_places([self.starts[start].clone()])
    }
}

impl Searcher {
    /// [`in_parallel`](Self::in_parallel), with what the threads ran last in this searcher's own plan.
    pub(super) fn on_all_cores<J: Sync, T: Send>(
        &mut self,
        jobs: &[J],
        search: impl Fn(&mut Self, &J) -> Result<T, Error> + Sync,
    ) -> Vec<Result<T, Error>> {
        self.helpers.iter_mut().for_each(|helper| helper.session.forget_plan());
        let results = self.in_parallel(jobs, 0, |searcher, job| search(searcher.in_series()?, job));
        self.helpers.iter().for_each(|helper| self.session.add_plan_of(&helper.session));
        results
    }

    /// Goes before each of a question's many searches, so that it can be stopped even if all are short.
    pub(super) fn in_series(&mut self) -> Result<&mut Self, Error> {
        self.session.workspace.meter.carry_over()?;
        Ok(self)
    }
}

/// Running out of memory or being stopped is no one start's fault, and ends the whole question.
pub(super) fn unless_stopped<T>(result: Result<T, Error>) -> Result<Result<T, Error>, Error> {
    match result {
        Err(error @ (Error::Memory { .. } | Error::Cancelled)) => Err(error),
        result => Ok(result),
    }
}
