//! The lines of a text of any length, decoded a block at a time.

use std::io::Read;

use crate::Error;
use crate::encoding::{Encoding, first_line, is_blank};
use crate::error::Result;
use crate::options::Options;

/// Far more than the lines by which a table's delimiter is told.
const BLOCK_BYTES: usize = 128 << 10;
/// The most that a byte of a line takes while the line is split into fields.
const BYTES_A_CHARACTER: usize = 80;

pub(crate) struct LineReader<R> {
    source: R,
    options: Options,
    /// Told from the first block.
    encoding: Option<Encoding>,
    /// What was read beyond the block's last line.
    spare: Vec<u8>,
    block: String,
    /// How much of the block, and how many lines in all, have been given out.
    taken: usize,
    number: usize,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R, options: &Options) -> Self {
        let (spare, block) = Default::default();
        Self { source, options: options.clone(), encoding: None, spare, block, taken: 0, number: 0 }
    }

    /// Some whole lines from the next on, the first of which is not blank; nothing at the end.
    pub fn ahead(&mut self) -> Result<&str> {
        while self.fill()? {
            match first_line(&self.block[self.taken..]) {
                Some((line, _)) if line.chars().all(is_blank) => self.next_line()?,
                _ => break,
            };
        }
        Ok(&self.block[self.taken..])
    }

    /// With its number from 1.
    pub fn next_line(&mut self) -> Result<Option<(usize, &str)>> {
        self.fill()?;
        let Some((line, rest)) = first_line(&self.block[self.taken..]) else { return Ok(None) };
        (self.taken, self.number) = (self.block.len() - rest.len(), self.number + 1);
        Ok(Some((self.number, line)))
    }

    /// Makes sure that the block has a line left. Returns false at the end of the text.
    fn fill(&mut self) -> Result<bool> {
        while self.taken == self.block.len() {
            // Reading as much again keeps a long line from being searched over and over.
            let wanted = BLOCK_BYTES.max(self.spare.len());
            let read = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.spare);
            let is_last = read.map_err(Error::new)? < wanted;
            if self.spare.is_empty() {
                return Ok(false);
            }
            let encoding = *self.encoding.get_or_insert_with(|| Encoding::of(&self.spare));
            let end = if is_last { self.spare.len() } else { encoding.end_of_lines(&self.spare) };
            (self.block, self.taken) = (encoding.decode(&self.spare[..end]).into_owned(), 0);
            let longest = self.block.split(['\n', '\r']).map(str::len).max().unwrap_or(0);
            self.spare.drain(..end);
            self.options.check_room(longest.max(self.spare.len()).saturating_mul(BYTES_A_CHARACTER))?;
        }
        Ok(true)
    }
}
