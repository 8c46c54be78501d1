//! Where a cell lives in memory.
//!
//! A *plane* holds a bit for each cell, in words of 64; a word's place in its row is its *lane*. An array of
//! one value a cell is indexed by *slot*. Both have an empty row above and below the map and at least one empty
//! column between rows, so kernels step to any neighbour without asking whether it is on the map.

use std::ops::Range;

use super::cells::{Cell, Cells, Rectangle, Span};
use super::error::{Error, Fault, Result};
use super::heading::{Way, crossed};

type Mark = std::cell::Cell<u8>;

const MOST_CELLS: usize = 1 << 31;
/// Keeps every word index within a `u32`, and a plane within 2 GiB.
const MOST_WORDS: usize = 1 << 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        let shape = Self { rows, cols };
        let problem = match rows.checked_mul(cols) {
            Some(0) => "is empty; it needs a row and a column at least",
            None => "has more than the 2^31 cells that a map may have",
            Some(cells) if cells > MOST_CELLS => "has more than the 2^31 cells that a map may have",
            _ if shape.words() > MOST_WORDS => "is too tall and narrow to hold; swap its rows and columns",
            _ => return Ok(shape),
        };
        Err(Fault::invalid(format!("a map of {rows} x {cols} {problem}")))
    }

    pub fn pair(self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    pub fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    pub fn contains(self, (row, col): Cell) -> bool {
        row < self.rows && col < self.cols
    }

    pub fn check(self, role: &'static str, cell: Cell) -> Result<()> {
        if self.contains(cell) {
            Ok(())
        } else {
            Err(Error::Outside { role, cell, shape: self.pair() }.into())
        }
    }

    pub fn check_all(self, role: &'static str, cells: &Cells) -> Result<()> {
        cells.spans().iter().try_for_each(|span| self.check(role, span.last()))
    }

    /// Checks that a layer of `len` values and the given rows and columns fits this map.
    pub fn check_layer(self, name: &str, (rows, cols): (usize, usize), len: usize) -> Result<()> {
        if (rows, cols) != self.pair() {
            let hint = if (cols, rows) == self.pair() { "; are its rows and columns swapped?" } else { "" };
            return Err(Fault::invalid(format!(
                "the {name} layer is {rows} x {cols} but the map is {} x {}{hint}",
                self.rows, self.cols
            )));
        }
        if len != self.cells() {
            return Err(Fault::invalid(format!(
                "the {name} layer of {rows} x {cols} needs {} values, not {len}",
                self.cells()
            )));
        }
        Ok(())
    }

    /// Words from one row of a bit plane to the next.
    pub fn word_stride(self) -> usize {
        self.cols / 64 + 1
    }

    /// Words in a bit plane.
    pub fn words(self) -> usize {
        (self.rows + 2) * self.word_stride()
    }

    pub fn word(self, row: usize, lane: usize) -> usize {
        (row + 1) * self.word_stride() + lane
    }

    pub fn row_words(self, row: usize) -> Range<usize> {
        self.word(row, 0)..self.word(row + 1, 0)
    }

    /// The word and bit of a cell.
    pub fn locate(self, (row, col): Cell) -> (usize, u64) {
        (self.word(row, col / 64), 1 << (col % 64))
    }

    #[inline(always)]
    pub fn is_set(self, plane: &[u64], cell: Cell) -> bool {
        let (word, bit) = self.locate(cell);
        plane[word] & bit != 0
    }

    /// Slots from one row of a per-cell array to the next.
    pub fn slot_stride(self) -> usize {
        self.cols + 1
    }

    /// Slots in a per-cell array. Always below 2^32 where [`Self::check_slots`] passes.
    pub fn slots(self) -> usize {
        (self.rows + 2).saturating_mul(self.slot_stride()).saturating_add(1)
    }

    pub fn check_slots(self) -> Result<()> {
        if self.slots() < u32::MAX as usize {
            return Ok(());
        }
        Err(Fault::invalid(format!("a map of {} x {} is too long and thin to search", self.rows, self.cols)))
    }

    pub fn slot(self, (row, col): Cell) -> usize {
        (row + 1) * self.slot_stride() + col + 1
    }

    pub fn row_slots(self, row: usize) -> Range<usize> {
        self.slot((row, 0))..self.slot((row, self.cols))
    }

    pub fn cell(self, slot: usize) -> Cell {
        ((slot - 1) / self.slot_stride() - 1, (slot - 1) % self.slot_stride())
    }

    /// The slot that lies one `way` from another. For a knight's move it may be off the array.
    #[inline(always)]
    pub fn beside(self, slot: usize, (down, right): Way) -> usize {
        slot.wrapping_add_signed(down * self.slot_stride() as isize + right)
    }

    /// The slots that a move into `slot` crosses, if it is a knight's.
    #[inline(always)]
    pub fn crossed_into(self, slot: usize, way: Way) -> Option<[usize; 2]> {
        let [one, other] = crossed((-way.0, -way.1))?;
        Some([self.beside(slot, one), self.beside(slot, other)])
    }

    /// The offsets of the four straight neighbours of a slot, to be added with wrapping.
    pub fn sides(self) -> [usize; 4] {
        [1, self.slot_stride(), usize::MAX, self.slot_stride().wrapping_neg()]
    }

    /// Views of a per-cell array in which index `slot - slot_stride` is the slot itself, and its neighbours in the order
    /// of [`Self::sides`]. Being of one length, they share one bounds check.
    #[inline(always)]
    pub fn shifted(self, marks: &mut [u8]) -> (&[Mark], [&[Mark]; 4]) {
        let (stride, marks) = (self.slot_stride(), std::cell::Cell::from_mut(marks).as_slice_of_cells());
        let view = |offset: usize| &marks[offset..][..marks.len() - 2 * stride];
        (view(stride), [view(stride + 1), view(2 * stride), view(stride - 1), view(0)])
    }

    /// The cells of a rectangle, both corners included.
    pub fn rectangle((top, left): Cell, (bottom, right): Cell) -> impl Iterator<Item = Span> + Clone {
        (top..=bottom).flat_map(move |row| {
            (left / 64..right / 64 + 1).map(move |lane| {
                let from_left = if lane == left / 64 { u64::MAX << (left % 64) } else { u64::MAX };
                let to_right = if lane == right / 64 { u64::MAX >> (63 - right % 64) } else { u64::MAX };
                Span { row, lane, bits: from_left & to_right }
            })
        })
    }

    pub fn bounds(self) -> Rectangle {
        ((0, 0), (self.rows - 1, self.cols - 1))
    }

    /// A rectangle with so many more rows and columns on every side, as far as the map goes.
    pub fn grown(self, ((top, left), (bottom, right)): Rectangle, (rows, cols): (usize, usize)) -> Rectangle {
        let last =
            (bottom.saturating_add(rows).min(self.rows - 1), right.saturating_add(cols).min(self.cols - 1));
        ((top.saturating_sub(rows), left.saturating_sub(cols)), last)
    }

    pub fn everything(self) -> impl Iterator<Item = Span> + Clone {
        Self::rectangle((0, 0), (self.rows - 1, self.cols - 1))
    }

    /// The moves that leave the map from a cell.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn ways_off(self, (row, col): Cell) -> impl Iterator<Item = Way> {
        let ways = [
            (row == 0, (-1, 0)),
            (col == 0, (0, -1)),
            (row + 1 == self.rows, (1, 0)),
            (col + 1 == self.cols, (0, 1)),
        ];
        ways.into_iter().filter_map(|(leaves, way)| leaves.then_some(way))
    }

    /// The cells from which one move leaves the map. Corners may come twice.
    pub fn border(self) -> impl Iterator<Item = Span> {
        let (bottom, right) = (self.rows - 1, self.cols - 1);
        [
            ((0, 0), (0, right)),
            ((bottom, 0), (bottom, right)),
            ((0, 0), (bottom, 0)),
            ((0, right), (bottom, right)),
        ]
        .into_iter()
        .flat_map(|(from, to)| Self::rectangle(from, to))
    }
}
