//! Reads a judge's input a line at a time, so that a large map is never held as text.

use std::fmt;
use std::io::{self, Cursor, ErrorKind, Read};
use std::ops::{Range, RangeInclusive};

use gridway_io::{decode, is_blank, is_utf16};

/// How many characters of a bad word a message quotes.
const QUOTED_CHARACTERS: usize = 20;

/// Input that is not what the problem describes.
#[derive(Debug)]
pub struct Error {
    /// The line and column, from 1.
    place: Option<(usize, usize)>,
    message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn at(line: usize, column: usize, message: impl fmt::Display) -> Self {
        Self { place: Some((line, column)), message: message.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self { place: None, message: error.to_string() }
    }
}

impl From<gridway::Error> for Error {
    fn from(error: gridway::Error) -> Self {
        Self { place: None, message: error.to_string() }
    }
}

/// Small enough that its page faults cost less than the reads that a larger one would save.
const CHUNK: usize = 32 << 10;
/// Input with no line breaks must not take all memory.
const LONGEST_LINE: usize = 256 << 20;

pub(crate) struct Scanner<'a> {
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
    /// The column at which the latest number began.
    pub column: usize,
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
            column: 1,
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

    /// The next word, on this line or a later one.
    fn word(&mut self) -> Result<Option<&str>> {
        let start = loop {
            if let Some(skipped) = self.words[self.word.end..].find(|character| !is_blank(character)) {
                break self.word.end + skipped;
            }
            if !self.next_line()? {
                return Ok(None);
            }
            (self.words, self.word, self.column) = (self.text(), 0..0, 1);
        };
        self.column += self.words[self.word.start..start].chars().count();
        self.word =
            start..self.words[start..].find(is_blank).map_or(self.words.len(), |length| start + length);
        Ok(Some(&self.words[self.word.clone()]))
    }

    pub fn number(&mut self, name: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let Some(word) = self.word()? else { return Err(self.cut_short(name)) };
        if let Some(number) = word.parse().ok().filter(|number| range.contains(number)) {
            return Ok(number);
        }
        let (found, least) = (excerpt(word), range.start());
        let bounds = match range.end() {
            &usize::MAX => format!("{least} or more"),
            most => format!("from {least} to {most}"),
        };
        Err(Error::at(
            self.line_number,
            self.column,
            format!("expected {name}, a whole number {bounds}, not {found}"),
        ))
    }

    /// The next line that is not blank, or `None` at the end of the input.
    pub fn row(&mut self) -> Result<Option<&[u8]>> {
        if !self.words[self.word.end..].chars().all(is_blank) {
            self.end("the size; the map begins on the next line")?;
        }
        while self.next_line()? {
            let line = &self.buffer[self.line.clone()];
            if line.first().is_some_and(u8::is_ascii_graphic) || !self.text().chars().all(is_blank) {
                return Ok(Some(&self.buffer[self.line.clone()]));
            }
        }
        Ok(None)
    }

    /// The line that [`Self::row`] gave last.
    pub fn text(&self) -> String {
        let line = &self.buffer[self.line.clone()];
        // Only a whole file can be UTF-16; a NUL in a line is just a wrong character.
        if is_utf16(line) { String::from_utf8_lossy(line).into_owned() } else { decode(line).into_owned() }
    }

    /// Checks that only white space is left after what `after` names.
    pub fn end(&mut self, after: &str) -> Result<()> {
        let Some(found) = self.word()?.map(excerpt) else { return Ok(()) };
        Err(Error::at(self.line_number, self.column, format!("unexpected {found} after {after}")))
    }

    pub fn cut_short(&self, missing: &str) -> Error {
        Error::at(self.line_number + 1, 1, format!("the input ends before {missing}"))
    }
}

fn excerpt(word: &str) -> String {
    let start: String = word.chars().take(QUOTED_CHARACTERS).collect();
    format!("{start:?}{}", if start.len() < word.len() { "..." } else { "" })
}
