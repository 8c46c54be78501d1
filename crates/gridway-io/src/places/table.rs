//! Places from a table: one point on each row.

use gridway::{Building, Cell};

use super::collector::{Collector, Lack};
use super::list::{Places, Role};
use crate::column_words::{AXIS_WORDS, Axes, STOREY_WORDS};
use crate::encoding::is_blank;
use crate::error::Result;
use crate::formats::table::records::{self, Record, Splitter};
use crate::formats::table::{labels, number};
use crate::locator::{Locator, Point};
use crate::options::Options;
use crate::{Decimal, Error, Format, Id, MapFile, id};

/// How to mark a table as holding the map's own coordinates, and degrees.
const MARKING: [&str; 2] = ["name the columns x,y", "name the columns lon,lat"];

pub(super) const TIME_NAMES: [&str; 3] = ["time", "ignition", "ignitiontime"];

/// Two columns that give a position.
struct Position {
    names: String,
    columns: [usize; 2],
    /// `None` for a row and a column.
    locator: Option<Locator>,
}

struct Columns {
    /// If there are several, they must agree.
    positions: Vec<Position>,
    id: Option<usize>,
    /// The cost of an end or the time of a fire.
    amount: Option<usize>,
    /// How many fields a row may have.
    width: usize,
}

/// `None` if this is no list of places, and so may be a raster.
pub(crate) fn read_table(
    text: &str,
    file: &MapFile,
    role: Role,
    options: &Options,
) -> Result<Option<Places>> {
    read_on(text, std::slice::from_ref(file), None, role, options)
}

/// The same for a map, or for a building and its `storeys`. Then each row has a storey, and gives a cell of the one grid.
pub(super) fn read_on(
    text: &str,
    storeys: &[MapFile],
    building: Option<&Building>,
    role: Role,
    options: &Options,
) -> Result<Option<Places>> {
    let (delimiter, shape) = (records::delimiter(text), storeys[0].map.grid.shape());
    let (has_storeys, width) = if building.is_some() { (true, 3) } else { (false, 2) };
    let Some(beginning) = Beginning::of(text, delimiter, width, options)? else { return Ok(None) };
    // A raster of the map's width may have just two values in its first row.
    if !has_storeys
        && matches!(&beginning, Beginning::Row(first) if shape.1 > 2 && first.fields.len() >= shape.1)
    {
        return Ok(None);
    }
    let mut collector = Collector::new(options.holding(records::bytes_for_all(text, delimiter)));
    let mut rows = records::split(text, delimiter, 1, options)?;
    rows.retain(|row| row.line >= beginning.line() && !row.is_empty() && !row.is_comment());
    if matches!(beginning, Beginning::Row(_))
        && storeys.iter().any(|file| file.map.grid.shape() == (rows.len(), width))
    {
        let names = if has_storeys { "storey,row,col" } else { "row,col" };
        return Err(Error::new(format!(
            "this could be a list of {names} or a raster of the map's shape; give a list the header {names}, or save \
             a raster in another format"
        )));
    }
    // Coordinates lie differently on each storey.
    let by_storey = storeys.iter().map(|file| match &beginning {
        Beginning::Header(header) => Columns::under(header, file, role),
        Beginning::Row(first) => Ok(Columns::plain(first)),
    });
    let by_storey = by_storey.collect::<Result<Vec<_>>>()?;
    let (columns, storey_column) =
        (&by_storey[0], has_storeys.then(|| beginning.storey_column()).transpose()?);
    let numeric = columns.positions.iter().flat_map(|position| position.columns).chain(columns.amount);
    let numeric: Vec<usize> = numeric.collect();
    let decimal = number::decimal_mark_in(&rows, |column| numeric.contains(&column), delimiter, options)?;

    for row in &rows {
        columns.check(row)?;
        let id = columns.id.and_then(|column| Id::of_field(row.field(column)));
        let storey = storey_column.map_or(Ok(0), |column| storey_in(row, column, storeys.len(), decimal))?;
        let (file, columns) = (&storeys[storey], &by_storey[storey]);
        match columns.locate(row, decimal, file.map.grid.shape())? {
            None => collector.skip(id, Lack::Position),
            Some((point, None)) => {
                collector.skip(id, Lack::Map);
                let whereabouts =
                    || if has_storeys { format!("on storey {storey}, ") } else { String::new() };
                collector.explain_miss(|| whereabouts() + &columns.positions[0].miss(point, file));
            }
            Some((_, Some(own))) => {
                let cell = building.map_or(Ok(own), |building| building.cell((storey, own.0, own.1)))?;
                let amount = columns.amount(row, decimal, role)?;
                let site = collector.add(id, cell.into(), false)?;
                *(if matches!(role, Role::Fire) { &mut site.time } else { &mut site.cost }) = amount;
            }
        }
    }
    let mut notes: Vec<String> =
        columns.positions.iter().filter_map(|position| position.locator.as_ref()?.note()).collect();
    if !has_storeys
        && let Beginning::Header(header) = &beginning
        && !header.columns_named(&STOREY_WORDS[..1]).is_empty()
    {
        notes
            .push("the column of storeys is not read, as all these places are taken to be on one map".into());
    }
    let grid = building.map_or(&storeys[0].map.grid, Building::grid);
    Ok(Some(Places { format: Some(Format::Csv), ..collector.finish(grid, role, notes)? }))
}

fn storey_in(row: &Record, column: usize, count: usize, decimal: Decimal) -> Result<usize> {
    number::index(row.field(column), decimal, count)
        .ok_or_else(|| row.refusal(column, &format!("a storey, from 0 to {}", count - 1)))
}

/// The first record of a list of places, after any title.
enum Beginning<'a> {
    /// It names a position's columns.
    Header(Record<'a>),
    /// It is the whole numbers of one position, under no header.
    Row(Record<'a>),
}

impl<'a> Beginning<'a> {
    /// A position is `width` numbers.
    fn of(text: &'a str, delimiter: Option<u8>, width: usize, options: &Options) -> Result<Option<Self>> {
        let (mut splitter, mut first) = (Splitter::new(delimiter), None);
        let filled = records::texts(text, delimiter).filter(|(_, text)| !text.chars().all(is_blank));
        for (line, text) in filled.take(records::SAMPLE_LINES) {
            options.check_room(2 * records::bytes_for(text, delimiter))?;
            let row = splitter.record(line, text);
            if AXIS_WORDS.iter().any(|&(_, words)| names_both(&row, words)) {
                return Ok(Some(Self::Header(row)));
            }
            // Two words might name the columns in a way that is not known.
            let is_title = row.filled().count() < 2 && !row.filled().any(number::is_number);
            if !is_title && !row.is_comment() {
                first.get_or_insert(row);
            }
        }
        let is_whole = |field: &str| field.parse::<f64>().is_ok_and(|number| number.fract() == 0.0);
        Ok(first.filter(|row| row.filled().count() == width && row.filled().all(is_whole)).map(Self::Row))
    }

    fn storey_column(&self) -> Result<usize> {
        match self {
            Self::Header(header) => only(header, &STOREY_WORDS)?.ok_or_else(|| {
                let cause = "in a building the header must name a column of storeys; or put the storey of all \
                    these places before the file's name, as in 1,FILE";
                Error::on_line(header.line, cause)
            }),
            Self::Row(first) => Ok(labels::leading_gaps(first)),
        }
    }

    /// That on which the rows begin.
    fn line(&self) -> usize {
        match self {
            Self::Header(header) => header.line + 1,
            Self::Row(first) => first.line,
        }
    }
}

/// Whether a row names a column for each of two axes.
fn names_both(row: &Record, words: [&[&str]; 2]) -> bool {
    words.iter().all(|names| !row.columns_named(names).is_empty())
}

/// The column that has one of these names. Two are an error.
fn only(header: &Record, names: &[&str]) -> Result<Option<usize>> {
    match header.columns_named(names)[..] {
        [first, second, ..] => {
            let [first, second] = [first, second].map(|column| &header.names()[column]);
            Err(Error::on_line(
                header.line,
                format!("the columns {first:?} and {second:?} mean the same; rename one"),
            ))
        }
        ref columns => Ok(columns.first().copied()),
    }
}

/// The number in a field, unless it is empty or no-data.
fn number_in(row: &Record, column: usize, decimal: Decimal) -> Result<Option<f64>> {
    match number::parse(row.field(column), decimal) {
        Some(number) if !number.is_infinite() => Ok(Some(number).filter(|number| !number.is_nan())),
        _ => Err(row.refusal(column, "a finite number")),
    }
}

impl Columns {
    fn plain(first: &Record) -> Self {
        let width = first.used();
        let row = first.fields[..width - 1].iter().rposition(|field| !field.is_empty()).unwrap_or(0);
        let position = Position { names: "row,col".into(), columns: [row, width - 1], locator: None };
        Self { positions: vec![position], id: None, amount: None, width }
    }

    fn under(header: &Record, file: &MapFile, role: Role) -> Result<Self> {
        let (names, shape, mut positions, mut unusable) =
            (header.names(), file.map.grid.shape(), Vec::new(), None);
        for (axes, [first, second]) in AXIS_WORDS {
            if !names_both(header, [first, second]) {
                continue;
            }
            let columns = only(header, first)?.zip(only(header, second)?).unwrap_or_default();
            let names = format!("{},{}", names[columns.0], names[columns.1]);
            let locator = match (axes, &file.placement) {
                (Axes::Cells, _) => Ok(None),
                (Axes::Map, Some(placement)) => Ok(Some(Locator::own(placement, shape))),
                (Axes::Degrees, Some(placement)) => Locator::from_degrees(placement, shape).map(Some),
                (_, None) => Err(Error::on_line(
                    header.line,
                    format!(
                        "{names} needs a map with coordinates, and this one has none; name cells by row,col"
                    ),
                )),
            };
            match locator {
                Ok(locator) => positions.push(Position { names, columns: columns.into(), locator }),
                Err(error) => unusable = Some(error),
            }
        }
        if let Some(error) = unusable.filter(|_| positions.is_empty()) {
            return Err(error);
        }
        let amount = match role {
            Role::End(_) => only(header, &["cost"])?,
            Role::Fire => only(header, &TIME_NAMES)?,
            Role::Avoid => None,
        };
        Ok(Self { positions, id: id::column(names), amount, width: names.len() })
    }

    fn check(&self, row: &Record) -> Result<()> {
        let has_position = |position: &Position| position.columns.iter().all(|&column| column < row.used());
        let is_total = labels::is_row_of_totals(row) && self.positions.iter().any(has_position);
        if is_total {
            return Err(Error::on_line(
                row.line,
                "a row of totals is no place; delete it, or give it another label",
            ));
        }
        if row.used() > self.width {
            let advice = "name every column in a header, and quote a field that holds the delimiter";
            let cause = format!("there are {} fields, but {} columns; {advice}", row.used(), self.width);
            return Err(Error::on_line(row.line, cause));
        }
        Ok(())
    }

    /// The row's first position and its cell on the map, or `None` if it gives no position.
    fn locate(
        &self,
        row: &Record,
        decimal: Decimal,
        shape: (usize, usize),
    ) -> Result<Option<(Point, Option<Cell>)>> {
        let mut found: Option<(&Position, Point, Option<Cell>)> = None;
        for position in &self.positions {
            let Some((point, cell)) = position.read(row, decimal, shape)? else { continue };
            let (first, _, first_cell) = *found.get_or_insert((position, point, cell));
            if cell != first_cell {
                let (one, other) = (&first.names, &position.names);
                let cause =
                    format!("{one} and {other} give different cells; rename the two that are not meant");
                return Err(Error::on_line(row.line, cause));
            }
        }
        Ok(found.map(|(_, point, cell)| (point, cell)))
    }

    fn amount(&self, row: &Record, decimal: Decimal, role: Role) -> Result<f64> {
        let Some(column) = self.amount else { return Ok(0.0) };
        match (number_in(row, column, decimal)?, role) {
            (Some(time), Role::Fire) => Ok(time),
            (Some(cost), _) if cost >= 0.0 => Ok(cost),
            (Some(_), _) => Err(row.refusal(column, "a cost, which is 0 or more")),
            (None, _) => Ok(0.0),
        }
    }
}

impl Position {
    fn read(
        &self,
        row: &Record,
        decimal: Decimal,
        (rows, cols): (usize, usize),
    ) -> Result<Option<(Point, Option<Cell>)>> {
        let [first, second] = self.columns;
        let point = match (number_in(row, first, decimal)?, number_in(row, second, decimal)?) {
            (Some(first), Some(second)) => (first, second),
            (None, None) => return Ok(None),
            (None, _) => return Err(row.refusal(first, "a number")),
            (_, None) => return Err(row.refusal(second, "a number")),
        };
        if let Some(locator) = &self.locator {
            return Ok(Some((point, locator.cell(point))));
        }
        let index = |number: f64, column: usize, len: usize| match number.fract() == 0.0 {
            true => Ok((0.0..len as f64).contains(&number).then_some(number as usize)),
            false => Err(row.refusal(column, "a whole number; coordinates need the header x,y or lon,lat")),
        };
        Ok(Some((point, index(point.0, first, rows)?.zip(index(point.1, second, cols)?))))
    }

    /// Says that a point is off the map, and why that may be.
    fn miss(&self, point @ (row, col): Point, file: &MapFile) -> String {
        let shape @ (rows, cols) = file.map.grid.shape();
        if let Some(locator) = &self.locator {
            return locator.miss(point, MARKING);
        }
        let is_swapped = (0.0..rows as f64).contains(&col) && (0.0..cols as f64).contains(&row);
        let cause = match is_swapped {
            true => Some("the axes look swapped, as the row comes first".into()),
            false => {
                file.placement.as_ref().and_then(|map| Locator::own(map, shape).likeness(point, MARKING))
            }
        };
        let cause = cause.unwrap_or_else(|| "positions are (row, col), from 0".into());
        format!("({row}, {col}) is outside the map, which has {rows} rows and {cols} columns; {cause}")
    }
}
