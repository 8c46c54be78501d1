//! The 3 x 3 block around a cell, in an array and in each of the forms in which a grid holds its costs.

use crate::base::cells::Cell;
use crate::base::shape::Shape;

/// The row and the column in the block of each move's end, the straight moves first.
pub(super) const ENDS: [(usize, usize); 8] = [(1, 2), (2, 1), (1, 0), (0, 1), (2, 2), (2, 0), (0, 0), (0, 2)];

/// The block that begins at `corner` of `values`, which has `stride` values to a row.
#[inline(always)]
pub(super) fn block_at<T>(values: &[T], corner: usize, stride: usize) -> [&[T; 3]; 3] {
    // Indices known to be this small cannot overflow, so one bounds check serves all three rows.
    let (corner, stride) = (corner as u32 as usize, stride as u32 as usize);
    let block = &values[corner..corner + 2 * stride + 3];
    let row = |first: usize| block[first..first + 3].try_into().expect("the range is three long");
    [row(0), row(stride), row(2 * stride)]
}

/// The inner loop is compiled once for each form.
pub(super) trait CostsAround: Copy {
    /// The costs by row and column of the block. Those of cells that cannot be entered may be anything.
    fn around(self, cell: Cell) -> impl Fn((usize, usize)) -> f64;
}

#[derive(Clone, Copy)]
pub(super) struct OneCost(pub f64);

impl CostsAround for OneCost {
    #[inline(always)]
    fn around(self, _: Cell) -> impl Fn((usize, usize)) -> f64 {
        move |_| self.0
    }
}

#[derive(Clone, Copy)]
pub(super) struct BySlot<'a, T> {
    pub stride: usize,
    pub costs: &'a [T],
}

impl<T: Copy + Into<f64>> CostsAround for BySlot<'_, T> {
    #[inline(always)]
    fn around(self, (row, col): Cell) -> impl Fn((usize, usize)) -> f64 {
        let block = block_at(self.costs, row * self.stride + col, self.stride);
        #[inline(always)]
        move |(row, col)| block[row][col].into()
    }
}

#[derive(Clone, Copy)]
pub(super) struct InPlane<'a> {
    pub shape: Shape,
    pub ones: &'a [u64],
}

impl CostsAround for InPlane<'_> {
    #[inline(always)]
    fn around(self, cell: Cell) -> impl Fn((usize, usize)) -> f64 {
        let row_bits = 64 * self.shape.word_stride();
        move |(row, col)| {
            let bit = ((cell.0 + row) * row_bits + cell.1 + col).saturating_sub(1);
            f64::from(self.ones[bit / 64] >> (bit % 64) & 1 != 0)
        }
    }
}
