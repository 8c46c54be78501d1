//! A query on a grid, and the questions that can be put about it.

use std::sync::Arc;

use gridway::{Cause, Error, FieldKind, Query, Route, Searcher};
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arrays::{by_cell, cell_set, cells_in, cells_or_rectangles, field_array, priced_cells};
use crate::batch::Batch;
use crate::errors::choose;
use crate::grid::Grid;
use crate::hazard::Hazard;
use crate::query::Rules;
use crate::route::{Backdrop, Drawing};
use crate::runner;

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
type Offsets<'py> = Bound<'py, PyArray2<i8>>;
type Attributes<'py> = Bound<'py, PyDict>;

/// The cells to avoid, and the costs of the starts and of the goals.
#[derive(Default, FromPyObject)]
struct Extras<'py>(Option<PyReadonlyArray2<'py, i64>>, Costs<'py>, Costs<'py>);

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

    fn attributes<'py>(&self, py: Python<'py>, route: Route) -> PyResult<Attributes<'py>> {
        let (backdrop, traveller) = (self.backdrop.clone(), self.traveller.clone());
        Drawing { route, grid: self.grid.clone_ref(py), backdrop, traveller }.into_attributes(py)
    }
}

/// A string for a goal means the edge.
fn with_goal(query: Query, goal: Option<&Bound<PyAny>>) -> PyResult<Query> {
    Ok(match goal {
        Some(goal) if goal.is_instance_of::<PyString>() => query.goal_edge(),
        Some(goal) => query.goal(cell_set(goal)?),
        None => query,
    })
}

#[pymethods]
impl Search {
    /// Cells come as a pair or as an array of pairs, and as an array if they have costs.
    #[new]
    fn new(
        grid: Bound<Grid>,
        rules: &Rules,
        start: Option<&Bound<PyAny>>,
        goal: Option<&Bound<PyAny>>,
        fires: Option<Vec<(Bound<PyAny>, f64)>>,
        arrival: Option<PyReadonlyArray2<f64>>,
        extras: Option<Extras>,
    ) -> PyResult<Self> {
        let (py, max_memory) = (grid.py(), rules.max_memory);
        let (mut query, mut backdrop) = (rules.query.clone(), None);
        let mut sources = Vec::new();
        for (cells, ignition) in fires.unwrap_or_default() {
            sources.push((cell_set(&cells)?, ignition));
        }
        sources.retain(|(cells, _)| !cells.is_empty());
        if !sources.is_empty() || arrival.is_some() {
            let hazard = Hazard::shared(sources, query.hazard().fire_pace(), arrival)?;
            query = rules.over(py, &hazard.whole)?;
            let without_layer = with_goal(rules.over(py, &hazard.without_layer)?, goal)?;
            backdrop = Some(Arc::new(Backdrop { without_layer, sketch: hazard.sketch, max_memory }));
        }
        let Extras(avoid, start_costs, goal_costs) = extras.unwrap_or_default();
        query = match (start, start_costs) {
            (Some(start), Some(costs)) => query.start_with_costs(priced_cells(start, &costs)?),
            (Some(start), None) => query.start(cell_set(start)?),
            (None, _) => query,
        };
        query = match (goal, goal_costs) {
            (Some(goal), Some(costs)) => query.goal_with_costs(priced_cells(goal, &costs)?),
            _ => with_goal(query, goal)?,
        };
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
        let mut reason = why.reason("hazard");
        for (end, moved) in ["start", "goal"].into_iter().zip(why.snapped) {
            if let Some((given, moved)) = moved {
                reason += &format!("; the {end} {given:?} was snapped to {moved:?}");
            }
        }
        if !remedies.is_empty() {
            reason += &format!("; try {}", remedies.join(", or "));
        }
        Ok((why.without_hazard, why.breaches_needed, why.cause.map(Cause::name), why.at_goal, reason))
    }

    fn field<'py>(&self, py: Python<'py>, kind: &str) -> PyResult<Values<'py>> {
        let kinds = [
            ("from-start", FieldKind::FromStart),
            ("to-goal", FieldKind::ToGoal),
            ("arrival", FieldKind::Arrival),
            ("leave-by", FieldKind::LeaveBy),
            ("clearance", FieldKind::Clearance),
        ];
        let kind = choose("kind", &kind.replace('_', "-"), &kinds)?;
        field_array(py, &self.run_once(py, |searcher, grid, query| searcher.field(grid, query, kind))?)
    }

    /// The field, and the next moves' changes of row and of column.
    fn flow<'py>(&self, py: Python<'py>) -> PyResult<(Values<'py>, Offsets<'py>, Offsets<'py>)> {
        let flow = self.run_once(py, Searcher::flow)?;
        let (shape, next) = (flow.totals().shape(), |cell| flow.next(cell).unwrap_or((0, 0)));
        Ok((
            field_array(py, flow.totals())?,
            by_cell(py, shape, |cell| next(cell).0 as i8)?,
            by_cell(py, shape, |cell| next(cell).1 as i8)?,
        ))
    }

    /// Without goals, the query's own serves every start. With `keeps_errors`, a bad pair's place holds its exception.
    fn routes<'py>(
        &self,
        py: Python<'py>,
        starts: PyReadonlyArray2<i64>,
        goals: Option<PyReadonlyArray2<i64>>,
        costs: (Costs, Costs),
        threads: usize,
        keeps_errors: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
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
            threads,
            keeps_errors,
        };
        let mut routes = Vec::with_capacity(batch.starts.len());
        batch.run(py, |answer| {
            routes.push(match answer {
                Ok(Some(route)) => self.attributes(py, route)?.into_any(),
                Ok(None) => py.None().into_bound(py),
                Err(error) if keeps_errors => error.into_value(py).into_bound(py).into_any(),
                Err(error) => return Err(error),
            });
            Ok(())
        })?;
        Ok(routes)
    }
}
