//! Cells that the traveller may not enter but the hazard may.

use std::borrow::Cow;

use super::map::Grid;
use crate::base::cells::{Cells, Kind, Span};
use crate::base::error::{Result, non_negative, positive};
use crate::base::memory::{Workspace, filled};
use crate::base::shape::Shape;
use crate::base::window::Window;

/// A radius is shortened by this share, so that touching is not overlapping however it was rounded.
const TOUCHING: f64 = 1e-9;

impl Grid {
    /// Puts cells off limits. For the traveller they are blocked, and they read as such, but a hazard passes
    /// them as it did. [`set_kind`](Self::set_kind) lifts the limit from a cell.
    ///
    /// ```
    /// use gridway::{FieldKind, Grid, Kind, Query};
    ///
    /// let mut grid = Grid::new(1, 3)?;
    /// grid.keep_out((0, 1))?;
    /// assert_eq!(grid.kind((0, 1)), Some(Kind::Blocked));
    /// assert_eq!(grid.field(&Query::new().fire((0, 0)), FieldKind::Arrival)?.get((0, 2)), Some(2.0));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a cell is outside the map. The grid is then unchanged.
    pub fn keep_out(&mut self, cells: impl Into<Cells>) -> Result<()> {
        let (cells, shape) = (cells.into(), self.shape);
        shape.check_all("cell", &cells)?;
        if self.off_limits.is_empty() {
            self.off_limits = filled(shape.words(), 0)?;
        }
        for &span in cells.spans() {
            let word = shape.word(span.row, span.lane);
            let floor = self.fuel_in(span);
            self.block([span].into_iter());
            self.off_limits[word] |= floor;
            self.off_limits_count += floor.count_ones() as usize;
        }
        self.note_kinds(cells.spans().iter().copied());
        self.note_costs(cells.spans().iter().copied());
        Ok(())
    }

    /// Puts [off limits](Self::keep_out) the floor on which a round robot of this radius, centred on the cell,
    /// would overlap a wall or a blocked cell. `cell_size` is a cell's width and height, in the radius's unit.
    ///
    /// # Errors
    /// If the radius is negative, a side is not above 0, or one of them is not finite.
    pub fn clearance(&mut self, radius: f64, cell_size: (f64, f64)) -> Result<()> {
        let radius = non_negative("the clearance", radius)? * (1.0 - TOUCHING);
        let ((width, height), Shape { rows, cols }) = (cell_size, self.shape);
        positive("a cell's width", width)?;
        positive("a cell's height", height)?;
        // How many columns to either side an obstacle reaches, by how many rows away it is.
        let reach = |rows_away: usize| {
            let spare = radius.powi(2) - ((rows_away as f64 - 0.5).max(0.0) * height).powi(2);
            (spare > 0.0).then(|| ((spare.sqrt() / width + 0.5).ceil() as usize - 1).min(cols))
        };
        let reaches: Vec<usize> = (0..rows).map_while(reach).collect();
        let mut near = filled(self.shape.words(), 0)?;
        self.mark_near(0..rows, &reaches, &mut near);
        self.mark_near((0..rows).rev(), &reaches, &mut near);
        self.keep_out(cells_of(self.shape, &near))
    }

    /// The floor that is off limits.
    pub fn off_limits(&self) -> Cells {
        if self.off_limits_count == 0 { Cells::new() } else { cells_of(self.shape, &self.off_limits) }
    }

    /// Marks the floor within reach of the obstacles in its own row and in the rows that come before it.
    fn mark_near(&self, rows: impl Iterator<Item = usize>, reaches: &[usize], near: &mut [u64]) {
        let cols = self.shape.cols;
        let is_floor = |cell| self.kind(cell) == Some(Kind::Floor);
        let mut rows_away = vec![usize::MAX; cols];
        for row in rows {
            // For each column, where the longest stretch that begins there ends.
            let mut ends = vec![0; cols];
            for (col, away) in rows_away.iter_mut().enumerate() {
                *away = if is_floor((row, col)) { away.saturating_add(1) } else { 0 };
                if let Some(&reach) = reaches.get(*away) {
                    let end = &mut ends[col.saturating_sub(reach)];
                    *end = (col + reach + 1).max(*end);
                }
            }
            let mut end = 0;
            for (col, stretch) in ends.into_iter().enumerate() {
                end = stretch.max(end);
                if col < end && is_floor((row, col)) {
                    let (word, bit) = self.shape.locate((row, col));
                    near[word] |= bit;
                }
            }
        }
    }

    /// The cells of a span that the hazard can spread through.
    pub(crate) fn fuel_in(&self, span: Span) -> u64 {
        let word = self.shape.word(span.row, span.lane);
        span.bits & (self.floor[word] | self.off_limits.get(word).unwrap_or(&0))
    }

    /// The window's plane of the cells that the hazard can spread through.
    pub(crate) fn fuel(&self, window: Window, workspace: &Workspace) -> Result<Cow<'_, [u64]>> {
        if self.off_limits_count == 0 && window.is_whole() {
            return Ok(Cow::Borrowed(&self.floor));
        }
        workspace.admit_values::<[u64; 2]>(window.shape.words())?;
        let mut fuel = window.plane(&self.floor)?;
        if self.off_limits_count > 0 {
            fuel.iter_mut()
                .zip(window.plane(&self.off_limits)?)
                .for_each(|(fuel, off_limits)| *fuel |= off_limits);
        }
        Ok(Cow::Owned(fuel))
    }
}

fn cells_of(shape: Shape, plane: &[u64]) -> Cells {
    let spans = shape.everything().map(|span| Span { bits: plane[shape.word(span.row, span.lane)], ..span });
    Cells::from_spans(spans.filter(|span| span.bits != 0).collect())
}
