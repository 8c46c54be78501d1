//! The places of a file, and what they are read for.

use std::path::PathBuf;

use gridway::{Cells, Query};

use crate::{Format, Id, footprint};

/// What places are read for. It settles which cells of an area are skipped, and which column of a table is read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Role<'a> {
    /// Starts or goals of this query, which must have its traveller's rules already. An area keeps its floor within
    /// limits, or all of its cells if it has none and the query snaps its ends.
    End(&'a Query),
    /// Sources of a hazard. An area keeps the map's own floor, and a raster must cover the whole map.
    Fire,
    /// Cells to keep off. None is skipped.
    Avoid,
}

/// One place of a file: a feature, a row of a table, or the cells of one value in a raster.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Site {
    /// What the file calls it.
    pub id: Option<Id>,
    /// Its place in the file, from 0, counting those that were left out.
    pub index: usize,
    /// At least one, and all on the map.
    pub cells: Cells,
    /// What beginning or ending here adds; 0 unless a table of ends says.
    pub cost: f64,
    /// When it ignites; 0 unless a table of fires says.
    pub time: f64,
    /// Whether it is more than points: a line, a polygon or a part of a raster.
    pub is_area: bool,
}

impl Site {
    /// At most what it takes, in a list that grows by doubling.
    pub(super) fn bytes(&self) -> usize {
        2 * size_of::<Self>() + footprint::own_set(&self.cells) + self.id.as_ref().map_or(0, Id::heap_bytes)
    }
}

/// The places of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Places {
    /// In the file's order, or for a raster in ascending order of id. There is one at least.
    pub sites: Vec<Site>,
    /// How many the file has, with those that were left out.
    pub count: usize,
    /// Choices made in reading that the user should hear of.
    pub notes: Vec<String>,
    /// The other files that were read with it, such as a raster's `.prj`.
    pub companions: Vec<PathBuf>,
    /// For the command: that of a raster or a table.
    #[doc(hidden)]
    pub format: Option<Format>,
}

impl Places {
    /// The cells of them all.
    pub fn cells(&self) -> Cells {
        self.sites.iter().flat_map(|site| site.cells.iter()).collect()
    }

    /// For the command: at most what they take.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        self.sites.iter().map(Site::bytes).sum()
    }
}
