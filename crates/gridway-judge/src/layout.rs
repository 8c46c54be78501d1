//! The forms that a case takes in a judge's input, and how to read each.

use std::ops::RangeInclusive;

use gridway::{Grid, Kind, Legend, Map, MapBuilder, Symbol, Zone};
use gridway_io::is_blank;

use crate::case::Case;
use crate::scanner::{Error, Result, Scanner};

/// How many cases an input holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cases {
    One,
    /// A count comes first.
    Counted,
    /// A size of 0 comes last.
    UntilZero,
}

pub(crate) enum Layout {
    /// A size, then rows of symbols.
    Rows(Rows),
    /// A count and that many harmful rectangles, then the same for deadly ones, on a square board.
    /// The judge has at most `most` of each.
    Zones { side: usize, most: usize },
}

pub(crate) struct Rows {
    pub heading: Heading,
    /// The judge's bounds on the rows and on the columns.
    pub sides: RangeInclusive<usize>,
    /// A start or a goal among them must appear exactly once. With no start, the route runs from corner to
    /// corner. Costs are written with spaces between them.
    pub symbols: &'static [(u8, Symbol)],
}

/// The line before the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heading {
    RowsCols,
    ColsRows,
    /// The judge's budget is from 1 to this.
    RowsColsBudget(usize),
    Side,
}

impl Layout {
    /// `None` at the 0 that ends the cases.
    pub fn read(&self, scanner: &mut Scanner, cases: Cases) -> Result<Option<Case>> {
        match self {
            Self::Rows(rows) => rows.read(scanner, cases),
            Self::Zones { side, .. } => read_zones(*side, scanner).map(Some),
        }
    }
}

fn read_zones(side: usize, scanner: &mut Scanner) -> Result<Case> {
    let mut zones = Vec::new();
    for (name, cost) in [("the number of harmful zones", 1.0), ("the number of deadly zones", f64::INFINITY)]
    {
        for _ in 0..scanner.number(name, 0..=usize::MAX)? {
            let mut coordinate = || scanner.number("a zone's coordinate", 0..=side - 1);
            zones.push(Zone::new((coordinate()?, coordinate()?), (coordinate()?, coordinate()?), cost));
        }
    }
    let mut grid = Grid::new(side, side)?;
    grid.fill_cost(0.0)?;
    grid.add_zones(&zones)?;
    grid.set_kind((0, 0), Kind::Floor)?;
    Ok(Case { map: grid.into(), budget: 0 })
}

impl Rows {
    pub fn byte_of(&self, wanted: Symbol) -> Option<u8> {
        self.symbols.iter().find(|(_, symbol)| *symbol == wanted).map(|(byte, _)| *byte)
    }

    pub fn has(&self, symbol: Symbol) -> bool {
        self.byte_of(symbol).is_some()
    }

    pub fn legend(&self) -> Legend {
        self.symbols.iter().fold(Legend::empty(), |legend, &(byte, symbol)| legend.with(&[byte], symbol))
    }

    fn read(&self, scanner: &mut Scanner, cases: Cases) -> Result<Option<Case>> {
        let (first, second) = match self.heading {
            Heading::ColsRows => ("the number of columns", "the number of rows"),
            Heading::Side => ("the size of the map", ""),
            _ => ("the number of rows", "the number of columns"),
        };
        let first = scanner.number(first, usize::from(cases != Cases::UntilZero)..=usize::MAX)?;
        if first == 0 {
            return Ok(None);
        }
        let second =
            if self.heading == Heading::Side { first } else { scanner.number(second, 1..=usize::MAX)? };
        let budget = match self.heading {
            Heading::RowsColsBudget(_) => scanner.number("the number of walls to break", 0..=usize::MAX)?,
            _ => 0,
        };
        let (rows, cols) = if self.heading == Heading::ColsRows { (second, first) } else { (first, second) };
        Ok(Some(Case { map: self.read_map(scanner, rows, cols)?, budget }))
    }

    fn read_map(&self, scanner: &mut Scanner, rows: usize, cols: usize) -> Result<Map> {
        let mut builder = MapBuilder::new(self.legend()).expecting(rows, cols);
        let unique = [Symbol::Start, Symbol::Goal].into_iter().filter_map(|symbol| self.byte_of(symbol));
        let mut unique: Vec<(u8, Option<usize>)> = unique.map(|byte| (byte, None)).collect();
        let first_line = scanner.line_number + 1;
        for row in 0..rows {
            let Some(line) = scanner.row()? else {
                return Err(scanner.cut_short(&format!("row {} of {rows}", row + 1)));
            };
            let is_marked = unique.iter().any(|&(byte, _)| memchr::memchr(byte, line).is_some());
            let is_plain = line.len() == cols && builder.push_row(line).is_ok();
            if !is_plain {
                let tidied = self.tidy(scanner, cols)?;
                builder.push_row(&tidied).map_err(|error| Error::at(scanner.line_number, 1, error))?;
            }
            if is_marked {
                note_marks(scanner, &mut unique)?;
            }
            if row == 0 && unique.is_empty() {
                self.check_first_cell(scanner)?;
            }
        }
        if let Some(&(byte, _)) = unique.iter().find(|(_, line)| line.is_none()) {
            let cause =
                format!("the map that begins here has no {:?}; it needs exactly one", char::from(byte));
            return Err(Error::at(first_line, 1, cause));
        }
        Ok(builder.finish()?)
    }

    /// The cells of the current line without the spaces between them, or else what is wrong with it.
    fn tidy(&self, scanner: &Scanner, cols: usize) -> Result<Vec<u8>> {
        let (mut bytes, mut end) = (Vec::new(), 1);
        let fail = |column, cause: String| Err(Error::at(scanner.line_number, column, cause));
        for (column, character) in cells(&scanner.text()) {
            let Some(&(byte, _)) = self.symbols.iter().find(|(byte, _)| char::from(*byte) == character)
            else {
                let known: Vec<String> =
                    self.symbols.iter().map(|(byte, _)| char::from(*byte).into()).collect();
                return fail(
                    column,
                    format!("{character:?} is not one of this problem's symbols: {}", known.join(" ")),
                );
            };
            if column == end && !bytes.is_empty() && self.has(Symbol::Cost(0)) {
                return fail(column, "costs are single digits, with spaces between them".into());
            }
            if bytes.len() == cols {
                return fail(
                    column,
                    format!("this row goes on after the {cols} cells that the size gives it"),
                );
            }
            bytes.push(byte);
            end = column + 1;
        }
        if bytes.len() < cols {
            return fail(
                end,
                format!("this row ends after {} cells, but the size gives it {cols}", bytes.len()),
            );
        }
        Ok(bytes)
    }

    fn check_first_cell(&self, scanner: &Scanner) -> Result<()> {
        match cells(&scanner.text()).next() {
            Some((column, first)) if self.byte_of(Symbol::Wall).map(char::from) == Some(first) => Err(
                Error::at(scanner.line_number, column, "the first cell is the start, so it cannot be a wall"),
            ),
            _ => Ok(()),
        }
    }
}

/// The characters that are cells, each with its column from 1.
fn cells(line: &str) -> impl Iterator<Item = (usize, char)> {
    (1..).zip(line.chars()).filter(|&(_, character)| !is_blank(character))
}

/// Notes the line of each mark that may appear only once.
fn note_marks(scanner: &Scanner, unique: &mut [(u8, Option<usize>)]) -> Result<()> {
    for (column, character) in cells(&scanner.text()) {
        let mark = unique.iter_mut().find(|(byte, _)| char::from(*byte) == character);
        if let Some(first) = mark.and_then(|(_, line)| line.replace(scanner.line_number)) {
            let cause =
                format!("a second {character:?}, after the one on line {first}; the map needs exactly one");
            return Err(Error::at(scanner.line_number, column, cause));
        }
    }
    Ok(())
}
