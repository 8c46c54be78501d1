//! One-way cells.

use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::heading::{EVERY_WAY, Way, sides_of};
use crate::base::shape::Shape;
use crate::base::window::Window;

#[derive(Debug)]
pub(crate) struct Directions {
    /// As it was given. The rest holds only once it has been checked against the map.
    pub shape: (usize, usize),
    pub len: usize,
    /// By slot, the sides by which a cell may not be left. Empty if there are none.
    pub barred: Vec<u8>,
    /// A value that is no sum of sides.
    pub invalid: Option<(Cell, u8)>,
}

impl Directions {
    pub(super) fn new((rows, cols): (usize, usize), ways: &[u8]) -> Self {
        let mut layer = Self { shape: (rows, cols), len: ways.len(), barred: Vec::new(), invalid: None };
        let shape = Shape::new(rows, cols).ok().filter(|shape| shape.cells() == ways.len());
        let differences = ways.iter().fold(0, |all, ways| all | ways ^ EVERY_WAY);
        let Some(shape) = shape.filter(|_| differences != 0) else { return layer };
        if differences > EVERY_WAY {
            let index = ways.iter().position(|&ways| ways > EVERY_WAY);
            layer.invalid = index.map(|index| ((index / cols, index % cols), ways[index]));
        }
        layer.barred = vec![0; shape.slots()];
        for (row, ways) in ways.chunks_exact(cols).enumerate() {
            for (barred, ways) in layer.barred[shape.row_slots(row)].iter_mut().zip(ways) {
                *barred = !ways & EVERY_WAY;
            }
        }
        layer
    }

    #[inline(always)]
    pub fn allow(&self, slot: usize, way: Way) -> bool {
        self.barred[slot] & sides_of(way) == 0
    }

    pub fn inside(&self, window: Window) -> Result<Self> {
        let (shape, barred) = (window.shape, window.array(&self.barred)?);
        Ok(Self { shape: shape.pair(), len: shape.cells(), barred, invalid: None })
    }
}
