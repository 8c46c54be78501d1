//! How far each cell's centre is from the nearest obstacle, which is a whole square: an exact Euclidean distance
//! transform, a row at a time.
//!
//! Each column knows its obstacles above and below, and so a *height* for the row in hand. A cell's squared distance is
//! the least, over the columns, of the squared height plus the squared way across to that column's near side. Where
//! obstacles are close, trying a few columns to either side is fastest. Elsewhere it is the lower envelope of
//! parabolas (Felzenszwalb and Huttenlocher), which here stand on the lines between columns. A distance grows by at
//! most a row from one row to the next, which tells beforehand which way to take, and which columns are too high.

use crate::base::cells::Rectangle;
use crate::base::shape::Shape;
use crate::simd;
use crate::simd::bits::ones;

/// A radius is shortened by this share, so that touching is not overlapping however it was rounded.
pub(crate) const TOUCHING: f64 = 1e-9;
/// Trying so many columns to either side takes about as long as the envelope.
const MOST_TRIED: usize = 16;
/// The cells that try columns together.
const BLOCK: usize = 16;

/// The lowest parabola from some column on.
#[derive(Clone, Copy, Default)]
struct Parabola {
    from: f64,
    line: f64,
    height: f64,
}

/// Sees only the obstacles in the rows and lanes of one rectangle.
pub(crate) struct Distances<'a> {
    shape: Shape,
    /// The plane of the cells that are no obstacle.
    open: &'a [u64],
    /// A cell's height over its width.
    aspect: f64,
    rectangle: Rectangle,
    row: usize,
    /// By column, the rows of the obstacles before and after the stretch of open cells that it is in or last left.
    above: Vec<f64>,
    below: Vec<f64>,
    /// Squared, with [`MOST_TRIED`] infinite ones at either end.
    heights: Vec<f64>,
    envelope: Vec<Parabola>,
    squares: Vec<f64>,
    /// No cell of the row last entered is farther than this from an obstacle.
    reach: f64,
}

impl<'a> Distances<'a> {
    pub const BYTES_A_COLUMN: usize = 4 * size_of::<f64>() + size_of::<Parabola>();

    pub fn new(shape: Shape, open: &'a [u64], (width, height): (f64, f64), rectangle: Rectangle) -> Self {
        let ((top, left), last) = rectangle;
        let cols = last.1 + 1 - left / 64 * 64;
        let padded = cols.next_multiple_of(64);
        Self {
            shape,
            open,
            aspect: height / width,
            rectangle: ((top, left / 64 * 64), last),
            row: top,
            above: vec![f64::NEG_INFINITY; padded],
            below: vec![f64::NEG_INFINITY; padded],
            heights: vec![f64::INFINITY; padded + 2 * MOST_TRIED],
            envelope: Vec::new(),
            squares: vec![0.0; cols.next_multiple_of(BLOCK)],
            reach: f64::INFINITY,
        }
    }

    /// The squared distances, in cells' widths, of the rectangle's columns from `left` on. Rows must be asked for
    /// from the top down.
    pub fn squared(&mut self, row: usize, left: usize) -> &[f64] {
        let ((_, first), (_, last)) = self.rectangle;
        simd::accelerated(
            #[inline(always)]
            || {
                while self.row <= row {
                    self.enter_row();
                }
                self.find_heights(row as f64, last + 1 - first);
                if self.reach <= MOST_TRIED as f64 {
                    self.try_near_columns(last + 1 - first);
                } else {
                    self.follow_envelope(last + 1 - first);
                }
                self.reach = self.farthest().sqrt() * (1.0 + TOUCHING);
            },
        );
        &self.squares[left - first..=last - first]
    }

    /// Where a stretch of open cells begins in a column, looks down for its end.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn enter_row(&mut self) {
        let (((top, left), (bottom, right)), row) = (self.rectangle, self.row);
        for lane in left / 64..=right / 64 {
            let (open, first) = (|row| self.open[self.shape.word(row, lane)], lane * 64 - left);
            let mut running = open(row);
            if row > top {
                running &= !open(row - 1);
                ones(running).for_each(|bit| self.above[first + bit] = (row - 1) as f64);
            }
            let mut next = row + 1;
            while running != 0 && next <= bottom {
                ones(running & !open(next)).for_each(|bit| self.below[first + bit] = next as f64);
                (running, next) = (running & open(next), next + 1);
            }
            ones(running).for_each(|bit| self.below[first + bit] = f64::INFINITY);
        }
        self.row += 1;
        self.reach += self.aspect;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn find_heights(&mut self, row: f64, cols: usize) {
        let heights = &mut self.heights[MOST_TRIED..][..cols];
        for ((height, &above), &below) in heights.iter_mut().zip(&self.above).zip(&self.below) {
            // On an obstacle, `below` is this row or an earlier one.
            let rows = least(row - above, below - row) - 0.5;
            *height = if rows > 0.0 { (rows * self.aspect).powi(2) } else { 0.0 };
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn try_near_columns(&mut self, cols: usize) {
        for (index, block) in self.squares.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let around = &self.heights[index * BLOCK..][..BLOCK + 2 * MOST_TRIED];
            let mut best: [f64; BLOCK] = std::array::from_fn(|col| around[MOST_TRIED + col]);
            best.iter_mut().skip(cols - index * BLOCK).for_each(|beyond_the_map| *beyond_the_map = 0.0);
            for away in 1..=MOST_TRIED {
                let across = (away as f64 - 0.5).powi(2);
                if best.iter().fold(true, |is_done, &best| is_done & (best <= across)) {
                    break;
                }
                let (west, east) =
                    (&around[MOST_TRIED - away..][..BLOCK], &around[MOST_TRIED + away..][..BLOCK]);
                for col in 0..BLOCK {
                    best[col] = least(best[col], across + least(west[col], east[col]));
                }
            }
            *block = best;
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn follow_envelope(&mut self, cols: usize) {
        let (heights, envelope) = (&self.heights[MOST_TRIED..][..cols], &mut self.envelope);
        envelope.clear();
        let too_high = self.reach.powi(2);
        for (lane, (wests, easts)) in heights.chunks(64).zip(heights[1..].chunks(64)).enumerate() {
            // Between equal heights there is no corner: every cell has a nearer line, or its own column.
            let mut corners = 0;
            for (bit, (&west, &east)) in wests.iter().zip(easts).enumerate() {
                corners |= u64::from((west != east) & (least(west, east) < too_high)) << bit;
            }
            for bit in ones(corners) {
                add_parabola(envelope, (lane * 64 + bit) as f64 + 0.5, least(wests[bit], easts[bit]));
            }
        }
        self.squares[..cols].copy_from_slice(heights);
        let mut end = cols;
        for parabola in envelope.iter().rev() {
            let first = (parabola.from.ceil() as usize).min(end);
            for (col, square) in (first..end).zip(&mut self.squares[first..end]) {
                *square = least(*square, (col as i32 as f64 - parabola.line).powi(2) + parabola.height);
            }
            end = first;
        }
    }

    /// The greatest of the row's squares.
    #[inline(always)]
    fn farthest(&self) -> f64 {
        // Floats that are not negative have the order of their bits, and integers are compared many at a time.
        f64::from_bits(self.squares.iter().fold(0, |most, square| most.max(square.to_bits() as i64)) as u64)
    }
}

/// Parabolas must come from left to right.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn add_parabola(envelope: &mut Vec<Parabola>, line: f64, height: f64) {
    let mut from = f64::NEG_INFINITY;
    while let Some(last) = envelope.last() {
        from = 0.5 * ((height - last.height) / (line - last.line) + line + last.line);
        if from > last.from {
            break;
        }
        envelope.pop();
    }
    envelope.push(Parabola { from, line, height });
}

/// `f64::min` also looks for NaN, which takes longer.
#[inline(always)]
fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
