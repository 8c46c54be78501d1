//! The native half of the Python package: conversion only. `python/gridway` checks and documents arguments.

mod file;
mod grid;
mod query;
mod search;

use std::ffi::OsString;

use pyo3::exceptions::{PyIndexError, PyMemoryError, PyValueError};
use pyo3::prelude::*;

fn raise(error: gridway::Error) -> PyErr {
    raise_about("", error)
}

fn raise_about(subject: &str, error: gridway::Error) -> PyErr {
    let message = format!("{subject}{error}");
    match error {
        gridway::Error::Outside { .. } => PyIndexError::new_err(message),
        gridway::Error::Memory { .. } => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// The value that `given` names among `choices`.
fn choose<T: Copy>(argument: &str, given: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|(name, _)| *name == given).map(|(_, value)| *value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        PyValueError::new_err(format!("{argument} must be one of {names:?}, not {given:?}"))
    })
}

#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| gridway_cli::run(arguments))
}

#[pymodule]
fn _engine(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<grid::Grid>()?;
    module.add_class::<query::Query>()?;
    module.add_class::<search::Search>()?;
    module.add_class::<search::Route>()?;
    module.add_function(wrap_pyfunction!(file::read, module)?)?;
    module.add_function(wrap_pyfunction!(file::cell_at, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
