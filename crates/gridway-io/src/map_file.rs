//! A map as it was read, and the changes that a robot's size and a keep-out mask make to it.

use std::ops::Range;
use std::path::PathBuf;

use gridway::{Cell, Cells, Kind, Map};

use crate::error::Result;
use crate::overlap::Overlap;
use crate::system::Likeness;
use crate::{Error, Format, Placement};

pub(crate) const UNKNOWN_LIKENESS_NOTE: &str = "a layer's coordinate system is written otherwise than the map's, and they \
    could not be compared; their cells have the same coordinates, so they are taken to be the same";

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
    /// coordinates, or no coordinate system, takes these. If the systems cannot be compared, the map gains a note.
    ///
    /// # Errors
    /// If both have coordinates and they differ. The error gives both.
    pub fn align(&mut self, placement: Option<&Placement>) -> Result<()> {
        let Some(other) = placement else { return Ok(()) };
        let own = self.placement.get_or_insert_with(|| other.clone());
        let both = || format!("it has its {other}, but the map has its {own}");
        match own.compare_systems(other) {
            Likeness::Different(how) => {
                return Err(Error::new(format!(
                    "{}; the coordinate systems are not the same, as {how}; gdalwarp brings one into the other",
                    both()
                )));
            }
            _ if !own.has_corners_of(other, self.map.grid.shape()) => return Err(Error::new(both())),
            Likeness::Unknown => self.notes.push(UNKNOWN_LIKENESS_NOTE.into()),
            Likeness::Same => {}
        }
        if own.system.is_none() {
            own.system.clone_from(&other.system);
        }
        self.take_resolution()
    }

    /// Makes the grid measure distances in the map's units, and where those are degrees gives it the true sizes too.
    pub(crate) fn take_resolution(&mut self) -> Result<()> {
        let (grid, placement) = (&mut self.map.grid, self.placement.as_ref());
        grid.set_resolution(placement.map_or((1.0, 1.0), Placement::cell_size))?;
        if let Some(sides_at) = placement.and_then(Placement::ground_sides_by_row) {
            grid.set_ground(sides_at)?;
        }
        Ok(())
    }

    /// Puts the cells that are walls in `mask` [off limits](gridway::Grid::keep_out). If both have coordinates and
    /// their cells line up, the mask may cover more or less than the map, which gains a note.
    ///
    /// # Errors
    /// If the mask cannot be laid over the map.
    pub fn keep_out(&mut self, mask: &Self) -> Result<()> {
        let (shape @ (rows, cols), mask_shape) = (self.map.grid.shape(), mask.map.grid.shape());
        let overlap = match mask.placement.as_ref().zip(self.placement.as_ref()) {
            Some((own, map)) => Some(Overlap::of((own, mask_shape), (map, shape))?),
            None if shape == mask_shape => None,
            None => {
                return Err(Error::new(format!(
                    "the mask is {} x {} but the map is {rows} x {cols}",
                    mask_shape.0, mask_shape.1
                )));
            }
        };
        let walls = match overlap {
            Some(overlap) => {
                self.align(Some(&overlap.placement))?;
                self.notes.extend(overlap.note("keep-out mask", "nothing is kept out of the rest"));
                mask.walls_among(overlap.rows.clone(), overlap.cols.clone(), |cell| overlap.source_of(cell))
            }
            None => {
                self.align(mask.placement.as_ref())?;
                mask.walls_among(0..rows, 0..cols, |cell| cell)
            }
        };
        if walls.is_empty() {
            self.notes.push(
                "--keep-out has no effect, as the mask has no walls on the map; gridway info shows how it is read, and --avoid takes the cells of a raster that are not 0"
                    .into(),
            );
        }
        Ok(self.map.grid.keep_out(walls)?)
    }

    /// Those cells of a rectangle that are walls here, at the positions that `source_of` gives for them.
    fn walls_among(&self, rows: Range<usize>, cols: Range<usize>, source_of: impl Fn(Cell) -> Cell) -> Cells {
        let cells = rows.flat_map(|row| cols.clone().map(move |col| (row, col)));
        cells.filter(|&cell| self.map.grid.kind(source_of(cell)) == Some(Kind::Wall)).collect()
    }

    /// Puts [off limits](gridway::Grid::set_clearance) the floor on which a round robot of this radius would overlap a
    /// wall or a blocked cell. The radius is in the map's units, or in cells if it has no coordinates. It stays true
    /// through edits.
    ///
    /// # Errors
    /// If the radius is negative or not finite.
    pub fn clearance(&mut self, radius: f64) -> Result<()> {
        if self.map.grid.clearance() > 0.0 {
            // The cells of an earlier clearance read as blocked, so a second one is measured from them.
            let [_, too_near] = self.map.grid.off_limits();
            self.map.grid.set_clearance(radius)?;
            self.map.grid.keep_out(too_near)?;
        }
        self.take_resolution()?;
        Ok(self.map.grid.set_clearance(radius)?)
    }
}
