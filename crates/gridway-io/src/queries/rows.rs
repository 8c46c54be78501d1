//! What each line of a list of queries says.

use gridway::Cell;

use crate::encoding::{Line, is_blank, lines};
use crate::error::Result;
use crate::formats::table::number;
use crate::formats::table::records::{self, Record};
use crate::{Decimal, Error};

/// A start and a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// The start.
    pub start: Cell,
    /// The goal.
    pub goal: Cell,
    /// The length that a scenario gives. Between different cells, 0 means that there is no route.
    pub published: Option<f64>,
    tolerance: f64,
}

impl Pair {
    /// Whether a route's cost, or the lack of a route, agrees with the published length as far as it is given.
    pub fn matches(&self, cost: Option<f64>) -> Option<bool> {
        let published = self.published?;
        let has_route = published > 0.0 || self.start == self.goal;
        Some(cost.map_or(!has_route, |cost| has_route && (cost - published).abs() <= self.tolerance))
    }
}

/// The kind of list, and how far into it the reading has come.
pub(super) enum Layout {
    Scenario {
        /// Of the map that is to be searched.
        shape: (usize, usize),
        has_begun: bool,
    },
    /// Above the first row of a table.
    Heading {
        delimiter: Option<u8>,
        /// What the last line of words would make of the rows: see [`index_columns`].
        skipped: Result<usize>,
    },
    Table {
        delimiter: Option<u8>,
        skipped: usize,
    },
}

impl Layout {
    /// That of a text that begins with these lines.
    pub fn of(text: &str, shape: (usize, usize)) -> Self {
        if lines(text).next().is_some_and(|line| is_version(line) || scenario_row(line).is_ok()) {
            return Self::Scenario { shape, has_begun: false };
        }
        Self::Heading { delimiter: records::delimiter(text), skipped: Ok(0) }
    }

    pub fn is_scenario(&self) -> bool {
        matches!(self, Self::Scenario { .. })
    }

    /// The row that the next line holds, if any. The outer error is the whole file's, and the inner one the row's.
    pub fn row(&mut self, number: usize, text: &str) -> Result<Option<Result<Pair>>> {
        match self {
            Self::Scenario { shape, has_begun } => {
                let line = Line { number, text: text.trim_end_matches(is_blank) };
                if line.text.is_empty() || (!*has_begun && is_version(line)) {
                    return Ok(None);
                }
                *has_begun = true;
                scenario_row_for(line, *shape).map(Some)
            }
            Self::Heading { delimiter, skipped } => {
                let record = Record::of(number, text, *delimiter);
                if is_heading(&record) {
                    *skipped = index_columns(&record);
                } else if !record.is_empty() {
                    *self = Self::Table { delimiter: *delimiter, skipped: skipped.clone()? };
                    return self.row(number, text);
                }
                Ok(None)
            }
            Self::Table { delimiter, skipped } => {
                let record = Record::of(number, text, *delimiter);
                Ok((!record.is_empty()).then(|| table_row(&record, *skipped)))
            }
        }
    }

    /// A header can be wrong even with no row under it.
    pub fn finish(&self) -> Result<()> {
        match self {
            Self::Heading { skipped: Err(error), .. } => Err(error.clone()),
            _ => Ok(()),
        }
    }
}

fn is_version(line: Line) -> bool {
    line.words().next().is_some_and(|word| word.eq_ignore_ascii_case("version"))
}

fn scenario_row_for(line: Line, shape: (usize, usize)) -> Result<Result<Pair>> {
    match scenario_row(line) {
        Ok((_, (rows, cols))) if (rows, cols) != shape => Err(Error::on_line(
            line.number,
            format!(
                "this scenario is for a map of {rows} rows and {cols} columns, but the map has {} and {}",
                shape.0, shape.1
            ),
        )),
        row => Ok(row.map(|(pair, _)| pair)),
    }
}

/// The pair, and the rows and columns of its map. Read from the end, as the map's name may hold spaces.
fn scenario_row(line: Line) -> Result<(Pair, (usize, usize))> {
    let words: Vec<&str> = line.words().collect();
    let parse = || {
        let (length, numbers) = words.get(words.len().checked_sub(9)? + 2..)?.split_last()?;
        let numbers: Vec<usize> = numbers.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [width, height, start_x, start_y, goal_x, goal_y] = numbers.try_into().ok()?;
        let published = length
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|length: &f64| length.is_finite() && *length >= 0.0)?;
        // Lengths come with 2 decimals, 6 significant digits, or 8 decimals of which 6 are good.
        let tolerance = match length.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len()) {
            2 => 0.0051,
            7.. => 1e-6,
            _ => 0.51 * 10f64.powf(f64::max(published, 1.0).log10().floor() - 5.0),
        };
        let pair =
            Pair { start: (start_y, start_x), goal: (goal_y, goal_x), published: Some(published), tolerance };
        Some((pair, (height, width)))
    };
    parse().ok_or_else(|| {
        Error::on_line(
            line.number,
            "expected bucket, map, width, height, start x and y, goal x and y, length",
        )
    })
}

/// Whether a line above the rows is a title or a header.
fn is_heading(row: &Record) -> bool {
    let is_words = row.filled().next().is_some_and(|first| !number::is_number(first))
        && row.filled().filter(|field| number::is_number(field)).count() < 2;
    is_words || (row.filled().eq(["0", "1", "2", "3"]) && row.fields[0].is_empty())
}

/// How many columns under this header only number the rows. Fails if it names the others in the wrong order.
fn index_columns(header: &Record) -> Result<usize> {
    let names: Vec<String> = header.filled().map(str::to_lowercase).collect();
    let names_one = |name: &str, word: &str, letters: [char; 2]| {
        name.contains(word)
            || name.trim_end_matches(char::is_numeric).ends_with(letters)
            || name.split('_').next() == Some(&letters[0].to_string())
    };
    let (is_col, is_row) =
        (|name| names_one(name, "col", ['x', 'c']), |name| names_one(name, "row", ['y', 'r']));
    if let [first, second, _, _] = &names[..]
        && ((is_col(first) || is_row(first)) && is_row(second) && !is_col(second)
            || ["goal", "to", "end"].iter().any(|word| first.starts_with(word)))
    {
        return Err(Error::on_line(
            header.line,
            "the columns must be row,col,row,col: the start first, and the row, or y, before the column",
        ));
    }
    Ok(usize::from(header.fields[0].is_empty() && names.len() == 4))
}

fn table_row(row: &Record, skipped: usize) -> Result<Pair> {
    let position = |(column, field): (usize, &str)| {
        let value =
            number::parse(field, Decimal::Point).filter(|value| *value >= 0.0 && value.fract() == 0.0);
        value
            .map(|value| value as usize)
            .ok_or_else(|| Error::at(row.line, column, format!("{field:?} is not a whole number from 0")))
    };
    let numbers = (1..).zip(row.filled()).skip(skipped).map(position).collect::<Result<Vec<_>>>()?;
    let [start_row, start_col, goal_row, goal_col] = numbers[..] else {
        return Err(Error::on_line(
            row.line,
            format!("expected the 4 numbers row,col,row,col, not {}", numbers.len()),
        ));
    };
    Ok(Pair { start: (start_row, start_col), goal: (goal_row, goal_col), published: None, tolerance: 0.0 })
}
