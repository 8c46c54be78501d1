//! The choices that reading may need, and the memory limit that it keeps to.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use gridway::{Kind, Symbol};

use crate::Error;
use crate::error::Result;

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

/// What a format needs to know to read a file. [`Reader`](crate::Reader) sets and describes each field.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub values: Option<Values>,
    pub header: Option<Header>,
    pub decimal: Option<Decimal>,
    pub legend: Vec<(char, Symbol)>,
    pub unknown: Kind,
    pub base_cost: f64,
    pub max_memory: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            values: None,
            header: None,
            decimal: None,
            legend: Vec::new(),
            unknown: Kind::Blocked,
            base_cost: 1.0,
            max_memory: gridway::Searcher::DEFAULT_MAX_MEMORY,
        }
    }
}

impl Options {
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

    pub fn admit_bytes(&self, bytes: usize) -> Result<()> {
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
    pub fn with_file<T>(&self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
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
