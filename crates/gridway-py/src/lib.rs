//! The native half of the Python package: conversion only. `python/gridway` checks and documents arguments.

mod arrays;
mod batch;
mod building;
mod ends;
mod errors;
mod file;
mod grid;
mod hazard;
mod passages;
mod places;
mod query;
mod route;
mod runner;
mod search;
mod setting;
mod sketch;
mod storeys;
mod watch;

use std::ffi::OsString;

use pyo3::prelude::*;

#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| gridway_cli::run(arguments))
}

#[pymodule]
fn _engine(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_MEMORY", gridway::Searcher::DEFAULT_MAX_MEMORY)?;
    module.add("FORMS", query::forms())?;
    module.add_class::<grid::Grid>()?;
    module.add_class::<query::Rules>()?;
    module.add_class::<search::Search>()?;
    module.add_class::<route::Drawing>()?;
    module.add_function(wrap_pyfunction!(building::stack, module)?)?;
    module.add_function(wrap_pyfunction!(file::read, module)?)?;
    module.add_function(wrap_pyfunction!(file::read_slopes, module)?)?;
    module.add_function(wrap_pyfunction!(places::read_places, module)?)?;
    module.add_function(wrap_pyfunction!(file::cell_at, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
