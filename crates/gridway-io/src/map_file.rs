//! A map as it was read, and the changes that a robot's size and a keep-out mask make to it.

use std::path::PathBuf;

use gridway::{Cell, Grid, Kind, Map};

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

    /// Blocks the cells that are walls in `mask`.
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
        let mut walls = cells.filter(|&cell| mask.map.grid.kind(cell) == Some(Kind::Wall));
        Ok(walls.try_for_each(|cell| self.map.grid.set_kind(cell, Kind::Blocked))?)
    }

    /// Blocks the floor on which a round robot of this radius, centred on the cell, would overlap a wall or a
    /// blocked cell. The radius is in the map's units, or in cells if it has no coordinates.
    ///
    /// # Errors
    /// If the radius is negative or not finite.
    pub fn clearance(&mut self, radius: f64) -> Result<()> {
        if !(radius >= 0.0 && radius.is_finite()) {
            return Err(Error::new(format!(
                "the clearance must be a finite number, 0 or more, not {radius}"
            )));
        }
        let (width, height) = self.placement.as_ref().map_or((1.0, 1.0), Placement::cell_size);
        let (before, (rows, cols)) = (self.map.grid.clone(), self.map.grid.shape());
        // Touching is not overlapping, however the radius was rounded.
        let radius = radius * (1.0 - 1e-9);
        // How many columns to either side an obstacle reaches, by how many rows away it is.
        let reach = |rows_away: usize| {
            let spare = radius.powi(2) - ((rows_away as f64 - 0.5).max(0.0) * height).powi(2);
            (spare > 0.0).then(|| ((spare.sqrt() / width + 0.5).ceil() as usize - 1).min(cols))
        };
        let reaches: Vec<usize> = (0..rows).map_while(reach).collect();
        self.block_near(&before, 0..rows, &reaches)?;
        self.block_near(&before, (0..rows).rev(), &reaches)
    }

    /// Blocks the floor within reach of the obstacles in its own row and the rows that come before it.
    fn block_near(
        &mut self,
        before: &Grid,
        rows: impl Iterator<Item = usize>,
        reaches: &[usize],
    ) -> Result<()> {
        let cols = before.shape().1;
        let is_floor = |cell: Cell| before.kind(cell) == Some(Kind::Floor);
        let mut rows_away = vec![usize::MAX; cols];
        for row in rows {
            // For each column, where the longest stretch that begins there ends.
            let mut ends = vec![0; cols];
            for (col, away) in rows_away.iter_mut().enumerate() {
                *away = if is_floor((row, col)) { away.saturating_add(1) } else { 0 };
                if let Some(&reach) = reaches.get(*away) {
                    let end = &mut ends[col.saturating_sub(reach)];
                    *end = (col + reach + 1).max(*end);
                }
            }
            let mut end = 0;
            for (col, stretch) in ends.into_iter().enumerate() {
                end = stretch.max(end);
                if col < end && is_floor((row, col)) {
                    self.map.grid.set_kind((row, col), Kind::Blocked)?;
                }
            }
        }
        Ok(())
    }
}
