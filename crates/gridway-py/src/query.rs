//! Queries, from arrays and keywords.

use gridway::{Cell, Cells, Clock, Corners, Minimize, Moves, Pricing};
use numpy::{PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::choose;

/// The keywords of a query, each already of its type.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Rules {
    breaches: Option<usize>,
    breach_cost: f64,
    minimize: String,
    moves: String,
    diagonal: f64,
    corners: String,
    pricing: String,
    cell_size: f64,
    fire_pace: f64,
    margin: f64,
    shelter: bool,
    clock: String,
    within: Option<f64>,
    max_memory: usize,
}

#[pyclass(frozen, module = "gridway._engine")]
pub struct Query {
    pub query: gridway::Query,
    /// For drawing.
    pub fires: Cells,
    pub has_hazard: bool,
    pub max_memory: usize,
}

/// The rows of an array of two columns that holds nothing negative.
pub fn cells(array: &PyReadonlyArray2<i64>) -> PyResult<Vec<Cell>> {
    Ok(array.as_slice()?.as_chunks().0.iter().map(|&[row, col]| (row as usize, col as usize)).collect())
}

#[pymethods]
impl Query {
    /// No goals at all means the edge.
    #[new]
    fn new(
        starts: PyReadonlyArray2<i64>,
        goals: Option<PyReadonlyArray2<i64>>,
        fires: Vec<(PyReadonlyArray2<i64>, f64)>,
        arrival: Option<PyReadonlyArray2<f64>>,
        rules: Rules,
    ) -> PyResult<Self> {
        let minimize =
            [("cost", Minimize::Cost), ("steps", Minimize::Steps), ("breaches", Minimize::Breaches)];
        let corners = [("never", Corners::Never), ("one", Corners::One), ("always", Corners::Always)];
        let query = gridway::Query::new()
            .breach_cost(rules.breach_cost)
            .minimize(choose("minimize", &rules.minimize, &minimize)?)
            .moves(choose("moves", &rules.moves, &[("4", Moves::Four), ("8", Moves::Eight)])?)
            .diagonal(rules.diagonal)
            .corners(choose("corners", &rules.corners, &corners)?)
            .pricing(choose(
                "pricing",
                &rules.pricing,
                &[("enter", Pricing::Enter), ("average", Pricing::Average)],
            )?)
            .cell_size(rules.cell_size)
            .fire_pace(rules.fire_pace)
            .margin(rules.margin)
            .shelter(rules.shelter)
            .clock(choose("clock", &rules.clock, &[("steps", Clock::Steps), ("cost", Clock::Cost)])?);
        let query = rules.breaches.into_iter().fold(query, gridway::Query::breaches);
        let mut query = rules.within.into_iter().fold(query, gridway::Query::within);
        query = match &goals {
            Some(goals) => query.start(cells(&starts)?).goal(cells(goals)?),
            None => query.start(cells(&starts)?).goal_edge(),
        };
        let mut sources = Vec::new();
        for (group, ignition) in &fires {
            let group = cells(group)?;
            query = query.fire_at(&group[..], *ignition);
            sources.extend(group);
        }
        let has_hazard = !sources.is_empty() || arrival.is_some();
        if let Some(arrival) = arrival {
            query = query.arrival((arrival.shape()[0], arrival.shape()[1]), arrival.to_vec()?);
        }
        Ok(Self { query, fires: sources.into(), has_hazard, max_memory: rules.max_memory })
    }
}
