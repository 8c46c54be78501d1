//! Light from the top left, which shows the shape of the ground.

use gridway::{Cell, Grid};

/// A shade runs from minus this, in full shadow, to this, in full light. Few levels keep the files small.
pub(crate) const LEVELS: i8 = 15;
/// The usual steepness is taken from about so many cells along each side.
const SAMPLES: usize = 200;
/// Ground that is so many times as steep as usual gets seven tenths of the full shade.
const STEEP: f64 = 1.5;

/// The shading is scaled to the map's own steepness, so it needs no units, and shows low hills as well as mountains.
#[derive(Clone, Copy)]
pub(crate) struct Relief<'a> {
    grid: &'a Grid,
    /// How many cells away the heights are compared.
    stride: usize,
    steep: f64,
}

impl<'a> Relief<'a> {
    /// For a drawing in which a dot stands for `stride` cells a side. `None` without heights, or if all are level.
    pub fn of(grid: &'a Grid, stride: usize) -> Option<Self> {
        if !grid.has_elevation() {
            return None;
        }
        let (relief, (rows, cols)) = (Self { grid, stride: stride.max(1), steep: 1.0 }, grid.shape());
        let along = |len: usize| (0..len).step_by(len.div_ceil(SAMPLES));
        let samples = along(rows).flat_map(|row| along(cols).map(move |col| (row, col)));
        // The median of the ground that is not level, which neither a sea nor one bad height can move.
        let mut rises: Vec<f64> =
            samples.map(|cell| relief.rise(cell).abs()).filter(|rise| rise.is_normal()).collect();
        rises.sort_by(f64::total_cmp);
        rises.get(rises.len() / 2).map(|usual| Self { steep: STEEP * usual, ..relief })
    }

    /// 0 on level ground, and where there is no height.
    pub fn shade(&self, cell: Cell) -> i8 {
        let rise = self.rise(cell);
        (f64::from(LEVELS) * rise / rise.hypot(self.steep)).round() as i8
    }

    /// How much the ground rises away from the light, and so faces it.
    fn rise(&self, cell @ (row, col): Cell) -> f64 {
        let Some(here) = self.grid.elevation(cell) else { return 0.0 };
        let across = |before: Option<Cell>, after: Cell| match (
            before.and_then(|cell| self.grid.elevation(cell)),
            self.grid.elevation(after),
        ) {
            (Some(before), Some(after)) => (after - before) / 2.0,
            (before, after) => after.unwrap_or(here) - before.unwrap_or(here),
        };
        let stride = self.stride;
        across(row.checked_sub(stride).map(|above| (above, col)), (row + stride, col))
            + across(col.checked_sub(stride).map(|left| (row, left)), (row, col + stride))
    }
}
