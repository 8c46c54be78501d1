//! Reads the rows of a map straight into the engine's planes.

use std::borrow::Cow;

use gridway::MapBuilder;
use gridway_io::is_blank;

use super::reading::Reading;
use super::scanner::Scanner;
use crate::error::{Error, Result, quoted};
use crate::layout::{Entry, Layout};

/// A symbol of which a map has a fixed number, and the lines on which it has been seen.
struct Tally<'a> {
    entry: &'a Entry,
    lines: Vec<usize>,
}

pub(super) fn read(
    layout: &Layout,
    scanner: &mut Scanner,
    keeps_cells: bool,
    reading: &mut Reading,
) -> Result<()> {
    let ([storeys, rows, cols], entries) = (layout.shape(&reading.draft), &layout.symbols.entries);
    let counted = entries.iter().filter(|entry| entry.is_counted());
    let mut tallies: Vec<Tally> = counted.map(|entry| Tally { entry, lines: Vec::new() }).collect();
    // Only then can a line be taken as it stands.
    let are_bytes = entries.iter().all(|entry| entry.text.len() == 1);
    let are_words = layout.is_spaced && !are_bytes;
    let first_line = scanner.line_number + 1;
    for _ in 0..storeys {
        let mut builder = MapBuilder::new(layout.symbols.legend()).expecting(rows, cols);
        for row in 0..rows {
            if !scanner.next_row()? {
                return Err(scanner.cut_short(&format!("row {} of {rows}", row + 1)));
            }
            let mut codes = without_spaces(scanner.bytes(), cols);
            if !are_bytes || codes.len() != cols || builder.push_row(&codes).is_err() {
                codes = tidy(layout, scanner, cols, are_words)?.into();
                builder.push_row(&codes).map_err(|error| Error::at(scanner.line_number, 1, error))?;
            }
            if keeps_cells {
                reading.draft.cells.extend(codes.iter());
            }
            for tally in &mut tallies {
                tally.add(scanner, memchr::memchr_iter(tally.entry.code, &codes), are_words)?;
            }
            reading.row_lines.push(scanner.line_number);
        }
        reading.storeys.push(builder);
    }
    match tallies.iter().find(|tally| tally.lines.len() < *tally.entry.count.start()) {
        Some(tally) => Err(Error::at(first_line, 1, miscounted(tally.entry, tally.lines.len()))),
        None => Ok(()),
    }
}

/// What to say of a map that has `found` of a symbol of which it needs another number.
pub(super) fn miscounted(entry: &Entry, found: usize) -> String {
    let found = if found == 0 { "no".into() } else { found.to_string() };
    format!("the map that begins here has {found} '{}'; it needs exactly {}", entry.text, entry.count.start())
}

/// A line without the single spaces between its cells, if it has those.
fn without_spaces(line: &[u8], cols: usize) -> Cow<'_, [u8]> {
    if line.len() > cols && line.iter().skip(1).step_by(2).all(|&byte| byte == b' ') {
        return line.iter().step_by(2).copied().collect();
    }
    line.into()
}

/// The words or else the characters of a line, each with its column from 1.
fn cells(line: &str, are_words: bool) -> Vec<(usize, &str)> {
    let (mut cells, mut is_after_cell) = (Vec::new(), false);
    for (column, (start, character)) in (1..).zip(line.char_indices()) {
        let continues_word = are_words && is_after_cell;
        if !is_blank(character) && !continues_word {
            let rest = &line[start..];
            let length =
                if are_words { rest.find(is_blank).unwrap_or(rest.len()) } else { character.len_utf8() };
            cells.push((column, &rest[..length]));
        }
        is_after_cell = !is_blank(character);
    }
    cells
}

/// The codes of the current line's cells, or else what is wrong with it.
fn tidy(layout: &Layout, scanner: &Scanner, cols: usize, are_words: bool) -> Result<Vec<u8>> {
    let (text, mut codes, mut end) = (scanner.text(), Vec::new(), 1);
    let fail = |column, cause: String| Err(Error::at(scanner.line_number, column, cause));
    for (column, cell) in cells(&text, are_words) {
        let Some(entry) = layout.symbols.written_as(cell) else {
            let found =
                cell.parse::<char>().map_or_else(|_| quoted(cell), |character| format!("{character:?}"));
            return fail(
                column,
                format!("{found} is not one of this problem's symbols: {}", layout.symbols.list()),
            );
        };
        if layout.is_spaced && column == end && !codes.is_empty() {
            return fail(column, "the cells are single characters, with spaces between them".into());
        }
        if codes.len() == cols {
            return fail(column, format!("this row goes on after the {cols} cells that the size gives it"));
        }
        codes.push(entry.code);
        end = column + cell.chars().count();
    }
    if codes.len() < cols {
        return fail(end, format!("this row ends after {} cells, but the size gives it {cols}", codes.len()));
    }
    Ok(codes)
}

impl Tally<'_> {
    /// `found` has the places of the symbol among the cells of the current line.
    fn add(&mut self, scanner: &Scanner, found: impl Iterator<Item = usize>, are_words: bool) -> Result<()> {
        let Entry { text, count, .. } = self.entry;
        for place in found {
            if self.lines.len() == *count.end() {
                let cause = match self.lines[..] {
                    [first] => format!("a second '{text}', after the one on line {first}"),
                    _ => format!("one '{text}' too many"),
                };
                let column = cells(&scanner.text(), are_words)[place].0;
                return Err(Error::at(
                    scanner.line_number,
                    column,
                    format!("{cause}; the map needs exactly {}", count.end()),
                ));
            }
            self.lines.push(scanner.line_number);
        }
        Ok(())
    }
}
