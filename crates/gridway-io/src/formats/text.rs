//! Text maps: a character a cell, with an optional first line `ROWS COLS`.

use gridway::{Legend, MapBuilder, Symbol};

use crate::encoding::{Line, is_blank, lines};
use crate::error::Result;
use crate::{Error, MapFile, Reader, Values};

pub(crate) fn read(text: &str, reader: &Reader) -> Result<MapFile> {
    let mut rows: Vec<Line> = lines(text).collect();
    let widths = rows.iter().map(|row| cells(*row).count());
    let first = *rows.first().ok_or_else(|| Error::new("there is no map here, only white space"))?;
    if has_size_line(first, widths, reader)? {
        rows.remove(0);
    }
    let mut notes = Vec::new();
    let legend = legend(&rows, reader, &mut notes)?;
    let mut builder = MapBuilder::new(legend.clone()).base_cost(reader.base_cost);
    for &row in &rows {
        // Nearly every row is just its cells; only the others are looked at character by character.
        if builder.push_row(row.text.as_bytes()).is_err() {
            builder
                .push_row(&tidy(row, rows[0], &legend)?)
                .map_err(|error| Error::on_line(row.number, error))?;
        }
    }
    Ok(MapFile { map: builder.finish()?, notes })
}

/// The characters that are cells, each with its column from 1.
fn cells(line: Line<'_>) -> impl Iterator<Item = (usize, char)> {
    (1..).zip(line.text.chars()).filter(|&(_, character)| !is_blank(character))
}

/// Whether `first` is a line `ROWS COLS`. `widths` are the numbers of cells of all lines, the first too.
pub(super) fn has_size_line(
    first: Line,
    mut widths: impl ExactSizeIterator<Item = usize>,
    reader: &Reader,
) -> Result<bool> {
    let numbers: Option<Vec<usize>> = first.words().take(3).map(|word| word.parse().ok()).collect();
    let (Some(&[rows, cols]), None | Some(true)) = (numbers.as_deref(), reader.header) else {
        return match reader.header {
            Some(true) => {
                Err(Error::on_line(first.number, "--header yes expects the size here, as ROWS COLS"))
            }
            _ => Ok(false),
        };
    };
    let (own_width, found) = (widths.next(), (widths.len(), widths.next()));
    let could_be_row = reader.header.is_none() && found.1.is_none_or(|width| Some(width) == own_width);
    let cause = match found {
        (height, Some(width)) if (height, width) == (rows, cols) && !could_be_row => return Ok(true),
        (height, Some(width)) if (height, width) == (rows, cols) => {
            "this could be the map's size or its first row; say which with --header yes or --header no".into()
        }
        _ if could_be_row => return Ok(false),
        (height, width) => {
            let width = width.unwrap_or(0);
            let hint = if (width, height) == (rows, cols) { "; put the rows first" } else { "" };
            format!(
                "the size is given as {rows} rows of {cols} cells, but {height} rows of {width} follow{hint}"
            )
        }
    };
    Err(Error::on_line(first.number, cause))
}

fn legend(rows: &[Line], reader: &Reader, notes: &mut Vec<String>) -> Result<Legend> {
    let all_below = |limit: u8| {
        let is_digit = |byte: u8| byte.wrapping_sub(b'0') < limit;
        rows.iter().all(|&row| {
            row.text.bytes().fold(true, |all, byte| all & is_digit(byte))
                || cells(row).all(|(_, character)| u8::try_from(character).is_ok_and(is_digit))
        })
    };
    let values = match reader.values {
        Some(Values::Walls | Values::Floor) if !all_below(10) => {
            return Err(Error::new("--values is for maps of numbers, and this one has other symbols"));
        }
        Some(values) => values,
        None if all_below(2) => {
            notes.push(WALLS_NOTE.into());
            Values::Walls
        }
        None => Values::Cost,
    };
    Ok(match values {
        Values::Walls => Legend::empty().with(b"0", Symbol::Floor).with(b"123456789", Symbol::Wall),
        Values::Floor => Legend::empty().with(b"0", Symbol::Wall).with(b"123456789", Symbol::Floor),
        Values::Cost => Legend::text(),
    })
}

pub(super) const WALLS_NOTE: &str =
    "the map holds only 0 and 1, so 1 is read as a wall; --values floor or --values cost reads it otherwise";

/// The cells of a row without the spaces between them, or else what is wrong with it.
fn tidy(row: Line, first: Line, legend: &Legend) -> Result<Vec<u8>> {
    let known = |(column, character): (usize, char)| {
        let byte = u8::try_from(character).ok().filter(|&byte| legend.get(byte).is_some());
        byte.ok_or_else(|| {
            let symbols = ". floor, # wall, X blocked, S J @ start, G E goal, F * fire, 0-9 a cost";
            Error::at(row.number, column, format!("{character:?} is not a map symbol; those are {symbols}"))
        })
    };
    let bytes = cells(row).map(known).collect::<Result<Vec<u8>>>()?;
    let (found, wanted) = (bytes.len(), cells(first).count());
    if found != wanted {
        let column = cells(row).nth(wanted).map_or(row.text.chars().count() + 1, |(column, _)| column);
        let cause =
            format!("this row has {found} cells, but the first, on line {}, has {wanted}", first.number);
        return Err(Error::at(row.number, column, cause));
    }
    Ok(bytes)
}
