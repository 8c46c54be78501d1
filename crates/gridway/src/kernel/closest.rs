//! The cells of a plane that are nearest to some points in a straight line. Rows are scanned outwards from a point,
//! until they are farther than the best so far.

use crate::base::cells::{Cell, Rectangle};
use crate::base::error::Result;
use crate::base::progress::Meter;
use crate::base::shape::Shape;
use crate::base::sum::Tolerance;
use crate::simd::bits::ones;

pub(crate) struct Closest<'a> {
    shape: Shape,
    plane: &'a [u64],
    /// A cell's height over its width. Distances are in widths.
    aspect: f64,
    tolerance: Tolerance,
    /// The least squared distance so far, or else the most that is allowed.
    pub squared: f64,
    /// All that tie, some more than once.
    pub cells: Vec<Cell>,
}

impl<'a> Closest<'a> {
    pub fn new(shape: Shape, plane: &'a [u64], aspect: f64, most: f64) -> Self {
        let tolerance = Tolerance::new((aspect == 1.0).then_some(1.0));
        Self { shape, plane, aspect, tolerance, squared: most * most, cells: Vec::new() }
    }

    /// Takes in the cells around one more point, of those in the rows of its `storey` that it `accepts`.
    pub fn look_from(
        &mut self,
        from: Cell,
        ((top, _), (bottom, _)): Rectangle,
        accepts: impl Fn(Cell) -> bool,
        meter: &Meter,
    ) -> Result<()> {
        for away in 0..=(from.0 - top).max(bottom.saturating_sub(from.0)) {
            let down = (away as f64 * self.aspect).powi(2);
            if self.is_too_far(down) {
                break;
            }
            if away > 0 && away <= from.0 - top {
                self.scan_row((from.0 - away, from.1), down, &accepts, meter)?;
            }
            if from.0 + away <= bottom {
                self.scan_row((from.0 + away, from.1), down, &accepts, meter)?;
            }
        }
        Ok(())
    }

    fn is_too_far(&self, squared: f64) -> bool {
        self.tolerance.is_less(self.squared, squared)
    }

    /// Eastwards from a cell, and then westwards. `down` is the squared distance of its row.
    fn scan_row(
        &mut self,
        (row, col): Cell,
        down: f64,
        accepts: impl Fn(Cell) -> bool,
        meter: &Meter,
    ) -> Result<()> {
        let words = &self.plane[self.shape.row_words(row)];
        let reach = ((self.squared - down).max(0.0).sqrt() as usize).saturating_add(1);
        let (first, last) =
            (col.saturating_sub(reach) / 64, col.saturating_add(reach).min(self.shape.cols) / 64);
        meter.count(last + 1 - first)?;
        let east = (col / 64..=last).flat_map(|lane| ones(words[lane]).map(move |bit| lane * 64 + bit));
        self.take_first(east.filter(|&other| other >= col), (row, col), down, &accepts);
        let west = (first..=col / 64).rev();
        let west =
            west.flat_map(|lane| ones(words[lane].reverse_bits()).map(move |bit| lane * 64 + 63 - bit));
        self.take_first(west.filter(|&other| other < col), (row, col), down, &accepts);
        Ok(())
    }

    fn take_first(
        &mut self,
        cols: impl Iterator<Item = usize>,
        (row, from): Cell,
        down: f64,
        accepts: impl Fn(Cell) -> bool,
    ) {
        for col in cols {
            let squared = down + (col.abs_diff(from) as f64).powi(2);
            if self.is_too_far(squared) {
                return;
            }
            if accepts((row, col)) {
                if self.tolerance.is_less(squared, self.squared) {
                    self.cells.clear();
                }
                self.squared = self.squared.min(squared);
                return self.cells.push((row, col));
            }
        }
    }
}
