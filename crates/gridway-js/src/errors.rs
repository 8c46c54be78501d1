//! JavaScript's errors for the engine's.

use gridway::{Error, Remedy};
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, JsValue>;

#[wasm_bindgen]
extern "C" {
    type RangeError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> RangeError;
}

pub fn thrown(error: Error) -> JsValue {
    let message = match error {
        Error::Invalid { remedy: Some(Remedy::GiveElevation), .. } => {
            format!("{error} (elevation of new Grid)")
        }
        Error::Invalid { remedy: Some(Remedy::LimitSlope), .. } => format!("{error} (cellSize, maxSlope)"),
        Error::Invalid { remedy: Some(Remedy::DropWaiting), .. } => format!("{error} (noHazard: true)"),
        Error::Memory { needed, limit, .. } if needed <= limit => {
            format!("{error}; call free() on the grids that are done with")
        }
        _ => error.to_string(),
    };
    match error {
        Error::Outside { .. } => RangeError::new(&camel_case(&message)).into(),
        _ => invalid(&message),
    }
}

pub fn invalid(message: &str) -> JsValue {
    JsError::new(&camel_case(message)).into()
}

/// The engine's names have underscores, and nothing else in its messages does.
pub fn camel_case(text: &str) -> String {
    let mut parts = text.split('_');
    let mut spelt = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let mut characters = part.chars();
        spelt.extend(characters.next().map(|first| first.to_ascii_uppercase()));
        spelt += characters.as_str();
    }
    spelt
}

/// The value that `given` names among `choices`.
pub fn choose<T: Clone>(argument: &str, given: &str, choices: &[(&str, T)]) -> Result<T> {
    let chosen = choices.iter().find(|(name, _)| *name == given);
    chosen.map(|(_, value)| value.clone()).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        JsError::new(&format!(
            "{} must be one of {}, not \"{given}\"",
            camel_case(argument),
            names.join(", ")
        ))
        .into()
    })
}
