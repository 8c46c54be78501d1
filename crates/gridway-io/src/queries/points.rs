//! Tables of queries whose starts and goals are in the map's coordinates, or in degrees.

use gridway::Cell;

use super::columns::{self, End};
use crate::column_words::{DEGREE_WORDS, MAP_WORDS};
use crate::error::Result;
use crate::formats::table::number;
use crate::formats::table::records::Record;
use crate::locator::Locator;
use crate::{Decimal, Error, Placement};

/// How to mark a table as holding the map's own coordinates, and degrees.
const MARKING: [&str; 2] =
    ["name the columns from_x,from_y,to_x,to_y", "name the columns from_lon,from_lat,to_lon,to_lat"];

/// The columns of the start's x and y, and of the goal's.
type Columns = [[usize; 2]; 2];

pub(super) struct Points {
    columns: Columns,
    pub locator: Locator,
    decimal: Decimal,
}

/// The start's and the goal's column of the axis that has one of these words in its name.
pub(super) fn ends(header: &Record, axis: &[&str]) -> Option<[usize; 2]> {
    let mut found = Vec::new();
    for (column, name) in header.names().iter().enumerate() {
        if columns::words(name).iter().any(|word| axis.contains(&&word[..])) {
            let digits: String = name.chars().filter(char::is_ascii_digit).collect();
            found.push((columns::end_of(name), digits, column));
        }
    }
    if found.len() > 2 {
        found.retain(|(end, ..)| end.is_some());
    }
    // By their words, as in `to_x`, then by their numbers, as in `x2`, and then as they stand.
    found.sort_by_key(|(end, digits, _)| (*end == Some(End::Goal), *end != Some(End::Start), digits.clone()));
    match &found[..] {
        [(first, _, start), (second, _, goal)] if first.is_none() || first != second => Some([*start, *goal]),
        _ => None,
    }
}

fn columns_of(header: &Record, [x, y]: [&[&str]; 2]) -> Option<Columns> {
    let (x, y) = ends(header, x).zip(ends(header, y))?;
    Some([[x[0], y[0]], [x[1], y[1]]])
}

impl Points {
    /// The columns of coordinates that a header names, if it names all four.
    pub fn named_in(header: &Record) -> Option<Columns> {
        columns_of(header, MAP_WORDS).or(columns_of(header, DEGREE_WORDS))
    }

    /// `decimal` gives the decimal mark of some columns.
    pub fn under(
        header: &Record,
        (placement, shape): (&Placement, (usize, usize)),
        decimal: impl FnOnce(&[usize]) -> Result<Decimal>,
    ) -> Result<Self> {
        let (columns, locator) = match (columns_of(header, MAP_WORDS), columns_of(header, DEGREE_WORDS)) {
            (Some(columns), None) => (columns, Locator::own(placement, shape)),
            (None, Some(columns)) => (columns, Locator::from_degrees(placement, shape)?),
            _ => {
                let cause = "the header names both x,y and lon,lat; rename the columns that are not meant";
                return Err(Error::on_line(header.line, cause));
            }
        };
        Ok(Self { columns, locator, decimal: decimal(columns.as_flattened())? })
    }

    /// The cells of a row's start and goal.
    pub fn read(&self, row: &Record) -> Result<[Cell; 2]> {
        let coordinate = |column: usize| {
            number::finite(row.field(column), self.decimal).ok_or_else(|| row.refusal(column, "a coordinate"))
        };
        let cell = |end: &str, [x, y]: [usize; 2]| {
            let point = (coordinate(x)?, coordinate(y)?);
            let miss =
                || Error::on_line(row.line, format!("the {end} {}", self.locator.miss(point, MARKING)));
            self.locator.cell(point).ok_or_else(miss)
        };
        Ok([cell("start", self.columns[0])?, cell("goal", self.columns[1])?])
    }
}
