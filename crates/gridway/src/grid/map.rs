//! The grid and its edits.

use std::fmt;
use std::sync::Arc;

use super::costs::Costs;
use super::footprint::{Footprint, neighbourhoods};
use super::journal::{Journal, next_version};
use super::relief::Relief;
use super::zone::Zone;
use crate::base::cells::{Cell, Cells, Kind, Span};
use crate::base::error::{Error, Fault, Result, non_negative};
use crate::base::memory::filled;
use crate::base::shape::Shape;
use crate::base::sort;
use crate::base::storeys::Storeys;
use crate::base::window::Window;
use crate::index::tables::{CostTables, Tables};
use crate::simd;

/// A map of up to 2^31 cells, each with a [`Kind`] and a cost.
///
/// Kinds take two bits a cell. Costs take nothing while they are all equal, a bit while they are 0 or 1, a
/// byte while they are whole and below 256, four if a layer gave them and all are `f32`, and else eight. Any number of threads can
/// search one grid.
///
/// ```
/// use gridway::{Grid, Kind, Query, Zone};
///
/// let mut grid = Grid::new(3, 5)?;
/// grid.set_kind((0, 2), Kind::Wall)?;
/// grid.add_zones(&[Zone::new((1, 2), (2, 2), 10.0)])?;
/// assert_eq!(grid.total(&Query::between((0, 0), (0, 4)))?, Some(15.0));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) shape: Shape,
    /// The floor and the walls as the traveller finds them. What is off limits is in neither.
    pub(crate) floor: Vec<u64>,
    pub(crate) wall: Vec<u64>,
    pub(crate) wall_count: usize,
    /// The floor that is kept out, and how many cells that is. The plane is empty until needed.
    pub(super) kept_out: Vec<u64>,
    pub(super) kept_out_count: usize,
    pub(super) clearance: Option<Clearance>,
    /// A cell's width and height, for distances.
    pub(crate) resolution: (f64, f64),
    pub(crate) costs: Costs,
    pub(crate) relief: Relief,
    pub(crate) storeys: Storeys,
    pub(crate) tables: Tables,
    /// Differs between any two grids whose kinds may differ, so that a searcher knows what it may reuse.
    pub(crate) version: u64,
    pub(crate) journal: Journal,
}

/// A grid's own clearance, which is kept true through its edits.
#[derive(Clone)]
pub(super) struct Clearance {
    pub radius: f64,
    pub footprint: Footprint,
    /// The floor with the cells that are within the clearance.
    pub open: Vec<u64>,
}

impl Grid {
    /// A map of floor that costs 1.
    ///
    /// # Errors
    /// If it would have no cells or more than 2^31.
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        let shape = Shape::new(rows, cols)?;
        let mut floor = filled(shape.words(), 0)?;
        for row in floor[shape.word(0, 0)..shape.word(rows, 0)].chunks_exact_mut(shape.word_stride()) {
            row.fill(u64::MAX);
            row[cols / 64] = (1 << (cols % 64)) - 1;
        }
        Ok(Self::from_planes(shape, floor, filled(shape.words(), 0)?, Costs::uniform(1.0)))
    }

    pub(crate) fn from_planes(shape: Shape, floor: Vec<u64>, wall: Vec<u64>, costs: Costs) -> Self {
        let wall_count = simd::accelerated(
            #[inline(always)]
            || wall.iter().map(|word| word.count_ones() as usize).sum(),
        );
        Self {
            shape,
            floor,
            wall,
            wall_count,
            kept_out: Vec::new(),
            kept_out_count: 0,
            clearance: None,
            resolution: (1.0, 1.0),
            costs,
            relief: Relief::default(),
            storeys: Storeys::default(),
            tables: Tables::default(),
            version: next_version(),
            journal: Journal::new(),
        }
    }

    /// The part of the map in `window`, as the traveller finds it.
    pub(crate) fn inside(&self, window: Window) -> Result<Self> {
        let (floor, wall) = (window.plane(&self.floor)?, window.plane(&self.wall)?);
        let part = Self::from_planes(window.shape, floor, wall, self.costs.inside(window)?);
        Ok(Self { resolution: self.resolution, relief: self.relief.inside(window)?, ..part })
    }

    /// Blocks cells of a new window. The range of its costs stays the map's.
    pub(crate) fn close(&mut self, cells: &Cells) {
        self.block(cells.spans().iter().copied());
    }

    /// The number of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        self.shape.pair()
    }

    /// The kind of a cell, or `None` outside the map. A cell that is [off limits](Self::keep_out) is blocked.
    #[inline]
    pub fn kind(&self, cell: Cell) -> Option<Kind> {
        self.shape.contains(cell).then(|| match self.shape.locate(cell) {
            (word, bit) if self.floor[word] & bit != 0 => Kind::Floor,
            (word, bit) if self.wall[word] & bit != 0 => Kind::Wall,
            _ => Kind::Blocked,
        })
    }

    /// The cost of a cell, or `None` outside the map. A blocked cell's cost has no effect.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.shape.contains(cell).then(|| self.costs.store.at(self.shape, cell))
    }

    /// Changes the kind of one cell, which is then no longer kept out. Takes about constant time, except for
    /// the first edit of a map with many costs.
    ///
    /// # Errors
    /// If the cell is outside the map, or is to be opened though the elevation has no height for it.
    pub fn set_kind(&mut self, cell: Cell, kind: Kind) -> Result<(), Error> {
        self.shape.check("cell", cell)?;
        Ok(self.paint_spans(&[Span::of(cell)], kind)?)
    }

    /// [`set_kind`](Self::set_kind) for many cells at once.
    ///
    /// # Errors
    /// As there. The grid is then unchanged.
    pub fn paint_kind(&mut self, cells: impl Into<Cells>, kind: Kind) -> Result<(), Error> {
        let cells = cells.into();
        self.shape.check_all("cell", &cells)?;
        Ok(self.paint_spans(cells.spans(), kind)?)
    }

    fn paint_spans(&mut self, spans: &[Span], kind: Kind) -> Result<()> {
        if kind != Kind::Blocked {
            let mut cells = spans.iter().flat_map(|span| span.cells());
            self.check_heights(cells.clone())?;
            if self.storeys.are_any()
                && let Some(cell) = cells.find(|&cell| self.storeys.locate(cell).is_none())
            {
                return Err(Fault::invalid(format!(
                    "the cell {cell:?} lies on no storey, so it stays blocked"
                )));
            }
        }
        self.block(spans.iter().copied());
        for span in spans {
            let word = self.shape.word(span.row, span.lane);
            match kind {
                Kind::Floor => self.floor[word] |= span.bits,
                Kind::Wall => {
                    self.wall[word] |= span.bits;
                    self.wall_count += span.bits.count_ones() as usize;
                }
                Kind::Blocked => {}
            }
        }
        self.note_kinds(spans.iter().copied());
        self.note_costs(spans.iter().copied());
        Ok(())
    }

    /// Changes the cost of one cell and leaves its kind alone. Takes about constant time, except for the first
    /// edit of a map with many costs, and when the cost is the first that needs wider storage.
    ///
    /// # Errors
    /// If the cell is outside the map, or the cost is negative or not finite.
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> Result<(), Error> {
        self.shape.check("cell", cell)?;
        Ok(self.paint(&[([Span::of(cell)].into_iter(), non_negative("a cost", cost)?)])?)
    }

    /// [`set_cost`](Self::set_cost) for many cells at once.
    ///
    /// # Errors
    /// If a cell is outside the map, or the cost is negative or not finite. The grid is then unchanged.
    pub fn paint_cost(&mut self, cells: impl Into<Cells>, cost: f64) -> Result<(), Error> {
        let cells = cells.into();
        self.shape.check_all("cell", &cells)?;
        Ok(self.paint(&[(cells.spans().iter().copied(), non_negative("a cost", cost)?)])?)
    }

    /// Gives every cell the same cost.
    ///
    /// # Errors
    /// If the cost is negative or not finite.
    pub fn fill_cost(&mut self, cost: f64) -> Result<(), Error> {
        self.costs = Costs::uniform(non_negative("the base cost", cost)?);
        self.journal = Journal::new();
        self.tables.by_cost = CostTables::default();
        Ok(())
    }

    /// Replaces all costs by a layer of the given rows and columns, in reading order. Infinity and NaN make a
    /// cell blocked.
    ///
    /// # Errors
    /// If the shape is not the map's or a cost is negative. The grid is then unchanged.
    pub fn set_costs(&mut self, shape: (usize, usize), costs: &[f64]) -> Result<(), Error> {
        self.shape.check_layer("cost", shape, costs.len())?;
        let mut blocked = Vec::new();
        for (row, costs) in costs.chunks_exact(shape.1).enumerate() {
            for (lane, costs) in costs.chunks(64).enumerate() {
                if costs.iter().fold(true, |usual, &cost| usual & (0.0..f64::INFINITY).contains(&cost)) {
                    continue;
                }
                if let Some(bit) = costs.iter().position(|&cost| cost < 0.0) {
                    let (cost, cell) = (costs[bit], self.storeys.name((row, lane * 64 + bit)));
                    return Err(Fault::invalid(format!(
                        "the cost {cost} at {cell} is negative; use 0 for free and inf for blocked"
                    ))
                    .into());
                }
                let bits = costs.iter().rev().fold(0, |bits, cost| bits << 1 | u64::from(!cost.is_finite()));
                blocked.push(Span { row, lane, bits });
            }
        }
        self.costs = Costs::from_layer(self.shape, costs)?;
        let was_all_passable = self.shape.everything().all(|span| {
            let word = self.shape.word(span.row, span.lane);
            self.open()[word] | self.wall[word] == span.bits
        });
        self.block(blocked.iter().copied());
        self.note_kinds(blocked.into_iter());
        self.tables.by_cost = CostTables::default();
        self.journal = Journal::new();
        // The layer's own range also counts the cells that were blocked before.
        if !was_all_passable {
            self.note_costs(self.shape.everything());
        }
        Ok(())
    }

    /// Paints zones over the costs that are there. Where these zones overlap each other the worst wins:
    /// blocked, else the highest cost. A zone is cut to the map.
    ///
    /// # Errors
    /// If a zone is wholly outside the map or its cost is negative or NaN. The grid is then unchanged.
    pub fn add_zones(&mut self, zones: &[Zone]) -> Result<(), Error> {
        let cut = zones.iter().map(|zone| Ok((zone.cost, zone.cut_to(self.shape)?)));
        let mut cut = cut.collect::<Result<Vec<_>>>()?;
        sort::stable(&mut cut, |a, b| a.0.total_cmp(&b.0));
        let coats = cut.into_iter().map(|(cost, (first, last))| (Shape::rectangle(first, last), cost));
        self.paint(&coats.collect::<Vec<_>>())?;
        self.costs.shrink(self.shape);
        Ok(())
    }

    /// Gives each set of cells its cost, in order. Infinity blocks them.
    pub(super) fn paint(&mut self, coats: &[(impl Iterator<Item = Span> + Clone, f64)]) -> Result<()> {
        if coats.is_empty() {
            return Ok(());
        }
        for (_, cost) in coats.iter().filter(|(_, cost)| cost.is_finite()) {
            Arc::make_mut(&mut self.costs.store).widen(self.shape, *cost)?;
        }
        for (spans, cost) in coats {
            if cost.is_finite() {
                Arc::make_mut(&mut self.costs.store).paint(self.shape, spans.clone(), *cost);
            } else {
                self.block(spans.clone());
                self.note_kinds(spans.clone());
            }
        }
        self.note_costs(coats.iter().flat_map(|(spans, _)| spans.clone()));
        Ok(())
    }

    /// Blocks cells for the traveller and the hazard alike.
    pub(super) fn block(&mut self, spans: impl Iterator<Item = Span>) {
        let clear = |word: &mut u64, bits: u64| {
            let cleared = (*word & bits).count_ones() as usize;
            *word &= !bits;
            cleared
        };
        spans.for_each(|span| {
            let word = self.shape.word(span.row, span.lane);
            self.floor[word] &= !span.bits;
            if self.wall_count > 0 {
                self.wall_count -= clear(&mut self.wall[word], span.bits);
            }
            if self.kept_out_count > 0 {
                self.kept_out_count -= clear(&mut self.kept_out[word], span.bits);
            }
        });
    }

    /// Must follow every change of some cells' kinds, and come before [`Self::note_costs`].
    pub(super) fn note_kinds(&mut self, changed: impl Iterator<Item = Span> + Clone) {
        self.version = next_version();
        let (shape, mut flipped) = (self.shape, Vec::new());
        if let Some(Clearance { footprint, open, .. }) = &mut self.clearance {
            for span in changed.clone() {
                let word = shape.word(span.row, span.lane);
                open[word] ^= (open[word] ^ self.floor[word]) & span.bits;
            }
            let Some(rectangles) = neighbourhoods(shape, changed.clone(), footprint.reach()) else {
                footprint.fit(open, shape.bounds(), &mut self.floor, |_| {});
                self.tables = Tables::default();
                return;
            };
            for rectangle in rectangles {
                footprint.fit(open, rectangle, &mut self.floor, |span| flipped.push(span));
            }
            self.tables.note_costs(shape, flipped.iter().copied());
        }
        self.tables.note_kinds(shape, [&self.floor, &self.wall], changed.chain(flipped.iter().copied()));
    }

    /// Must follow every change of some cells' costs or kinds.
    pub(super) fn note_costs(&mut self, changed: impl Iterator<Item = Span> + Clone) {
        self.journal.record(self.shape, changed.clone());
        self.reprice(changed);
    }

    /// Brings the range of the costs up to date, and the tables that depend on them.
    pub(super) fn reprice(&mut self, changed: impl Iterator<Item = Span> + Clone) {
        let least = self.costs.range.least;
        let open = self.clearance.as_ref().map_or(&self.floor, |clearance| &clearance.open);
        self.costs.measure(self.shape, |word| open[word] | self.wall[word], changed.clone());
        if self.costs.range.least == least {
            self.tables.note_costs(self.shape, changed);
        } else {
            self.tables.by_cost = CostTables::default();
        }
    }

    /// The plane of the floor that is not kept out, whatever the clearance.
    pub(crate) fn open(&self) -> &[u64] {
        self.clearance.as_ref().map_or(&self.floor, |clearance| &clearance.open)
    }

    /// The memory that the map and its tables hold.
    pub(crate) fn bytes(&self) -> usize {
        2 * size_of_val(&self.floor[..])
            + size_of_val(&self.kept_out[..])
            + self.clearance.as_ref().map_or(0, |clearance| size_of_val(&clearance.open[..]))
            + self.journal.bytes()
            + self.costs.bytes()
            + self.relief.bytes()
            + self.tables.bytes()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("shape", &self.shape()).finish_non_exhaustive()
    }
}
