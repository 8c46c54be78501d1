//! The options for reading, and the way from a file to a map.

use std::io::Read;
use std::path::Path;

use gridway::Map;

use crate::error::Result;
use crate::{Error, encoding, formats};

/// What a map of numbers means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Values {
    /// Zero is floor and any other number a wall.
    Walls,
    /// Zero is a wall and any other number floor.
    Floor,
    /// Every cell is floor of that cost.
    Cost,
}

/// A map, with what else its file said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// The grid and its marks.
    pub map: Map,
    /// Choices made in reading that the user should hear of.
    pub notes: Vec<String>,
}

/// Reads maps. Each option has a flag of the same name on the command line, which messages refer to.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    pub(crate) values: Option<Values>,
    pub(crate) header: Option<bool>,
    pub(crate) base_cost: f64,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader that tells everything from the content.
    pub fn new() -> Self {
        Self { values: None, header: None, base_cost: 1.0 }
    }

    /// Sets what a map of numbers means. By default, one of only 0 and 1 holds walls, and any other costs.
    pub fn values(self, values: Values) -> Self {
        Self { values: Some(values), ..self }
    }

    /// Says whether the first line is a header, such as `ROWS COLS`, or already a row of the map.
    pub fn header(self, header: bool) -> Self {
        Self { header: Some(header), ..self }
    }

    /// Sets the cost of the cells to which the map gives none. The default is 1.
    pub fn base_cost(self, base_cost: f64) -> Self {
        Self { base_cost, ..self }
    }

    /// Reads a map from a file, or from standard input if the path is `-`.
    ///
    /// # Errors
    /// If the file cannot be read or is not a valid map.
    pub fn read_map(&self, path: impl AsRef<Path>) -> Result<MapFile> {
        let path = path.as_ref();
        let name = if path == Path::new("-") { Path::new("standard input") } else { path };
        let bytes = read(path).map_err(|error| Error::new(error).in_file(name))?;
        self.parse_map(&bytes).map_err(|error| error.in_file(name))
    }

    /// Reads a map from the contents of a file.
    ///
    /// # Errors
    /// If they are not a valid map.
    pub fn parse_map(&self, bytes: &[u8]) -> Result<MapFile> {
        formats::text::read(&encoding::decode(bytes), self)
    }
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    if path != Path::new("-") {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}
