//! What routes keep of a hazard's layer, so that they can be drawn after it has gone.

use std::sync::Weak;

use gridway::{Hazard, Query};

/// A [`Sketch`] keeps at most this many rows and columns.
const SKETCH_SIDE: usize = 128;

/// The layers that a hazard may have.
#[derive(Clone, Copy)]
pub enum LayerKind {
    Arrival,
    Paces,
    Durations,
}

impl LayerKind {
    pub fn of(self, hazard: &Hazard) -> Option<&[f64]> {
        match self {
            Self::Arrival => hazard.arrival(),
            Self::Paces => hazard.fire_pace_layer(),
            // The engine does not lend these out, so they are always drawn from the samples.
            Self::Durations => None,
        }
    }

    pub fn set(self, query: Query, shape: (usize, usize), values: Vec<f64>) -> Query {
        match self {
            Self::Arrival => query.arrival(shape, values),
            Self::Paces => query.fire_pace_layer(shape, values),
            Self::Durations => query.hazard_duration_layer(shape, values),
        }
    }
}

pub struct Sketch {
    kind: LayerKind,
    whole: Weak<Query>,
    pub shape: (usize, usize),
    /// How many rows and columns share a sample.
    block: (usize, usize),
    samples: Vec<f64>,
}

impl Sketch {
    pub fn new(kind: LayerKind, whole: Weak<Query>, (rows, cols): (usize, usize), values: &[f64]) -> Self {
        let block = (rows.div_ceil(SKETCH_SIDE), cols.div_ceil(SKETCH_SIDE));
        let mut samples = Vec::new();
        for row in values.chunks(cols).step_by(block.0) {
            samples.extend(row.iter().step_by(block.1));
        }
        Self { kind, whole, shape: (rows, cols), block, samples }
    }

    /// Gives `query` the layer: exact if it is still held, and otherwise in blocks.
    pub fn restore(&self, query: Query) -> Query {
        let whole = self.whole.upgrade();
        let exact = whole.as_ref().and_then(|whole| self.kind.of(whole.hazard()));
        self.kind.set(query, self.shape, exact.map_or_else(|| self.in_blocks(), <[f64]>::to_vec))
    }

    fn in_blocks(&self) -> Vec<f64> {
        let (rows, cols) = self.shape;
        let samples_a_row = cols.div_ceil(self.block.1);
        let mut values = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            let samples = &self.samples[row / self.block.0 * samples_a_row..];
            values.extend((0..cols).map(|col| samples[col / self.block.1]));
        }
        values
    }
}
