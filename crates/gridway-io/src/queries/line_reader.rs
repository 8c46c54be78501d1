//! The lines of a text of any length, decoded a block at a time.

use std::io::Read;

use encoding_rs::{Decoder, UTF_8};

use crate::Error;
use crate::encoding::{encoding_of, first_line, is_blank};
use crate::error::Result;
use crate::formats::table::records;
use crate::options::Options;

/// So much text is always in view: far more than the lines by which a table is told, or a cell of many lines.
const AHEAD_BYTES: usize = 64 << 10;
const BLOCK_BYTES: usize = 2 * AHEAD_BYTES;
/// The most that a byte of a line takes while the line is split into fields.
const BYTES_A_CHARACTER: usize = 80;

pub(super) struct LineReader<R> {
    source: R,
    options: Options,
    /// None while all has been ASCII, which says nothing of the encoding.
    decoder: Option<Decoder>,
    is_at_end: bool,
    text: String,
    /// How much of the text is whole lines.
    whole: usize,
    /// How much of the text, and how many lines in all, have been given out.
    taken: usize,
    number: usize,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R, options: &Options) -> Self {
        let (options, text) = (options.clone(), String::new());
        Self { source, options, decoder: None, is_at_end: false, text, whole: 0, taken: 0, number: 0 }
    }

    /// Some whole lines from the next on, the first of which is not blank; nothing at the end.
    pub fn ahead(&mut self) -> Result<&str> {
        loop {
            self.fill()?;
            match first_line(&self.text[self.taken..self.whole]) {
                Some((line, _)) if line.chars().all(is_blank) => self.next_record(None)?,
                _ => return Ok(&self.text[self.taken..self.whole]),
            };
        }
    }

    /// With the number of its first line, from 1. Without a delimiter, a record is always one line.
    pub fn next_record(&mut self, delimiter: Option<u8>) -> Result<Option<(usize, &str)>> {
        self.fill()?;
        let ahead = &self.text[self.taken..self.whole];
        let Some((record, line_count, rest)) = records::first(ahead, delimiter) else { return Ok(None) };
        let number = self.number + 1;
        self.taken = self.whole - rest.len();
        self.number += line_count;
        Ok(Some((number, record)))
    }

    fn fill(&mut self) -> Result<()> {
        while !self.is_at_end && self.whole - self.taken < AHEAD_BYTES {
            self.text.drain(..std::mem::take(&mut self.taken));
            // Reading as much again keeps a long line from being searched over and over.
            let (wanted, mut bytes) = (BLOCK_BYTES.max(self.text.len()), Vec::new());
            let read = self.source.by_ref().take(wanted as u64).read_to_end(&mut bytes);
            self.is_at_end = read.map_err(Error::of)? < wanted;
            self.decode(&bytes);
            // A CR at the very end may be the first half of a CRLF.
            let settled = self.text.strip_suffix('\r').unwrap_or(&self.text);
            let last_end = settled.rfind(['\n', '\r']).map_or(0, |end| end + 1);
            self.whole = if self.is_at_end { self.text.len() } else { last_end };
            let longest = self.text.split(['\n', '\r']).map(str::len).max().unwrap_or(0);
            self.options.check_room(longest.saturating_mul(BYTES_A_CHARACTER))?;
        }
        Ok(())
    }

    fn decode(&mut self, bytes: &[u8]) {
        let is_last = self.is_at_end;
        let is_ascii = self.decoder.is_none() && bytes.is_ascii();
        let mut decoder =
            self.decoder.take().unwrap_or_else(|| encoding_of(bytes, is_last).new_decoder_with_bom_removal());
        // With this much room, the decoder takes all the bytes.
        self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let _ = decoder.decode_to_string(bytes, &mut self.text, is_last);
        if !is_ascii || decoder.encoding() != UTF_8 {
            self.decoder = Some(decoder);
        }
    }
}
