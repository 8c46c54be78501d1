//! A query's starts and goals, from arrays.

use gridway::{Cells, Place, Query};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrays::{cell_set, cells_in};

/// What makes an array of cells a list of places: how many cells each has, and their costs.
#[derive(Default, FromPyObject)]
pub struct Listing<'py>(Option<PyReadonlyArray1<'py, i64>>, Option<PyReadonlyArray1<'py, f64>>);

pub fn with_starts(query: Query, starts: Option<&Bound<PyAny>>, listing: &Listing) -> PyResult<Query> {
    let Some(starts) = starts else { return Ok(query) };
    Ok(match listing {
        Listing(Some(sizes), costs) => query.start_places(places(starts, sizes, costs.as_ref())?),
        Listing(None, Some(costs)) => {
            query.start_costs(cells_in(&starts.extract()?)?.zip(costs.as_slice()?.iter().copied()))
        }
        Listing(None, None) => query.start(cell_set(starts)?),
    })
}

/// A string means the edge.
pub fn with_goals(query: Query, goals: Option<&Bound<PyAny>>, listing: &Listing) -> PyResult<Query> {
    let Some(goals) = goals else { return Ok(query) };
    Ok(match listing {
        _ if goals.is_instance_of::<PyString>() => query.goal_edge(),
        Listing(Some(sizes), costs) => query.goal_places(places(goals, sizes, costs.as_ref())?),
        Listing(None, Some(costs)) => {
            query.goal_costs(cells_in(&goals.extract()?)?.zip(costs.as_slice()?.iter().copied()))
        }
        Listing(None, None) => query.goal(cell_set(goals)?),
    })
}

fn places(
    cells: &Bound<PyAny>,
    sizes: &PyReadonlyArray1<i64>,
    costs: Option<&PyReadonlyArray1<f64>>,
) -> PyResult<Vec<Place>> {
    let array: PyReadonlyArray2<i64> = cells.extract()?;
    let (mut cells, costs) = (cells_in(&array)?, costs.map_or(Ok(&[][..]), |costs| costs.as_slice())?);
    let mut places = Vec::new();
    for (index, &size) in sizes.as_slice()?.iter().enumerate() {
        let own: Cells = cells.by_ref().take(size as usize).collect();
        places.push(Place::new(own).with_cost(costs.get(index).copied().unwrap_or(0.0)));
    }
    Ok(places)
}
