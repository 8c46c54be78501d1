//! Which cells are closed, and when. The margin is the traveller's caution, so it is not drawn.

use gridway::{Cell, Closure, Kind};

use crate::Scene;

/// Times that differ by this share of their size are the same time, as sums round, but never whole steps apart.
const SAME_TIME: f64 = 1e-12;
const MOST_ROUNDING: f64 = 1e-3;

impl Scene<'_> {
    /// Those that ever keep the traveller from a cell.
    pub(crate) fn closures(&self) -> impl Iterator<Item = Closure> {
        let margin = self.query.map_or(0.0, |query| query.rules().margin);
        self.query.into_iter().flat_map(|query| query.closures()).copied().filter(move |closure| {
            let (from, until) = closure.times();
            from - margin < until
                && matches!(self.map.grid.kind(closure.cell()), Some(Kind::Floor | Kind::Wall))
        })
    }

    pub(crate) fn period(&self) -> Option<f64> {
        self.query?.rules().period
    }

    /// The cells that close at some time, in reading order.
    pub(crate) fn closing_cells(&self) -> Vec<Cell> {
        cells_of(self.closures())
    }

    /// In reading order. None is closed at infinity, which stands for all of time at once.
    pub(crate) fn closed_at(&self, time: f64) -> Vec<Cell> {
        let (time, period) = (time + MOST_ROUNDING.min(SAME_TIME * time.abs()), self.period());
        cells_of(self.closures().filter(|closure| time.is_finite() && covers(closure.times(), period, time)))
    }
}

fn covers((from, until): (f64, f64), period: Option<f64>, time: f64) -> bool {
    match period {
        Some(period) => until - from >= period || (time - from).rem_euclid(period) < until - from,
        None => from <= time && time < until,
    }
}

fn cells_of(closures: impl Iterator<Item = Closure>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = closures.map(|closure| closure.cell()).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
