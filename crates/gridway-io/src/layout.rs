//! What the positions in a table refer to.

use gridway::{Building, Cell};

use crate::error::Result;
use crate::{MapFile, Placement};

/// The map or the building that the positions in a table refer to. For a map, convert a `&MapFile`.
#[derive(Clone, Debug)]
pub struct Layout<'a> {
    pub(crate) building: Option<&'a Building>,
    /// A map has one.
    pub(crate) storeys: Vec<Storey<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Storey<'a> {
    pub shape: (usize, usize),
    pub placement: Option<&'a Placement>,
}

impl<'a> From<&'a MapFile> for Layout<'a> {
    fn from(file: &'a MapFile) -> Self {
        Self::map(file.map.grid.shape(), file.placement.as_ref())
    }
}

impl<'a> Layout<'a> {
    /// A map of the given rows and columns. With a placement, a table may give coordinates.
    pub fn map(shape: (usize, usize), placement: Option<&'a Placement>) -> Self {
        Self { building: None, storeys: vec![Storey { shape, placement }] }
    }

    /// A building: each position then needs a storey, and comes back as a cell of the building's
    /// [grid](Building::grid). `placements` are the storeys', from the ground up, and may end early.
    pub fn building(
        building: &'a Building,
        placements: impl IntoIterator<Item = Option<&'a Placement>>,
    ) -> Self {
        let mut placements = placements.into_iter().fuse();
        let storeys = building.shapes().map(|shape| Storey { shape, placement: placements.next().flatten() });
        Self { building: Some(building), storeys: storeys.collect() }
    }

    pub(crate) fn has_storeys(&self) -> bool {
        self.building.is_some()
    }

    /// What messages call a storey.
    pub(crate) fn name_of(&self, storey: usize) -> String {
        if self.has_storeys() { format!("storey {storey}") } else { "the map".into() }
    }

    pub(crate) fn cell(&self, storey: usize, cell @ (row, col): Cell) -> Result<Cell> {
        self.building.map_or(Ok(cell), |building| Ok(building.cell((storey, row, col))?))
    }

    /// The inverse of [`Self::cell`]. A map has no storey.
    pub(crate) fn position(&self, cell: Cell) -> (Option<usize>, Cell) {
        let position = self.building.and_then(|building| building.position(cell));
        position.map_or((None, cell), |(storey, row, col)| (Some(storey), (row, col)))
    }
}
