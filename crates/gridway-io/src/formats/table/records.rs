//! Splits the lines of a table into fields.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use crate::column_words::squeezed;
use crate::encoding::{first_line, is_blank, lines, raw_lines};
use crate::error::{QUOTED_CHARACTERS, Result};
use crate::options::Options;
use crate::{Error, footprint};

/// The delimiter is told from this many lines.
pub(crate) const SAMPLE_LINES: usize = 50;
/// A quote that is still open after this much is a stray one. A spreadsheet's cell holds no more.
const LONGEST_CELL_BYTES: usize = 32 << 10;
/// A record without its fields. A list begins with room for four, and what it gives back is seldom used again.
pub(crate) const BYTES_A_RECORD: usize = size_of::<Record>() + 3 * size_of::<Cow<str>>() + footprint::BLOCK;
/// A field in its record, and then as a number, a symbol and perhaps the index of an empty cell.
pub(crate) const BYTES_A_FIELD: usize = size_of::<Cow<str>>() + 18;

#[derive(Clone)]
pub(crate) struct Record<'a> {
    pub line: usize,
    /// Trimmed. None at all for a blank line.
    pub fields: Vec<Cow<'a, str>>,
    /// Whether white space parts the fields.
    pub is_spaced: bool,
}

impl<'a> Record<'a> {
    pub fn new(line: usize, fields: Vec<Cow<'a, str>>) -> Self {
        Self { line, fields, is_spaced: false }
    }

    /// Whether it begins as NumPy's header and footer do. A row of walls between spaces does too.
    pub fn is_comment(&self) -> bool {
        self.filled().next().is_some_and(|first| first.starts_with("# ") || (self.is_spaced && first == "#"))
    }

    /// A header's fields, without NumPy's mark of a comment where that is a field of its own.
    pub fn names(&self) -> &[Cow<'a, str>] {
        self.fields.strip_prefix(&["#".into()]).filter(|_| self.is_spaced).unwrap_or(&self.fields)
    }

    /// The columns of a header that have one of these names, which are as [`squeezed`] gives them.
    pub fn columns_named(&self, names: &[&str]) -> Vec<usize> {
        let is_named = |column: &usize| names.contains(&&squeezed(&self.names()[*column])[..]);
        (0..self.names().len()).filter(is_named).collect()
    }

    /// A short row has empty fields at its end.
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field)
    }

    /// Says that a field is not what is `wanted`.
    pub fn refusal(&self, column: usize, wanted: &str) -> Error {
        let excerpt: String = self.field(column).chars().take(QUOTED_CHARACTERS).collect();
        Error::at(self.line, column + 1, format!("{excerpt:?} is not {wanted}"))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| &field[..]).filter(|field| !field.is_empty())
    }

    /// How many fields there are, but for empty ones at the end.
    pub fn used(&self) -> usize {
        self.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }
}

/// The first of tab, semicolon, bar and comma that most lines hold outside quotes, or else `None` for spaces.
pub(crate) fn delimiter(text: &str) -> Option<u8> {
    let mut sample: Vec<&str> = raw_lines(text)
        .map(|(_, line)| line)
        .filter(|line| !line.chars().all(is_blank))
        .take(SAMPLE_LINES)
        .collect();
    // Titles and comments may outnumber the rows, and have commas of their own or none.
    let is_numbers = |line: &&str| {
        line.contains(|letter: char| letter.is_ascii_digit())
            && line
                .chars()
                .all(|letter| letter.is_ascii_digit() || is_blank(letter) || ".,;|-+eE".contains(letter))
    };
    if let Some(first) =
        sample.iter().position(is_numbers).filter(|&first| sample[first..].iter().all(is_numbers))
    {
        sample.drain(..first);
    } else if !sample.iter().all(|line| line.starts_with("# ")) {
        sample.retain(|line| !line.starts_with("# "));
    }
    b"\t;|,".iter().copied().find(|&mark| {
        // A tab at the end of a line may be mere white space.
        let holds = |line: &&&str| {
            line.trim_end_matches(is_blank).split('"').step_by(2).any(|part| part.as_bytes().contains(&mark))
        };
        let is_padding = mark == b'\t'
            && lines(text)
                .take(SAMPLE_LINES)
                .any(|line| line.text.contains(",\t") || line.text.contains(";\t"));
        let count = sample.iter().filter(holds).count();
        !is_padding
            && (2 * count > sample.len() || (2 * count == sample.len() && sample.last().iter().any(holds)))
    })
}

/// The text of the first record, how many lines it has, and what follows it. A record is a line, unless a quoted
/// field has line breaks.
pub(crate) fn first(text: &str, delimiter: Option<u8>) -> Option<(&str, usize, &str)> {
    let (line, mut rest) = first_line(text)?;
    let Some(mark) = delimiter else { return Some((line, 1, rest)) };
    let (bytes, mut done, mut end) = (text.as_bytes(), 0, line.len());
    while let Some(quote) = memchr::memchr(b'"', &bytes[done..end]).map(|offset| done + offset) {
        let begins_field = quote == 0 || bytes[quote - 1] == mark;
        done = quote + if begins_field { quoted_length(&bytes[quote..], mark).unwrap_or(1) } else { 1 };
        if done > end {
            end = memchr::memchr2(b'\n', b'\r', &bytes[done..]).map_or(text.len(), |offset| done + offset);
            rest = first_line(&text[end..]).map_or("", |(_, rest)| rest);
        }
    }
    let line_count = if end > line.len() { raw_lines(&text[..end]).count() } else { 1 };
    Some((&text[..end], line_count, rest))
}

/// Of a field that begins with a quote, if it ends with one. So a stray quote cannot swallow the rows below.
fn quoted_length(field: &[u8], mark: u8) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', &field[..field.len().min(LONGEST_CELL_BYTES)]).skip(1);
    loop {
        let after = quotes.next()? + 1;
        match field.get(after) {
            Some(b'"') => quotes.next()?,
            Some(&next) if next != mark && next != b'\n' && next != b'\r' => return None,
            _ => return Some(after),
        };
    }
}

/// The text of each record, with the number of its first line.
pub(crate) fn texts(mut text: &str, delimiter: Option<u8>) -> impl Iterator<Item = (usize, &str)> {
    let mut next_line = 1;
    std::iter::from_fn(move || {
        let (record, line_count, rest) = first(text, delimiter)?;
        let line = next_line;
        next_line += line_count;
        text = rest;
        Some((line, record))
    })
}

/// Every record, if there is room for `copies` of them all.
pub(crate) fn split<'a>(
    text: &'a str,
    delimiter: Option<u8>,
    copies: usize,
    options: &Options,
) -> Result<Vec<Record<'a>>> {
    options.admit_bytes(bytes_for_all(text, delimiter).saturating_mul(copies))?;
    let (mut records, mut splitter) = (Vec::new(), Splitter::new(delimiter));
    for (line, text) in texts(text, delimiter) {
        let mut record = splitter.record(line, text);
        record.fields.shrink_to_fit();
        records.push(record);
    }
    Ok(records)
}

/// At most what [`split`] takes.
pub(crate) fn bytes_for_all(text: &str, delimiter: Option<u8>) -> usize {
    texts(text, delimiter).map(|(_, line)| bytes_for(line, delimiter)).fold(0, usize::saturating_add)
}

/// At most what a line takes as a record.
pub(crate) fn bytes_for(line: &str, delimiter: Option<u8>) -> usize {
    let count = match delimiter {
        Some(mark) => memchr::memchr_iter(mark, line.as_bytes()).count() + 1,
        None => line.split(is_blank).filter(|word| !word.is_empty()).count(),
    };
    // The fields of a line with quotes are copies.
    let copied = if line.contains('"') { count * footprint::BLOCK + 2 * line.len() } else { 0 };
    BYTES_A_RECORD + count * BYTES_A_FIELD + copied
}

/// Each character as a field.
pub(crate) fn characters(text: &str) -> Vec<Cow<'_, str>> {
    let mut fields = Vec::with_capacity(text.len());
    fields.extend(text.split_inclusive(|_| true).map(Cow::Borrowed));
    fields
}

/// Splits the records of one file.
pub(crate) struct Splitter {
    pub delimiter: Option<u8>,
    /// For the lines with quotes. The fields of others are borrowed, which takes far less memory.
    reader: Box<csv::Reader<Cursor<Vec<u8>>>>,
}

impl Splitter {
    pub fn new(delimiter: Option<u8>) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter.unwrap_or(b',')).has_headers(false).flexible(true);
        Self { delimiter, reader: Box::new(builder.from_reader(Cursor::default())) }
    }

    pub fn record<'a>(&mut self, number: usize, line: &'a str) -> Record<'a> {
        let fields = match self.delimiter {
            Some(_) if line.contains('"') => {
                let record = self.read(line).unwrap_or_default();
                record.iter().map(|field| unquoted(field).to_owned().into()).collect()
            }
            Some(mark) if line.as_bytes().contains(&mark) || !line.chars().all(is_blank) => {
                line.split(char::from(mark)).map(|field| field.trim_matches(is_blank).into()).collect()
            }
            _ => line
                .split(is_blank)
                .filter(|word| !word.is_empty())
                .map(|word| unquoted(word).into())
                .collect(),
        };
        Record { line: number, fields, is_spaced: self.delimiter.is_none() }
    }

    fn read(&mut self, line: &str) -> csv::Result<csv::StringRecord> {
        line.as_bytes().clone_into(self.reader.get_mut().get_mut());
        self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        let mut record = csv::StringRecord::new();
        self.reader.read_record(&mut record)?;
        Ok(record)
    }
}

/// Quotes that follow a space are not CSV's own, but mean the same.
fn unquoted(field: &str) -> &str {
    let field = field.trim_matches(is_blank);
    field
        .strip_prefix('"')
        .and_then(|inner| inner.strip_suffix('"'))
        .map_or(field, |inner| inner.trim_matches(is_blank))
}
