//! Places from a file, or from a raster of ids.

use std::path::PathBuf;

use gridway_io::{Id, Layer, Reader, Role};
use numpy::{PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arrays::{cell_array, cells_or_rectangles, shape_of};
use crate::errors::{choose, file_error, respelt};
use crate::grid::Grid;
use crate::query::Rules;

#[derive(FromPyObject)]
pub enum Source<'py> {
    Raster(PyReadonlyArray2<'py, f64>),
    File(PathBuf),
}

/// Each place's id; the cells of them all; each one's count of cells, cost and ignition time; and the notes.
type Found<'py> = (
    Vec<Bound<'py, PyAny>>,
    Bound<'py, PyArray2<i64>>,
    Bound<'py, PyArray1<i64>>,
    Bound<'py, PyArray1<f64>>,
    Bound<'py, PyArray1<f64>>,
    Vec<String>,
);

/// The `rules` and the cells to `avoid` say where in an area the traveller can stand.
#[pyfunction]
pub fn read_places<'py>(
    py: Python<'py>,
    grid: &Grid,
    source: Source<'py>,
    role: &str,
    rules: &Rules,
    avoid: Option<PyReadonlyArray2<i64>>,
) -> PyResult<Found<'py>> {
    let avoided = avoid.as_ref().map(cells_or_rectangles).transpose()?;
    let traveller = rules.query.clone().avoid(avoided.unwrap_or_default());
    let roles = [("end", Role::End(&traveller)), ("fire", Role::Fire), ("avoid", Role::Avoid)];
    let (role, reader) = (choose("role", role, &roles)?, Reader::new().max_memory(rules.max_memory));
    let file = grid.to_map_file();
    let places = match source {
        Source::File(path) => py.detach(|| reader.read_places(path, &file, role)),
        Source::Raster(ids) => {
            let (shape, values) = (shape_of(&ids), ids.as_slice()?);
            let layer = Layer::from_fn(shape, |(row, col)| values[row * shape.1 + col]);
            py.detach(|| reader.places_of_layer(layer, &file, role))
        }
    };
    let places = places.map_err(file_error)?;
    let sites = || places.sites.iter();
    let ids = sites().map(|site| match &site.id {
        Some(Id::Number(number)) => number.into_bound_py_any(py),
        Some(Id::Text(text)) => text.into_bound_py_any(py),
        None => (site.index + 1).into_bound_py_any(py),
    });
    Ok((
        ids.collect::<PyResult<_>>()?,
        cell_array(py, sites().flat_map(|site| site.cells.iter())),
        PyArray1::from_iter(py, sites().map(|site| site.cells.len() as i64)),
        PyArray1::from_iter(py, sites().map(|site| site.cost)),
        PyArray1::from_iter(py, sites().map(|site| site.time)),
        places.notes.iter().map(|note| respelt(note)).collect(),
    ))
}
