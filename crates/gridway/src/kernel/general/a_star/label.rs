//! What the search queues.

use crate::base::cells::Cell;
use crate::base::sum::Sum;

/// A cell, with the cost of one way to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    pub cost: Sum,
    row: u32,
    col: u32,
}

impl Label {
    #[inline(always)]
    pub fn new((row, col): Cell, cost: Sum) -> Self {
        Self { cost, row: row as u32, col: col as u32 }
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        (self.row as usize, self.col as usize)
    }
}
