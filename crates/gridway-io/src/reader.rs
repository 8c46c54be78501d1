//! The options for reading, and the way from a file to a map or a layer.

use std::io::Read;
use std::path::Path;

use gridway::{Legend, Map};

use crate::error::Result;
use crate::formats::{moving_ai, table, text};
use crate::{Error, Format, Layer, Queries, encoding, queries};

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

/// What comes before the cells of a text map or a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Header {
    /// Nothing: the first line is a row of the map.
    No,
    /// One line, such as `ROWS COLS` or the columns' names.
    Yes,
    /// One line, and a first column that names the rows.
    Indexed,
}

/// The mark between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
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

/// Reads maps, layers and queries. Each option has a flag of the same name on the command line, which
/// messages refer to. The path `-` is standard input.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    pub(crate) values: Option<Values>,
    pub(crate) header: Option<Header>,
    pub(crate) decimal: Option<Decimal>,
    pub(crate) legend: Legend,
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
        Self { values: None, header: None, decimal: None, legend: Legend::text(), base_cost: 1.0 }
    }

    /// Sets what a map of numbers means. By default, one of only 0 and 1 holds walls, and any other costs.
    pub fn values(self, values: Values) -> Self {
        Self { values: Some(values), ..self }
    }

    /// Says what comes before a map's cells. A layer needs no telling, as its shape settles it.
    pub fn header(self, header: Header) -> Self {
        Self { header: Some(header), ..self }
    }

    /// Says what the decimal mark is, where `1,234` or `1.234` could be read both ways.
    pub fn decimal(self, decimal: Decimal) -> Self {
        Self { decimal: Some(decimal), ..self }
    }

    /// Sets the cost of the cells to which the map gives none. The default is 1.
    pub fn base_cost(self, base_cost: f64) -> Self {
        Self { base_cost, ..self }
    }

    /// Reads a map from a file.
    ///
    /// # Errors
    /// If the file cannot be read or is not a valid map.
    pub fn read_map(&self, path: impl AsRef<Path>) -> Result<MapFile> {
        with_file(path.as_ref(), |bytes| self.parse_map(bytes))
    }

    /// Reads a map from the contents of a file.
    ///
    /// # Errors
    /// If they are not a valid map.
    pub fn parse_map(&self, bytes: &[u8]) -> Result<MapFile> {
        let text = encoding::decode(bytes);
        match Format::of_text(&text, |byte| self.legend.get(byte).is_some()) {
            Format::Text => text::read(&text, self),
            Format::Table => table::read_map(&text, self)?.into_map(self),
            Format::MovingAi => moving_ai::read(&text, self),
        }
    }

    /// Reads a layer of plain numbers for a map of the given rows and columns.
    ///
    /// # Errors
    /// If the file cannot be read, is not a layer, or has another shape.
    pub fn read_layer(&self, path: impl AsRef<Path>, shape: (usize, usize)) -> Result<Layer> {
        with_file(path.as_ref(), |bytes| {
            table::read_layer(&encoding::decode(bytes), shape, self)?.check_shape(shape)
        })
    }

    /// Reads a Moving AI scenario, or a table of `row,col,row,col`, for a map of the given rows and columns.
    ///
    /// # Errors
    /// If the file cannot be read, holds no queries, or is a scenario for a map of another size.
    pub fn read_queries(&self, path: impl AsRef<Path>, shape: (usize, usize)) -> Result<Queries> {
        with_file(path.as_ref(), |bytes| queries::read(&encoding::decode(bytes), shape))
    }
}

/// Parses a file's contents, and names the file in any error.
fn with_file<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let is_piped = path == Path::new("-");
    let mut bytes = Vec::new();
    let read = if is_piped {
        std::io::stdin().read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    let parsed = read.map_err(Error::new).and_then(|_| parse(&bytes));
    parsed.map_err(|error| error.in_file(if is_piped { Path::new("standard input") } else { path }))
}
