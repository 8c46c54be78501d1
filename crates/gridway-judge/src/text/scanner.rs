//! Reads a judge's input a line at a time, so that a large map is never held as text.

use std::fmt;
use std::io::{Cursor, ErrorKind, Read};
use std::ops::{Range, RangeInclusive};

use gridway_io::{decode, is_blank, is_utf16};

use super::reading::not_in_range;
use crate::error::{Error, Result, quoted};

/// Small enough that its page faults cost less than the reads that a larger one would save.
const CHUNK: usize = 32 << 10;
/// Input with no line breaks must not take all memory.
const LONGEST_LINE: usize = 256 << 20;

pub(super) struct Scanner<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// What has been read from the source and lies after the current line.
    unread: Range<usize>,
    line: Range<usize>,
    /// Of the current line, from 1.
    pub line_number: usize,
    /// The current line once numbers are being taken from it, and the latest of them.
    words: String,
    word: Range<usize>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: impl Read + 'a) -> Result<Self> {
        let mut scanner = Self {
            source: Box::new(source),
            buffer: Vec::new(),
            unread: 0..0,
            line: 0..0,
            line_number: 0,
            words: String::new(),
            word: 0..0,
        };
        while scanner.unread.len() < 2 && scanner.refill()? {}
        if is_utf16(&scanner.buffer[scanner.unread.clone()]) {
            let mut bytes = scanner.buffer[std::mem::take(&mut scanner.unread)].to_vec();
            scanner.source.by_ref().take(LONGEST_LINE as u64).read_to_end(&mut bytes)?;
            scanner.source = Box::new(Cursor::new(decode(&bytes).into_owned()));
        }
        Ok(scanner)
    }

    /// Reads more. Returns false at the end of the input.
    fn refill(&mut self) -> Result<bool> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        if self.unread.end > LONGEST_LINE {
            return Err(Error::at(
                self.line_number + 1,
                1,
                "this line is over 256 MiB long; is this the right file?",
            ));
        }
        if self.unread.end >= self.buffer.len() / 2 {
            self.buffer.resize((2 * self.unread.end).max(CHUNK), 0);
        }
        loop {
            match self.source.read(&mut self.buffer[self.unread.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => {
                    let count = count?;
                    self.unread.end += count;
                    return Ok(count > 0);
                }
            }
        }
    }

    /// Moves to the next line. Returns false at the end of the input.
    fn next_line(&mut self) -> Result<bool> {
        let mut searched = 0;
        let (length, ending) = loop {
            let unread = &self.buffer[self.unread.clone()];
            let end = memchr::memchr2(b'\n', b'\r', &unread[searched..]).map(|end| searched + end);
            searched = end.unwrap_or(unread.len());
            match (unread.get(searched).copied(), unread.get(searched + 1).copied()) {
                (Some(b'\r'), Some(b'\n')) => break (searched, 2),
                (Some(b'\n'), _) | (Some(b'\r'), Some(_)) => break (searched, 1),
                _ if self.refill()? => {}
                _ if self.unread.is_empty() => return Ok(false),
                _ => break (searched, self.unread.len() - searched),
            }
        };
        self.line = self.unread.start..self.unread.start + length;
        self.unread.start += length + ending;
        self.line_number += 1;
        Ok(true)
    }

    /// Where the next word lies in `words`, which moves on to a later line if need be.
    fn find_word(&mut self) -> Result<Option<Range<usize>>> {
        loop {
            if let Some(skipped) = self.words[self.word.end..].find(|character| !is_blank(character)) {
                let start = self.word.end + skipped;
                let end =
                    self.words[start..].find(is_blank).map_or(self.words.len(), |length| start + length);
                return Ok(Some(start..end));
            }
            if !self.next_line()? {
                return Ok(None);
            }
            (self.words, self.word) = (self.text(), 0..0);
        }
    }

    /// The next word, which is still the next afterwards.
    pub fn peek(&mut self) -> Result<Option<&str>> {
        Ok(self.find_word()?.map(|word| &self.words[word]))
    }

    fn word(&mut self) -> Result<Option<&str>> {
        let Some(word) = self.find_word()? else { return Ok(None) };
        self.word = word.clone();
        Ok(Some(&self.words[word]))
    }

    fn at_word(&self, message: String) -> Error {
        Error::at(self.line_number, 1 + self.words[..self.word.start].chars().count(), message)
    }

    pub fn number(&mut self, name: &dyn fmt::Display, range: RangeInclusive<i64>) -> Result<i64> {
        let Some(word) = self.word()? else { return Err(self.cut_short(name)) };
        // A budget may be larger than any that is counted.
        let number = word.parse().ok().or_else(|| word.parse::<u64>().ok().map(|_| i64::MAX));
        if let Some(number) = number.filter(|number| range.contains(number)) {
            return Ok(number);
        }
        let message = not_in_range(name, &range, &quoted(word));
        Err(self.at_word(message))
    }

    /// All the lines that are left, with a space for each blank character.
    pub fn rest(&mut self) -> Result<String> {
        let mut text = String::new();
        while self.next_line()? {
            text += &self.text().replace(is_blank, " ");
            text.push('\n');
            if text.len() > LONGEST_LINE {
                return Err(Error::at(
                    self.line_number,
                    1,
                    "the input is over 256 MiB long; is this the right file?",
                ));
            }
        }
        Ok(text)
    }

    /// Moves to the next line that is not blank. Returns false at the end of the input.
    pub fn next_row(&mut self) -> Result<bool> {
        if !self.words[self.word.end..].chars().all(is_blank) {
            self.end("the numbers; the map begins on the next line")?;
        }
        while self.next_line()? {
            if self.bytes().first().is_some_and(u8::is_ascii_graphic) || !self.text().chars().all(is_blank) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Those of the current line.
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.line.clone()]
    }

    /// The current line.
    pub fn text(&self) -> String {
        let line = self.bytes();
        // Only a whole file can be UTF-16; a NUL in a line is just a wrong character.
        if is_utf16(line) { String::from_utf8_lossy(line).into_owned() } else { decode(line).into_owned() }
    }

    /// Checks that only white space is left after what `after` names.
    pub fn end(&mut self, after: &str) -> Result<()> {
        let Some(found) = self.word()?.map(quoted) else { return Ok(()) };
        Err(self.at_word(format!("unexpected {found} after {after}")))
    }

    pub fn cut_short(&self, missing: &dyn fmt::Display) -> Error {
        Error::at(self.line_number + 1, 1, format!("the input ends before {missing}"))
    }
}
