//! Searches, which run without the interpreter's lock.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use gridway::{Error, Field, FieldKind, Map, Searcher};
use gridway_draw::{Scene, number, picture};
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::errors::{choose, raise, raise_about};
use crate::grid::{Grid, by_cell, cell_array, cell_list, empty};
use crate::query::Query;

/// After a search on more cells than this, a thread gives its scratch memory back.
const MOST_CELLS_TO_KEEP: usize = 1 << 23;
/// A batch looks for Ctrl-C this often: pairs that have not begun by then wait for the next round.
const BETWEEN_SIGNALS: Duration = Duration::from_millis(100);
/// The most pairs in one round, which bounds the work of putting the rest back.
const MOST_AT_ONCE: usize = 4096;

thread_local! {
    /// With its memory limit.
    static SEARCHER: RefCell<Option<(usize, Searcher)>> = const { RefCell::new(None) };
}

/// A query on a grid.
#[pyclass(frozen, module = "gridway._engine")]
pub struct Search {
    grid: Py<Grid>,
    query: Py<Query>,
}

#[pyclass(frozen, module = "gridway._engine")]
pub struct Route(gridway::Route);

type Cells<'py> = Bound<'py, PyArray2<i64>>;
type Values<'py> = Bound<'py, PyArray2<f64>>;
type Offsets<'py> = Bound<'py, PyArray2<i8>>;

#[pymethods]
impl Route {
    /// Cost, steps, breaches and slack.
    fn totals(&self) -> (f64, usize, usize, Option<f64>) {
        (self.0.cost(), self.0.steps(), self.0.breaches(), self.0.slack())
    }

    /// The path, whether it exits, and the walls on it.
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<(Cells<'py>, bool, Cells<'py>)> {
        Ok((
            cell_array(py, self.0.path().iter().copied())?,
            self.0.exits(),
            cell_array(py, self.0.breached().iter().copied())?,
        ))
    }
}

impl Search {
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        search: impl FnOnce(&mut Searcher, &gridway::Grid, &gridway::Query) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (grid, Query { query, max_memory }) = (self.grid.get().snapshot(), self.query.get());
        py.detach(|| {
            let kept = SEARCHER.take().filter(|(limit, _)| limit == max_memory);
            let mut searcher =
                kept.map_or_else(|| Searcher::with_max_memory(*max_memory), |(_, searcher)| searcher);
            let found = search(&mut searcher, &grid, query);
            SEARCHER.set(
                (grid.shape().0 * grid.shape().1 <= MOST_CELLS_TO_KEEP).then_some((*max_memory, searcher)),
            );
            found.map_err(raise)
        })
    }
}

fn field_array<'py>(py: Python<'py>, field: &Field) -> PyResult<Values<'py>> {
    let array = empty(py, field.shape())?;
    let mut writable = array.readwrite();
    let values = writable.as_slice_mut()?;
    py.detach(|| field.copy_to(values));
    Ok(array.clone())
}

#[pymethods]
impl Search {
    #[new]
    fn new(grid: Py<Grid>, query: Py<Query>) -> Self {
        Self { grid, query }
    }

    fn route(&self, py: Python<'_>) -> PyResult<Option<Route>> {
        Ok(self.run(py, Searcher::route)?.map(Route))
    }

    fn tradeoffs(&self, py: Python<'_>) -> PyResult<Vec<Route>> {
        Ok(self.run(py, Searcher::tradeoffs)?.into_iter().map(Route).collect())
    }

    fn explain(&self, py: Python<'_>) -> PyResult<(bool, Option<usize>)> {
        self.run(py, Searcher::explain).map(|why| (why.without_hazard, why.breaches_needed))
    }

    fn field<'py>(&self, py: Python<'py>, kind: &str) -> PyResult<Values<'py>> {
        let kinds = [
            ("from-start", FieldKind::FromStart),
            ("to-goal", FieldKind::ToGoal),
            ("arrival", FieldKind::Arrival),
            ("leave-by", FieldKind::LeaveBy),
        ];
        let kind = choose("kind", &kind.replace('_', "-"), &kinds)?;
        field_array(py, &self.run(py, |searcher, grid, query| searcher.field(grid, query, kind))?)
    }

    /// The field, and the next moves' changes of row and of column.
    fn flow<'py>(&self, py: Python<'py>) -> PyResult<(Values<'py>, Offsets<'py>, Offsets<'py>)> {
        let flow = self.run(py, Searcher::flow)?;
        let (shape, next) = (flow.totals().shape(), |cell| flow.next(cell).unwrap_or((0, 0)));
        Ok((
            field_array(py, flow.totals())?,
            by_cell(py, shape, |cell| next(cell).0 as i8)?,
            by_cell(py, shape, |cell| next(cell).1 as i8)?,
        ))
    }

    /// Without goals, the query's own serves every start.
    fn routes(
        &self,
        py: Python<'_>,
        starts: PyReadonlyArray2<i64>,
        goals: Option<PyReadonlyArray2<i64>>,
        threads: usize,
    ) -> PyResult<Vec<Option<Route>>> {
        let (starts, goals, grid) =
            (cell_list(&starts)?, goals.as_ref().map(cell_list).transpose()?, self.grid.get().snapshot());
        self.run(py, Searcher::check)?;
        let mut routes: Vec<Option<Route>> = starts.iter().map(|_| None).collect();
        let mut pending: VecDeque<usize> = (0..starts.len()).collect();
        while !pending.is_empty() {
            let now: Vec<usize> = pending.drain(..pending.len().min(MOST_AT_ONCE)).collect();
            let until = Instant::now() + BETWEEN_SIGNALS;
            let answers = self.run(py, |searcher, _, query| {
                Ok(searcher.in_parallel(&now, threads, |searcher, &index| {
                    if index != now[0] && Instant::now() >= until {
                        return Ok(None);
                    }
                    let mut query = query.clone().start(starts[index]);
                    if let Some(&goal) = goals.as_ref().and_then(|goals| goals.get(index)) {
                        query = query.goal(goal);
                    }
                    searcher.route(&grid, &query).map(Some)
                }))
            })?;
            for (index, answer) in now.into_iter().zip(answers) {
                match answer.map_err(|error| raise_about(&format!("pair {index}: "), error))? {
                    Some(route) => routes[index] = route.map(Route),
                    None => pending.push_back(index),
                }
            }
            py.check_signals()?;
        }
        Ok(routes)
    }

    /// A PNG of one of this search's routes.
    fn picture(&self, py: Python<'_>, route: &Route) -> PyResult<Vec<u8>> {
        let (hazard, path) = (self.query.get().query.hazard(), route.0.path());
        let mut arrival = None;
        if !hazard.is_empty() {
            arrival =
                Some(self.run(py, |searcher, grid, query| searcher.field(grid, query, FieldKind::Arrival))?);
        }
        let mut map = Map::from(gridway::Grid::clone(&self.grid.get().snapshot()));
        (map.starts, map.fires) = (path[0].into(), hazard.fire_cells());
        if !route.0.exits() {
            map.goals = path[path.len() - 1].into();
        }
        let caption = format!(
            "cost {}, steps {}, breaches {}",
            number(route.0.cost(), 6),
            route.0.steps(),
            route.0.breaches()
        );
        let scene = Scene {
            caption: &caption,
            map: &map,
            arrival: arrival.as_ref(),
            routes: std::slice::from_ref(&route.0),
            reach: None,
        };
        let mut bytes = Vec::new();
        py.detach(|| picture::png(scene, &mut bytes))?;
        Ok(bytes)
    }
}
