//! Each cell's next move towards the goals.

use std::collections::BTreeMap;
use std::fmt;

use super::field::Field;
use crate::base::cells::Cell;
use crate::base::heading::{WAYS, Way, place_of, way_between};

pub(crate) const NO_MOVE: u8 = 0;
const STAY: u8 = 1;
/// The others follow in the order of [`WAYS`], so those of 4 moves fit four bits.
const FIRST_MOVE: u8 = 2;
pub(crate) const BY_LINK: u8 = FIRST_MOVE + WAYS.len() as u8;

#[inline(always)]
pub(crate) const fn move_code(way: Way) -> u8 {
    if let (0, 0) = way { STAY } else { FIRST_MOVE + place_of(way) as u8 }
}

/// A [`ToGoal`](crate::FieldKind::ToGoal) or [`LeaveBy`](crate::FieldKind::LeaveBy) field with each cell's next
/// move, so that a crowd can share one search. Following the moves always ends at a goal, also across cells that cost nothing.
///
/// ```
/// use gridway::{Grid, Query, Searcher};
///
/// let flow = Searcher::new().flow(&Grid::new(1, 3)?, &Query::new().goal((0, 0)))?;
/// assert_eq!(flow.next((0, 2)), Some((0, -1)));
/// assert_eq!(flow.next((0, 0)), Some((0, 0)));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Flow {
    pub(crate) totals: Field,
    /// By slot of the field's window.
    pub(crate) moves: Vec<u8>,
    pub(crate) jumps: Jumps,
}

/// For each slot whose move is a link, the slot that it enters.
pub(crate) type Jumps = BTreeMap<usize, usize>;

impl Flow {
    pub(crate) fn without_links(totals: Field, moves: Vec<u8>) -> Self {
        Self { totals, moves, jumps: Jumps::new() }
    }

    /// What is left to go from each cell, or the time before which it must be left.
    pub fn totals(&self) -> &Field {
        &self.totals
    }

    /// The change of row and of column that leads on from `cell`: `(0, 0)` on a goal, and `None` if there is
    /// no route or the cell is outside the map. With the edge as the goal, the last move leaves the map. A
    /// [link](Self::is_link) may change them by any amount.
    pub fn next(&self, cell: Cell) -> Option<(isize, isize)> {
        let (slot, shape) = (self.totals.window.slot(cell)?, self.totals.window.shape);
        match self.moves[slot] {
            BY_LINK => self.jumps.get(&slot).map(|&to| way_between(shape.cell(slot), shape.cell(to))),
            NO_MOVE => None,
            STAY => Some((0, 0)),
            code => Some(WAYS[usize::from(code - FIRST_MOVE)]),
        }
    }

    /// Whether the next move from `cell` is a [link](crate::Link).
    pub fn is_link(&self, cell: Cell) -> bool {
        self.totals.window.slot(cell).is_some_and(|slot| self.moves[slot] == BY_LINK)
    }
}

impl fmt::Debug for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Flow").field("shape", &self.totals.shape()).finish_non_exhaustive()
    }
}
