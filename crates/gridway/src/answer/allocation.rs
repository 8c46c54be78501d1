//! Which start or goal each cell belongs to.

use std::fmt;

use super::field::Field;
use crate::base::cells::Cell;

pub(crate) const NO_OWNER: u32 = u32::MAX;

/// A field, with the start or the goal that gives each cell its value. A tie goes to the first in the
/// [order given](crate::Query::goal_places).
///
/// ```
/// use gridway::{FieldKind, Grid, Place, Query, Searcher};
///
/// let wells = Query::new().goal_places([Place::new((0, 4)), Place::new((0, 0))]);
/// let nearest = Searcher::new().allocation(&Grid::new(1, 5)?, &wells, FieldKind::ToGoal)?;
/// assert_eq!([1, 2, 3].map(|col| nearest.get((0, col))), [Some(1), Some(0), Some(0)]);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Allocation {
    pub(crate) field: Field,
    /// By slot of the whole map.
    pub(crate) owners: Vec<u32>,
}

impl Allocation {
    /// The values.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The index among the query's [starts](crate::Query::starts_in_order) or [goals](crate::Query::goals_in_order),
    /// or `None` if there is no route or the cell is outside the map. The edge is one goal.
    pub fn get(&self, cell: Cell) -> Option<usize> {
        let shape = self.field.window.map;
        let owner = shape.contains(cell).then(|| self.owners[shape.slot(cell)])?;
        (owner != NO_OWNER).then_some(owner as usize)
    }
}

impl fmt::Debug for Allocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Allocation").field("shape", &self.field.shape()).finish_non_exhaustive()
    }
}
