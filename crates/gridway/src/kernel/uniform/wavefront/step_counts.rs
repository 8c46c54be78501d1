//! Bit-sliced counters, which remember at which step the wide form reached each cell.
//!
//! Writing each cell's number as the front passes would scatter stores over the whole field, and take longer
//! than the search. Instead each binary digit of the number has a plane of tiles, to which a stride is added
//! whole, and the planes are turned into numbers row by row at the end.

use super::front::{Front, STRIDE};
use crate::answer::field::UNREACHED;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::tiles::Tiling;
use crate::simd;
use crate::simd::bits::ones;
use crate::simd::block::{Block, SIDE};

/// The digits that number the steps within a stride.
const LOW: usize = STRIDE.ilog2() as usize;

pub(super) struct StepCounts<'w> {
    tiling: Tiling,
    /// The step of the first front, which is numbered as the last of stride 0. The number 0 means not reached.
    first_step: u32,
    strides: u32,
    digits: Vec<Buffer<'w, Block>>,
    /// For each tile of the stride in hand, the step in Gray code, and then what was free before it. Each step
    /// flips one digit of the cells that are still free.
    counters: Buffer<'w, [Block; LOW + 1]>,
    workspace: &'w Workspace,
}

impl<'w> StepCounts<'w> {
    pub fn new(tiling: Tiling, first_step: u32, workspace: &'w Workspace) -> Self {
        Self { tiling, first_step, strides: 0, digits: Vec::new(), counters: workspace.list(), workspace }
    }

    pub fn add_first(&mut self, front: &Front) -> Result<()> {
        for _ in 0..LOW {
            let mut plane = self.workspace.filled(self.tiling.len(), Block::EMPTY)?;
            front.patches().for_each(|patch| plane[patch.tile] = patch.bits);
            self.digits.push(plane);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn begin_stride(&mut self, tiles: &[u32], free: &[Block]) -> Result<()> {
        self.counters.lengthen(tiles.len(), [Block::EMPTY; LOW + 1])?;
        for (counter, &tile) in self.counters.iter_mut().zip(tiles) {
            *counter = [Block::EMPTY; LOW + 1];
            counter[LOW] = free[tile as usize];
        }
        Ok(())
    }

    #[inline(always)]
    pub fn add_step(&mut self, step: usize, tiles: &[u32], free: &[Block]) {
        let digit = step.trailing_ones() as usize;
        if digit < LOW {
            for (counter, &tile) in self.counters.iter_mut().zip(tiles) {
                counter[digit] = counter[digit].xor(free[tile as usize]);
            }
        }
    }

    #[inline(always)]
    pub fn end_stride(&mut self, tiles: &[u32], free: &[Block]) -> Result<()> {
        self.strides += 1;
        if self.strides.is_power_of_two() {
            self.digits.push(self.workspace.filled(self.tiling.len(), Block::EMPTY)?);
        }
        let (low, high) = self.digits.split_at_mut(LOW);
        for (counter, tile) in self.counters.iter_mut().zip(tiles.iter().map(|&tile| tile as usize)) {
            let (claimed, mut digit) = (counter[LOW].without(free[tile]), Block::EMPTY);
            for index in (0..LOW).rev() {
                digit = digit.xor(counter[index]);
                low[index][tile] = low[index][tile].or(digit.and(claimed));
            }
            counter[LOW] = claimed;
        }
        for digit in ones(self.strides.into()) {
            let plane = &mut high[digit][..];
            for (counter, &tile) in self.counters.iter().zip(tiles) {
                plane[tile as usize] = plane[tile as usize].or(counter[LOW]);
            }
        }
        Ok(())
    }

    /// Writes the steps into `counts`, by slot, and leaves the other cells alone. If `counts` is short, it is
    /// lengthened a band at a time, while the band is in the cache.
    #[inline(always)]
    pub fn write(self, counts: &mut Buffer<u32>) -> Result<()> {
        let (shape, mut bytes) = (self.tiling.shape, [[[0; 8]; SIDE * SIDE / 8]; 4]);
        for top in (0..shape.rows).step_by(SIDE) {
            let bottom = (top + SIDE).min(shape.rows);
            counts.resize(counts.len().max(shape.slot((bottom, 0))), UNREACHED)?;
            for left in (0..shape.cols).step_by(SIDE) {
                let tile = self.tiling.tile((top, left));
                if self.digits.iter().rev().all(|plane| plane[tile].is_empty()) {
                    continue;
                }
                for (bytes, planes) in bytes.iter_mut().zip(self.digits.chunks(8)) {
                    let mut blocks = [Block::EMPTY; 8];
                    blocks.iter_mut().zip(planes).for_each(|(block, plane)| *block = plane[tile]);
                    simd::interleave(&blocks, bytes);
                }
                for row in 0..(bottom - top).min(SIDE) {
                    let update = |(col, count): (usize, &mut u32)| {
                        let part = |byte: usize| {
                            u32::from(bytes[byte].as_flattened()[row * SIDE + col]) << (8 * byte)
                        };
                        let number = part(0) | part(1) | part(2) | part(3);
                        let steps = number.wrapping_add(self.first_step).wrapping_sub(STRIDE as u32 - 1);
                        *count = (*count).min(if number == 0 { UNREACHED } else { steps });
                    };
                    let cells = &mut counts[shape.slot((top + row, left))..shape.row_slots(top + row).end];
                    match cells.first_chunk_mut::<SIDE>() {
                        Some(whole) => whole.iter_mut().enumerate().for_each(update),
                        None => cells.iter_mut().enumerate().for_each(update),
                    }
                }
            }
        }
        counts.resize(shape.slots(), UNREACHED)
    }
}
