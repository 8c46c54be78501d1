//! Rectangles of numbers, and how one becomes a map.

use std::path::PathBuf;

use gridway::{Cell, Legend, Map, Symbol};

use crate::builder::Builder;
use crate::error::Result;
use crate::options::Options;
use crate::{Error, MapFile, Placement, Values, footprint};

/// A number for each cell: costs, arrival times or a field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The rows and columns.
    pub shape: (usize, usize),
    /// In reading order. NaN is no-data.
    pub values: Vec<f64>,
    /// Where it lies, if the file says.
    pub placement: Option<Placement>,
    /// The other files that were read with it, such as a ROS map's picture.
    pub companions: Vec<PathBuf>,
}

impl Layer {
    pub(crate) fn new(shape: (usize, usize), values: Vec<f64>) -> Self {
        Self { shape, values, placement: None, companions: Vec::new() }
    }

    /// A layer of the given rows and columns, with the value that `value_at` gives for each cell.
    pub fn from_fn(shape: (usize, usize), value_at: impl FnMut(Cell) -> f64) -> Self {
        let cells = (0..shape.0).flat_map(|row| (0..shape.1).map(move |col| (row, col)));
        let mut values = Vec::with_capacity(shape.0 * shape.1);
        values.extend(cells.map(value_at));
        Self::new(shape, values)
    }

    pub(crate) fn check_shape(self, (rows, cols): (usize, usize)) -> Result<Self> {
        if self.shape == (rows, cols) {
            return Ok(self);
        }
        let hint = if self.shape == (cols, rows) { "; are its rows and columns swapped?" } else { "" };
        Err(Error::new(format!(
            "the layer is {} x {} but the map is {rows} x {cols}{hint}",
            self.shape.0, self.shape.1
        )))
    }
}

/// A layer in which some cells may hold a symbol instead of a number.
pub(crate) struct Raster {
    pub layer: Layer,
    /// Empty, or else one for each cell.
    pub symbols: Vec<Option<Symbol>>,
    pub notes: Vec<String>,
}

pub(crate) const WALLS_NOTE: &str =
    "the map holds only 0 and 1, so 1 is read as a wall; --values floor or --values cost reads it otherwise";

pub(crate) const MARKED_NOTE: &str =
    "the map has marks, so its 0 and 1 are read as costs; --values walls makes 1 a wall";

const SYMBOLS: [Symbol; 6] =
    [Symbol::Floor, Symbol::Wall, Symbol::Blocked, Symbol::Start, Symbol::Goal, Symbol::Fire];

/// The map whose cells, counted in reading order, have these [`code`]s.
pub(crate) fn coded_map(
    shape: (usize, usize),
    code_at: impl Fn(usize) -> u8,
    options: &Options,
) -> Result<Map> {
    let legend =
        SYMBOLS.into_iter().fold(Legend::empty(), |legend, symbol| legend.with(&[code(symbol)], symbol));
    let (options, mut codes) = (options.holding(shape.1), Vec::new());
    let mut builder = Builder::new(&legend, shape, &options);
    for row in 0..shape.0 {
        codes.clear();
        codes.extend((row * shape.1..(row + 1) * shape.1).map(&code_at));
        builder.push_row(&codes)??;
    }
    builder.finish()
}

pub(crate) fn code(symbol: Symbol) -> u8 {
    SYMBOLS.iter().position(|&known| known == symbol).unwrap_or(0) as u8
}

pub(crate) fn is_mark(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Start | Symbol::Goal | Symbol::Fire)
}

fn is_no_data(value: f64) -> bool {
    value.is_nan() || value == f64::INFINITY
}

impl From<Layer> for Raster {
    fn from(layer: Layer) -> Self {
        Self { layer, symbols: Vec::new(), notes: Vec::new() }
    }
}

impl Raster {
    pub fn into_map(self, options: &Options) -> Result<MapFile> {
        let Self { layer: Layer { shape, mut values, placement, companions }, symbols, mut notes } = self;
        let meaning = options.values.unwrap_or_else(|| {
            let is_binary = values.iter().all(|&value| value == 0.0 || value == 1.0 || is_no_data(value));
            if is_binary && symbols.is_empty() {
                notes.push(WALLS_NOTE.into());
                return Values::Walls;
            }

            if is_binary && values.contains(&1.0) && symbols.iter().flatten().copied().all(is_mark) {
                notes.push(MARKED_NOTE.into());
            }
            Values::Cost
        });
        if options.legend.iter().any(|(character, _)| character.is_ascii_digit())
            && let Some(number) = values.iter().find(|value| value.is_finite() && **value > 9.0)
        {
            notes.push(format!("--legend gives a meaning to single characters, so not to numbers such as {number}; --values says what they are"));
        }
        let symbol_at = |index: usize| {
            symbols.get(index).copied().flatten().unwrap_or(match (meaning, values[index]) {
                (_, value) if is_no_data(value) => Symbol::Blocked,
                (Values::Walls, 0.0) | (Values::Cost, _) => Symbol::Floor,
                (Values::Floor, 0.0) | (Values::Walls, _) => Symbol::Wall,
                (Values::Floor, _) => Symbol::Floor,
            })
        };
        let options = &options.holding(size_of_val(&values[..]) + size_of_val(&symbols[..]));
        let mut map = coded_map(shape, |index| code(symbol_at(index)), options)?;
        if meaning == Values::Cost {
            for (value, symbol) in values.iter_mut().zip(&symbols) {
                match symbol {
                    Some(Symbol::Cost(cost)) => *value = f64::from(*cost),
                    Some(_) => *value = options.base_cost,
                    None => {}
                }
            }
            options.admit_bytes(footprint::kinds(shape) + footprint::cost_layer(shape, &values))?;
            map.grid
                .set_costs(shape, &values)
                .map_err(|error| Error::new(format!("{error}, or --values walls")))?;
        }
        Ok(MapFile { notes, placement, companions, ..map.into() })
    }
}
