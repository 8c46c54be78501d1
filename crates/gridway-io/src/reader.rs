//! The way from a file to a map or a layer.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use gridway::{Kind, Symbol};

use crate::error::Result;
use crate::formats::{esri, geotiff, moving_ai, nested, npy, pgm, png, ros, table, text};
use crate::legend::Characters;
use crate::raster::Raster;
use crate::{Decimal, Error, Format, Header, Layer, MapFile, Queries, Values, encoding, queries};

/// Reads maps, layers and queries. Each option has a flag of the same name on the command line, which
/// messages refer to. The path `-` is standard input.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    format: Option<Format>,
    pub(crate) values: Option<Values>,
    pub(crate) header: Option<Header>,
    pub(crate) decimal: Option<Decimal>,
    pub(crate) legend: Vec<(char, Symbol)>,
    pub(crate) unknown: Kind,
    pub(crate) base_cost: f64,
    max_memory: usize,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader that tells everything from the content.
    pub fn new() -> Self {
        Self {
            format: None,
            values: None,
            header: None,
            decimal: None,
            legend: Vec::new(),
            unknown: Kind::Blocked,
            base_cost: 1.0,
            max_memory: (u32::MAX as usize).saturating_add(1),
        }
    }

    /// Sets the format of maps, whatever they look like.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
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

    /// Makes a character of text maps, tables and nested lists stand for `symbol`. It may be the space.
    pub fn legend(mut self, character: char, symbol: Symbol) -> Self {
        self.legend.push((character, symbol));
        self
    }

    /// Sets the kind of a ROS map's unknown cells. The default is blocked.
    pub fn unknown(self, unknown: Kind) -> Self {
        Self { unknown, ..self }
    }

    /// Sets the cost of the cells to which the map gives none. The default is 1.
    pub fn base_cost(self, base_cost: f64) -> Self {
        Self { base_cost, ..self }
    }

    /// Refuses a file, before it is decoded, if that would take more than `bytes`. The default is 4 GiB.
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// Reads a map from a file.
    ///
    /// # Errors
    /// If the file cannot be read or is not a valid map.
    pub fn read_map(&self, path: impl AsRef<Path>) -> Result<MapFile> {
        self.with_file(path.as_ref(), |bytes| self.map_of(bytes, path.as_ref()))
    }

    /// Reads a map from the contents of a file. A ROS map's picture is looked for in the current folder.
    ///
    /// # Errors
    /// If they are not a valid map.
    pub fn parse_map(&self, bytes: &[u8]) -> Result<MapFile> {
        self.map_of(bytes, Path::new(""))
    }

    /// Reads a layer of plain numbers from a file, for a map of the given rows and columns.
    ///
    /// # Errors
    /// If the file cannot be read, is not a layer, or has another shape.
    pub fn read_layer(&self, path: impl AsRef<Path>, shape: (usize, usize)) -> Result<Layer> {
        self.with_file(path.as_ref(), |bytes| self.layer_of(bytes, path.as_ref(), shape))
    }

    /// Reads a layer from the contents of a file.
    ///
    /// # Errors
    /// If they are not a layer, or it has another shape.
    pub fn parse_layer(&self, bytes: &[u8], shape: (usize, usize)) -> Result<Layer> {
        self.layer_of(bytes, Path::new(""), shape)
    }

    /// Reads a Moving AI scenario, or a table of `row,col,row,col`, for a map of the given rows and columns.
    ///
    /// # Errors
    /// If the file cannot be read, holds no queries, or is a scenario for a map of another size.
    pub fn read_queries(&self, path: impl AsRef<Path>, shape: (usize, usize)) -> Result<Queries> {
        self.with_file(path.as_ref(), |bytes| self.parse_queries(bytes, shape))
    }

    /// Reads queries from the contents of a file.
    ///
    /// # Errors
    /// If they hold no queries, or are a scenario for a map of another size.
    pub fn parse_queries(&self, bytes: &[u8], shape: (usize, usize)) -> Result<Queries> {
        queries::read(&encoding::decode(bytes), shape)
    }

    fn map_of(&self, bytes: &[u8], path: &Path) -> Result<MapFile> {
        let characters = Characters::with(&self.legend)?;
        let binary = self
            .format
            .map_or_else(|| Format::of_bytes(bytes), |format| Ok(format.is_binary().then_some(format)))?;
        let text = encoding::decode(if binary.is_some() { &[] } else { bytes });
        let named = Format::of_path(path);
        let format = self.format.or(binary).unwrap_or_else(|| {
            match Format::of_text(&text, |byte| characters.legend.get(byte).is_some()) {
                // A table of one column has no delimiter to be told by.
                Format::Text if named == Some(Format::Csv) && table::is_one_column(&text) => Format::Csv,
                format => format,
            }
        });
        let file = match format {
            Format::Text => text::read(&text, &characters, self),
            Format::Csv | Format::Tsv => {
                table::read_map(&text, &characters, self).and_then(|raster| raster.into_map(self))
            }
            Format::Nested => {
                nested::read(&text, Some(&characters), self).and_then(|raster| raster.into_map(self))
            }
            Format::MovingAi => moving_ai::read(&text, self),
            Format::Png if self.values.is_none() => {
                png::read(bytes, self).and_then(|picture| picture.into_map(self))
            }
            Format::Pgm if self.values.is_none() => {
                pgm::read(bytes, self).and_then(|picture| picture.into_map(self))
            }
            Format::Ros => ros::read(&text, path, self).and_then(|map| map.into_map(self)),
            _ => {
                self.numbers(format, bytes, &text, path).and_then(|layer| Raster::from(layer).into_map(self))
            }
        };
        let mislabel = named.filter(|&named| named != format && named.is_binary() && self.format.is_none());
        let mislabel = mislabel.map(|named| {
            format!("despite its name the file is not {}, so it is read as {}", named.name(), format.name())
        });
        let mut file = file.map_err(|error| error.with_remark(mislabel.as_deref()))?;
        file.notes.extend(mislabel);
        let has_characters = matches!(format, Format::Text | Format::Csv | Format::Tsv | Format::Nested);
        if !self.legend.is_empty() && !has_characters {
            file.notes.push(format!("--legend has no effect on {} files", format.name()));
        }
        Ok(MapFile { format, ..file })
    }

    fn layer_of(&self, bytes: &[u8], path: &Path, shape: (usize, usize)) -> Result<Layer> {
        let binary = Format::of_bytes(bytes)?;
        let text = encoding::decode(if binary.is_some() { &[] } else { bytes });
        let layer = match binary.unwrap_or_else(|| Format::of_text(&text, |_| false)) {
            Format::Text | Format::Csv | Format::Tsv => table::read_layer(&text, shape, self)?,
            format => self.numbers(format, bytes, &text, path)?,
        };
        layer.check_shape(shape)
    }

    /// For the formats that know their own shape.
    fn numbers(&self, format: Format, bytes: &[u8], text: &str, path: &Path) -> Result<Layer> {
        match format {
            Format::Nested => Ok(nested::read(text, None, self)?.layer),
            Format::Png => png::read(bytes, self)?.into_layer(),
            Format::Pgm => pgm::read(bytes, self)?.into_layer(),
            Format::Ros => Ok(ros::read(text, path, self)?.occupancy),
            Format::EsriAscii => esri::read(text, self),
            Format::GeoTiff => geotiff::read(bytes, self),
            Format::Npy => npy::read(bytes, self),
            Format::Text | Format::Csv | Format::Tsv | Format::MovingAi => {
                Err(Error::new("this is a map of symbols, not a layer of numbers"))
            }
        }
    }

    /// Checks a size that a header declares, before anything is decoded. Returns the number of cells.
    pub(crate) fn admit(&self, rows: u64, cols: u64, bytes_a_cell: usize) -> Result<usize> {
        match rows.checked_mul(cols) {
            Some(cells @ 1..=0x8000_0000) => {
                self.admit_bytes((cells as usize).saturating_mul(bytes_a_cell)).map_err(|error| {
                    Error::memory(format!("the header declares {rows} x {cols} cells: {error}"))
                })?;
                Ok(cells as usize)
            }
            _ => Err(Error::new(format!(
                "the header declares {rows} x {cols} cells, but a map has from 1 to 2^31"
            ))),
        }
    }

    pub(crate) fn admit_bytes(&self, bytes: usize) -> Result<()> {
        let needs = format!("reading this needs {} MiB", bytes.div_ceil(1 << 20));
        if bytes > self.max_memory {
            return Err(Error::memory(format!(
                "{needs}, more than the memory limit; raise it with --max-memory"
            )));
        }
        // Asking first turns the abort that a refusal would cause later into an error now.
        let mut trial = Vec::<u8>::new();
        trial
            .try_reserve_exact(bytes)
            .map_err(|_| Error::memory(format!("{needs}, which the system refuses")))?;
        std::hint::black_box(&trial);
        Ok(())
    }

    /// Parses a file's contents, and names the file in any error.
    pub(crate) fn with_file<T>(&self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let (is_piped, mut bytes) = (path == Path::new("-"), Vec::new());
        let most = (self.max_memory as u64).saturating_add(1);
        let read = match is_piped {
            true => io::stdin().take(most).read_to_end(&mut bytes),
            false => File::open(path).and_then(|file| {
                bytes.try_reserve_exact(file.metadata()?.len().min(most) as usize)?;
                file.take(most).read_to_end(&mut bytes)
            }),
        };
        let parsed = match read {
            Ok(count) if count > self.max_memory => {
                Err(Error::memory("the file is larger than the memory limit; raise it with --max-memory"))
            }
            Ok(0) => Err(Error::new("the file is empty")),
            Ok(_) => parse(&bytes),
            Err(error) => Err(Error::new(error)),
        };
        parsed.map_err(|error| error.in_file(if is_piped { Path::new("standard input") } else { path }))
    }
}
