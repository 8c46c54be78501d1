//! A query on a grid, and the questions that can be put about it.

use std::sync::Arc;

use gridway::{Cause, Clock, Error, FIELD_KINDS, Flow, Offer, Part, Query, Route, Searcher};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{by_cell, cells_in, cells_or_rectangles, field_array};
use crate::batch::Batch;
use crate::ends::{Listing, with_goals, with_starts};
use crate::errors::{choose, raise};
use crate::grid::Grid;
use crate::hazard::GivenHazard;
use crate::query::Rules;
use crate::route::{Backdrop, Drawing};
use crate::runner;
use crate::setting::{Passing, setting};

#[pyclass(frozen, module = "gridway._engine")]
pub struct Search {
    grid: Py<Grid>,
    query: Query,
    max_memory: usize,
    backdrop: Option<Arc<Backdrop>>,
    traveller: Option<Arc<Query>>,
}

type Values<'py> = Bound<'py, PyArray2<f64>>;
type Costs<'py> = Option<PyReadonlyArray1<'py, f64>>;
type Why = (bool, Option<usize>, Option<&'static str>, bool, String);
/// The next moves' changes of row and of column.
type Offsets<'py> = [Bound<'py, PyAny>; 2];
type Attributes<'py> = Bound<'py, PyDict>;
/// The route or the start's exception, the goal's index, and the leave-by time.
type Trip<'py> = (Bound<'py, PyAny>, Option<usize>, Option<f64>);

/// The cells to avoid, and how the starts and the goals are listed.
#[derive(Default, FromPyObject)]
struct Extras<'py>(Option<PyReadonlyArray2<'py, i64>>, Listing<'py>, Listing<'py>);

impl Search {
    /// For questions about the whole map, after which a large one's scratch memory is given back.
    fn run_once<T: Send>(
        &self,
        py: Python<'_>,
        search: impl FnOnce(&mut Searcher, &gridway::Grid, &Query) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let grid = self.grid.get().snapshot();
        let found = runner::run(py, self.max_memory, |searcher, _| search(searcher, &grid, &self.query));
        runner::release(&grid);
        found
    }

    /// For questions that use all cores, which this thread only watches.
    fn run_beside<T: Send>(
        &self,
        py: Python<'_>,
        search: impl Fn(&mut Searcher, &gridway::Grid, &Query) -> Result<T, Error> + Send + Sync,
    ) -> PyResult<T> {
        let grid = self.grid.get().snapshot();
        let found = runner::run(py, self.max_memory, |searcher, watch| {
            let mut work = || search(searcher, &grid, &self.query);
            // If the system refuses a thread, this one does the work.
            watch.beside(&mut work).unwrap_or_else(|_| work())
        });
        runner::release(&grid);
        found
    }

    fn attributes<'py>(&self, py: Python<'py>, route: Route) -> PyResult<Attributes<'py>> {
        let (backdrop, traveller) = (self.backdrop.clone(), self.traveller.clone());
        let rules = self.query.rules();
        let is_threatened = !self.query.hazard().is_empty() || self.query.may_wait();
        let is_timed = is_threatened || rules.clock == Clock::Cost || rules.depart != 0.0;
        Drawing { route, grid: self.grid.clone_ref(py), backdrop, traveller }.into_attributes(py, is_timed)
    }

    fn route_or_none<'py>(&self, py: Python<'py>, route: Option<Route>) -> PyResult<Bound<'py, PyAny>> {
        Ok(match route {
            Some(route) => self.attributes(py, route)?.into_any(),
            None => py.None().into_bound(py),
        })
    }
}

fn exception(py: Python<'_>, error: PyErr) -> Bound<'_, PyAny> {
    error.into_value(py).into_bound(py).into_any()
}

fn offsets<'py, T: numpy::Element>(
    py: Python<'py>,
    flow: &Flow,
    narrow: fn(isize) -> T,
) -> PyResult<Offsets<'py>> {
    let (shape, next) = (flow.totals().shape(), |cell| flow.next(cell).unwrap_or((0, 0)));
    Ok([
        by_cell(py, shape, |cell| narrow(next(cell).0))?.into_any(),
        by_cell(py, shape, |cell| narrow(next(cell).1))?.into_any(),
    ])
}

#[pymethods]
impl Search {
    /// Cells come as a pair or as an array of pairs, and as an array if they are listed.
    #[new]
    fn new(
        grid: Bound<Grid>,
        rules: &Rules,
        start: Option<&Bound<PyAny>>,
        goal: Option<&Bound<PyAny>>,
        hazard: Option<GivenHazard>,
        passing: Option<Passing>,
        extras: Option<Extras>,
    ) -> PyResult<Self> {
        let (mut query, drawn) = setting(rules, hazard.as_ref(), passing.as_ref())?;
        let (mut backdrop, max_memory) = (None, rules.max_memory);
        if let Some(mut drawn) = drawn {
            drawn.without_layers = with_goals(drawn.without_layers, goal, &Listing::default())?;
            backdrop = Some(Arc::new(drawn));
        }
        let Extras(avoid, starts, goals) = extras.unwrap_or_default();
        query = with_goals(with_starts(query, start, &starts)?, goal, &goals)?;
        if let Some(avoid) = &avoid {
            query = query.avoid(cells_or_rectangles(avoid)?);
        }
        let given = query.rules();
        let is_drawn =
            avoid.is_some() || given.body > 1 || given.clearance + given.inflate.0 > 0.0 || given.nearest;
        let traveller = is_drawn.then(|| {
            Arc::new(rules.query.clone().goal(query.goals().clone()).avoid(query.avoided().clone()))
        });
        Ok(Self { grid: grid.unbind(), query, max_memory, backdrop, traveller })
    }

    fn route<'py>(&self, py: Python<'py>) -> PyResult<Option<Attributes<'py>>> {
        let grid = self.grid.get().snapshot();
        let route = runner::run(py, self.max_memory, |searcher, _| searcher.route(&grid, &self.query))?;
        route.map(|route| self.attributes(py, route)).transpose()
    }

    fn tradeoffs<'py>(&self, py: Python<'py>) -> PyResult<Vec<Attributes<'py>>> {
        self.run_once(py, Searcher::tradeoffs)?.into_iter().map(|route| self.attributes(py, route)).collect()
    }

    /// The fields of a `gridway.Explanation`.
    fn explain(&self, py: Python<'_>) -> PyResult<Why> {
        let why = self.run_once(py, Searcher::explain)?;
        let remedies = why.remedies(str::to_owned, '=');
        let mut reason = why.to_string();
        for (end, moved) in ["start", "goal"].into_iter().zip(why.snapped) {
            if let Some((given, moved)) = moved {
                let [given, moved] = [given, moved].map(|cell| self.grid.get().name(cell));
                reason += &format!("; the {end} {given} was snapped to {moved}");
            }
        }
        if !remedies.is_empty() {
            reason += &format!("; try {}", remedies.join(", or "));
        }
        Ok((why.without_hazard, why.breaches_needed, why.cause.map(Cause::name), why.at_goal, reason))
    }

    fn field<'py>(&self, py: Python<'py>, kind: &str) -> PyResult<Values<'py>> {
        let kind = choose("kind", kind, FIELD_KINDS)?;
        field_array(py, &self.run_once(py, |searcher, grid, query| searcher.field(grid, query, kind))?)
    }

    /// The field of a part of a raster, and for leave-by times what has elapsed. Each of the `offers` is a row, a
    /// column, a value and what has elapsed.
    fn resume<'py>(
        &self,
        py: Python<'py>,
        kind: &str,
        inner: [(usize, usize); 2],
        known: Option<PyReadonlyArray2<f64>>,
        offers: PyReadonlyArray2<f64>,
        head_start: f64,
    ) -> PyResult<(Values<'py>, Option<Values<'py>>)> {
        let offer = |&[row, col, value, elapsed]: &[f64; 4]| Offer {
            cell: (row as usize, col as usize),
            value,
            elapsed,
        };
        let offers: Vec<Offer> = offers.as_slice()?.as_chunks().0.iter().map(offer).collect();
        let part = Part {
            inner: inner.map(|(first, end)| first..end),
            known: known.as_ref().map(|known| known.as_slice()).transpose()?,
            offers: &offers,
            head_start,
        };
        let kind = choose("kind", kind, FIELD_KINDS)?;
        let (field, elapsed) =
            self.run_once(py, |searcher, grid, query| searcher.resume(grid, query, kind, &part))?;
        Ok((field_array(py, &field)?, elapsed.map(|elapsed| field_array(py, &elapsed)).transpose()?))
    }

    /// The field, and the next moves.
    fn flow<'py>(&self, py: Python<'py>, kind: &str) -> PyResult<(Values<'py>, Offsets<'py>)> {
        let is_to_goal = choose("kind", kind, &[("to-goal", true), ("leave-by", false)])?;
        let flow = self.run_once(py, if is_to_goal { Searcher::flow } else { Searcher::leave_by_flow })?;
        let moves = if self.query.links().is_empty() {
            offsets(py, &flow, |change| change as i8)?
        } else {
            offsets(py, &flow, |change| change as i32)?
        };
        Ok((field_array(py, flow.totals())?, moves))
    }

    /// The field, and for each cell its owner's place in the order given, from 1, or else 0.
    fn allocation<'py>(
        &self,
        py: Python<'py>,
        kind: &str,
    ) -> PyResult<(Values<'py>, Bound<'py, PyArray2<i64>>)> {
        let kind = choose("kind", kind, FIELD_KINDS)?;
        let found = self.run_once(py, |searcher, grid, query| searcher.allocation(grid, query, kind))?;
        let owner = |cell| found.get(cell).map_or(0, |index| index as i64 + 1);
        Ok((field_array(py, found.field())?, by_cell(py, found.field().shape(), owner)?))
    }

    fn each_start<'py>(&self, py: Python<'py>) -> PyResult<Vec<Trip<'py>>> {
        let mut trips = Vec::new();
        for trip in self.run_beside(py, Searcher::each_start)? {
            py.check_signals()?;
            trips.push(match trip {
                Ok(trip) => (self.route_or_none(py, trip.route)?, trip.goal, trip.leave_by),
                Err(error) => (exception(py, raise(error)), None, None),
            });
        }
        Ok(trips)
    }

    /// Each start's row, or its exception.
    fn matrix<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let rows = self.run_beside(py, Searcher::matrix)?.into_iter().map(|row| match row {
            Ok(totals) => PyArray1::from_vec(py, totals).into_any(),
            Err(error) => exception(py, raise(error)),
        });
        Ok(rows.collect())
    }

    /// Without goals, the query's own serves every start. With `keeps_errors`, a bad pair's place holds its exception.
    fn routes<'py>(
        &self,
        py: Python<'py>,
        ends: (PyReadonlyArray2<i64>, Option<PyReadonlyArray2<i64>>),
        costs: (Costs, Costs),
        first: usize,
        threads: usize,
        keeps_errors: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (starts, goals) = ends;
        let listed = |costs: &Costs| costs.as_ref().map_or(Ok(Vec::new()), |costs| costs.to_vec());
        let batch = Batch {
            grid: &self.grid.get().snapshot(),
            query: &self.query,
            max_memory: self.max_memory,
            starts: cells_in(&starts)?.collect(),
            goals: match &goals {
                Some(goals) => cells_in(goals)?.collect(),
                None => Vec::new(),
            },
            costs: [listed(&costs.0)?, listed(&costs.1)?],
            first,
            threads,
            keeps_errors,
        };
        let mut routes = Vec::with_capacity(batch.starts.len());
        batch.run(py, |answer| {
            routes.push(match answer {
                Ok(route) => self.route_or_none(py, route)?,
                Err(error) if keeps_errors => exception(py, error),
                Err(error) => return Err(error),
            });
            Ok(())
        })?;
        Ok(routes)
    }
}
