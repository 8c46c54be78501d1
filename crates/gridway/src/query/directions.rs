//! One-way cells.

use std::sync::Arc;

use super::builder::Query;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::heading::{EVERY_SIDE, Way, sides_of};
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
    fn new((rows, cols): (usize, usize), ways: &[u8]) -> Self {
        let mut layer = Self { shape: (rows, cols), len: ways.len(), barred: Vec::new(), invalid: None };
        let shape = Shape::new(rows, cols).ok().filter(|shape| shape.cells() == ways.len());
        let differences = ways.iter().fold(0, |all, ways| all | ways ^ EVERY_SIDE);
        let Some(shape) = shape.filter(|_| differences != 0) else { return layer };
        if differences > EVERY_SIDE {
            let index = ways.iter().position(|&ways| ways > EVERY_SIDE);
            layer.invalid = index.map(|index| ((index / cols, index % cols), ways[index]));
        }
        layer.barred = vec![0; shape.slots()];
        for (row, ways) in ways.chunks_exact(cols).enumerate() {
            for (barred, ways) in layer.barred[shape.row_slots(row)].iter_mut().zip(ways) {
                *barred = !ways & EVERY_SIDE;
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

impl Query {
    /// Makes cells one-way, from a layer of the given rows and columns in reading order. Each value is the sum of the
    /// ways in which the traveller may leave its cell: 1 east, 2 south, 4 west and 8 north, so 15 for any. A diagonal or
    /// a knight's move needs both of its ways, and the move off the map its own. Links and the hazard ignore them.
    ///
    /// ```
    /// use gridway::{Grid, Query};
    ///
    /// let (grid, eastwards) = (Grid::new(1, 3)?, Query::new().directions((1, 3), &[15, 1, 15]));
    /// assert_eq!(grid.total(&eastwards.clone().start((0, 0)).goal((0, 2)))?, Some(2.0));
    /// assert_eq!(grid.total(&eastwards.start((0, 2)).goal((0, 0)))?, None);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn directions(mut self, shape: (usize, usize), ways: &[u8]) -> Self {
        self.directions = Some(Arc::new(Directions::new(shape, ways)));
        self
    }

    /// The sum of the [ways](Self::directions) in which a cell may be left.
    pub fn directions_at(&self, cell: Cell) -> u8 {
        let Some(layer) = self.one_way_cells() else { return EVERY_SIDE };
        let shape = Shape { rows: layer.shape.0, cols: layer.shape.1 };
        if shape.contains(cell) { EVERY_SIDE & !layer.barred[shape.slot(cell)] } else { EVERY_SIDE }
    }

    /// The layer, if it bars anything.
    #[inline(always)]
    pub(crate) fn one_way_cells(&self) -> Option<&Directions> {
        self.directions.as_deref().filter(|layer| !layer.barred.is_empty())
    }
}
