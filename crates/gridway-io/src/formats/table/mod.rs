//! Tables: cells between commas, tabs, semicolons or spaces, as spreadsheets and pandas save them.
//!
//! In messages, a table's column is its field, from 1.

mod frame;
pub(crate) mod number;
pub(crate) mod records;

use std::io::{self, Write};

use gridway::Symbol;

use self::frame::Frame;
use self::records::Record;
use crate::encoding::lines;
use crate::error::Result;
use crate::raster::Raster;
use crate::{Error, Layer, Reader};

/// Whether the text has delimiters, or numbers of several characters between spaces.
pub(crate) fn looks_like_one(text: &str, is_symbol: impl Fn(u8) -> bool) -> bool {
    if records::delimiter(text).is_some_and(|mark| mark != b'\t' && !is_symbol(mark)) {
        return true;
    }
    // The first line may be a size, unless it is the only one.
    let skipped = usize::from(lines(text).nth(1).is_some());
    lines(text)
        .skip(skipped)
        .filter(|line| memchr::memchr3(b' ', b'\t', 0xa0, line.text.as_bytes()).is_some())
        .any(|line| {
            let has_long_number = line.words().any(|word| word.len() > 1 && number::is_number(word));
            (has_long_number && line.words().nth(1).is_some()) || line.text.trim_start().contains("\t\t")
        })
}

pub(crate) fn read_map(text: &str, reader: &Reader) -> Result<Raster> {
    let symbol = |field: &str| match field.as_bytes() {
        &[byte] => reader.legend.get(byte).filter(|&symbol| symbol != Symbol::Cost(byte.wrapping_sub(b'0'))),
        _ => None,
    };
    let delimiter = records::delimiter(text);
    let records = records::split(text, delimiter);
    let filled =
        records.iter().position(|row| !row.is_empty()).zip(records.iter().rposition(|row| !row.is_empty()));
    let inner = filled.map_or(&[][..], |(first, last)| &records[first..last]);
    let gap = inner.iter().find(|row| row.is_empty() && row.fields.len() > 1).map(|row| row.line);
    let frame = frame::find(records, |field| symbol(field).is_some() || number::is_number(field), reader)?;
    let mut raster = cells(&frame, delimiter, symbol, reader)?;
    if let Some(line) = gap.filter(|&line| line > frame.rows[0].line) {
        raster
            .notes
            .push(format!("the empty row on line {line} is skipped; write inf in its cells to block them"));
    }
    Ok(raster)
}

/// The layer's shape is left to the caller to check.
pub(crate) fn read_layer(text: &str, shape: (usize, usize), reader: &Reader) -> Result<Layer> {
    let delimiter = records::delimiter(text)
        .filter(|&mark| mark != b',' || shape.1 > 1 || text.trim_start().starts_with(','));
    let mut records = records::split(text, delimiter);
    let is_digits = |row: &Record| matches!(&row.fields[..], [word] if word.len() == shape.1 && word.bytes().all(|byte| byte.is_ascii_digit()));
    if records.iter().all(|row| row.is_empty() || is_digits(row)) {
        for row in &mut records {
            row.fields = row.filled().flat_map(str::chars).map(|digit| digit.to_string().into()).collect();
        }
    }
    Ok(cells(&frame::fit(records, shape, number::is_number)?, delimiter, |_| None, reader)?.layer)
}

fn cells(
    frame: &Frame,
    delimiter: Option<u8>,
    symbol: impl Fn(&str) -> Option<Symbol>,
    reader: &Reader,
) -> Result<Raster> {
    let decimal = reader.decimal.map_or_else(|| number::decimal_mark(&frame.rows, delimiter), Ok)?;
    let (mut values, mut symbols, mut empty) = (Vec::new(), Vec::new(), Vec::new());
    for row in &frame.rows {
        for col in frame.skipped..frame.skipped + frame.cols {
            let field = row.fields.get(col).map_or("", |field| field);
            empty.extend(field.is_empty().then_some(values.len()));
            symbols.push(symbol(field));
            let value = symbol(field).map(|_| 0.0).or_else(|| number::parse(field, decimal));
            let excerpt = || field.chars().take(30).collect::<String>();
            values.push(
                value.ok_or_else(|| {
                    Error::at(row.line, col + 1, format!("{:?} is not a number", excerpt()))
                })?,
            );
        }
    }
    let mut notes = Vec::new();
    // In a maze drawn in a spreadsheet, the corridors are the cells that were left empty.
    if symbols.contains(&Some(Symbol::Wall)) && !symbols.contains(&Some(Symbol::Floor)) && !empty.is_empty() {
        empty.into_iter().for_each(|index| symbols[index] = Some(Symbol::Floor));
        notes.push("the table has walls and no floor, so its empty cells are read as floor".into());
    }
    if symbols.iter().all(Option::is_none) {
        symbols = Vec::new();
    }
    Ok(Raster { layer: Layer { shape: frame.shape(), values }, symbols, notes })
}

/// No header; infinities are `inf` and `-inf`.
pub(crate) fn write(layer: &Layer, delimiter: char, out: &mut dyn Write) -> io::Result<()> {
    for row in layer.values.chunks(layer.shape.1) {
        for (index, value) in row.iter().enumerate() {
            write!(out, "{value}{}", if index + 1 == row.len() { '\n' } else { delimiter })?;
        }
    }
    Ok(())
}
