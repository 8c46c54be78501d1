//! What is known of a field on one part of a raster that is too large to be a map.

use std::ops::Range;

use crate::base::cells::Cell;
use crate::base::error::{Fault, Result};
use crate::base::shape::Shape;

/// A value that another part has found for a cell of this one.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// In this part's rows and columns.
    pub cell: Cell,
    /// Its total, arrival time or leave-by time.
    pub value: f64,
    /// For a leave-by time, how long it is to the cell whose deadline sets it, and so how much it may have been rounded.
    pub elapsed: f64,
}

/// Where [`Searcher::resume`](crate::Searcher::resume) begins.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    /// The rows and the columns that may be entered. Those around them are there for the rules that look about a cell,
    /// and so that the edge of the part is not taken for the raster's.
    pub inner: [Range<usize>; 2],
    /// What the last search of this part gave, in reading order.
    pub known: Option<&'a [f64]>,
    /// The search goes on from those that beat what is known.
    pub offers: &'a [Offer],
    /// How long before time 0 the first fire was lit, if the query has only the times at which it arrives.
    pub head_start: f64,
}

impl Part<'_> {
    pub(crate) fn is_inner(&self, (row, col): Cell) -> bool {
        self.inner[0].contains(&row) && self.inner[1].contains(&col)
    }

    pub(crate) fn check(&self, shape: Shape) -> Result<()> {
        let [rows, cols] = &self.inner;
        let fits = rows.end <= shape.rows && cols.end <= shape.cols && !rows.is_empty() && !cols.is_empty();
        let is_known = self.known.is_none_or(|known| known.len() == shape.cells());
        if fits && is_known && self.offers.iter().all(|offer| self.is_inner(offer.cell)) {
            return Ok(());
        }
        Err(Fault::invalid(
            "a part must lie on its map, with its offers inside it and a value for every cell",
        ))
    }

    /// Prepares a kernel's `values` by slot, in which NaN is where nothing can come. `is_better` compares two of them.
    pub(crate) fn lay_over(&self, shape: Shape, values: &mut [f64], is_better: impl Fn(f64, f64) -> bool) {
        let [rows, cols] = &self.inner;
        for row in 0..shape.rows {
            let values = &mut values[shape.row_slots(row)];
            if !rows.contains(&row) {
                values.fill(f64::NAN);
                continue;
            }
            if let Some(known) = self.known {
                for (value, &known) in values.iter_mut().zip(&known[row * shape.cols..]) {
                    *value = if is_better(known, *value) { known } else { *value };
                }
            }
            values[..cols.start].fill(f64::NAN);
            values[cols.end..].fill(f64::NAN);
        }
    }
}
