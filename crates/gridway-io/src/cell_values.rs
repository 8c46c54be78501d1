//! What the writers of layers write.

use std::fmt::{self, Display};

use gridway::Cell;

use crate::Placement;

/// A layer whose values are asked for as they are written, so that none need be copied.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct CellValues<'a> {
    pub shape: (usize, usize),
    pub placement: Option<&'a Placement>,
    pub value_at: &'a dyn Fn(Cell) -> f64,
    /// Whether to write floats of 32 bits instead of 64.
    pub is_single: bool,
}

impl CellValues<'_> {
    pub(crate) fn bytes_a_value(&self) -> usize {
        if self.is_single { size_of::<f32>() } else { size_of::<f64>() }
    }

    /// A value with the fewest digits that its precision needs.
    pub(crate) fn shown(&self, value: f64) -> impl Display + use<> {
        Shown { value, is_single: self.is_single }
    }

    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = f64> {
        (0..self.shape.1)
            .map(move |col| (self.value_at)((row, col)))
            .map(|value| if self.is_single { f64::from(value as f32) } else { value })
    }

    /// In reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = f64> {
        (0..self.shape.0).flat_map(|row| self.row(row))
    }
}

struct Shown {
    value: f64,
    is_single: bool,
}

impl Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_single { (self.value as f32).fmt(f) } else { self.value.fmt(f) }
    }
}
