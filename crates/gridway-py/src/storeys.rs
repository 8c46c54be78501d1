//! What the one grid of a building knows of its storeys.

use gridway::{Building, Cell};
use gridway_io::Placement;

pub struct Storeys {
    /// As it was built. Edits go to the grid alone.
    pub building: Building,
    /// Empty unless every storey has coordinates.
    pub placements: Vec<Placement>,
}

impl Storeys {
    /// A cell as its user would write it.
    pub fn name(&self, cell: Cell) -> Option<String> {
        self.building.position(cell).map(|position| format!("{position:?}"))
    }

    /// The x, y and heading of each cell, in the coordinates of its own storey.
    pub fn poses(&self, line: &[Cell]) -> Vec<[f64; 3]> {
        let positions: Vec<_> = line.iter().filter_map(|&cell| self.building.position(cell)).collect();
        let mut poses = Vec::new();
        for stretch in positions.chunk_by(|a, b| a.0 == b.0) {
            let cells: Vec<Cell> = stretch.iter().map(|&(_, row, col)| (row, col)).collect();
            poses.extend(self.placements[stretch[0].0].poses(&cells));
        }
        poses
    }
}
