//! Storeys, joined into one grid.

use gridway::{Building, Cells, Position};
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::arrays::{cell_array, cells_in};
use crate::errors::raise;
use crate::grid::Grid;
use crate::storeys::Storeys;

/// The grid; the row of it in which each storey begins; both ends of each flight of marked stairs; and the marks
/// that lead nowhere.
type Stacked<'py> = (Grid, Vec<usize>, Bound<'py, PyArray2<i64>>, Vec<Position>);

/// `marks` has the cells of each storey that are marked as stairs.
#[pyfunction]
pub fn stack<'py>(
    py: Python<'py>,
    storeys: Vec<PyRef<Grid>>,
    marks: Vec<PyReadonlyArray2<i64>>,
) -> PyResult<Stacked<'py>> {
    let grids: Vec<_> = storeys.iter().map(|storey| storey.snapshot()).collect();
    let building = py.detach(|| Building::new(grids.iter().map(|grid| &**grid))).map_err(raise)?;
    let marks: Vec<Cells> =
        marks.iter().map(|cells| Ok(cells_in(cells)?.collect())).collect::<PyResult<_>>()?;
    let (stairs, unmatched) = building.marked_stairs(&marks).map_err(raise)?;
    let ends = cell_array(py, stairs.iter().flat_map(|flight| <[_; 2]>::from(flight.ends())));
    let mut tops = Vec::new();
    for storey in 0..storeys.len() {
        tops.push(building.cell((storey, 0, 0)).map_err(raise)?.0);
    }
    let placements: Option<Vec<_>> = storeys.iter().map(|storey| storey.placement.get().cloned()).collect();
    let mut grid = Grid::from(building.grid().clone());
    if placements.is_some() {
        grid.place_as(&storeys[0]);
    }
    grid.storeys = Some(Storeys { building, placements: placements.unwrap_or_default() });
    Ok((grid, tops, ends, unmatched))
}
