//! The moves that leave the map.

use crate::base::cells::{Cell, Cells, Span};
use crate::base::heading::Way;
use crate::base::shape::Shape;
use crate::query::directions::Directions;

#[derive(Clone, Copy)]
pub(crate) struct Edge<'a> {
    pub shape: Shape,
    /// The first so many rows and columns are left by their border. For a body or a building they are not all.
    pub border: Shape,
    pub directions: Option<&'a Directions>,
}

impl Edge<'_> {
    /// Every cell of the border is left by each of its sides.
    pub fn whole(shape: Shape) -> Self {
        Self { shape, border: shape, directions: None }
    }

    pub fn ways_off(self, cell: Cell) -> impl Iterator<Item = Way> {
        let is_open =
            move |&way: &Way| self.directions.is_none_or(|layer| layer.allow(self.shape.slot(cell), way));
        self.border.ways_off(cell).filter(is_open)
    }

    /// The cells that have a way off.
    pub fn exits(self) -> Cells {
        let border = self.border.border().flat_map(Span::cells);
        border.filter(|&cell| self.ways_off(cell).next().is_some()).collect()
    }
}
