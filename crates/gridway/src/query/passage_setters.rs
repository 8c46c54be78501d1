//! How a query is told of links and one-way cells, and how they are read back.

use std::sync::Arc;

use super::builder::Query;
use super::directions::Directions;
use super::links::{Link, Links};
use crate::base::cells::Cell;
use crate::base::heading::EVERY_WAY;
use crate::base::shape::Shape;

/// Links and one-way cells.
impl Query {
    /// Adds [links](Link::new) and [stairs](Link::stairs).
    pub fn link(mut self, links: impl IntoIterator<Item = Link>) -> Self {
        let all: Vec<Link> = self.links().iter().copied().chain(links).collect();
        self.links = (!all.is_empty()).then(|| Arc::new(Links::new(all)));
        self
    }

    /// The links and stairs, as they were added.
    pub fn links(&self) -> &[Link] {
        &self.sorted_links().given
    }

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
    #[doc(hidden)]
    pub fn directions_at(&self, cell: Cell) -> u8 {
        let Some(layer) = self.one_way_cells() else { return EVERY_WAY };
        let shape = Shape { rows: layer.shape.0, cols: layer.shape.1 };
        if shape.contains(cell) { EVERY_WAY & !layer.barred[shape.slot(cell)] } else { EVERY_WAY }
    }

    /// The layer, if it bars anything.
    #[inline(always)]
    pub(crate) fn one_way_cells(&self) -> Option<&Directions> {
        self.directions.as_deref().filter(|layer| !layer.barred.is_empty())
    }
}
