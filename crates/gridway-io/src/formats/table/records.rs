//! Splits the lines of a table into fields.

use std::borrow::Cow;

use crate::encoding::{is_blank, lines, raw_lines};

/// The delimiter is told from this many lines.
pub(super) const SAMPLE_LINES: usize = 50;

#[derive(Clone)]
pub(crate) struct Record<'a> {
    pub line: usize,
    /// Trimmed. None at all for a blank line.
    pub fields: Vec<Cow<'a, str>>,
}

impl Record<'_> {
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

pub(crate) fn split(text: &str, delimiter: Option<u8>) -> Vec<Record<'_>> {
    raw_lines(text).map(|(line, text)| Record { line, fields: fields(text, delimiter) }).collect()
}

fn fields(line: &str, delimiter: Option<u8>) -> Vec<Cow<'_, str>> {
    match delimiter {
        Some(mark) if line.contains('"') => {
            let mut reader =
                csv::ReaderBuilder::new().delimiter(mark).has_headers(false).from_reader(line.as_bytes());
            let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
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
