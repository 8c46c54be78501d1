//! Python's exceptions for the engine's errors and for bad choices.

use pyo3::exceptions::{PyIndexError, PyMemoryError, PyValueError};
use pyo3::prelude::*;

pub fn raise(error: gridway::Error) -> PyErr {
    raise_about("", error)
}

pub fn raise_about(subject: &str, error: gridway::Error) -> PyErr {
    let message = format!("{subject}{error}");
    match error {
        gridway::Error::Outside { .. } => PyIndexError::new_err(message),
        gridway::Error::Memory { .. } => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// The value that `given` names among `choices`.
pub fn choose<T: Copy>(argument: &str, given: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|(name, _)| *name == given).map(|(_, value)| *value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        PyValueError::new_err(format!("{argument} must be one of {names:?}, not {given:?}"))
    })
}
