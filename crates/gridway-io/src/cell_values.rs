//! What the writers of layers write.

use gridway::Cell;

use crate::Placement;

/// A layer whose values are asked for as they are written, so that none need be copied.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct CellValues<'a> {
    pub shape: (usize, usize),
    pub placement: Option<&'a Placement>,
    pub value_at: &'a dyn Fn(Cell) -> f64,
}

impl CellValues<'_> {
    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = f64> {
        (0..self.shape.1).map(move |col| (self.value_at)((row, col)))
    }

    /// In reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = f64> {
        (0..self.shape.0).flat_map(|row| self.row(row))
    }
}
