//! Tables: cells between commas, tabs, semicolons or spaces, as spreadsheets and pandas save them.
//!
//! In messages, a table's column is its field, from 1.

mod classes;
mod frame;
pub(crate) mod labels;
mod levels;
mod notes;
pub(crate) mod number;
pub(crate) mod records;
mod slopes;

use std::io::{self, Write};

use gridway::Symbol;

pub(crate) use self::classes::read_classes;
use self::frame::Frame;
use self::records::Record;
pub(crate) use self::slopes::read_slopes;
use crate::encoding::{Line, lines};
use crate::error::{QUOTED_CHARACTERS, Result};
use crate::legend::Characters;
use crate::options::Options;
use crate::raster::Raster;
use crate::{CellValues, Decimal, Error, Layer};

/// Finding a layer's frame holds the records this many times over.
const COPIES_IN_FITTING: usize = 3;

/// Whether the text has delimiters, or numbers of several characters between spaces.
pub(crate) fn looks_like_one(text: &str, is_symbol: impl Fn(u8) -> bool) -> bool {
    // Tabs that only indent the rows of a text map do not count.
    let separates = |mark: u8| {
        mark != b'\t'
            || lines(text).take(records::SAMPLE_LINES).any(|line| line.text.trim_start().contains('\t'))
    };
    if records::delimiter(text).is_some_and(|mark| separates(mark) && !is_symbol(mark)) {
        return true;
    }
    if is_symbol(b' ') {
        return false;
    }
    if has_words_over_digits(text, &is_symbol) {
        return true;
    }
    // The first line may be a size, unless it is the only one.
    let is_size = |line: Line| super::text::size_in(line.words()).is_some();
    let has_budget = |line: Line, next: Line| line.words().count() == 3 && next.words().count() == 1;
    let is_heading = |(line, next): (Line, Line)| is_size(line) || has_budget(line, next);
    let skipped = usize::from(lines(text).next().zip(lines(text).nth(1)).is_some_and(is_heading));
    lines(text)
        .skip(skipped)
        .filter(|line| memchr::memchr3(b' ', b'\t', 0xa0, line.text.as_bytes()).is_some())
        .any(|line| {
            line.words().nth(1).is_some()
                && line.words().any(|word| word.len() > 1 && number::is_number(word))
        })
}

/// Single digits between spaces are a text map too, but that has no title, nor NumPy's comments.
fn has_words_over_digits(text: &str, is_symbol: impl Fn(u8) -> bool) -> bool {
    let is_digits = |line: &Line| line.words().all(|word| matches!(word.as_bytes(), [b'0'..=b'9']));
    let is_comment = |line: &Line| line.text.starts_with("# ");
    let heading = || lines(text).take(records::SAMPLE_LINES).take_while(|line| !is_digits(line));
    let mut body = lines(text).skip(heading().count()).filter(|line| !is_comment(line)).peekable();
    let width = body.peek().map_or(0, |line| line.words().count());
    let is_words = |line: Line| {
        let strange = line.text.bytes().filter(|&byte| byte != b' ' && !is_symbol(byte)).count();
        strange > 1 || (is_comment(&line) && (strange > 0 || line.words().count() != width))
    };
    width > 1 && heading().any(is_words) && body.all(|line| is_digits(&line))
}

pub(crate) fn is_one_column(text: &str) -> bool {
    // No number begins with a 0 and goes on in digits, but a row of a text map may.
    let is_number =
        |word: &str| number::is_number(word) && !matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
    lines(text).all(|line| is_number(line.text.trim_start()))
}

/// The symbol that a field stands for, unless it is a plain digit.
fn symbol(characters: Option<&Characters>, field: &str) -> Option<Symbol> {
    let mut letters = field.chars();
    let character = letters.next().filter(|_| letters.next().is_none())?;
    characters?
        .symbol_of(character)
        .filter(|&symbol| symbol != Symbol::Cost((character as u8).wrapping_sub(b'0')))
}

/// Rows that are known to hold nothing but cells.
pub(super) fn read_rows(
    rows: Vec<Record>,
    characters: Option<&Characters>,
    options: &Options,
) -> Result<Raster> {
    let cols = rows
        .first()
        .map(|row| row.fields.len())
        .filter(|&cols| cols > 0)
        .ok_or_else(|| Error::new("there are no cells here"))?;
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.fields.len() != cols) {
        return Err(Error::on_line(
            row.line,
            format!("row {index} has {} cells, but row 0 has {cols}", row.fields.len()),
        ));
    }
    cells(
        &Frame { rows, skipped: 0, cols },
        None,
        characters,
        &Options { decimal: Some(Decimal::Point), ..options.clone() },
    )
}

pub(crate) fn read_map(text: &str, characters: &Characters, options: &Options) -> Result<Raster> {
    let delimiter = records::delimiter(text);
    let split = || records::split(text, delimiter, 1, options);
    let records = split()?;
    if !records.iter().flat_map(Record::filled).any(|field| characters.may_be_label(field)) {
        return map_of(records, delimiter, characters, options);
    }
    // If the table can be read with every H as a title or a label, that is what they are.
    let Ok(mut raster) = map_of(records, delimiter, &characters.without_stairs(), options) else {
        return map_of(split()?, delimiter, characters, options);
    };
    if !raster.symbols.is_empty() {
        raster.notes.push("an H is read as a title or a label; --legend H=stairs makes it a cell".into());
    }
    Ok(raster)
}

fn map_of(
    records: Vec<Record>,
    delimiter: Option<u8>,
    characters: &Characters,
    options: &Options,
) -> Result<Raster> {
    let characters = Some(characters);
    let empty_rows: Vec<usize> =
        records.iter().filter(|row| row.is_empty() && row.fields.len() > 1).map(|row| row.line).collect();
    let first_line = records.iter().find(|row| !row.is_empty()).map_or(0, |row| row.line);
    if let (None, [first, second, ..]) = (delimiter, &records[..]) {
        let below = records[1..].iter().filter(|row| !row.is_empty()).count();
        super::text::check_no_budget_line(first.line, first.filled(), (below, second.fields.len()), options)?;
    }
    let frame = frame::find(
        records,
        |field| symbol(characters, field).is_some() || number::is_number(field),
        options,
    )?;
    let mut raster = cells(&frame, delimiter, characters, options)?;
    raster.notes.extend(notes::on(&frame, first_line, &empty_rows, options.header));
    Ok(raster)
}

/// The layer's shape is left to the caller to check.
pub(crate) fn read_layer(text: &str, shape: (usize, usize), options: &Options) -> Result<Layer> {
    let delimiter = records::delimiter(text)
        .filter(|&mark| mark != b',' || shape.1 > 1 || text.trim_start().starts_with(','));
    let mut records = records::split(text, delimiter, COPIES_IN_FITTING, options)?;
    let is_digits = |row: &Record| matches!(&row.fields[..], [word] if word.len() == shape.1 && word.bytes().all(|byte| byte.is_ascii_digit()));
    if records.iter().all(|row| row.is_empty() || is_digits(row)) {
        let a_row = records::BYTES_A_RECORD + shape.1 * records::BYTES_A_FIELD;
        options.admit_bytes(records.len().saturating_mul(COPIES_IN_FITTING * a_row))?;
        let digits = records::characters("0123456789");
        for row in &mut records {
            let word = row.filled().next().unwrap_or("");
            row.fields = word.bytes().map(|digit| digits[usize::from(digit - b'0')].clone()).collect();
        }
    }
    Ok(cells(&frame::fit(records, shape, number::is_number)?, delimiter, None, options)?.layer)
}

fn cells(
    frame: &Frame,
    delimiter: Option<u8>,
    characters: Option<&Characters>,
    options: &Options,
) -> Result<Raster> {
    let decimal = number::decimal_mark(&frame.rows, delimiter, options)?;
    let hint = if characters.is_some() { " or a map symbol; --legend adds symbols" } else { "" };
    let count = frame.rows.len() * frame.cols;
    let (mut values, mut symbols, mut empty) =
        (Vec::with_capacity(count), Vec::with_capacity(count), Vec::new());
    for row in &frame.rows {
        for col in frame.skipped..frame.skipped + frame.cols {
            let field = row.fields.get(col).map_or("", |field| field);
            if field.is_empty() {
                empty.push(values.len());
            }
            let symbol = symbol(characters, field);
            symbols.push(symbol);
            let value = symbol.map(|_| 0.0).or_else(|| number::parse(field, decimal));
            let excerpt = || field.chars().take(QUOTED_CHARACTERS).collect::<String>();
            values.push(value.ok_or_else(|| {
                Error::at(row.line, col + 1, format!("{:?} is not a number{hint}", excerpt()))
            })?);
        }
    }
    let mut notes = Vec::new();
    // In a maze drawn in a spreadsheet, the corridors are the cells that were left empty.
    if symbols.contains(&Some(Symbol::Wall)) && !symbols.contains(&Some(Symbol::Floor)) && !empty.is_empty() {
        for index in empty {
            symbols[index] = Some(Symbol::Floor);
        }
        notes.push("the table has walls and no floor, so its empty cells are read as floor".into());
    }
    if symbols.iter().all(Option::is_none) {
        symbols = Vec::new();
    }
    Ok(Raster { layer: Layer::new(frame.shape(), values), symbols, notes })
}

/// No header; infinities are `inf` and `-inf`.
pub(crate) fn write(layer: CellValues, delimiter: char, out: &mut dyn Write) -> io::Result<()> {
    for row in 0..layer.shape.0 {
        for (index, value) in layer.row(row).enumerate() {
            write!(
                out,
                "{}{}",
                layer.shown(value),
                if index + 1 == layer.shape.1 { '\n' } else { delimiter }
            )?;
        }
    }
    Ok(())
}
