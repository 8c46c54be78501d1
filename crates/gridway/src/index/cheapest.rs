//! Which floor has the least cost, and how much more any other costs.

use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::filled;
use crate::base::shape::Shape;
use crate::simd::bits::ones;

#[derive(Clone)]
pub(crate) struct Cheapest {
    pub plane: Vec<u64>,
    least: f64,
    /// No other floor costs less. After an edit, none need cost this little.
    pub next_least: f64,
}

impl Cheapest {
    pub fn new(shape: Shape, floor: &[u64], least: f64, cost_at: impl Fn(Cell) -> f64) -> Result<Self> {
        let mut table = Self { plane: filled(shape.words(), 0)?, least, next_least: f64::INFINITY };
        for span in shape.everything() {
            let (word, mut dear) = (shape.word(span.row, span.lane), 0);
            for bit in ones(floor[word]) {
                dear |= u64::from(table.is_dear(cost_at((span.row, span.lane * 64 + bit)))) << bit;
            }
            table.plane[word] = floor[word] & !dear;
        }
        Ok(table)
    }

    pub fn repair(&mut self, shape: Shape, floor: &[u64], edited: &[Cell], cost_at: impl Fn(Cell) -> f64) {
        for &cell in edited {
            let (word, bit) = shape.locate(cell);
            self.plane[word] &= !bit;
            if floor[word] & bit != 0 && !self.is_dear(cost_at(cell)) {
                self.plane[word] |= bit;
            }
        }
    }

    /// Notes the cost too.
    #[inline(always)]
    fn is_dear(&mut self, cost: f64) -> bool {
        if cost > self.least && cost < self.next_least {
            self.next_least = cost;
        }
        cost > self.least
    }
}
