//! From the fields of a row to cells.

use gridway::Cell;

use super::form::Form;
use super::header::{Columns, Pairs};
use crate::column_words::Axes;
use crate::error::Result;
use crate::formats::table::number;
use crate::formats::table::records::Record;
use crate::layout::{Layout, Storey};
use crate::locator::Locator;
use crate::{Decimal, Error};

/// Reads the positions of one table.
pub(super) struct Positions<'a> {
    layout: &'a Layout<'a>,
    storeys: &'a [usize],
    decimal: Decimal,
    /// Those that the map can use. There is one at least.
    ways: Vec<Way<'a>>,
    /// How to mark the table as holding the map's own coordinates, and degrees.
    marking: [String; 2],
}

struct Way<'a> {
    pairs: &'a Pairs,
    /// One for each storey, or none for rows and columns.
    locators: Vec<Locator>,
}

impl<'a> Way<'a> {
    fn new(pairs: &'a Pairs, layout: &Layout) -> Result<Self> {
        let locator = |(number, storey): (usize, &Storey)| match storey.placement {
            Some(placement) if pairs.axes == Axes::Map => Ok(Locator::own(placement, storey.shape)),
            Some(placement) => Locator::from_degrees(placement, storey.shape),
            None => Err(Error::new(format!(
                "the header names coordinates, but {} has none; name cells by row and col",
                layout.name_of(number)
            ))),
        };
        let locators = match pairs.axes {
            Axes::Cells => Vec::new(),
            _ => layout.storeys.iter().enumerate().map(locator).collect::<Result<_>>()?,
        };
        Ok(Self { pairs, locators })
    }
}

impl<'a> Positions<'a> {
    pub fn new(columns: &'a Columns, form: &Form, layout: &'a Layout, decimal: Decimal) -> Result<Self> {
        let (mut ways, mut unusable) = (Vec::new(), None);
        for pairs in &columns.positions {
            match Way::new(pairs, layout) {
                Ok(way) => ways.push(way),
                Err(error) => unusable = Some(error),
            }
        }
        let marking = [["x", "y"], ["lon", "lat"]]
            .map(|axes| format!("name the columns {}", form.header(layout.has_storeys(), axes)));
        match unusable {
            Some(error) if ways.is_empty() => Err(error),
            _ => Ok(Self { layout, storeys: &columns.storeys, decimal, ways, marking }),
        }
    }

    /// What the user should know of how well the points are placed.
    pub fn note(&self) -> Option<String> {
        self.ways.iter().flat_map(|way| &way.locators).find_map(Locator::note)
    }

    /// The cell of one of a row's ends.
    pub fn cell(&self, row: &Record, end: usize) -> Result<Cell> {
        let storey = match self.storeys.get(end) {
            Some(&column) => {
                self.index(row, column, self.layout.storeys.len(), "a storey", "the building")?
            }
            None => 0,
        };
        let is_given =
            |way: &&Way| way.pairs.columns[end].iter().any(|&column| !row.field(column).is_empty());
        let mut given = self.ways.iter().filter(is_given);
        let cell = self.by(given.next().unwrap_or(&self.ways[0]), row, end, storey)?;
        for way in given {
            if self.by(way, row, end, storey)? != cell {
                let cause = "a position is given in two ways, which are different cells; rename the columns \
                    that are not meant";
                return Err(Error::on_line(row.line, cause));
            }
        }
        self.layout.cell(storey, cell)
    }

    fn by(&self, way: &Way, row: &Record, end: usize, storey: usize) -> Result<Cell> {
        let [first, second] = way.pairs.columns[end];
        let Some(locator) = way.locators.get(storey) else {
            let ((rows, cols), name) = (self.layout.storeys[storey].shape, self.layout.name_of(storey));
            return Ok((
                self.index(row, first, rows, "a row", &name)?,
                self.index(row, second, cols, "a column", &name)?,
            ));
        };
        let coordinate =
            |column: usize| self.number(row, column).ok_or_else(|| row.refusal(column, "a coordinate"));
        let point = (coordinate(first)?, coordinate(second)?);
        let marking = self.marking.each_ref().map(String::as_str);
        locator.cell(point).ok_or_else(|| Error::at(row.line, first + 1, locator.miss(point, marking)))
    }

    fn number(&self, row: &Record, column: usize) -> Option<f64> {
        number::finite(row.field(column), self.decimal)
    }

    /// The number of a `part`, of which the `whole` has `count`.
    fn index(&self, row: &Record, column: usize, count: usize, part: &str, whole: &str) -> Result<usize> {
        if let Some(index) = number::index(row.field(column), self.decimal, count) {
            return Ok(index);
        }
        let mut wanted =
            format!("{part} of {whole}, which is a whole number from 0 to {}", count.saturating_sub(1));
        let is_number = self.number(row, column).is_some();
        if is_number && self.layout.storeys[0].placement.is_some() && !self.storeys.contains(&column) {
            wanted += &format!("; for coordinates, {}", self.marking[0]);
        }
        Err(row.refusal(column, &wanted))
    }
}
