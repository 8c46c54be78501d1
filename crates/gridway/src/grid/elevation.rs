//! Giving a grid its [relief](super::relief), and reading that back.

use std::sync::Arc;

use super::journal::Journal;
use super::map::Grid;
use super::relief::{Heights, RowLengths};
use crate::base::cells::{Cell, Span};
use crate::base::error::{Error, Fault, Result};

impl Grid {
    /// Gives every cell a height, in the units of the query's [cell size](crate::Query::cell_size), from a layer of the
    /// given rows and columns in reading order. Infinity and NaN make a cell blocked. Heights change no price until a
    /// query sets a [`slope`](crate::Query::slope). They take four bytes a cell if they are all `f32`, and else eight.
    ///
    /// # Errors
    /// If the shape is not the map's. The grid is then unchanged.
    pub fn set_elevation(&mut self, shape: (usize, usize), heights: &[f64]) -> Result<(), Error> {
        self.shape.check_layer("elevation", shape, heights.len())?;
        self.relief.heights = Some(Arc::new(Heights::new(self.shape, heights)?));
        let mut gaps = Vec::new();
        for (row, heights) in heights.chunks_exact(shape.1).enumerate() {
            for (lane, heights) in heights.chunks(64).enumerate() {
                if heights.iter().fold(false, |has_gap, height| has_gap | !height.is_finite()) {
                    let bits = heights
                        .iter()
                        .rev()
                        .fold(0, |bits, height| bits << 1 | u64::from(!height.is_finite()));
                    gaps.push(Span { row, lane, bits });
                }
            }
        }
        if !gaps.is_empty() {
            self.block(gaps.iter().copied());
            self.note_kinds(gaps.iter().copied());
            self.note_costs(gaps.into_iter());
        }
        self.journal = Journal::new();
        Ok(())
    }

    /// Whether it has been given an [elevation](Self::set_elevation).
    pub fn has_elevation(&self) -> bool {
        self.relief.heights.is_some()
    }

    /// The height of a cell, or `None` outside the map and where there is none.
    pub fn elevation(&self, cell: Cell) -> Option<f64> {
        let heights = self.relief.heights.as_ref().filter(|_| self.shape.contains(cell))?;
        Some(heights.at(self.shape.slot(cell))).filter(|height| !height.is_nan())
    }

    /// Sets the true width and height of the cells, for a map on which they change from row to row, as on one of
    /// latitude and longitude. `sides_at` is given each row, and each half between two. Queries use them under
    /// [`CellSize::Ground`](crate::CellSize::Ground).
    ///
    /// # Errors
    /// If a side is not a finite number above 0. The grid is then unchanged.
    pub fn set_ground(&mut self, sides_at: impl Fn(f64) -> (f64, f64)) -> Result<(), Error> {
        self.relief.rows = Some(Arc::new(RowLengths::new(self.shape, sides_at)?));
        Ok(())
    }

    /// A cell that is to be entered needs a height, if any cell has one.
    pub(super) fn check_heights(&self, mut cells: impl Iterator<Item = Cell>) -> Result<()> {
        if self.has_elevation()
            && let Some(cell) = cells.find(|&cell| self.elevation(cell).is_none())
        {
            return Err(Fault::invalid(format!(
                "the cell {} has no height, so it stays blocked; give it one in the elevation first",
                self.storeys.name(cell)
            )));
        }
        Ok(())
    }
}
