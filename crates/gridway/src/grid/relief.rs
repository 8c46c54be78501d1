//! The shape of the ground: each cell's height, and the true size of the cells in each row.

use std::sync::Arc;

use super::cost_store::{are_singles, by_slot};
use crate::base::around::{around, floats_around};
use crate::base::error::{Result, positive};
use crate::base::lengths::Lengths;
use crate::base::memory::filled;
use crate::base::shape::Shape;
use crate::base::window::Window;
use crate::simd;

/// Shared with views.
#[derive(Clone, Default)]
pub(crate) struct Relief {
    pub heights: Option<Arc<Heights>>,
    pub rows: Option<Arc<RowLengths>>,
}

impl Relief {
    /// The bounds stay the map's, so that prices in the window round as they do outside it.
    pub(super) fn inside(&self, window: Window) -> Result<Self> {
        let mut part = Self::default();
        if let Some(heights) = &self.heights {
            let values = match &heights.values {
                HeightStore::Singles(values) => HeightStore::Singles(window.array(values)?),
                HeightStore::Doubles(values) => HeightStore::Doubles(window.array(values)?),
            };
            part.heights = Some(Arc::new(Heights { values, ..**heights }));
        }
        if let Some(rows) = &self.rows {
            let halves = rows.halves[2 * window.origin.0..][..RowLengths::count(window.shape)].to_vec();
            part.rows = Some(Arc::new(RowLengths { halves, bounds: rows.bounds }));
        }
        Ok(part)
    }

    pub(super) fn bytes(&self) -> usize {
        let heights = self.heights.as_ref().map_or(0, |heights| match &heights.values {
            HeightStore::Singles(values) => size_of_val(&values[..]),
            HeightStore::Doubles(values) => size_of_val(&values[..]),
        });
        heights + self.rows.as_ref().map_or(0, |rows| size_of_val(&rows.halves[..]))
    }
}

/// By slot, in the narrower form if that loses nothing. NaN is no-data.
enum HeightStore {
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}

pub(crate) struct Heights {
    values: HeightStore,
    /// The greatest difference between two cells that share a side or a corner.
    pub greatest_step: f64,
    /// The greatest height or depth.
    pub magnitude: f64,
}

impl Heights {
    /// From a layer in reading order, in which what is not finite is no-data.
    pub(super) fn new(shape: Shape, layer: &[f64]) -> Result<Self> {
        let height = |value: f64| if value.is_finite() { value } else { f64::NAN };
        let values = if are_singles(layer) {
            HeightStore::Singles(by_slot(shape, layer, |value| height(value) as f32)?)
        } else {
            HeightStore::Doubles(by_slot(shape, layer, height)?)
        };
        let (mut greatest_step, mut magnitude, level) = (0.0_f64, 0.0_f64, filled(shape.cols, 0.0)?);
        for (row, here) in layer.chunks_exact(shape.cols).enumerate() {
            magnitude = magnitude.max(greatest_difference(here, &level));
            greatest_step = greatest_step.max(greatest_difference(here, &here[1..]));
            if row > 0 {
                let above = &layer[(row - 1) * shape.cols..][..shape.cols];
                for (one, other) in [(here, above), (here, &above[1..]), (&here[1..], above)] {
                    greatest_step = greatest_step.max(greatest_difference(one, other));
                }
            }
        }
        Ok(Self { values, greatest_step, magnitude })
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        match &self.values {
            HeightStore::Singles(values) => simd::prefetch(values, slot),
            HeightStore::Doubles(values) => simd::prefetch(values, slot),
        }
    }

    /// As [`around`].
    #[inline(always)]
    pub fn around<const N: usize>(&self, slot: usize, stride: usize) -> [f64; N] {
        match &self.values {
            HeightStore::Singles(values) => floats_around(values, slot, stride),
            HeightStore::Doubles(values) => around(values, slot, stride),
        }
    }

    #[inline(always)]
    pub fn at(&self, slot: usize) -> f64 {
        match &self.values {
            HeightStore::Singles(values) => values[slot].into(),
            HeightStore::Doubles(values) => values[slot],
        }
    }
}

/// Between values in the same place, as far as both go. No-data is left out.
fn greatest_difference(one: &[f64], other: &[f64]) -> f64 {
    // Bits of numbers that are not negative sort as their values do, and integers are compared many at a time.
    let bits = |(a, b): (&f64, &f64)| (a - b).abs().to_bits().cast_signed();
    let finite = |bits: i64| if bits < f64::INFINITY.to_bits().cast_signed() { bits } else { 0 };
    let greatest = simd::accelerated(
        #[inline(always)]
        || one.iter().zip(other).map(bits).map(finite).fold(0, i64::max),
    );
    f64::from_bits(greatest.cast_unsigned())
}

pub(crate) struct RowLengths {
    /// Of the moves between two rows, by the sum of the rows: each is measured at its middle.
    pub halves: Vec<Lengths>,
    /// As [`Lengths::bounds`], for all rows.
    pub bounds: (f64, f64),
}

impl RowLengths {
    fn count(shape: Shape) -> usize {
        2 * shape.rows - 1
    }

    pub(super) fn new(shape: Shape, sides_at: impl Fn(f64) -> (f64, f64)) -> Result<Self> {
        let mut halves = filled(Self::count(shape), Lengths::new((1.0, 1.0)))?;
        let mut bounds = (f64::INFINITY, 0.0_f64);
        for (half, lengths) in halves.iter_mut().enumerate() {
            let sides = sides_at(half as f64 / 2.0);
            positive("a cell's width", sides.0)?;
            positive("a cell's height", sides.1)?;
            let (shortest, longest) = Lengths::bounds(sides);
            (*lengths, bounds) = (Lengths::new(sides), (bounds.0.min(shortest), bounds.1.max(longest)));
        }
        Ok(Self { halves, bounds })
    }

    /// For maps that lie one below another, with `gap` rows between.
    pub(super) fn stacked(parts: &[&Self], gap: usize) -> Self {
        let mut all = Self { halves: Vec::new(), bounds: (f64::INFINITY, 0.0) };
        for part in parts {
            if let Some(&last) = all.halves.last() {
                all.halves.extend(std::iter::repeat_n(last, 2 * gap + 1));
            }
            all.halves.extend(&part.halves);
            all.bounds = (all.bounds.0.min(part.bounds.0), all.bounds.1.max(part.bounds.1));
        }
        all
    }
}
