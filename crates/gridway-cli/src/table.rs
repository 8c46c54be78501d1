//! Tables that are safe to open in a spreadsheet.

use std::io::{self, Write};

use gridway_io::Id;

use crate::output;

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
