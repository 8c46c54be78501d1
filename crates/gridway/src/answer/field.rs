//! One number a cell.

use std::fmt;

use crate::base::cells::{Cell, Rectangle};
use crate::base::error::Result;
use crate::base::shape::Shape;
use crate::base::window::Window;
use crate::simd;

/// Marks a cell that a search never reached.
pub(crate) const UNREACHED: u32 = u32::MAX;
/// The counts that fill a vector register.
const LANES: usize = 8;

/// Which number a [`Field`] holds for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldKind {
    /// The least minimized total of a safe route from the starts to the cell; infinite if there is none.
    /// Needs a start. Routes may pass through goals.
    FromStart,
    /// The least minimized total from a floor cell to the goals, with the whole budget in hand; infinite if
    /// there is no route. Needs a goal, and no hazard.
    ToGoal,
    /// When the hazard arrives; infinite if it never does.
    Arrival,
    /// The time `L` such that leaving a floor cell at time `t` reaches a goal safely exactly when `t < L`.
    /// It is infinite if any time will do, and minus infinity if none will. Needs a goal.
    LeaveBy,
    /// The distance from the cell's centre to the nearest wall, blocked cell or cell that is kept out or avoided, in
    /// the units of the grid's [resolution](crate::Grid::set_resolution). It is 0 on one, and infinite if there is none.
    Clearance,
    /// The least minimized total of a route from a start to a goal through the cell: the corridor. Needs both ends, no
    /// hazard, no turn cost, and a budget of 0 or unlimited.
    Through,
}

/// The kinds as the doors name them.
#[doc(hidden)]
pub const FIELD_KINDS: &[(&str, FieldKind)] = &[
    ("from-start", FieldKind::FromStart),
    ("to-goal", FieldKind::ToGoal),
    ("arrival", FieldKind::Arrival),
    ("leave-by", FieldKind::LeaveBy),
    ("clearance", FieldKind::Clearance),
    ("through", FieldKind::Through),
];

/// Values by slot.
#[derive(Clone)]
pub(crate) enum Values {
    /// `first + each * count`: half the memory, and one rounding however far the cell is.
    Steps {
        counts: Vec<u32>,
        first: f64,
        each: f64,
    },
    Totals(Vec<f64>),
}

impl Values {
    /// Counted values, without those above `within`.
    pub fn counted(mut counts: Vec<u32>, first: f64, each: f64, within: f64) -> Self {
        if within.is_finite() {
            for count in &mut counts {
                if after_steps(*count, first, each) > within {
                    *count = UNREACHED;
                }
            }
        }
        Self::Steps { counts, first, each }
    }

    /// Those of a part of their map.
    pub fn inside(&self, window: Window) -> Result<Self> {
        Ok(match *self {
            Self::Steps { ref counts, first, each } => {
                Self::Steps { counts: window.array(counts)?, first, each }
            }
            Self::Totals(ref totals) => Self::Totals(window.array(totals)?),
        })
    }

    /// Empty unless the values are counted.
    pub fn counts(&self) -> &[u32] {
        match self {
            Self::Steps { counts, .. } => counts,
            Self::Totals(_) => &[],
        }
    }
}

/// One number for each cell of a map.
///
/// ```
/// use gridway::{FieldKind, Grid, Query};
///
/// let range = Grid::new(2, 3)?.field(&Query::new().start((0, 0)).within(2.0), FieldKind::FromStart)?;
/// assert_eq!(range.get((1, 1)), Some(2.0));
/// assert_eq!(range.iter().collect::<Vec<_>>(), [0.0, 1.0, 2.0, 1.0, 2.0, f64::INFINITY]);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    /// The part of the map that has values. The rest is infinite.
    pub(crate) window: Window,
    pub(crate) values: Values,
}

impl Field {
    pub(crate) fn new(shape: Shape, values: Values) -> Self {
        Self { window: Window::whole(shape), values }
    }

    /// By slot of the window.
    #[inline(always)]
    pub(crate) fn at(&self, slot: usize) -> f64 {
        match &self.values {
            Values::Steps { counts, first, each } => after_steps(counts[slot], *first, *each),
            Values::Totals(totals) => totals[slot],
        }
    }

    /// By slot of the whole map.
    #[inline(always)]
    pub(crate) fn on_map(&self, slot: usize) -> f64 {
        if self.window.is_whole() {
            return self.at(slot);
        }
        self.window.slot(self.window.map.cell(slot)).map_or(f64::INFINITY, |slot| self.at(slot))
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, slot: usize) {
        match &self.values {
            Values::Steps { counts, .. } => simd::prefetch(counts, slot),
            Values::Totals(totals) => simd::prefetch(totals, slot),
        }
    }

    /// The least value in a rectangle of the window. Counted values must not fall as their counts rise.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn least_in(&self, ((top, left), (bottom, right)): Rectangle) -> f64 {
        let shape = self.window.shape;
        let rows = (top..=bottom).map(|row| shape.slot((row, left))..shape.slot((row, right + 1)));
        match &self.values {
            Values::Steps { counts, first, each } => {
                // Plain loops are inlined, and so get the caller's vector instructions.
                let mut least = [UNREACHED; LANES];
                for slots in rows {
                    let (chunks, rest) = counts[slots].as_chunks::<LANES>();
                    for chunk in chunks {
                        for lane in 0..LANES {
                            least[lane] = least[lane].min(chunk[lane]);
                        }
                    }
                    least[0] = rest.iter().copied().fold(least[0], u32::min);
                }
                after_steps(least.into_iter().fold(UNREACHED, u32::min), *first, *each)
            }
            Values::Totals(totals) => {
                rows.flat_map(|slots| &totals[slots]).copied().fold(f64::INFINITY, f64::min)
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        match &self.values {
            Values::Steps { counts, .. } => size_of_val(&counts[..]),
            Values::Totals(totals) => size_of_val(&totals[..]),
        }
    }

    /// The map's rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        self.window.map.pair()
    }

    /// The value of a cell, or `None` outside the map.
    pub fn get(&self, cell: Cell) -> Option<f64> {
        self.window
            .map
            .contains(cell)
            .then(|| self.window.slot(cell).map_or(f64::INFINITY, |slot| self.at(slot)))
    }

    /// Every value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = f64> + '_ {
        let (rows, cols) = self.shape();
        (0..rows).flat_map(move |row| (0..cols).filter_map(move |col| self.get((row, col))))
    }

    /// The cells whose value is finite, in reading order. With [`within`](crate::Query::within) this takes
    /// time for the range, not for the map.
    pub fn finite(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let shape = self.window.shape;
        let cells = (0..shape.rows).flat_map(move |row| (0..shape.cols).map(move |col| (row, col)));
        let values = cells.map(move |cell| (self.window.to_map(cell), self.at(shape.slot(cell))));
        values.filter(|(_, value)| value.is_finite())
    }

    /// Copies the values into `out` in reading order, as many whole rows as fit. Faster than [`Self::iter`].
    pub fn copy_to(&self, out: &mut [f64]) {
        let Window { map, origin: (top, left), shape } = self.window;
        for (row, out) in out.chunks_exact_mut(map.cols).take(map.rows).enumerate() {
            if shape != map {
                out.fill(f64::INFINITY);
            }
            if !(top..top + shape.rows).contains(&row) {
                continue;
            }
            let (out, slots) = (&mut out[left..left + shape.cols], shape.row_slots(row - top));
            match self.values {
                Values::Totals(ref totals) => out.copy_from_slice(&totals[slots]),
                Values::Steps { ref counts, first, each } => simd::accelerated(
                    #[inline(always)]
                    || {
                        out.iter_mut()
                            .zip(&counts[slots])
                            .for_each(|(out, &count)| *out = after_steps(count, first, each))
                    },
                ),
            }
        }
    }
}

#[inline(always)]
pub(crate) fn after_steps(count: u32, first: f64, each: f64) -> f64 {
    if count == UNREACHED { f64::INFINITY } else { first + each * f64::from(count) }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("shape", &self.shape()).finish_non_exhaustive()
    }
}
