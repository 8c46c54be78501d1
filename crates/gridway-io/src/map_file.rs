//! A map as it was read, and the changes that a robot's size and a keep-out mask make to it.

use std::path::PathBuf;

use gridway::{Cells, Kind, Map};

use crate::error::Result;
use crate::{Error, Format, Placement};

/// A map, with what else its file said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// The grid and its marks.
    pub map: Map,
    /// How the file was read.
    pub format: Format,
    /// Where the map lies, if the file says.
    pub placement: Option<Placement>,
    /// Choices made in reading that the user should hear of.
    pub notes: Vec<String>,
    /// The other files that were read with it, such as a ROS map's picture.
    pub companions: Vec<PathBuf>,
}

impl From<Map> for MapFile {
    fn from(map: Map) -> Self {
        Self { map, format: Format::Text, placement: None, notes: Vec::new(), companions: Vec::new() }
    }
}

impl MapFile {
    /// Checks that something of the map's shape at `placement` lies where the map does. A map that has no
    /// coordinates takes these.
    ///
    /// # Errors
    /// If both have coordinates and they differ. The error gives both.
    pub fn align(&mut self, placement: Option<&Placement>) -> Result<()> {
        match (&self.placement, placement) {
            (Some(own), Some(other)) if !own.lines_up_with(other, self.map.grid.shape()) => {
                Err(Error::new(format!("it has its {other}, but the map has its {own}")))
            }
            (None, _) => {
                self.placement = placement.cloned();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Puts the cells that are walls in `mask` [off limits](gridway::Grid::keep_out).
    ///
    /// # Errors
    /// If the mask has another shape or position.
    pub fn keep_out(&mut self, mask: &Self) -> Result<()> {
        let ((rows, cols), (mask_rows, mask_cols)) = (self.map.grid.shape(), mask.map.grid.shape());
        if (rows, cols) != (mask_rows, mask_cols) {
            return Err(Error::new(format!(
                "the mask is {mask_rows} x {mask_cols} but the map is {rows} x {cols}"
            )));
        }
        self.align(mask.placement.as_ref())?;
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let walls: Cells = cells.filter(|&cell| mask.map.grid.kind(cell) == Some(Kind::Wall)).collect();
        Ok(self.map.grid.keep_out(walls)?)
    }

    /// Puts [off limits](gridway::Grid::clearance) the floor on which a round robot of this radius would overlap a
    /// wall or a blocked cell. The radius is in the map's units, or in cells if it has no coordinates.
    ///
    /// # Errors
    /// If the radius is negative or not finite.
    pub fn clearance(&mut self, radius: f64) -> Result<()> {
        let cell_size = self.placement.as_ref().map_or((1.0, 1.0), Placement::cell_size);
        Ok(self.map.grid.clearance(radius, cell_size)?)
    }
}
