//! Tables that are safe to open in a spreadsheet.

use std::io::{self, Write};

use gridway_io::Id;

use crate::{output, summary};

/// A spreadsheet runs a field that begins with one of these as a formula.
const FORMULA_MARKS: [char; 4] = ['=', '+', '-', '@'];
/// Most rows fit in this, and a longer one is written in parts.
const ROW_BYTES: usize = 256;

/// An id as a field. An apostrophe keeps text that looks like a formula text.
pub fn field_of(id: &Id) -> String {
    match id {
        Id::Number(number) => number.to_string(),
        Id::Text(text) if text.trim_start().starts_with(FORMULA_MARKS) => format!("'{}", output::inert(text)),
        Id::Text(text) => output::inert(text),
    }
}

/// How a table is written.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    pub number: fn(f64) -> String,
}

impl Dialect {
    /// For a reader.
    pub const PRINTED: Self = Self { delimiter: b'\t', number: summary::number };

    /// For a program, with every digit: TSV if that is the `extension`, and else CSV.
    pub fn of_file(extension: &str) -> Self {
        Self { delimiter: if extension == "tsv" { b'\t' } else { b',' }, number: |value| value.to_string() }
    }
}

/// Quotes the fields that need it.
pub fn write_row(
    out: &mut dyn Write,
    delimiter: u8,
    fields: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> io::Result<()> {
    let mut writer =
        csv::WriterBuilder::new().delimiter(delimiter).buffer_capacity(ROW_BYTES).from_writer(out);
    writer.write_record(fields)?;
    writer.flush()
}
