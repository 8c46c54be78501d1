//! From rows of bytes straight to bit planes, with no copy of a byte a cell.

use super::costs::Costs;
use super::map::Grid;
use crate::base::cells::{Cells, Span};
use crate::base::error::{Error, Fault, Result, non_negative};
use crate::base::heading::EVERY_WAY;
use crate::base::memory::filled;
use crate::base::shape::Shape;
use crate::simd;

/// The most room, in words of a plane, that is made on the word of a header.
const MOST_WORDS_ON_TRUST: usize = 1 << 17;

/// What a byte in a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symbol {
    /// Floor.
    Floor,
    /// A wall.
    Wall,
    /// A blocked cell.
    Blocked,
    /// Floor where the traveller starts.
    Start,
    /// Floor that is a goal.
    Goal,
    /// Floor where the hazard starts.
    Fire,
    /// Floor of this cost.
    Cost(u8),
    /// Floor with [stairs](crate::Building::marked_stairs) to the storey above or below.
    Stairs,
    /// Floor that may be left only in the [ways](crate::Query::directions) of which this is the sum.
    OneWay(u8),
}

/// Which [`Symbol`] each byte stands for.
#[derive(Clone, Debug)]
pub struct Legend([Option<Symbol>; 256]);

impl Legend {
    /// A legend that knows no byte.
    pub const fn empty() -> Self {
        Self([None; 256])
    }

    /// The legend of text maps: `.` floor, `#` wall, `X` blocked, `S` `J` `@` start, `G` `E` goal, `F` `*`
    /// fire, `H` stairs, and a digit for floor of that cost. Letters may be of either case.
    pub fn text() -> Self {
        let marks = Self::empty()
            .with(b".", Symbol::Floor)
            .with(b"#", Symbol::Wall)
            .with(b"Xx", Symbol::Blocked)
            .with(b"SJ@sj", Symbol::Start)
            .with(b"GEge", Symbol::Goal)
            .with(b"F*f", Symbol::Fire)
            .with(b"Hh", Symbol::Stairs);
        (0..10).fold(marks, |legend, digit| legend.with(&[b'0' + digit], Symbol::Cost(digit)))
    }

    /// Makes each of `bytes` stand for `symbol`.
    #[must_use]
    pub fn with(mut self, bytes: &[u8], symbol: Symbol) -> Self {
        bytes.iter().for_each(|&byte| self.0[usize::from(byte)] = Some(symbol));
        self
    }

    /// What `byte` stands for.
    pub fn get(&self, byte: u8) -> Option<Symbol> {
        self.0[usize::from(byte)]
    }
}

/// A grid with the cells that were marked on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The kinds and costs.
    pub grid: Grid,
    /// The cells marked as starts.
    pub starts: Cells,
    /// The cells marked as goals.
    pub goals: Cells,
    /// The cells marked as sources of the hazard.
    pub fires: Cells,
    /// The cells marked as stairs.
    pub stairs: Cells,
    /// If cells were marked as one-way, the layer for [`Query::directions`](crate::Query::directions).
    pub directions: Option<Vec<u8>>,
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        let none = Cells::new;
        Self { grid, starts: none(), goals: none(), fires: none(), stairs: none(), directions: None }
    }
}

impl Map {
    /// Reads rows written in the symbols of [`Legend::text`]. The `gridway-io` crate reads files.
    ///
    /// # Errors
    /// If there are no cells, the rows differ in length or a symbol is unknown.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<Self, Error> {
        let mut builder = MapBuilder::new(Legend::text());
        rows.into_iter().try_for_each(|row| builder.push_row(row.as_ref()))?;
        builder.finish()
    }
}

/// Builds a [`Map`] from rows of bytes as they arrive, with vector instructions where the processor has them.
///
/// ```
/// use gridway::{Kind, Legend, MapBuilder, Symbol};
///
/// let legend = Legend::empty().with(&[0], Symbol::Floor).with(&[1], Symbol::Wall);
/// let mut builder = MapBuilder::new(legend);
/// builder.push_row(&[0, 1, 0])?;
/// builder.push_row(&[0, 0, 0])?;
/// assert_eq!(builder.finish()?.grid.kind((0, 1)), Some(Kind::Wall));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapBuilder {
    legend: Legend,
    base_cost: f64,
    shape: Shape,
    floor: Vec<u64>,
    wall: Vec<u64>,
    marks: Vec<(Symbol, Vec<Span>)>,
    /// The current row's cells that no pass has read yet, and those that the latest pass matched.
    unread: Vec<u64>,
    matched: Vec<u64>,
}

impl MapBuilder {
    /// A builder with no rows yet.
    pub fn new(legend: Legend) -> Self {
        Self {
            legend,
            base_cost: 1.0,
            shape: Shape { rows: 0, cols: 0 },
            floor: Vec::new(),
            wall: Vec::new(),
            marks: Vec::new(),
            unread: Vec::new(),
            matched: Vec::new(),
        }
    }

    /// Sets the cost of the cells whose symbol gives none. The default is 1.
    #[must_use]
    pub fn base_cost(mut self, cost: f64) -> Self {
        self.base_cost = cost;
        self
    }

    /// Makes room for a map of this size, which saves copying as it grows. The size may come from a header
    /// that cannot be trusted: room for large maps is still made only as their rows arrive.
    #[must_use]
    pub fn expecting(mut self, rows: usize, cols: usize) -> Self {
        let words = Shape::new(rows, cols).map_or(0, Shape::words).min(MOST_WORDS_ON_TRUST);
        for plane in [&mut self.floor, &mut self.wall] {
            plane.reserve(words);
            simd::populate(plane.spare_capacity_mut());
        }
        self
    }

    /// Adds a row at the bottom. The first row sets the width.
    ///
    /// # Errors
    /// If the row's length differs from the first's, a byte is not in the legend, or the map grows too large.
    /// The row is then not added.
    pub fn push_row(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let row = self.shape.rows;
        if row > 0 && bytes.len() != self.shape.cols {
            let (found, wanted) = (bytes.len(), self.shape.cols);
            return Err(Fault::invalid(format!("row {row} has {found} cells, but row 0 has {wanted}")).into());
        }
        let shape = Shape::new(row + 1, bytes.len())?;
        for plane in [&mut self.floor, &mut self.wall] {
            plane.truncate(shape.word(row, 0));
            let needed = shape.words() * size_of::<u64>();
            let refused = Error::Memory { needed, limit: usize::MAX };
            plane.try_reserve(shape.words() - plane.len()).map_err(|_| refused)?;
            plane.resize(shape.words(), 0);
        }
        let read = self.read_row(shape, row, bytes);
        match read {
            Ok(()) => self.shape = shape,
            Err(_) => self.marks.iter_mut().for_each(|(_, spans)| spans.retain(|span| span.row < row)),
        }
        Ok(read?)
    }

    /// Makes one vector pass over the row for each distinct byte in it.
    fn read_row(&mut self, shape: Shape, row: usize, bytes: &[u8]) -> Result<()> {
        let lanes = bytes.len().div_ceil(64);
        self.matched.resize(lanes, 0);
        self.unread.clear();
        self.unread.resize(lanes, u64::MAX);
        self.unread[lanes - 1] >>= lanes * 64 - bytes.len();
        while let Some(lane) = self.unread.iter().position(|&bits| bits != 0) {
            let col = lane * 64 + self.unread[lane].trailing_zeros() as usize;
            let byte = bytes[col];
            let symbol = self.legend.get(byte).ok_or(Error::UnknownSymbol { cell: (row, col), byte })?;
            simd::find_byte(bytes, byte, &mut self.matched);
            self.unread.iter_mut().zip(&self.matched).for_each(|(unread, matched)| *unread &= !matched);
            let plane = match symbol {
                Symbol::Blocked => continue,
                Symbol::Wall => &mut self.wall,
                _ => &mut self.floor,
            };
            plane[shape.row_words(row)].iter_mut().zip(&self.matched).for_each(|(word, bits)| *word |= bits);
            if !matches!(symbol, Symbol::Floor | Symbol::Wall) {
                self.mark(row, symbol);
            }
        }
        Ok(())
    }

    fn mark(&mut self, row: usize, symbol: Symbol) {
        let index = self.marks.iter().position(|(known, _)| *known == symbol).unwrap_or_else(|| {
            self.marks.push((symbol, Vec::new()));
            self.marks.len() - 1
        });
        let spans = self.matched.iter().enumerate().map(|(lane, &bits)| Span { row, lane, bits });
        self.marks[index].1.extend(spans.filter(|span| span.bits != 0));
    }

    /// The finished map.
    ///
    /// # Errors
    /// If there is no row, or the base cost is negative or not finite.
    pub fn finish(mut self) -> Result<Map, Error> {
        let shape = Shape::new(self.shape.rows, self.shape.cols)?;
        // A refused row may have left bits below the last one.
        for plane in [&mut self.floor, &mut self.wall] {
            plane.truncate(shape.word(shape.rows, 0));
            plane.resize(shape.words(), 0);
        }
        let costs = Costs::uniform(non_negative("the base cost", self.base_cost)?);
        let mut map = Map::from(Grid::from_planes(shape, self.floor, self.wall, costs));
        let mut coats = Vec::new();
        for (symbol, spans) in self.marks {
            match symbol {
                Symbol::Start => map.starts = Cells::from_spans(spans),
                Symbol::Goal => map.goals = Cells::from_spans(spans),
                Symbol::Fire => map.fires = Cells::from_spans(spans),
                Symbol::Stairs => map.stairs = Cells::from_spans(spans),
                Symbol::OneWay(ways) => {
                    let mut layer =
                        map.directions.take().map_or_else(|| filled(shape.cells(), EVERY_WAY), Ok)?;
                    for (row, col) in spans.into_iter().flat_map(Span::cells) {
                        layer[row * shape.cols + col] = ways;
                    }
                    map.directions = Some(layer);
                }
                Symbol::Cost(cost) => coats.push((spans.into_iter(), f64::from(cost))),
                Symbol::Floor | Symbol::Wall | Symbol::Blocked => {}
            }
        }
        map.grid.paint(&coats)?;
        map.grid.costs.shrink(shape);
        Ok(map)
    }
}
