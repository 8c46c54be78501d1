//! One number a cell.

use std::fmt;

use crate::Cell;
use crate::grid::shape::Shape;

/// Marks a cell that a wave never reached.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// Which number a [`Field`] holds for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldKind {
    /// When the hazard arrives; infinite if it never does.
    Arrival,
}

/// Values by slot.
#[derive(Clone)]
pub(crate) enum Values {
    /// `first + each * count`: half the memory, and one rounding however far the cell is.
    Steps {
        counts: Vec<u32>,
        first: f64,
        each: f64,
    },
    Totals(Vec<f64>),
}

/// One number for each cell of a map.
#[derive(Clone)]
pub struct Field {
    shape: Shape,
    pub(crate) values: Values,
}

impl Field {
    pub(crate) fn new(shape: Shape, values: Values) -> Self {
        Self { shape, values }
    }

    #[inline(always)]
    pub(crate) fn at(&self, slot: usize) -> f64 {
        match &self.values {
            Values::Steps { counts, first, each } => after_steps(counts[slot], *first, *each),
            Values::Totals(totals) => totals[slot],
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        match &self.values {
            Values::Steps { counts, .. } => size_of_val(&counts[..]),
            Values::Totals(totals) => size_of_val(&totals[..]),
        }
    }

    /// The value of a cell, or `None` outside the map.
    pub fn get(&self, cell: Cell) -> Option<f64> {
        self.shape.contains(cell).then(|| self.at(self.shape.slot(cell)))
    }
}

#[inline(always)]
fn after_steps(count: u32, first: f64, each: f64) -> f64 {
    if count == UNREACHED { f64::INFINITY } else { first + each * f64::from(count) }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("shape", &self.shape.pair()).finish_non_exhaustive()
    }
}
