//! Cells and layers, to and from NumPy.

use gridway::{Cell, Cells, Field};
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// An array that NumPy allocates, so that running out of memory is a `MemoryError`.
fn empty<'py, T: numpy::Element>(
    py: Python<'py>,
    shape: (usize, usize),
) -> PyResult<Bound<'py, PyArray2<T>>> {
    Ok(py.import("numpy")?.call_method1("empty", (shape, numpy::dtype::<T>(py)))?.cast_into()?)
}

pub fn shape_of<T: numpy::Element>(layer: &PyReadonlyArray2<T>) -> (usize, usize) {
    (layer.shape()[0], layer.shape()[1])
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

pub fn field_array<'py>(py: Python<'py>, field: &Field) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let array = empty(py, field.shape())?;
    let mut writable = array.readwrite();
    let values = writable.as_slice_mut()?;
    py.detach(|| field.copy_to(values));
    Ok(array.clone())
}

/// An array of two columns.
pub fn cell_array(py: Python<'_>, cells: impl Iterator<Item = Cell>) -> Bound<'_, PyArray2<i64>> {
    let pairs: Vec<[i64; 2]> = cells.map(|(row, col)| [row as i64, col as i64]).collect();
    PyArray2::from_owned_array(py, pairs.into())
}

/// The rows of an array of two columns that holds nothing negative.
pub fn cells_in<'a>(array: &'a PyReadonlyArray2<i64>) -> PyResult<impl Iterator<Item = Cell> + 'a> {
    Ok(array.as_slice()?.as_chunks().0.iter().map(|&[row, col]| (row as usize, col as usize)))
}

/// One cell as a tuple, or any number as an array.
pub fn cell_set(cells: &Bound<PyAny>) -> PyResult<Cells> {
    if cells.is_instance_of::<PyTuple>() {
        return Ok(cells.extract::<Cell>()?.into());
    }
    Ok(cells_in(&cells.extract()?)?.collect())
}

/// From an array of two columns, or of four: each rectangle's top, left, bottom and right.
pub fn cells_or_rectangles(array: &PyReadonlyArray2<i64>) -> PyResult<Cells> {
    if array.as_array().ncols() == 2 {
        return Ok(cells_in(array)?.collect());
    }
    let rectangles = array.as_slice()?.as_chunks::<4>().0.iter().map(|sides| sides.map(|side| side as usize));
    let cells = |[top, left, bottom, right]: [usize; 4]| {
        (top..=bottom).flat_map(move |row| (left..=right).map(move |col| (row, col)))
    };
    Ok(rectangles.flat_map(cells).collect())
}
