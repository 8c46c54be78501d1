//! What each line of a list of queries says.

use gridway::{Building, Cell};

use super::columns::{self, Columns};
use super::pair::Pair;
use super::points::Points;
use super::scenario;
use super::storeys::{self, Triples};
use crate::encoding::{Line, is_blank};
use crate::error::Result;
use crate::formats::table::records::{self, Record, Splitter};
use crate::formats::table::{labels, number};
use crate::options::Options;
use crate::{Decimal, Error, Id, Placement};

const AS_CELLS_NOTE: &str = "the numbers are whole and fit the map, so they are read as rows and columns; \
    if they are coordinates, put x or lon first";
const STOREYS_NOTE: &str = "the columns of storeys are not read, as the map has none; --storey adds them";

/// For the command: a row of a list of queries.
#[doc(hidden)]
pub struct QueryRow {
    pub id: Option<Id>,
    pub pair: Result<Pair>,
}

/// The map that is to be searched.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub shape: (usize, usize),
    /// Without one, no row holds coordinates.
    pub placement: Option<&'a Placement>,
}

/// What a table's header says besides where its cells are.
#[derive(Default)]
pub(super) struct Extras {
    /// Set if the rows hold coordinates.
    points: Option<Points>,
    /// Set in a building.
    triples: Option<Triples>,
    /// The column of the ids, and how many columns there are.
    id: Option<(usize, usize)>,
    note: Option<String>,
}

impl Extras {
    fn with_id(header: Option<&Record>) -> Self {
        let id = header.and_then(|header| Some((columns::id_column(header)?, header.names().len())));
        Self { id, ..Self::default() }
    }

    fn under(
        header: &Record,
        sample: &[Record],
        delimiter: Option<u8>,
        target: Target,
        options: &Options,
    ) -> Result<Self> {
        let note = storeys::are_named_in(header).then(|| STOREYS_NOTE.into());
        let plain = Self { note, ..Self::with_id(Some(header)) };
        let Some((placement, named)) = target.placement.zip(Points::named_in(header)) else {
            return Ok(plain);
        };
        // A header such as y1,x1,y2,x2 is that of cells wherever the numbers allow it.
        if let Ok(columns) = Columns::under(header) {
            let is_on_map = |[(row, col), _]: [Cell; 2]| row < target.shape.0 && col < target.shape.1;
            if let Some(row) = sample.iter().find(|row| cells_in(row, columns).is_ok_and(is_on_map)) {
                let is_doubtful = named.as_flattened().contains(&columns.places(row)[0]);
                return Ok(Self { note: is_doubtful.then(|| AS_CELLS_NOTE.into()).or(plain.note), ..plain });
            }
        }
        let decimal = |columns: &[usize]| {
            number::decimal_mark_in(sample, |column| columns.contains(&column), delimiter, options)
        };
        let points = Points::under(header, (placement, target.shape), decimal)?;
        Ok(Self { note: points.locator.note().or(plain.note), points: Some(points), ..plain })
    }

    fn id_of(&self, row: &Record) -> Option<Id> {
        // Between spaces, a name of several words moves the columns after it.
        let (column, _) = self.id.filter(|&(_, count)| !row.is_spaced || row.fields.len() == count)?;
        Id::of_field(row.field(column))
    }
}

/// The kind of list, and how far into it the reading has come.
pub(super) enum Listing {
    Scenario {
        /// Of the map that is to be searched.
        shape: (usize, usize),
        has_begun: bool,
    },
    Table {
        splitter: Splitter,
        /// What the last line of words makes of the rows.
        columns: Result<Columns>,
        /// Whether the first column counts the rows, and four numbers follow it.
        may_be_indexed: bool,
        extras: Box<Extras>,
        has_begun: bool,
    },
}

impl Listing {
    /// That of a text that begins with these lines.
    pub fn of(text: &str, target: Target, building: Option<&Building>, options: &Options) -> Result<Self> {
        if scenario::looks_like_one(text) {
            if building.is_some() {
                return Err(Error::new(
                    "a Moving AI scenario has no storeys; give a table of storey,row,col,storey,row,col",
                ));
            }
            return Ok(Self::Scenario { shape: target.shape, has_begun: false });
        }
        let mut splitter = Splitter::new(records::delimiter(text));
        let sample = records::texts(text, splitter.delimiter).take(records::SAMPLE_LINES);
        let sample = sample.map(|(line, text)| splitter.record(line, text));
        let sample: Vec<Record> = sample.filter(|row| !row.is_empty()).collect();
        let (heading, sample) = sample.split_at(sample.iter().take_while(|row| is_heading(row)).count());
        let extras = Box::new(match (building, heading.last()) {
            (Some(building), header) => {
                Extras { triples: Some(Triples::under(header, building)?), ..Extras::with_id(header) }
            }
            (None, Some(header)) => Extras::under(header, sample, splitter.delimiter, target, options)?,
            (None, None) => Extras::default(),
        });
        let has_five =
            |row: &Record| row.filled().take(5).filter(|field| field.parse::<usize>().is_ok()).count() == 5;
        let may_be_indexed = sample.len() > 1
            && has_five(&sample[0])
            && labels::counts_up(sample.iter().filter_map(|row| row.filled().next()));
        Ok(Self::Table { splitter, columns: Ok(Columns::After(0)), may_be_indexed, extras, has_begun: false })
    }

    pub fn has_ids(&self) -> bool {
        matches!(self, Self::Table { extras, .. } if extras.id.is_some())
    }

    pub fn note(&self) -> Option<&str> {
        match self {
            Self::Scenario { .. } => None,
            Self::Table { extras, .. } => extras.note.as_deref(),
        }
    }

    pub fn is_scenario(&self) -> bool {
        matches!(self, Self::Scenario { .. })
    }

    pub fn delimiter(&self) -> Option<u8> {
        match self {
            Self::Scenario { .. } => None,
            Self::Table { splitter, .. } => splitter.delimiter,
        }
    }

    /// The row that the next record holds, if any. An error here is the whole file's.
    pub fn row(&mut self, number: usize, text: &str) -> Result<Option<QueryRow>> {
        match self {
            Self::Scenario { shape, has_begun } => {
                let line = Line { number, text: text.trim_end_matches(is_blank) };
                if line.text.is_empty() || (!*has_begun && scenario::is_version(line)) {
                    return Ok(None);
                }
                *has_begun = true;
                Ok(Some(QueryRow { id: None, pair: scenario::row_for(line, *shape)? }))
            }
            Self::Table { splitter, columns, may_be_indexed, extras, has_begun } => {
                let record = splitter.record(number, text);
                if record.is_empty() {
                    return Ok(None);
                }
                if !*has_begun && is_heading(&record) {
                    *columns = Columns::under(&record);
                    return Ok(None);
                }
                *has_begun = true;
                let id = extras.id_of(&record);
                if let Some(triples) = &extras.triples {
                    return Ok(Some(QueryRow { id, pair: pair_in(&record, |row| triples.read(row)) }));
                }
                if let Some(points) = &extras.points {
                    return Ok(Some(QueryRow { id, pair: pair_in(&record, |row| points.read(row)) }));
                }
                let columns = columns.clone()?;
                let is_unsettled = matches!(columns, Columns::After(0))
                    || (record.is_spaced && matches!(columns, Columns::Named([0, ..])));
                if *may_be_indexed && is_unsettled {
                    return Err(Error::on_line(
                        number,
                        "the first column could number the queries or hold the start's row; name the columns \
                         in a header with commas, such as id,start_row,start_col,goal_row,goal_col",
                    ));
                }
                Ok(Some(QueryRow { id, pair: pair_in(&record, |row| cells_in(row, columns)) }))
            }
        }
    }

    /// A header can be wrong even with no row under it.
    pub fn finish(&self) -> Result<()> {
        match self {
            Self::Table { columns: Err(error), extras, .. }
                if extras.points.is_none() && extras.triples.is_none() =>
            {
                Err(error.clone())
            }
            _ => Ok(()),
        }
    }
}

/// Whether a line above the rows is a title or a header.
fn is_heading(row: &Record) -> bool {
    let is_words = row.filled().next().is_some_and(|first| !number::is_number(first))
        && row.filled().filter(|field| number::is_number(field)).count() < 2;
    is_words
        || row.is_comment()
        || (row.filled().count() >= 4
            && row.fields[0].is_empty()
            && row.filled().next() == Some("0")
            && labels::counts_up(row.filled()))
}

fn pair_in(row: &Record, ends: impl FnOnce(&Record) -> Result<[Cell; 2]>) -> Result<Pair> {
    if labels::is_row_of_totals(row) {
        return Err(Error::on_line(
            row.line,
            "a row of totals is no query; delete it, or give it another label",
        ));
    }
    let [start, goal] = ends(row)?;
    Ok(Pair { start, goal, published: None, tolerance: 0.0 })
}

fn cells_in(row: &Record, columns: Columns) -> Result<[Cell; 2]> {
    let position = |place: usize| {
        let field = &row.fields[place];
        let value =
            number::parse(field, Decimal::Point).filter(|value| *value >= 0.0 && value.fract() == 0.0);
        value
            .map(|value| value as usize)
            .ok_or_else(|| Error::at(row.line, place + 1, format!("{field:?} is not a whole number from 0")))
    };
    let numbers = columns.places(row).into_iter().map(position).collect::<Result<Vec<_>>>()?;
    let [start_row, start_col, goal_row, goal_col] = numbers[..] else {
        return Err(Error::on_line(
            row.line,
            format!("expected the 4 numbers row,col,row,col, not {}", numbers.len()),
        ));
    };
    Ok([(start_row, start_col), (goal_row, goal_col)])
}
