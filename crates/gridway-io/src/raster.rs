//! How a rectangle of numbers becomes a map.

use gridway::{EVERY_WAY, Legend, Map, Symbol};

use crate::builder::Builder;
use crate::classes::Meaning;
use crate::error::Result;
use crate::layer::{Layer, is_no_data};
use crate::options::Options;
use crate::{Classes, Error, MapFile, Values, footprint};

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

/// A map with no more different numbers than this may well hold classes.
const FEW_NUMBERS: usize = 8;

/// By their codes. Those of one-way cells follow.
const SYMBOLS: [Symbol; 7] =
    [Symbol::Floor, Symbol::Wall, Symbol::Blocked, Symbol::Start, Symbol::Goal, Symbol::Fire, Symbol::Stairs];

/// The map whose cells, counted in reading order, have these [`code`]s.
pub(crate) fn coded_map(
    shape: (usize, usize),
    code_at: impl Fn(usize) -> u8,
    options: &Options,
) -> Result<Map> {
    let symbols = SYMBOLS.into_iter().chain((0..=EVERY_WAY).map(Symbol::OneWay));
    let legend = symbols.fold(Legend::empty(), |legend, symbol| legend.with(&[code(symbol)], symbol));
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
    match symbol {
        Symbol::OneWay(ways) => SYMBOLS.len() as u8 + ways,
        _ => SYMBOLS.iter().position(|&known| known == symbol).unwrap_or(0) as u8,
    }
}

pub(crate) fn is_mark(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Start | Symbol::Goal | Symbol::Fire | Symbol::Stairs | Symbol::OneWay(_))
}

impl From<Layer> for Raster {
    fn from(layer: Layer) -> Self {
        Self { layer, symbols: Vec::new(), notes: Vec::new() }
    }
}

impl Raster {
    pub fn into_map(mut self, options: &Options) -> Result<MapFile> {
        let mut notes = std::mem::take(&mut self.layer.notes);
        notes.append(&mut self.notes);
        let values = &self.layer.values;
        if options.legend.iter().any(|(character, _)| character.is_ascii_digit())
            && let Some(number) = values.iter().find(|value| value.is_finite() && **value > 9.0)
        {
            notes.push(format!("--legend gives a meaning to single characters, so not to numbers such as {number}; --classes says what they are"));
        }
        let options = &options.holding(size_of_val(&values[..]) + size_of_val(&self.symbols[..]));
        let reading = match &options.classes {
            Some(classes) => {
                self.check_classes(classes, options, &mut notes)?;
                // If there are no `values` either, every number is in a class.
                options.values.unwrap_or(Values::Walls)
            }
            None => options.values.unwrap_or_else(|| self.usual_reading(&mut notes)),
        };
        let Self { layer: Layer { shape, mut values, placement, companions, .. }, symbols, .. } = self;
        let meaning_at = |index: usize, value: f64| match symbols.get(index).copied().flatten() {
            Some(symbol) => Meaning::from(symbol),
            None => meaning(value, reading, options.classes.as_deref()),
        };
        let mut map = coded_map(shape, |index| code(meaning_at(index, values[index]).symbol()), options)?;
        if reading == Values::Cost || options.classes.is_some() {
            if options.classes.is_some() || !symbols.is_empty() {
                for (index, value) in values.iter_mut().enumerate() {
                    *value = meaning_at(index, *value).cost(options.base_cost);
                }
            } else if options.base_cost != Options::default().base_cost {
                notes.push("--base-cost has no effect, as the map gives every cell its cost".into());
            }
            set_costs(&mut map, &values, options)?;
        }
        Ok(MapFile { notes, placement, companions, ..map.into() })
    }

    /// The numbers, each with its place in reading order.
    fn numbers(&self) -> impl Iterator<Item = (usize, f64)> {
        let is_number = |index: usize| self.symbols.get(index).is_none_or(Option::is_none);
        self.layer.values.iter().copied().enumerate().filter(move |&(index, _)| is_number(index))
    }

    /// What the numbers mean if nobody says.
    fn usual_reading(&self, notes: &mut Vec<String>) -> Values {
        let Self { layer: Layer { values, .. }, symbols, .. } = self;
        if !values.iter().all(|&value| value == 0.0 || value == 1.0 || is_no_data(value)) {
            let numbers = self.numbers().map(|(_, value)| value).filter(|&value| !is_no_data(value));
            notes.extend(few_numbers_note(numbers));
        } else if symbols.is_empty() {
            notes.push(WALLS_NOTE.into());
            return Values::Walls;
        } else if values.contains(&1.0) && symbols.iter().flatten().copied().all(is_mark) {
            notes.push(MARKED_NOTE.into());
        }
        Values::Cost
    }

    fn check_classes(&self, classes: &Classes, options: &Options, notes: &mut Vec<String>) -> Result<()> {
        if !classes.colours().is_empty() {
            notes.push("the colours in --classes have no effect, as the map is read as numbers".into());
        }
        let is_listed = |value: f64| classes.of_number(value).is_some();
        if classes.has_numbers() && !self.numbers().any(|(_, value)| is_listed(value)) {
            notes.push("none of the numbers in --classes is on the map".into());
        }
        if classes.rest().is_some() && options.values.is_some() {
            notes.push("--values has no effect, as the * in --classes takes all other numbers".into());
        }
        if classes.rest().is_some() || options.values.is_some() {
            return Ok(());
        }
        match self.numbers().find(|&(_, value)| !is_no_data(value) && !is_listed(value)) {
            None => Ok(()),
            Some((index, value)) => Err(Error::new(format!(
                "the map holds {value} at {:?}, which is not in --classes; add it, give all others a meaning \
                 as in *=floor, or keep them as costs with --values cost",
                (index / self.layer.shape.1, index % self.layer.shape.1)
            ))),
        }
    }
}

#[inline]
fn meaning(value: f64, reading: Values, classes: Option<&Classes>) -> Meaning {
    let listed = classes.and_then(|classes| match is_no_data(value) {
        true => classes.of_number(f64::NAN),
        false => classes.of_number(value).or(classes.rest()),
    });
    listed.unwrap_or(match (reading, value) {
        _ if is_no_data(value) => Meaning::Plain(Symbol::Blocked),
        (Values::Cost, _) => Meaning::Cost(value),
        (Values::Floor, 0.0) => Meaning::Plain(Symbol::Wall),
        (Values::Walls, 0.0) | (Values::Floor, _) => Meaning::Plain(Symbol::Floor),
        (Values::Walls, _) => Meaning::Plain(Symbol::Wall),
    })
}

/// Gives a map its costs, which are in reading order and counted in `options` already.
pub(crate) fn set_costs(map: &mut Map, costs: &[f64], options: &Options) -> Result<()> {
    let shape = map.grid.shape();
    let directions = map.directions.as_ref().map_or(0, Vec::len);
    options.admit_bytes(footprint::kinds(shape) + directions + footprint::cost_layer(shape, costs))?;
    map.grid.set_costs(shape, costs).map_err(|error| {
        let negatives = costs.iter().copied().filter(|&cost| cost < 0.0);
        let class = match (negatives.clone().reduce(f64::min), negatives.reduce(f64::max)) {
            (Some(least), Some(most)) if least == most => most.to_string(),
            (_, Some(most)) => format!("..{most}"),
            _ => return Error::from(error),
        };
        Error::new(format!(
            "{error}; say what the numbers mean, as in --classes='{class}=floor,*=wall', or keep the others \
             as costs with --classes={class}=blocked --values cost"
        ))
    })
}

/// A map of 0 and a few other whole numbers more often holds kinds of tile than costs.
pub(crate) fn few_numbers_note(numbers: impl Iterator<Item = f64>) -> Option<String> {
    let mut seen = Vec::new();
    for number in numbers {
        if !seen.contains(&number) {
            if seen.len() == FEW_NUMBERS || number.fract() != 0.0 {
                return None;
            }
            seen.push(number);
        }
    }
    seen.sort_by(f64::total_cmp);
    let [0.0, .., last] = seen[..] else { return None };
    let others: Vec<String> = seen[..seen.len() - 1].iter().map(f64::to_string).collect();
    Some(format!(
        "the map holds only {} and {last}, which are read as costs, so 0 is free to cross; --classes gives \
         each a meaning, as in --classes '0=floor,*=wall', --values floor makes 0 a wall, and --values cost \
         keeps this reading",
        others.join(", ")
    ))
}
