//! Storeys for the naive solver, which has them one below another on its map, with a blocked row between.

use std::ops::Range;

use crate::case::{Case, Cell};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Storey {
    pub top: usize,
    pub rows: usize,
    pub cols: usize,
}

impl Storey {
    pub fn row_range(self) -> Range<usize> {
        self.top..self.top + self.rows
    }

    pub fn contains(self, (row, col): Cell) -> bool {
        self.row_range().contains(&row) && col < self.cols
    }

    /// Its part of a layer, in reading order.
    pub fn sheet<T: Copy>(self, layer: &[Vec<T>]) -> Vec<T> {
        layer[self.row_range()].iter().flat_map(|row| &row[..self.cols]).copied().collect()
    }
}

impl Case {
    /// A plain map is all one storey.
    pub fn ground_storey(&self) -> Storey {
        self.storeys.first().copied().unwrap_or(Storey { top: 0, rows: self.rows(), cols: self.cols() })
    }

    /// The storey whose rows a cell is in, or is just below.
    pub fn storey_at(&self, (row, _): Cell) -> Storey {
        self.storeys.iter().copied().rfind(|storey| storey.top <= row).unwrap_or(self.ground_storey())
    }

    pub fn is_indoors(&self, cell: Cell) -> bool {
        self.storey_at(cell).contains(cell)
    }
}
