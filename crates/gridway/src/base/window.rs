//! A rectangle of the map with a layout of its own, and the copying of cells, planes and arrays into it.

use super::cells::{Cell, Cells, Rectangle, Span};
use super::error::Result;
use super::memory::filled;
use super::shape::Shape;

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

    /// A rectangle with `margin` cells around it, if that is `least_saving` times smaller than the map.
    pub fn around(
        map: Shape,
        ((top, left), (bottom, right)): Rectangle,
        margin: usize,
        least_saving: usize,
    ) -> Option<Self> {
        let origin = (top.saturating_sub(margin), left.saturating_sub(margin) / 64 * 64);
        let end = |last: usize, size: usize| last.saturating_add(margin).min(size - 1) + 1;
        let shape = Shape { rows: end(bottom, map.rows) - origin.0, cols: end(right, map.cols) - origin.1 };
        (shape.cells() <= map.cells() / least_saving).then_some(Self { map, origin, shape })
    }

    pub fn is_whole(self) -> bool {
        self.shape == self.map
    }

    pub fn to_map(self, (row, col): Cell) -> Cell {
        (row + self.origin.0, col + self.origin.1)
    }

    /// The window's position for a cell of the map.
    #[inline]
    pub fn cell(self, (row, col): Cell) -> Option<Cell> {
        let cell = (row.checked_sub(self.origin.0)?, col.checked_sub(self.origin.1)?);
        self.shape.contains(cell).then_some(cell)
    }

    /// The window's slot for a cell of the map.
    pub fn slot(self, cell: Cell) -> Option<usize> {
        self.cell(cell).map(|cell| self.shape.slot(cell))
    }

    /// The window's cells, in its own positions, that have a neighbour on the map but outside it.
    pub fn rim(self) -> Cells {
        let (bottom, right) = (self.shape.rows - 1, self.shape.cols - 1);
        let (last_row, last_col) = self.to_map((bottom, right));
        let mut spans = Vec::new();
        for (is_inside, first, last) in [
            (self.origin.0 > 0, (0, 0), (0, right)),
            (self.origin.1 > 0, (0, 0), (bottom, 0)),
            (last_row + 1 < self.map.rows, (bottom, 0), (bottom, right)),
            (last_col + 1 < self.map.cols, (0, right), (bottom, right)),
        ] {
            if is_inside {
                spans.extend(Shape::rectangle(first, last));
            }
        }
        Cells::from_spans(spans)
    }

    /// Those that lie in the window, in its own positions.
    pub fn cells(self, cells: &Cells) -> Cells {
        let first = cells.spans().partition_point(|span| span.row < self.origin.0);
        let mut spans = Vec::new();
        for span in
            cells.spans()[first..].iter().take_while(|span| span.row < self.origin.0 + self.shape.rows)
        {
            if let Some(lane) =
                span.lane.checked_sub(self.origin.1 / 64).filter(|lane| lane * 64 < self.shape.cols)
            {
                let bits = span.bits & u64::MAX >> ((lane + 1) * 64).saturating_sub(self.shape.cols);
                spans.push(Span { row: span.row - self.origin.0, lane, bits });
            }
        }
        Cells::from_spans(spans)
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
