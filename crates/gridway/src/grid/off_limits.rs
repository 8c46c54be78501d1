//! Cells that the traveller may not enter but the hazard may.

use std::borrow::Cow;

use super::distances::{Distances, TOUCHING};
use super::footprint::Footprint;
use super::journal::{Journal, next_version};
use super::map::{Clearance, Grid};
use crate::base::cells::{Cell, Cells, Span};
use crate::base::error::{Error, Result, non_negative, positive};
use crate::base::memory::{Workspace, filled};
use crate::base::shape::Shape;
use crate::base::storeys::overlap;
use crate::base::window::Window;
use crate::index::tables::Tables;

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
    pub fn keep_out(&mut self, cells: impl Into<Cells>) -> Result<(), Error> {
        let (cells, shape) = (cells.into(), self.shape);
        shape.check_all("cell", &cells)?;
        if self.kept_out.is_empty() {
            self.kept_out = filled(shape.words(), 0)?;
        }
        for &span in cells.spans() {
            let word = shape.word(span.row, span.lane);
            let floor = self.fuel_in(span);
            self.block([span].into_iter());
            self.kept_out[word] |= floor;
            self.kept_out_count += floor.count_ones() as usize;
        }
        self.note_kinds(cells.spans().iter().copied());
        self.note_costs(cells.spans().iter().copied());
        Ok(())
    }

    /// Keeps [off limits](Self::keep_out), through all later edits, the floor on which a round robot of this
    /// radius would overlap a wall or a blocked cell. It replaces any earlier radius, and holds for every query.
    /// For travellers of several sizes, use [`Query::clearance`](crate::Query::clearance).
    ///
    /// # Errors
    /// If the radius is negative or not finite.
    pub fn set_clearance(&mut self, radius: f64) -> Result<(), Error> {
        let radius = non_negative("the clearance", radius)?;
        let mut open = filled(self.shape.words(), 0)?;
        open.copy_from_slice(self.open());
        let mut footprint = self.footprint(1, radius);
        footprint.fit(&open, self.shape.bounds(), &mut self.floor, |_| {});
        self.clearance = (radius > 0.0).then_some(Clearance { radius, footprint, open });
        (self.tables, self.version, self.journal) = (Tables::default(), next_version(), Journal::new());
        Ok(())
    }

    /// The radius that [`set_clearance`](Self::set_clearance) was given, or 0.
    pub fn clearance(&self) -> f64 {
        self.clearance.as_ref().map_or(0.0, |clearance| clearance.radius)
    }

    /// Sets a cell's width and height in the map's own units, which clearances, `inflate` and `snap` are in. The
    /// default is 1 by 1. Prices go by it only under [`CellSize::Map`](crate::CellSize::Map).
    ///
    /// # Errors
    /// If a side is not a finite number above 0.
    pub fn set_resolution(&mut self, (width, height): (f64, f64)) -> Result<(), Error> {
        positive("a cell's width", width)?;
        positive("a cell's height", height)?;
        (self.resolution, self.journal) = ((width, height), Journal::new());
        if self.clearance.is_some() { self.set_clearance(self.clearance()) } else { Ok(()) }
    }

    /// Whether a cell is floor that is kept out, or within the grid's own clearance.
    pub fn is_off_limits(&self, cell: Cell) -> bool {
        self.shape.contains(cell)
            && self.fuel_in(Span::of(cell)) != 0
            && !self.shape.is_set(&self.floor, cell)
    }

    /// For pickles: the floor that is kept out, and the floor that is only within the clearance.
    #[doc(hidden)]
    pub fn off_limits(&self) -> [Cells; 2] {
        let kept_out = |word| self.kept_out.get(word).copied().unwrap_or(0);
        [cells_of(self.shape, kept_out), cells_of(self.shape, |word| self.open()[word] & !self.floor[word])]
    }

    /// Whether one of the map's own obstacles is within this radius of a cell's centre.
    pub(crate) fn is_nearer_than(&self, radius: f64, cell: Cell) -> bool {
        let around = self.shape.grown((cell, cell), self.footprint(1, radius).reach());
        let Some(around) = overlap(around, self.storeys.around(self.shape, cell)) else { return false };
        let squared =
            Distances::new(self.shape, self.open(), self.resolution, around).squared(cell.0, cell.1)[0];
        squared.sqrt() * self.resolution.0 < radius * (1.0 - TOUCHING)
    }

    pub(super) fn footprint(&self, body: usize, clearance: f64) -> Footprint {
        Footprint::new(self.shape, self.storeys.clone(), self.resolution, body, clearance)
    }

    pub(crate) fn keeps_out(&self) -> bool {
        self.kept_out_count > 0
    }

    /// Whether there may be floor that only the hazard can enter.
    pub(crate) fn has_limits(&self) -> bool {
        self.keeps_out() || self.clearance.is_some()
    }

    /// The cells of a span that the hazard can spread through.
    pub(crate) fn fuel_in(&self, span: Span) -> u64 {
        let word = self.shape.word(span.row, span.lane);
        span.bits & (self.open()[word] | self.kept_out.get(word).unwrap_or(&0))
    }

    /// For a view that is to be drawn: the rest of the map's floor reads as off limits.
    pub(crate) fn show_limits_of(&mut self, map: &Self, workspace: &Workspace) -> Result<()> {
        self.kept_out = map.fuel(Window::whole(map.shape), workspace)?.into_owned();
        self.kept_out.iter_mut().zip(&self.floor).for_each(|(fuel, floor)| *fuel &= !floor);
        self.kept_out_count = self.kept_out.iter().map(|word| word.count_ones() as usize).sum();
        Ok(())
    }

    /// The window's plane of the cells that the hazard can spread through.
    pub(crate) fn fuel(&self, window: Window, workspace: &Workspace) -> Result<Cow<'_, [u64]>> {
        if self.kept_out_count == 0 && window.is_whole() {
            return Ok(Cow::Borrowed(self.open()));
        }
        workspace.admit_values::<[u64; 2]>(window.shape.words())?;
        let mut fuel = window.plane(self.open())?;
        if self.kept_out_count > 0 {
            fuel.iter_mut().zip(window.plane(&self.kept_out)?).for_each(|(fuel, kept_out)| *fuel |= kept_out);
        }
        Ok(Cow::Owned(fuel))
    }
}

fn cells_of(shape: Shape, word_at: impl Fn(usize) -> u64) -> Cells {
    let spans =
        shape.everything().map(|span| Span { bits: word_at(shape.word(span.row, span.lane)), ..span });
    Cells::from_spans(spans.filter(|span| span.bits != 0).collect())
}
