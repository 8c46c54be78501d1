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
    pub first_step: u32,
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn begin_stride(&mut self, tiles: &[u32], free: &[Block]) -> Result<()> {
        self.counters.lengthen(tiles.len(), [Block::EMPTY; LOW + 1])?;
        for (counter, &tile) in self.counters.iter_mut().zip(tiles) {
            *counter = [Block::EMPTY; LOW + 1];
            counter[LOW] = free[tile as usize];
        }
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn add_step(&mut self, step: usize, tiles: &[u32], free: &[Block]) {
        let digit = step.trailing_ones() as usize;
        if digit < LOW {
            for (counter, &tile) in self.counters.iter_mut().zip(tiles) {
                counter[digit] = counter[digit].xor(free[tile as usize]);
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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

    /// Whether the front reached a slot at this step, which must be one of those counted here.
    pub fn has(&self, slot: usize, step: u32) -> bool {
        let shape = self.tiling.shape;
        if slot < shape.slot((0, 0)) || !shape.contains(shape.cell(slot)) {
            return false;
        }
        let cell @ (row, col) = shape.cell(slot);
        let (tile, number) = (self.tiling.tile(cell), u64::from(step - self.first_step) + STRIDE as u64 - 1);
        let mut digits = self.digits.iter().enumerate();
        digits.all(|(digit, plane)| plane[tile].has(row % SIDE, col % SIDE) == (number >> digit & 1 == 1))
    }

    /// Writes the steps into `counts`, by slot, and leaves the other cells alone. If `counts` is short, it is
    /// lengthened a band at a time, while the band is in the cache.
    pub fn write(self, counts: &mut Buffer<u32>) -> Result<()> {
        simd::accelerated(
            #[inline(always)]
            || {
                if self.digits.len() <= 16 {
                    self.write_bytes::<2>(counts)
                } else {
                    self.write_bytes::<4>(counts)
                }
            },
        )
    }

    /// For numbers of so many bytes.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn write_bytes<const BYTES: usize>(&self, counts: &mut Buffer<u32>) -> Result<()> {
        let (shape, mut bytes) = (self.tiling.shape, [[[0; 8]; SIDE * SIDE / 8]; BYTES]);
        let (offset, mut steps) = (self.first_step.wrapping_sub(STRIDE as u32 - 1), [0; SIDE * SIDE]);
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
                // One loop over the whole tile, which the compiler turns into vector instructions.
                for (cell, steps) in steps.iter_mut().enumerate() {
                    let mut number = 0;
                    for (place, bytes) in bytes.iter().enumerate() {
                        number |= u32::from(bytes.as_flattened()[cell]) << (8 * place);
                    }
                    *steps = if number == 0 { UNREACHED } else { number.wrapping_add(offset) };
                }
                for (row, steps) in (top..bottom).zip(steps.as_chunks::<SIDE>().0) {
                    let cells = &mut counts[shape.slot((row, left))..shape.row_slots(row).end];
                    match cells.first_chunk_mut::<SIDE>() {
                        Some(whole) => *whole = std::array::from_fn(|col| whole[col].min(steps[col])),
                        None => {
                            cells.iter_mut().zip(steps).for_each(|(count, &steps)| *count = steps.min(*count))
                        }
                    }
                }
            }
        }
        counts.resize(shape.slots(), UNREACHED)
    }
}
