//! Splits the lines of a table into fields.

use std::borrow::Cow;

use crate::encoding::{is_blank, lines, raw_lines};
use crate::error::Result;
use crate::options::Options;

/// The delimiter is told from this many lines.
pub(super) const SAMPLE_LINES: usize = 50;
/// What the allocator adds to each block, at most.
const BLOCK_OVERHEAD: usize = 32;
/// A record without its fields. A list begins with room for four, and what it gives back is seldom used again.
pub(crate) const BYTES_A_RECORD: usize = size_of::<Record>() + 3 * size_of::<Cow<str>>() + BLOCK_OVERHEAD;
/// A field in its record, and then as a number, a symbol and perhaps the index of an empty cell.
pub(crate) const BYTES_A_FIELD: usize = size_of::<Cow<str>>() + 18;

#[derive(Clone)]
pub(crate) struct Record<'a> {
    pub line: usize,
    /// Trimmed. None at all for a blank line.
    pub fields: Vec<Cow<'a, str>>,
}

impl<'a> Record<'a> {
    pub fn of(line: usize, text: &'a str, delimiter: Option<u8>) -> Self {
        Self { line, fields: fields(text, delimiter) }
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| &field[..]).filter(|field| !field.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }
}

/// The first of tab, semicolon, bar and comma that most lines hold outside quotes, or else `None` for spaces.
pub(crate) fn delimiter(text: &str) -> Option<u8> {
    let sample: Vec<&str> = raw_lines(text)
        .map(|(_, line)| line)
        .filter(|line| !line.chars().all(is_blank))
        .take(SAMPLE_LINES)
        .collect();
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

/// Every line as a record, if there is room for `copies` of them all.
pub(super) fn split<'a>(
    text: &'a str,
    delimiter: Option<u8>,
    copies: usize,
    options: &Options,
) -> Result<Vec<Record<'a>>> {
    let bytes = raw_lines(text).map(|(_, line)| bytes_for(line, delimiter)).fold(0, usize::saturating_add);
    options.admit_bytes(bytes.saturating_mul(copies))?;
    let mut records = Vec::new();
    for (line, text) in raw_lines(text) {
        let mut record = Record::of(line, text, delimiter);
        record.fields.shrink_to_fit();
        records.push(record);
    }
    Ok(records)
}

/// At most what a line takes as a record.
fn bytes_for(line: &str, delimiter: Option<u8>) -> usize {
    let count = match delimiter {
        Some(mark) => memchr::memchr_iter(mark, line.as_bytes()).count() + 1,
        None => line.split(is_blank).filter(|word| !word.is_empty()).count(),
    };
    // The fields of a line with quotes are copies.
    let copied = if line.contains('"') { count * BLOCK_OVERHEAD + 2 * line.len() } else { 0 };
    BYTES_A_RECORD + count * BYTES_A_FIELD + copied
}

/// Each character as a field.
pub(crate) fn characters(text: &str) -> Vec<Cow<'_, str>> {
    let mut fields = Vec::with_capacity(text.len());
    fields.extend(text.split_inclusive(|_| true).map(Cow::Borrowed));
    fields
}

fn fields(line: &str, delimiter: Option<u8>) -> Vec<Cow<'_, str>> {
    match delimiter {
        Some(mark) if line.contains('"') => {
            let mut reader =
                csv::ReaderBuilder::new().delimiter(mark).has_headers(false).from_reader(line.as_bytes());
            let record = reader.records().next().and_then(csv::Result::ok).unwrap_or_default();
            record.iter().map(|field| unquoted(field).to_owned().into()).collect()
        }
        Some(mark) if line.as_bytes().contains(&mark) || !line.chars().all(is_blank) => {
            line.split(char::from(mark)).map(|field| field.trim_matches(is_blank).into()).collect()
        }
        _ => line.split(is_blank).filter(|word| !word.is_empty()).map(|word| unquoted(word).into()).collect(),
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
