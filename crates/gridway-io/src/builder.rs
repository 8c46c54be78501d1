//! Builds a map row by row, within the memory limit.

use gridway::{Legend, Map, MapBuilder, Symbol};

use crate::error::Result;
use crate::footprint;
use crate::options::Options;

/// The engine notes where the marks and the costs are by this many cells of a row.
const SPAN_CELLS: usize = 64;
/// So many bytes a cell, with the planes, are more than any map takes while it is built.
const AMPLE_BYTES_A_CELL: usize = 64;

pub(crate) struct Builder<'a> {
    engine: MapBuilder,
    options: &'a Options,
    /// None if the map fits whatever it holds, since counting takes longer than building.
    tally: Option<Tally>,
}

/// What the rows so far will take.
struct Tally {
    legend: Legend,
    shape: (usize, usize),
    spans: usize,
    /// Which bytes have been seen.
    seen: [bool; 256],
}

impl<'a> Builder<'a> {
    /// The map will have at most the rows and columns of `bounds`, or else be refused for another reason.
    pub fn new(legend: &Legend, bounds: (usize, usize), options: &'a Options) -> Self {
        let cells = bounds.0.saturating_mul(bounds.1);
        let ample = cells.saturating_mul(AMPLE_BYTES_A_CELL).saturating_add(footprint::kinds(bounds));
        let tally = || Tally { legend: legend.clone(), shape: (0, 0), spans: 0, seen: [false; 256] };
        Self {
            engine: MapBuilder::new(legend.clone()).base_cost(options.base_cost),
            options,
            tally: (!options.has_room_for(ample)).then(tally),
        }
    }

    /// Adds a row. The inner error says that the row is invalid, and then nothing is added.
    pub fn push_row(&mut self, row: &[u8]) -> Result<std::result::Result<(), gridway::Error>> {
        if let Err(invalid) = self.engine.push_row(row) {
            return Ok(Err(invalid));
        }
        if let Some(tally) = &mut self.tally {
            tally.add(row);
            self.options.check_room(tally.bytes_without_costs())?;
        }
        Ok(Ok(()))
    }

    pub fn finish(self) -> Result<Map> {
        if let Some(tally) = &self.tally {
            let costs = tally.costs().chain([self.options.base_cost]);
            let layers = footprint::costs(tally.shape, costs) + tally.bytes_of_directions();
            self.options.admit_bytes(tally.bytes_without_costs() + layers)?;
        }
        Ok(self.engine.finish()?)
    }
}

impl Tally {
    fn add(&mut self, row: &[u8]) {
        self.shape = (self.shape.0 + 1, row.len());
        for span in row.chunks(SPAN_CELLS) {
            let mut here = [false; 256];
            for &byte in span {
                if !std::mem::replace(&mut here[usize::from(byte)], true) {
                    let is_plain =
                        matches!(self.legend.get(byte), Some(Symbol::Floor | Symbol::Wall | Symbol::Blocked));
                    self.spans += usize::from(!is_plain);
                    self.seen[usize::from(byte)] = true;
                }
            }
        }
    }

    fn bytes_without_costs(&self) -> usize {
        footprint::kinds(self.shape) + self.spans * footprint::SPAN
    }

    fn symbols(&self) -> impl Iterator<Item = Symbol> {
        (0..=u8::MAX).filter(|&byte| self.seen[usize::from(byte)]).filter_map(|byte| self.legend.get(byte))
    }

    fn bytes_of_directions(&self) -> usize {
        let has_any = self.symbols().any(|symbol| matches!(symbol, Symbol::OneWay(_)));
        if has_any { self.shape.0 * self.shape.1 } else { 0 }
    }

    fn costs(&self) -> impl Iterator<Item = f64> {
        self.symbols().filter_map(|symbol| match symbol {
            Symbol::Cost(cost) => Some(f64::from(cost)),
            _ => None,
        })
    }
}
