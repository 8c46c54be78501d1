//! The choices that reading may need, and the memory limit that it keeps to.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use gridway::{Kind, Symbol};

use crate::encoding::encoding_of;
use crate::error::Result;
use crate::{Classes, Error, Format};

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
    /// No line, but a first column that names the rows.
    IndexOnly,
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

/// What a format needs to know to read a file. [`Reader`](crate::Reader) sets and describes each field.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub values: Option<Values>,
    pub header: Option<Header>,
    pub decimal: Option<Decimal>,
    pub legend: Vec<(char, Symbol)>,
    pub classes: Option<Arc<Classes>>,
    pub band: Option<usize>,
    pub layer: Option<String>,
    pub threshold: Option<u8>,
    pub inside: Option<bool>,
    pub unknown: Option<Kind>,
    /// Whether other files are read with the same options, so that not all of them need apply to this one.
    pub is_shared: bool,
    pub is_storey: bool,
    pub base_cost: f64,
    pub max_memory: usize,
    /// The part of the limit that earlier steps of the reading still hold.
    pub held: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            values: None,
            header: None,
            decimal: None,
            legend: Vec::new(),
            classes: None,
            band: None,
            layer: None,
            threshold: None,
            inside: None,
            unknown: None,
            is_shared: false,
            is_storey: false,
            base_cost: 1.0,
            max_memory: gridway::Searcher::DEFAULT_MAX_MEMORY,
            held: 0,
        }
    }
}

impl Options {
    /// Whether a map in this format is read by its colours rather than as numbers.
    pub fn reads_as_picture(&self, format: Format) -> bool {
        let has_colours = self.classes.as_ref().is_some_and(|classes| !classes.colours().is_empty());
        let is_asked = self.band.is_none() && (self.threshold.is_some() || has_colours);
        self.values.is_none() && (format.is_picture() || (format == Format::GeoTiff && is_asked))
    }

    /// Checks a size that a header declares, before anything is decoded. Returns the number of cells.
    pub fn admit(&self, rows: u64, cols: u64, bytes_a_cell: usize) -> Result<usize> {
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

    /// For the steps that run while `bytes` more are held.
    pub fn holding(&self, bytes: usize) -> Self {
        Self { held: self.held.saturating_add(bytes), ..self.clone() }
    }

    pub fn has_room_for(&self, bytes: usize) -> bool {
        self.held.saturating_add(bytes) <= self.max_memory
    }

    pub fn check_room(&self, bytes: usize) -> Result<()> {
        if self.has_room_for(bytes) {
            return Ok(());
        }
        Err(self.refusal(bytes, "more than the memory limit leaves; raise it with --max-memory"))
    }

    /// Checks that both the limit and the system allow `bytes` more.
    pub fn admit_bytes(&self, bytes: usize) -> Result<()> {
        self.check_room(bytes)?;
        // Asking first turns the abort that a refusal would cause later into an error now.
        let mut trial = Vec::<u8>::new();
        trial.try_reserve_exact(bytes).map_err(|_| self.refusal(bytes, "which the system refuses"))?;
        std::hint::black_box(&trial);
        Ok(())
    }

    fn refusal(&self, bytes: usize, cause: &str) -> Error {
        let needed = self.held.saturating_add(bytes).div_ceil(1 << 20);
        Error::memory(format!("reading this needs at least {needed} MiB, {cause}"))
    }

    /// The text in `bytes`, and the options for the steps that hold it.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Result<(Cow<'a, str>, Self)> {
        let encoding = encoding_of(bytes, true);
        if encoding == encoding_rs::UTF_8
            && let Ok(text) = str::from_utf8(bytes)
        {
            return Ok((text.trim_start_matches('\u{feff}').into(), self.clone()));
        }
        self.admit_bytes(encoding.new_decoder().max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX))?;
        let mut text = encoding.decode_with_bom_removal(bytes).0.into_owned();
        text.shrink_to_fit();
        let options = self.holding(text.len());
        Ok((text.into(), options))
    }

    /// Parses a file's contents, with options that count them as held, and names the file in any error.
    pub fn with_file<T>(&self, path: &Path, parse: impl FnOnce(&[u8], &Self) -> Result<T>) -> Result<T> {
        let parsed = self.contents(path).and_then(|bytes| parse(&bytes, &self.holding(bytes.len())));
        parsed.map_err(|error| error.in_file(name_of(path)))
    }

    fn contents(&self, path: &Path) -> Result<Vec<u8>> {
        let too_large =
            || Error::memory("the file is larger than the memory limit leaves; raise it with --max-memory");
        let (room, mut bytes) = (self.max_memory.saturating_sub(self.held) as u64, Vec::new());
        let read = if path == Path::new("-") {
            io::stdin().take(room.saturating_add(1)).read_to_end(&mut bytes)
        } else {
            let file = File::open(path).map_err(Error::of)?;
            let length = file.metadata().map_err(Error::of)?.len();
            if length > room {
                return Err(too_large());
            }
            bytes.try_reserve_exact(length as usize).map_err(|error| Error::of(io::Error::from(error)))?;
            gridway::prefer_huge_pages(bytes.spare_capacity_mut());
            file.take(room.saturating_add(1)).read_to_end(&mut bytes)
        };
        match read.map_err(Error::of)? {
            0 => Err(Error::new("the file is empty")),
            count if count as u64 > room => Err(too_large()),
            _ => Ok(bytes),
        }
    }
}

/// What messages call a file.
pub(crate) fn name_of(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("standard input") } else { path }
}
