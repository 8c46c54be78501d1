//! Rectangles that cost or block.

use crate::base::cells::{Cell, Rectangle};
use crate::base::error::{Error, Result, non_negative};
use crate::base::shape::Shape;

/// A rectangle that has a cost or is blocked, for [`Grid::add_zones`](crate::Grid::add_zones).
///
/// The two corners are opposite, in any order, and both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    corners: (Cell, Cell),
    pub(crate) cost: f64,
}

impl Zone {
    /// A zone whose cells cost `cost`. Infinity blocks them.
    pub fn new(corner: Cell, opposite: Cell, cost: f64) -> Self {
        Self { corners: (corner, opposite), cost: cost + 0.0 }
    }

    /// A zone that cannot be entered.
    pub fn blocked(corner: Cell, opposite: Cell) -> Self {
        Self::new(corner, opposite, f64::INFINITY)
    }

    /// The part on the map.
    pub(crate) fn cut_to(self, shape: Shape) -> Result<Rectangle> {
        let (a, b) = self.corners;
        if self.cost != f64::INFINITY {
            non_negative(&format!("the cost of the zone from {a:?} to {b:?}"), self.cost)?;
        }
        let top_left = (a.0.min(b.0), a.1.min(b.1));
        if !shape.contains(top_left) {
            return Err(
                Error::Outside { role: "zone that begins at", cell: top_left, shape: shape.pair() }.into()
            );
        }
        Ok((top_left, (a.0.max(b.0).min(shape.rows - 1), a.1.max(b.1).min(shape.cols - 1))))
    }
}
