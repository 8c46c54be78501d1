//! A rectangle of the map with a layout of its own, and the copying of cells, planes and arrays into it.

use super::cells::{Cell, Cells, Rectangle, Span};
use super::error::Result;
use super::memory::filled;
use super::shape::Shape;

/// A search in a window may be wasted, so the window must be this many times smaller than the map.
const LEAST_SAVING: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Window {
    pub map: Shape,
    /// The column is a multiple of 64, so that words are copied whole.
    pub origin: Cell,
    pub shape: Shape,
}

impl Window {
    pub fn whole(map: Shape) -> Self {
        Self { map, origin: (0, 0), shape: map }
    }

    /// A rectangle with `margin` cells around it, or the whole map if that would save little.
    pub fn around(map: Shape, ((top, left), (bottom, right)): Rectangle, margin: usize) -> Self {
        let origin = (top.saturating_sub(margin), left.saturating_sub(margin) / 64 * 64);
        let end = |last: usize, size: usize| last.saturating_add(margin).min(size - 1) + 1;
        let shape = Shape { rows: end(bottom, map.rows) - origin.0, cols: end(right, map.cols) - origin.1 };
        if shape.cells() > map.cells() / LEAST_SAVING {
            Self::whole(map)
        } else {
            Self { map, origin, shape }
        }
    }

    pub fn is_whole(self) -> bool {
        self.shape == self.map
    }

    pub fn to_map(self, (row, col): Cell) -> Cell {
        (row + self.origin.0, col + self.origin.1)
    }

    /// The window's slot for a cell of the map.
    pub fn slot(self, (row, col): Cell) -> Option<usize> {
        let cell = (row.checked_sub(self.origin.0)?, col.checked_sub(self.origin.1)?);
        self.shape.contains(cell).then(|| self.shape.slot(cell))
    }

    /// The window's slots that have a neighbour on the map but outside the window.
    pub fn rim(self) -> impl Iterator<Item = usize> {
        let (map, shape) = (self.map, self.shape);
        let is_inside = move |&cell: &Cell| {
            let (row, col) = self.to_map(cell);
            (cell.0 == 0 && row > 0)
                || (cell.1 == 0 && col > 0)
                || (cell.0 + 1 == shape.rows && row + 1 < map.rows)
                || (cell.1 + 1 == shape.cols && col + 1 < map.cols)
        };
        shape.border().flat_map(Span::cells).filter(is_inside).map(move |cell| shape.slot(cell))
    }

    /// The window must hold them all.
    pub fn cells(self, cells: &Cells) -> Cells {
        let shifted = |span: &Span| Span {
            row: span.row - self.origin.0,
            lane: span.lane - self.origin.1 / 64,
            ..*span
        };
        Cells::from_spans(cells.spans().iter().map(shifted).collect())
    }

    pub fn plane(self, plane: &[u64]) -> Result<Vec<u64>> {
        let mut part = filled(self.shape.words(), 0)?;
        let (stride, last_word) = (self.shape.word_stride(), (1 << (self.shape.cols % 64)) - 1);
        let mut first = self.map.locate(self.origin).0;
        for row in part.chunks_exact_mut(stride).skip(1).take(self.shape.rows) {
            let words = &plane[first..first + stride];
            // Rows are a word or two, for which a call to copy them would cost more than this loop.
            for lane in 0..stride {
                row[lane] = words[lane] & if lane + 1 == stride { last_word } else { u64::MAX };
            }
            first += self.map.word_stride();
        }
        Ok(part)
    }

    pub fn array<T: Copy + Default>(self, array: &[T]) -> Result<Vec<T>> {
        let mut part = filled(self.shape.slots(), T::default())?;
        for row in 0..self.shape.rows {
            let first = self.map.slot(self.to_map((row, 0)));
            part[self.shape.row_slots(row)].copy_from_slice(&array[first..first + self.shape.cols]);
        }
        Ok(part)
    }
}
