//! Grids, to and from arrays.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridway::{Cell, Kind, Legend, MapBuilder, Symbol, Zone};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::errors::{choose, raise};

/// In the order of their codes in arrays.
pub const KINDS: [(&str, Kind); 3] =
    [("floor", Kind::Floor), ("wall", Kind::Wall), ("blocked", Kind::Blocked)];

/// A search keeps the grid as it was when it began; an edit meanwhile works on a copy.
#[pyclass(frozen, module = "gridway._engine")]
pub struct Grid(Mutex<Arc<gridway::Grid>>);

impl From<gridway::Grid> for Grid {
    fn from(grid: gridway::Grid) -> Self {
        Self(Mutex::new(Arc::new(grid)))
    }
}

impl Grid {
    fn lock(&self) -> MutexGuard<'_, Arc<gridway::Grid>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn snapshot(&self) -> Arc<gridway::Grid> {
        Arc::clone(&self.lock())
    }
}

/// An array that NumPy allocates, so that running out of memory is a `MemoryError`.
pub fn empty<'py, T: numpy::Element>(
    py: Python<'py>,
    shape: (usize, usize),
) -> PyResult<Bound<'py, PyArray2<T>>> {
    Ok(py.import("numpy")?.call_method1("empty", (shape, numpy::dtype::<T>(py)))?.cast_into()?)
}

pub fn by_cell<T: numpy::Element>(
    py: Python<'_>,
    shape: (usize, usize),
    value_at: impl Fn(Cell) -> T,
) -> PyResult<Bound<'_, PyArray2<T>>> {
    let array = empty(py, shape)?;
    for (row, values) in array.readwrite().as_slice_mut()?.chunks_mut(shape.1).enumerate() {
        values.iter_mut().enumerate().for_each(|(col, value)| *value = value_at((row, col)));
    }
    Ok(array)
}

pub fn cell_array(py: Python<'_>, cells: impl Iterator<Item = Cell>) -> PyResult<Bound<'_, PyArray2<i64>>> {
    let mut numbers = Vec::with_capacity(2 * cells.size_hint().0);
    cells.for_each(|(row, col)| numbers.extend([row as i64, col as i64]));
    let count = numbers.len() / 2;
    PyArray1::from_vec(py, numbers).reshape([count, 2])
}

/// The rows of an array of two columns that holds nothing negative.
pub fn cell_list(array: &PyReadonlyArray2<i64>) -> PyResult<Vec<Cell>> {
    Ok(array.as_slice()?.as_chunks().0.iter().map(|&[row, col]| (row as usize, col as usize)).collect())
}

#[pymethods]
impl Grid {
    /// Arrays are in reading order.
    #[new]
    fn new(
        shape: (usize, usize),
        kinds: Option<PyReadonlyArray2<u8>>,
        base_cost: f64,
        cost: Option<PyReadonlyArray2<f64>>,
        zones: Vec<(Cell, Cell, f64)>,
    ) -> PyResult<Self> {
        let mut grid = match kinds.filter(|_| shape.0 > 0 && shape.1 > 0) {
            None => gridway::Grid::new(shape.0, shape.1).map_err(raise)?,
            Some(kinds) => {
                let legend = Legend::empty()
                    .with(&[0], Symbol::Floor)
                    .with(&[1], Symbol::Wall)
                    .with(&[2], Symbol::Blocked);
                let mut builder = MapBuilder::new(legend).expecting(shape.0, shape.1);
                kinds.as_slice()?.chunks(shape.1).try_for_each(|row| builder.push_row(row)).map_err(raise)?;
                builder.finish().map_err(raise)?.grid
            }
        };
        grid.fill_cost(base_cost).map_err(raise)?;
        if let Some(cost) = cost {
            grid.set_costs(shape, cost.as_slice()?).map_err(raise)?;
        }
        let zones: Vec<Zone> =
            zones.into_iter().map(|(corner, opposite, cost)| Zone::new(corner, opposite, cost)).collect();
        grid.add_zones(&zones).map_err(raise)?;
        Ok(grid.into())
    }

    fn shape(&self) -> (usize, usize) {
        self.lock().shape()
    }

    fn kinds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let grid = self.snapshot();
        by_cell(py, grid.shape(), |cell| {
            KINDS.iter().position(|(_, kind)| grid.kind(cell) == Some(*kind)).unwrap_or(0) as u8
        })
    }

    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let grid = self.snapshot();
        by_cell(py, grid.shape(), |cell| grid.cost(cell).unwrap_or(0.0))
    }

    fn off_limits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        cell_array(py, self.snapshot().off_limits().iter())
    }

    fn keep_out(&self, cells: PyReadonlyArray2<i64>) -> PyResult<()> {
        let cells = cell_list(&cells)?;
        Arc::make_mut(&mut self.lock()).keep_out(cells).map_err(raise)
    }

    fn set_kind(&self, cell: Cell, kind: &str) -> PyResult<()> {
        let kind = choose("kind", kind, &KINDS)?;
        Arc::make_mut(&mut self.lock()).set_kind(cell, kind).map_err(raise)
    }

    fn set_cost(&self, cell: Cell, cost: f64) -> PyResult<()> {
        Arc::make_mut(&mut self.lock()).set_cost(cell, cost).map_err(raise)
    }
}
