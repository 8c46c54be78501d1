//! Searches, which run without the interpreter's lock.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use gridway::{Error, Field, FieldKind, Map, Searcher};
use gridway_draw::{Scene, number, picture};
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::grid::{Grid, by_cell, cell_array, empty};
use crate::query::{Query, cells};
use crate::{choose, raise, raise_about};

/// After a search on more cells than this, a thread gives its scratch memory back.
const MOST_CELLS_TO_KEEP: usize = 1 << 23;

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
        let (grid, Query { query, max_memory, .. }) = (self.grid.get().snapshot(), self.query.get());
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
            (cells(&starts)?, goals.as_ref().map(cells).transpose()?, self.grid.get().snapshot());
        self.run(py, Searcher::check)?;
        let mut routes: Vec<Option<Route>> = starts.iter().map(|_| None).collect();
        let mut pending: VecDeque<usize> = (0..starts.len()).collect();
        while !pending.is_empty() {
            // Pairs that have not begun after a tenth of a second wait, so that Ctrl-C is noticed.
            let (now, until): (Vec<_>, _) = (
                pending.drain(..pending.len().min(4096)).collect(),
                Instant::now() + Duration::from_millis(100),
            );
            let answers = self.run(py, |searcher, _, query| {
                Ok(searcher.in_parallel(&now, threads, |searcher, &index| {
                    let query = query.clone().start(starts[index]);
                    let query = goals
                        .iter()
                        .filter_map(|goals| goals.get(index))
                        .fold(query, |query, &goal| query.goal(goal));
                    (index == now[0] || Instant::now() < until)
                        .then(|| searcher.route(&grid, &query))
                        .transpose()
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
        let (Query { fires, has_hazard, .. }, path) = (self.query.get(), route.0.path());
        let arrival = has_hazard
            .then(|| self.run(py, |searcher, grid, query| searcher.field(grid, query, FieldKind::Arrival)))
            .transpose()?;
        let mut map = Map::from(gridway::Grid::clone(&self.grid.get().snapshot()));
        (map.starts, map.fires) = (path[0].into(), fires.clone());
        map.goals = path.last().filter(|_| !route.0.exits()).copied().into_iter().collect();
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
