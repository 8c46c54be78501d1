//! Tables of queries in a building, whose starts and goals each have a storey.

use gridway::{Building, Cell};

use super::{columns, points};
use crate::column_words::{self, CELL_WORDS};
use crate::error::Result;
use crate::formats::table::number;
use crate::formats::table::records::Record;
use crate::{Decimal, Error};

/// Here an `s` stands for the start.
const STOREY_WORDS: &[&str] = column_words::STOREY_WORDS.split_last().unwrap().1;
const FORM: &str = "in a building the columns are storey,row,col,storey,row,col; with any others, name them in a header \
    such as id,from_storey,from_row,from_col,to_storey,to_row,to_col";

pub(super) struct Triples {
    /// For each of the storey, the row and the column: the start's column of the table, and the goal's.
    named: Option<[[usize; 2]; 3]>,
    /// The one grid's row for the first of each storey, and its rows and columns.
    storeys: Vec<(usize, (usize, usize))>,
}

/// Whether a header names a storey for a start or a goal.
pub(super) fn are_named_in(header: &Record) -> bool {
    header.names().iter().any(|name| columns::words(name).iter().any(|word| word == STOREY_WORDS[0]))
}

impl Triples {
    /// `heading` is the last line of words above the rows.
    pub fn under(heading: Option<&Record>, building: &Building) -> Result<Self> {
        let mut storeys = Vec::new();
        for (storey, shape) in building.shapes().enumerate() {
            storeys.push((building.cell((storey, 0, 0))?.0, shape));
        }
        let Some(header) = heading else { return Ok(Self { named: None, storeys }) };
        let named =
            match [STOREY_WORDS, CELL_WORDS[0], CELL_WORDS[1]].map(|words| points::ends(header, words)) {
                [Some(storey), Some(row), Some(col)] => Some([storey, row, col]),
                // A remark or a title names nothing.
                [None, None, None] if header.is_comment() || header.filled().count() == 1 => None,
                _ => return Err(Error::on_line(header.line, FORM)),
            };
        Ok(Self { named, storeys })
    }

    /// The one grid's cells for a row's start and goal.
    pub fn read(&self, row: &Record) -> Result<[Cell; 2]> {
        let filled: Vec<usize> = (0..row.used()).filter(|&column| !row.field(column).is_empty()).collect();
        let [storeys, rows, cols] = match (self.named, &filled[..]) {
            (Some(named), _) => named,
            (None, &[a, b, c, d, e, f]) => [[a, d], [b, e], [c, f]],
            (None, _) => {
                return Err(Error::on_line(row.line, format!("there are {} numbers; {FORM}", filled.len())));
            }
        };
        let index = |column: usize, count: usize, what: &str| {
            number::index(row.field(column), Decimal::Point, count)
                .ok_or_else(|| row.refusal(column, &format!("{what}, from 0 to {}", count - 1)))
        };
        let cell = |end: usize| {
            let storey = index(storeys[end], self.storeys.len(), "a storey")?;
            let (top, shape) = self.storeys[storey];
            Result::Ok((
                top + index(rows[end], shape.0, &format!("a row of storey {storey}"))?,
                index(cols[end], shape.1, &format!("a column of storey {storey}"))?,
            ))
        };
        Ok([cell(0)?, cell(1)?])
    }
}
