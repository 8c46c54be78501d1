//! How long each shape of move is, on cells of some width and height.

use std::f64::consts::SQRT_2;

use super::heading::Way;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lengths {
    along_row: f64,
    along_column: f64,
    diagonal: f64,
    /// The knight's moves of two columns, and of two rows.
    wide: f64,
    tall: f64,
}

impl Lengths {
    /// Each move is as long as its straight line.
    pub fn new((width, height): (f64, f64)) -> Self {
        Self {
            along_row: width,
            along_column: height,
            diagonal: width.hypot(height),
            wide: (2.0 * width).hypot(height),
            tall: width.hypot(2.0 * height),
        }
    }

    /// Under a rule that makes the diagonal of a unit square so long.
    #[inline(always)]
    pub fn with_diagonal(self, diagonal: f64) -> Self {
        let is_square = self.along_row == self.along_column;
        let diagonal =
            if is_square { self.along_row * diagonal } else { self.diagonal * (diagonal / SQRT_2) };
        Self { diagonal, ..self }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of(&self, (down, right): Way) -> f64 {
        match (down.abs(), right.abs()) {
            (0, _) => self.along_row,
            (_, 0) => self.along_column,
            (1, 1) => self.diagonal,
            (1, _) => self.wide,
            _ => self.tall,
        }
    }

    /// No move is shorter than the first, or longer than the second, whatever the rule for diagonals.
    pub fn bounds((width, height): (f64, f64)) -> (f64, f64) {
        (width.min(height), 3.0 * width.max(height))
    }
}
