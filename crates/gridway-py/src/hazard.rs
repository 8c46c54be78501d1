//! Hazards, shared between the queries that give the same one. A searcher works out the arrival times once for
//! as long as its queries share their hazard.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use gridway::{Cells, Query};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// A [`Sketch`] keeps at most this many rows and columns.
const SKETCH_SIDE: usize = 128;
/// Layers are compared so many values at a time, without a branch, which lets the compiler use vectors.
const COMPARED_AT_ONCE: usize = 256;

thread_local! {
    /// The hazard of this thread's latest query that had one.
    static LATEST: RefCell<Option<Hazard>> = const { RefCell::new(None) };
}

/// Both queries hold a hazard and nothing else.
#[derive(Clone)]
pub struct Hazard {
    pub whole: Arc<Query>,
    pub without_layer: Query,
    pub sketch: Option<Arc<Sketch>>,
}

/// What routes keep of an arrival layer, so that they can be drawn after it has gone.
pub struct Sketch {
    whole: Weak<Query>,
    pub shape: (usize, usize),
    /// How many rows and columns share a sample.
    block: (usize, usize),
    samples: Vec<f64>,
}

impl Hazard {
    /// This thread's latest hazard if it is the same, or else a new one, which takes its place.
    pub fn shared(
        fires: Vec<(Cells, f64)>,
        pace: f64,
        arrival: Option<PyReadonlyArray2<f64>>,
    ) -> PyResult<Self> {
        let mut layer = None;
        if let Some(array) = &arrival {
            layer = Some(((array.shape()[0], array.shape()[1]), array.as_slice()?));
        }
        let latest = LATEST.take().filter(|latest| latest.has_fires(&fires, pace) && latest.has_layer(layer));
        let hazard = latest.unwrap_or_else(|| Self::new(fires, pace, layer));
        LATEST.set(Some(hazard.clone()));
        Ok(hazard)
    }

    /// Lets go of this thread's latest hazard.
    pub fn forget() {
        let _ = LATEST.try_with(RefCell::take);
    }

    fn new(fires: Vec<(Cells, f64)>, pace: f64, layer: Option<((usize, usize), &[f64])>) -> Self {
        let mut without_layer = Query::new().fire_pace(pace);
        for (cells, ignition) in fires {
            without_layer = without_layer.fire_at(cells, ignition);
        }
        let Some((shape, times)) = layer else {
            return Self { whole: Arc::new(without_layer.clone()), without_layer, sketch: None };
        };
        let whole = Arc::new(without_layer.clone().arrival(shape, times.to_vec()));
        let sketch = Sketch::new(Arc::downgrade(&whole), shape, times);
        Self { whole, without_layer, sketch: Some(Arc::new(sketch)) }
    }

    fn has_fires(&self, fires: &[(Cells, f64)], pace: f64) -> bool {
        let own = self.whole.hazard();
        own.fire_pace() == pace && own.fires().eq(fires.iter().map(|(cells, ignition)| (cells, *ignition)))
    }

    /// The caller may have written to its array since the last query, so every value is looked at.
    fn has_layer(&self, layer: Option<((usize, usize), &[f64])>) -> bool {
        match (self.sketch.as_ref().zip(self.whole.hazard().arrival()), layer) {
            (Some((sketch, own)), Some((shape, times))) => {
                sketch.shape == shape && have_same_bits(own, times)
            }
            (own, layer) => own.is_none() && layer.is_none(),
        }
    }
}

/// By their bits, because NaN, which means never, is not equal to itself.
fn have_same_bits(first: &[f64], second: &[f64]) -> bool {
    first.chunks(COMPARED_AT_ONCE).zip(second.chunks(COMPARED_AT_ONCE)).all(|(first, second)| {
        first.iter().zip(second).fold(0, |differences, (a, b)| differences | (a.to_bits() ^ b.to_bits())) == 0
    })
}

impl Sketch {
    fn new(whole: Weak<Query>, (rows, cols): (usize, usize), times: &[f64]) -> Self {
        let block = (rows.div_ceil(SKETCH_SIDE), cols.div_ceil(SKETCH_SIDE));
        let mut samples = Vec::new();
        for row in times.chunks(cols).step_by(block.0) {
            samples.extend(row.iter().step_by(block.1));
        }
        Self { whole, shape: (rows, cols), block, samples }
    }

    /// The layer in reading order: exact if it is still held, and otherwise in blocks.
    pub fn times(&self) -> Vec<f64> {
        if let Some(exact) = self.whole.upgrade().as_ref().and_then(|query| query.hazard().arrival()) {
            return exact.to_vec();
        }
        let (rows, cols) = self.shape;
        let samples_a_row = cols.div_ceil(self.block.1);
        let mut times = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            let samples = &self.samples[row / self.block.0 * samples_a_row..];
            times.extend((0..cols).map(|col| samples[col / self.block.1]));
        }
        times
    }
}
