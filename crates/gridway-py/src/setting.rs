//! A query but for its ends: the rules, the hazard and the passages.

use std::sync::{Arc, Weak};

use gridway::Query;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::arrays::shape_of;
use crate::hazard::{GivenHazard, Hazard};
use crate::passages::{GivenPassages, Passages};
use crate::query::Rules;
use crate::route::Backdrop;
use crate::sketch::{LayerKind, Sketch};

/// The passages, and for how long the hazard stays on each cell.
#[derive(FromPyObject)]
pub struct Passing<'py>(GivenPassages<'py>, Option<PyReadonlyArray2<'py, f64>>);

/// The rules with the hazard and the passages, and what a picture needs of those two if there are any.
pub fn setting(
    rules: &Rules,
    hazard: Option<&GivenHazard>,
    passing: Option<&Passing>,
) -> PyResult<(Query, Option<Backdrop>)> {
    let (spread, max_memory) = (rules.query.hazard(), rules.max_memory);
    let passages = passing.map(|given| Passages::shared(&given.0, rules.query.rules().period)).transpose()?;
    let hazard = match hazard {
        Some(given) => Hazard::shared(given, spread, passages.as_ref())?,
        None => None,
    };
    let (mut query, without_layers, sketches) = match (hazard, passages) {
        (Some(hazard), _) => (rules.over(&hazard.whole), rules.over(&hazard.without_layers), hazard.sketches),
        (None, Some(passages)) => {
            let query = rules.over(&passages.query).fire_pace(spread.fire_pace());
            (query.clone(), query, Arc::default())
        }
        (None, None) => return Ok((rules.query.clone(), None)),
    };
    let mut durations = None;
    if let Some(Passing(_, Some(layer))) = passing {
        let (shape, values) = (shape_of(layer), layer.as_slice()?);
        query = query.hazard_duration_layer(shape, values.to_vec());
        durations = Some(Sketch::new(LayerKind::Durations, Weak::new(), shape, values));
    }
    Ok((query, Some(Backdrop { without_layers, sketches, durations, max_memory })))
}
