//! Python's exceptions for the engine's errors and for bad choices.

use gridway::Remedy;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyValueError};
use pyo3::prelude::*;

pub fn raise(error: gridway::Error) -> PyErr {
    raise_about("", error)
}

pub fn raise_about(subject: &str, error: gridway::Error) -> PyErr {
    let how = match error {
        gridway::Error::Invalid { remedy: Some(Remedy::GiveElevation), .. } => {
            " (elevation= of Grid or read)"
        }
        gridway::Error::Invalid { remedy: Some(Remedy::LimitSlope), .. } => {
            r#" (cell_size="ground", max_slope=)"#
        }
        gridway::Error::Invalid { remedy: Some(Remedy::DropWaiting), .. } => " (no_hazard=True)",
        gridway::Error::Invalid { remedy: Some(Remedy::ChooseClock), .. } => r#" (clock="cost")"#,
        _ => "",
    };
    let message = format!("{subject}{error}{how}");
    match error {
        gridway::Error::Outside { .. } => PyIndexError::new_err(message),
        gridway::Error::Memory { .. } => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub fn file_error(error: gridway_io::Error) -> PyErr {
    let message = respelt(&error.to_string());
    if error.is_memory() { PyMemoryError::new_err(message) } else { PyValueError::new_err(message) }
}

/// What a reader says of places, with Python's keyword in place of the command's flag.
pub fn respelt(text: &str) -> String {
    text.replace("--snap DISTANCE", "snap=")
}

/// The value that `given` names among `choices`.
pub fn choose<T: Clone>(argument: &str, given: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|(name, _)| *name == given).map(|(_, value)| value.clone()).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        PyValueError::new_err(format!("{argument} must be one of {names:?}, not {given:?}"))
    })
}
