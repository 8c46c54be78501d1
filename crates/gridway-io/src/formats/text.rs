//! Text maps: a character a cell, with an optional first line `ROWS COLS`.

use gridway::{Legend, Map, Symbol};

use crate::builder::Builder;
use crate::encoding::{Line, is_blank, lines, raw_lines};
use crate::error::Result;
use crate::legend::Characters;
use crate::options::Options;
use crate::raster::{MARKED_NOTE, Raster, WALLS_NOTE, few_numbers_note, is_mark};
use crate::{Error, Header, Layer, MapFile, Values, footprint};

/// A line of this many bytes is too long to be one number.
const LONG_FOR_A_NUMBER: usize = 30;
pub(crate) const SYMBOLS: &str = "those are . floor, # wall, X blocked, S J @ start, G E goal, F * fire, H stairs, \
    0-9 a cost; --legend adds others";

pub(crate) fn read(text: &str, characters: &Characters, options: &Options) -> Result<MapFile> {
    let options = &holding_lines(text, options)?;
    let mut rows: Vec<Line> = lines(text).collect();
    let first = *rows.first().ok_or_else(|| Error::new("there is no map here, only white space"))?;
    let width = |row: &Line| cells(*row).count();
    let size = size_in(first.words());
    check_no_budget_line(
        first.number,
        first.words(),
        (rows.len() - 1, rows.get(1).map_or(0, width)),
        options,
    )?;
    if has_header(first.number, size, width(&first), (rows.len() - 1, rows.get(1).map(width)), options)? {
        rows.remove(0);
    }
    let mut notes = Vec::new();
    let is_told = options.values.is_some() || options.classes.is_some();
    let holds_walls = !is_told && is_binary(&rows, &characters.legend);
    if holds_walls {
        notes.push(WALLS_NOTE.into());
    }
    if characters.symbol_of(' ').is_some()
        && let Some((first, last)) = rows.first().zip(rows.last())
    {
        // Spaces are cells, so they count at the ends of lines, and so do lines of nothing else.
        let numbers = first.number..=last.number;
        rows.clear();
        rows.extend(
            raw_lines(text)
                .filter(|(number, _)| numbers.contains(number))
                .map(|(number, text)| Line { number, text }),
        );
    }
    if options.classes.is_some() {
        return classified(&rows, characters, options);
    }
    if !is_told && !holds_walls {
        notes.extend(few_numbers_note(digits(&rows, &characters.legend).into_iter()));
    }
    let (mut characters, legend) = (characters.clone(), characters.legend.clone());
    characters.legend = match options.values.unwrap_or(if holds_walls { Values::Walls } else { Values::Cost })
    {
        Values::Walls => legend.with(b"0", Symbol::Floor).with(b"123456789", Symbol::Wall),
        Values::Floor => legend.with(b"0", Symbol::Wall).with(b"123456789", Symbol::Floor),
        Values::Cost => legend,
    };
    let map = build(&rows, &characters, SYMBOLS, options)?;
    if characters.symbol_of(' ').is_none() {
        check_spaces(&rows)?;
    }
    notes.extend(doubts(&rows, &characters, options));
    Ok(MapFile { notes, ..map.into() })
}

/// The map whose digits are numbers for the classes to explain.
fn classified(rows: &[Line], characters: &Characters, options: &Options) -> Result<MapFile> {
    let shape = build(rows, characters, SYMBOLS, options)?.grid.shape();
    let cells = options.admit(shape.0 as u64, shape.1 as u64, size_of::<(f64, Option<Symbol>)>())?;
    let (mut values, mut symbols) = (Vec::with_capacity(cells), Vec::with_capacity(cells));
    for &row in rows {
        let mut bytes = bytes_of(row, characters, SYMBOLS)?;
        bytes.resize(shape.1, b' ');
        for byte in bytes {
            let digit = digit(byte, &characters.legend);
            values.push(digit.unwrap_or(0.0));
            symbols.push(characters.legend.get(byte).filter(|_| digit.is_none()));
        }
    }
    if characters.symbol_of(' ').is_none() {
        check_spaces(rows)?;
    }
    Raster { layer: Layer::new(shape, values), symbols, notes: Vec::new() }.into_map(options)
}

/// The number that a byte stands for, unless the legend has given it another meaning.
fn digit(byte: u8, legend: &Legend) -> Option<f64> {
    let number = byte.wrapping_sub(b'0');
    (number <= 9 && legend.get(byte) == Some(Symbol::Cost(number))).then_some(number.into())
}

/// The digits of a map that has no other way to draw floor or wall, each once.
fn digits(rows: &[Line], legend: &Legend) -> Vec<f64> {
    let mut seen = [false; 256];
    let is_drawn = |byte: u8| matches!(legend.get(byte), Some(Symbol::Floor | Symbol::Wall));
    for row in rows {
        row.text.bytes().for_each(|byte| seen[usize::from(byte)] = true);
        if (b' '..=b'~').any(|byte| seen[usize::from(byte)] && is_drawn(byte)) {
            return Vec::new();
        }
    }
    (b'0'..=b'9').filter(|&byte| seen[usize::from(byte)]).filter_map(|byte| digit(byte, legend)).collect()
}

/// Makes room for a list of the text's lines, which for a narrow map is far larger than the map.
pub(super) fn holding_lines(text: &str, options: &Options) -> Result<Options> {
    let bytes = raw_lines(text).count() * size_of::<Line>();
    options.admit_bytes(bytes)?;
    Ok(options.holding(bytes))
}

/// Notes on a map that is valid, but was probably meant otherwise.
fn doubts(rows: &[Line], characters: &Characters, options: &Options) -> Vec<String> {
    let has_floor = |row: &Line| row.text.bytes().any(|byte| byte == b'.' || byte.is_ascii_digit());
    let is_spaced_maze = !rows.iter().any(has_floor)
        && characters.symbol_of(' ').is_none()
        && rows.iter().any(|row| row.words().nth(1).is_some());
    let is_bit_or_mark = |(_, character): (usize, char)| {
        characters
            .symbol_of(character)
            .is_some_and(|symbol| is_mark(symbol) || matches!(symbol, Symbol::Cost(0 | 1)))
    };
    let is_marked_binary = options.values.is_none()
        && rows.iter().all(|&row| cells(row).all(is_bit_or_mark))
        && rows.iter().any(|row| row.text.contains('1'));
    let is_decimal = |row: &Line| {
        let are_digits =
            |(whole, part): (&str, &str)| [whole, part].iter().all(|digits| digits.parse::<u64>().is_ok());
        row.text.len() < LONG_FOR_A_NUMBER && row.text.trim_start().split_once('.').is_some_and(are_digits)
    };
    let mut notes = Vec::new();
    if is_spaced_maze {
        notes.push("spaces are skipped; if they are floor, give --legend ' =floor'".into());
    }
    if is_marked_binary {
        notes.push(MARKED_NOTE.into());
    }
    if rows.iter().all(is_decimal) {
        notes.push("each character is read as a cell; --format csv reads each line as a number".into());
    }
    notes
}

/// The map that `rows` spell. `symbols` says which there are, for messages.
pub(super) fn build(rows: &[Line], characters: &Characters, symbols: &str, options: &Options) -> Result<Map> {
    // Editors drop spaces from the ends of lines, so where they are cells, short rows are filled up.
    let widest =
        characters.symbol_of(' ').and_then(|_| rows.iter().map(|row| row.text.chars().count()).max());
    options.admit_bytes(widest.unwrap_or(0).saturating_mul(rows.len()))?;
    let longest = rows.iter().map(|row| row.text.len()).max().unwrap_or(0);
    // A row may be copied, and is built before it is counted.
    let options = options.holding(longest);
    options.check_room(footprint::kinds((1, longest)))?;
    let mut builder = Builder::new(&characters.legend, (rows.len(), longest), &options);
    for &row in rows {
        // Nearly every row is just its cells; only the others are looked at character by character.
        if widest.is_some() || builder.push_row(row.text.as_bytes())?.is_err() {
            let mut bytes = bytes_of(row, characters, symbols)?;
            match widest {
                Some(width) => bytes.resize(width, b' '),
                None => check_width(row, rows[0])?,
            }
            builder.push_row(&bytes)?.map_err(|error| Error::on_line(row.number, error))?;
        }
    }
    builder.finish()
}

/// The characters that are cells, each with its column from 1.
pub(super) fn cells(line: Line<'_>) -> impl Iterator<Item = (usize, char)> {
    (1..).zip(line.text.chars()).filter(|&(_, character)| !is_blank(character))
}

/// The size that a line gives, if it is two whole numbers.
pub(super) fn size_in<'a>(words: impl Iterator<Item = &'a str>) -> Option<(usize, usize)> {
    let numbers: Vec<usize> = words.take(3).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    <[usize; 2]>::try_from(numbers).ok().map(Into::into)
}

/// Judges often begin with `ROWS COLS BREACHES`, which must not be taken for a row of the map.
pub(super) fn check_no_budget_line<'a>(
    line: usize,
    words: impl Iterator<Item = &'a str>,
    shape_below: (usize, usize),
    options: &Options,
) -> Result<()> {
    let numbers: Option<Vec<usize>> = words.take(4).map(|word| word.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[rows, cols, budget]) if (rows, cols) == shape_below && options.header.is_none() => {
            let cause = format!(
                "this looks like the map's size and a budget; skip it with --header yes --breaches {budget}, or read it as a row with --header no"
            );
            Err(Error::on_line(line, cause))
        }
        _ => Ok(()),
    }
}

/// Whether the first line is to be skipped. It has `own_width` cells if it is a row, and may give a `size`.
/// After it come `height` rows, the first with `width` cells.
pub(super) fn has_header(
    line: usize,
    size: Option<(usize, usize)>,
    own_width: usize,
    (height, width): (usize, Option<usize>),
    options: &Options,
) -> Result<bool> {
    let (Some((rows, cols)), false) = (size, options.header == Some(Header::No)) else {
        return Ok(options.header.is_some_and(|header| header != Header::No));
    };
    let could_be_row = options.header.is_none() && width.is_none_or(|width| width == own_width);
    let cause = match (height == rows && width == Some(cols), could_be_row) {
        (true, false) => return Ok(true),
        (false, true) => return Ok(false),
        (true, true) => {
            "this could be the map's size or its first row; say which with --header yes or --header no".into()
        }
        (false, false) => {
            let width = width.unwrap_or(0);
            let hint = if (width, height) == (rows, cols) { "; put the rows first" } else { "" };
            format!(
                "the size is given as {rows} rows of {cols} cells, but {height} rows of {width} follow{hint}"
            )
        }
    };
    Err(Error::on_line(line, cause))
}

/// Whether the map holds nothing but 0 and 1, and the legend has not given them another meaning.
fn is_binary(rows: &[Line], legend: &Legend) -> bool {
    let are_costs = (legend.get(b'0'), legend.get(b'1')) == (Some(Symbol::Cost(0)), Some(Symbol::Cost(1)));
    are_costs
        && rows.iter().all(|&row| {
            row.text.bytes().fold(true, |all, byte| all & (byte & !1 == b'0'))
                || cells(row).all(|(_, character)| matches!(character, '0' | '1'))
        })
}

/// The cells of a row, without the white space that the legend does not know.
fn bytes_of(row: Line, characters: &Characters, symbols: &str) -> Result<Vec<u8>> {
    let byte = |(column, character): (usize, char)| match characters.byte_of(character) {
        None if is_blank(character) => characters.byte_of(' ').map(Ok),
        None => {
            Some(Err(Error::at(row.number, column, format!("{character:?} is not a map symbol; {symbols}"))))
        }
        known => known.map(Ok),
    };
    (1..).zip(row.text.chars()).filter_map(byte).collect()
}

/// Spaces that only part cells leave them in columns. Where they do not, the spaces are cells themselves.
fn check_spaces(rows: &[Line]) -> Result<()> {
    let has_spaces = |row: &Line| memchr::memchr(b' ', row.text.as_bytes()).is_some();
    let is_even =
        |row: &Line| row.words().nth(1).is_none() || row.words().all(|word| word.chars().count() == 1);
    let indent = |row: &Line| cells(*row).next().map(|(column, _)| column);
    let is_odd = |row: &&Line| has_spaces(row) && !is_even(row);
    let steps = rows.len() > 2 && rows.windows(2).all(|pair| indent(&pair[0]) != indent(&pair[1]));
    match rows.iter().find(is_odd).or(rows.get(1).filter(|_| steps)) {
        Some(row) => Err(Error::on_line(
            row.number,
            "the spaces here do not just part the cells; if they are floor, give --legend ' =floor'",
        )),
        None => Ok(()),
    }
}

fn check_width(row: Line, first: Line) -> Result<()> {
    let (found, wanted) = (cells(row).count(), cells(first).count());
    if found == wanted {
        return Ok(());
    }
    let column = cells(row).nth(wanted).map_or(row.text.chars().count() + 1, |(column, _)| column);
    let hint = if row.text.contains(' ') || first.text.contains(' ') {
        "; if spaces are floor, give --legend ' =floor'"
    } else {
        ""
    };
    let cause =
        format!("this row has {found} cells, but the first, on line {}, has {wanted}{hint}", first.number);
    Err(Error::at(row.number, column, cause))
}
