//! Queries, a few at a time. A first pass finds what is wrong with the file as a whole, before any row is answered.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use gridway::Building;

use super::line_reader::LineReader;
use super::pair::Pair;
use super::rows::{Listing, QueryRow, Target};
use crate::Error;
use crate::encoding::is_blank;
use crate::error::Result;
use crate::options::{Options, name_of};

/// What comes down a pipe is kept for the second pass: in memory up to the limit divided by this, and then in a
/// temporary file.
const SHARES_OF_MEMORY: usize = 32;
/// So that a pipe without an end does not fill the disk, unless the memory limit is higher still.
const MOST_PIPED_BYTES: u64 = 4 << 30;
/// A row in a list that grows by doubling, with the text of its error.
const BYTES_A_ROW: usize = 2 * size_of::<Result<Pair>>();

/// The queries of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Queries {
    /// One for each row, in order; an error for a row that cannot be read.
    pub rows: Vec<std::result::Result<Pair, Error>>,
    /// Whether the file is a Moving AI scenario, whose lengths are for 8 moves that cut no corners.
    pub is_scenario: bool,
}

/// The queries of a file that may be larger than memory.
#[doc(hidden)]
pub struct QueryStream<'a> {
    rows: Rows<Box<dyn Read + 'a>>,
    name: Option<PathBuf>,
    /// The number of rows, or a little more.
    pub most_rows: usize,
}

struct Rows<R> {
    lines: LineReader<R>,
    listing: Listing,
}

/// The map that is to be searched, and its storeys if it has any.
type Ground<'a> = (Target<'a>, Option<&'a Building>);

impl<R: Read> Rows<R> {
    fn new(source: R, (target, building): Ground, options: &Options) -> Result<Self> {
        let mut lines = LineReader::new(source, options);
        Ok(Self { listing: Listing::of(lines.ahead()?, target, building, options)?, lines })
    }

    /// An error here is the whole file's.
    fn next(&mut self) -> Result<Option<QueryRow>> {
        while let Some((number, text)) = self.lines.next_record(self.listing.delimiter())? {
            if let Some(row) = self.listing.row(number, text)? {
                return Ok(Some(row));
            }
        }
        self.listing.finish().map(|()| None)
    }

    /// Checks the whole file, and returns the most rows that it can have.
    fn survey(mut self) -> Result<usize> {
        let Some(QueryRow { pair: mut best, .. }) = self.next()? else {
            return Err(Error::new(
                "there are no queries here; expected a Moving AI scenario or rows of row,col,row,col",
            ));
        };
        let mut count = 1;
        // Any row of a scenario may show that it is for another map.
        while (best.is_err() || self.listing.is_scenario())
            && let Some(row) = self.next()?
        {
            count += 1;
            if row.pair.is_ok() {
                best = row.pair;
            }
        }
        // A file in which nothing can be read is the wrong file, not a batch of bad rows.
        best?;
        while let Some((_, line)) = self.lines.next_record(self.listing.delimiter())? {
            count += usize::from(!line.chars().all(is_blank));
        }
        Ok(count)
    }
}

impl QueryStream<'_> {
    /// A table of `storey,row,col,storey,row,col`, whose pairs are cells of the building's grid.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no such queries.
    pub fn of_building(path: &Path, building: &Building, max_memory: usize) -> Result<QueryStream<'static>> {
        let target = Target { shape: building.grid().shape(), placement: None };
        open_on(path, (target, Some(building)), &Options { max_memory, ..Options::default() })
    }

    /// As for [`Queries`].
    pub fn is_scenario(&self) -> bool {
        self.rows.listing.is_scenario()
    }

    /// Whether the header names a column of ids.
    pub fn has_ids(&self) -> bool {
        self.rows.listing.has_ids()
    }

    /// A choice made in reading that the user should hear of.
    pub fn note(&self) -> Option<&str> {
        self.rows.listing.note()
    }

    /// The next row, whose pair is an error if it is invalid.
    ///
    /// # Errors
    /// If the file can no longer be read.
    pub fn next_row(&mut self) -> Result<Option<QueryRow>> {
        self.rows.next().map_err(|error| self.named(error))
    }

    pub(crate) fn collect(mut self, options: &Options) -> Result<Queries> {
        options.admit_bytes(self.most_rows.saturating_mul(BYTES_A_ROW)).map_err(|error| self.named(error))?;
        let mut rows = Vec::new();
        while let Some(row) = self.next_row()? {
            rows.push(row.pair);
        }
        Ok(Queries { rows, is_scenario: self.is_scenario() })
    }

    fn named(&self, error: Error) -> Error {
        match &self.name {
            Some(name) => error.in_file(name),
            None => error,
        }
    }
}

pub(crate) fn parse<'a>(bytes: &'a [u8], target: Target, options: &Options) -> Result<QueryStream<'a>> {
    stream(io::Cursor::new(bytes), bytes.len() as u64, (target, None), options)
}

pub(crate) fn open(path: &Path, target: Target, options: &Options) -> Result<QueryStream<'static>> {
    open_on(path, (target, None), options)
}

fn open_on(path: &Path, target: Ground, options: &Options) -> Result<QueryStream<'static>> {
    let opened = || {
        if path == Path::new("-") {
            return piped(io::stdin(), target, options);
        }
        let file = File::open(path).map_err(Error::of)?;
        match file.metadata().map_err(Error::of)? {
            about if about.is_dir() => Err(Error::of(io::Error::from(io::ErrorKind::IsADirectory))),
            about if about.is_file() && about.len() > 0 => stream(file, about.len(), target, options),
            _ => piped(file, target, options),
        }
    };
    let name = name_of(path);
    Ok(QueryStream { name: Some(name.into()), ..opened().map_err(|error| error.in_file(name))? })
}

fn piped(pipe: impl Read, target: Ground, options: &Options) -> Result<QueryStream<'static>> {
    let most = MOST_PIPED_BYTES.max(options.max_memory as u64);
    let mut copy = tempfile::spooled_tempfile(options.max_memory / SHARES_OF_MEMORY);
    match io::copy(&mut pipe.take(most), &mut copy) {
        Ok(0) => Err(Error::new("the file is empty")),
        Ok(length) if length < most => stream(copy, length, target, options),
        Ok(_) => Err(Error::new("this is too long for a pipe; save the queries to a file")),
        Err(error) => {
            let advice = "set TMPDIR, or save the queries to a file";
            Err(Error::caused_by(
                format!("cannot be copied to the temporary folder: {error}; {advice}"),
                error,
            ))
        }
    }
}

/// Only `length` bytes are read, in case the answers are being appended to the same file.
fn stream<'a>(
    mut source: impl Read + Seek + 'a,
    length: u64,
    target: Ground,
    options: &Options,
) -> Result<QueryStream<'a>> {
    source.rewind().map_err(Error::of)?;
    let most_rows = Rows::new(source.by_ref().take(length), target, options)?.survey()?;
    source.rewind().map_err(Error::of)?;
    let source: Box<dyn Read> = Box::new(source.take(length));
    Ok(QueryStream { rows: Rows::new(source, target, options)?, name: None, most_rows })
}
