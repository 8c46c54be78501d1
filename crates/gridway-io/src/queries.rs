//! Lists of starts and goals: Moving AI scenarios, and tables of `row,col,row,col`.

use gridway::Cell;

use crate::encoding::{Line, lines};
use crate::error::Result;
use crate::formats::table::number;
use crate::formats::table::records::{self, Record};
use crate::{Decimal, Error};

/// The queries of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Queries {
    /// One for each row, in order; an error for a row that cannot be read.
    pub rows: Vec<std::result::Result<Pair, Error>>,
    /// Whether the file is a Moving AI scenario, whose lengths are for 8 moves that cut no corners.
    pub is_scenario: bool,
}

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

pub(crate) fn read(text: &str, shape: (usize, usize)) -> Result<Queries> {
    let is_version =
        |line: &Line| line.words().next().is_some_and(|word| word.eq_ignore_ascii_case("version"));
    let is_scenario = lines(text).next().is_some_and(|line| is_version(&line) || scenario_row(line).is_ok());
    let rows = if is_scenario { scenario(lines(text).skip_while(is_version), shape)? } else { table(text)? };
    match rows.first() {
        None => Err(Error::new(
            "there are no queries here; expected a Moving AI scenario or rows of row,col,row,col",
        )),
        // A file in which nothing can be read is the wrong file, not a batch of bad rows.
        Some(Err(error)) if rows.iter().all(Result::is_err) => Err(error.clone()),
        Some(_) => Ok(Queries { rows, is_scenario }),
    }
}

fn scenario<'a>(lines: impl Iterator<Item = Line<'a>>, shape: (usize, usize)) -> Result<Vec<Result<Pair>>> {
    let checked = |line: Line| match scenario_row(line) {
        Ok((_, (rows, cols))) if (rows, cols) != shape => Err(Error::on_line(
            line.number,
            format!(
                "this scenario is for a map of {rows} rows and {cols} columns, but the map has {} and {}",
                shape.0, shape.1
            ),
        )),
        row => Ok(row.map(|(pair, _)| pair)),
    };
    lines.map(checked).collect()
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

fn table(text: &str) -> Result<Vec<Result<Pair>>> {
    let mut rows = records::split(text, records::delimiter(text));
    rows.retain(|row| !row.is_empty());
    let is_words = |row: &&Record| {
        row.filled().next().is_some_and(|first| !number::is_number(first))
            && row.filled().filter(|field| number::is_number(field)).count() < 2
    };
    let is_numbered = |row: &Record| row.filled().eq(["0", "1", "2", "3"]) && row.fields[0].is_empty();
    let words = rows.iter().take_while(|row| is_words(row) || is_numbered(row)).count();
    let header = rows[..words].last();
    let names: Vec<String> = match header {
        Some(header) => header.filled().map(str::to_lowercase).collect(),
        None => Vec::new(),
    };
    let names_one = |name: &str, word: &str, letters: [char; 2]| {
        name.contains(word)
            || name.trim_end_matches(char::is_numeric).ends_with(letters)
            || name.split('_').next() == Some(&letters[0].to_string())
    };
    let (is_col, is_row) =
        (|name| names_one(name, "col", ['x', 'c']), |name| names_one(name, "row", ['y', 'r']));
    if let (Some(header), [first, second, _, _]) = (header, &names[..])
        && ((is_col(first) || is_row(first)) && is_row(second) && !is_col(second)
            || ["goal", "to", "end"].iter().any(|word| first.starts_with(word)))
    {
        return Err(Error::on_line(
            header.line,
            "the columns must be row,col,row,col: the start first, and the row, or y, before the column",
        ));
    }
    let skipped = usize::from(header.is_some_and(|header| header.fields[0].is_empty() && names.len() == 4));
    Ok(rows[words..].iter().map(|row| table_row(row, skipped)).collect())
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
