//! The ways out of a cell: those that a one-way cell allows, and the one off the map.

use gridway::{Cell, EVERY_WAY, Kind};

use crate::Scene;

/// As they are summed in a layer of directions.
pub(crate) const EAST: u8 = 1;
pub(crate) const SOUTH: u8 = 2;
pub(crate) const WEST: u8 = 4;
pub(crate) const NORTH: u8 = 8;

/// Each way's change of row and column.
pub(crate) const WAYS: [(u8, (i8, i8)); 4] =
    [(NORTH, (-1, 0)), (SOUTH, (1, 0)), (WEST, (0, -1)), (EAST, (0, 1))];

impl Scene<'_> {
    /// The ways in which a cell of floor may be left, unless it may be in all.
    pub(crate) fn one_way(&self, cell: Cell) -> Option<u8> {
        let ways = self.query?.directions_at(cell);
        (ways != EVERY_WAY && self.map.grid.kind(cell) == Some(Kind::Floor)).then_some(ways)
    }

    /// The change of row and column that leaves the map, or storey 0, from a cell on its border.
    pub(crate) fn way_out(&self, cell @ (row, col): Cell) -> (i8, i8) {
        let ground = self.building.and_then(|building| building.shapes().next());
        let last_row = ground.unwrap_or(self.map.grid.shape()).0.saturating_sub(self.body);
        let allowed = self.query.map_or(EVERY_WAY, |query| query.directions_at(cell));
        let mut sides = WAYS.into_iter().zip([row == 0, row == last_row, col == 0]);
        sides.find(|&((way, _), is_at)| is_at && allowed & way != 0).map_or((0, 1), |((_, change), _)| change)
    }
}
