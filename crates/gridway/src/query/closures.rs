//! Cells that are unsafe for a while.

use crate::base::cells::{Cell, Cells};
use crate::base::sort;
use crate::base::window::Window;

/// A cell that is unsafe for a while, as under a patrol or a tide. It stops no fire, does not count beside a diagonal,
/// and is not lifted by [`shelter`](crate::Query::shelter).
///
/// ```
/// use gridway::{Closure, Grid, Query};
///
/// let query = Query::between((0, 0), (0, 2)).closed([Closure::new((0, 1), 0.0, 1000.0)]);
/// let route = Grid::new(1, 3)?.route(&query)?.unwrap();
/// assert_eq!((route.cost(), route.steps(), route.waits()), (2.0, 1001, &[(0, 999.0)][..]));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Closure {
    pub(crate) cell: Cell,
    pub(crate) from: f64,
    pub(crate) until: f64,
}

impl Closure {
    /// The cell is unsafe at the times `t` with `from - margin <= t < until`. Either may be infinite.
    pub fn new(cell: Cell, from: f64, until: f64) -> Self {
        Self { cell, from, until }
    }

    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// When it closes, and when it opens again.
    pub fn times(&self) -> (f64, f64) {
        (self.from, self.until)
    }

    /// Its repetition that ends in the first period after time 0.
    fn in_first(self, period: f64) -> Self {
        let length = self.until - self.from;
        if length >= period || length.is_nan() {
            return Self { from: f64::NEG_INFINITY, until: f64::INFINITY, ..self };
        }
        let until = self.until.rem_euclid(period);
        Self { from: until - length, until, ..self }
    }
}

/// A query's closures, sorted for looking up.
#[derive(Debug)]
pub(crate) struct Closures {
    pub given: Vec<Closure>,
    /// By cell, and then by both times, as none lies within another. If they repeat, those of the first period.
    sorted: Vec<Closure>,
    /// Each cell that has some of those, with the place of its first. It is the shorter list to search.
    firsts: Vec<(Cell, usize)>,
    pub cells: Cells,
    pub period: Option<f64>,
    /// If they repeat, the greatest finite time that was given: those of the first period have its rounding.
    pub magnitude: f64,
    /// One that ends before it begins, or has a time that is no number.
    pub invalid: Option<Closure>,
}

impl Closures {
    pub(super) fn new(given: Vec<Closure>, period: Option<f64>) -> Self {
        let is_valid = |closure: &Closure| closure.from <= closure.until;
        let invalid = given.iter().copied().find(|closure| !is_valid(closure));
        let mut sorted = given.clone();
        sorted.retain(|closure| closure.from < f64::INFINITY && closure.until > f64::NEG_INFINITY);
        let mut magnitude = 0.0;
        if let Some(period) = period {
            let times = sorted.iter().flat_map(|closure| [closure.from.abs(), closure.until.abs()]);
            magnitude = times.filter(|time| time.is_finite()).fold(period, f64::max);
            sorted.iter_mut().for_each(|closure| *closure = closure.in_first(period));
        }
        sort::unstable(&mut sorted, |a, b| {
            a.cell.cmp(&b.cell).then(a.until.total_cmp(&b.until)).then(b.from.total_cmp(&a.from))
        });
        let sorted = outermost(&sorted, period);
        let cells = given.iter().map(|closure| closure.cell).collect();
        Self { given, firsts: firsts(&sorted), sorted, cells, period, magnitude, invalid }
    }

    pub fn all(&self) -> &[Closure] {
        &self.sorted
    }

    /// Those of one cell, after the place of the first among all.
    pub fn of(&self, cell: Cell) -> (usize, &[Closure]) {
        let Ok(place) = self.firsts.binary_search_by_key(&cell, |&(cell, _)| cell) else { return (0, &[]) };
        let (first, end) =
            (self.firsts[place].1, self.firsts.get(place + 1).map_or(self.sorted.len(), |next| next.1));
        (first, &self.sorted[first..end])
    }

    /// Those in the window, in its own positions.
    pub fn inside(&self, window: Window) -> Self {
        let first = self.sorted.partition_point(|closure| closure.cell.0 < window.origin.0);
        let rows =
            self.sorted[first..].iter().take_while(|next| next.cell.0 < window.origin.0 + window.shape.rows);
        let sorted: Vec<Closure> =
            rows.filter_map(|next| Some(Closure { cell: window.cell(next.cell)?, ..*next })).collect();
        Self { given: Vec::new(), firsts: firsts(&sorted), sorted, cells: window.cells(&self.cells), ..*self }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.given[..])
            + size_of_val(&self.sorted[..])
            + size_of_val(&self.firsts[..])
            + size_of_val(self.cells.spans())
    }
}

fn firsts(sorted: &[Closure]) -> Vec<(Cell, usize)> {
    let mut firsts: Vec<(Cell, usize)> = sorted.iter().map(|closure| closure.cell).zip(0..).collect();
    firsts.dedup_by_key(|(cell, _)| *cell);
    firsts.shrink_to_fit();
    firsts
}

/// Of closures by cell and by their end, those that lie within no later one.
fn outermost(sorted: &[Closure], period: Option<f64>) -> Vec<Closure> {
    let mut kept = Vec::new();
    for own in sorted.chunk_by(|a, b| a.cell == b.cell).rev() {
        let first = own.iter().map(|closure| closure.from).fold(f64::INFINITY, f64::min);
        let mut next_from =
            period.filter(|_| first.is_finite()).map_or(f64::INFINITY, |period| first + period);
        for &closure in own.iter().rev() {
            if closure.from < next_from {
                kept.push(closure);
                next_from = closure.from;
            }
        }
    }
    kept.reverse();
    kept
}
