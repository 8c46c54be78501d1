//! Remembers at which step the wide form reached each cell.
//!
//! Writing each cell's number as the front passes would scatter stores over the whole field, and take longer
//! than the search. Instead each binary digit of the number has a plane of tiles, to which a patch is added
//! whole, and the planes are turned into numbers row by row at the end.

use crate::bits;
use crate::block::{Block, Patch, SIDE};
use crate::error::Result;
use crate::kernels::tiles::Tiling;
use crate::memory::{Buffer, Workspace};

pub(super) struct Tally<'w> {
    tiling: Tiling,
    /// The step that is numbered 1; 0 means not reached.
    first_step: u32,
    digits: Vec<Buffer<'w, Block>>,
    workspace: &'w Workspace,
}

impl<'w> Tally<'w> {
    pub fn new(tiling: Tiling, first_step: u32, workspace: &'w Workspace) -> Self {
        Self { tiling, first_step, digits: Vec::new(), workspace }
    }

    #[inline(always)]
    pub fn add(&mut self, front: &[Patch], step: u32) -> Result<()> {
        let number = step - self.first_step + 1;
        if number.is_power_of_two() {
            self.digits.push(self.workspace.filled(self.tiling.len(), Block::EMPTY)?);
        }
        for digit in crate::cells::ones(number.into()) {
            let plane = &mut self.digits[digit][..];
            front.iter().for_each(|patch| plane[patch.tile] = plane[patch.tile].or(patch.bits));
        }
        Ok(())
    }

    /// Writes the steps into `counts`, by slot, and leaves the other cells alone.
    #[inline(always)]
    pub fn write(self, counts: &mut [u32]) {
        let shape = self.tiling.shape;
        for top in (0..shape.rows).step_by(SIDE) {
            for left in (0..shape.cols).step_by(SIDE) {
                let tile = self.tiling.tile((top, left));
                if self.digits.iter().all(|plane| plane[tile].is_empty()) {
                    continue;
                }
                let numbers = self.numbers(tile);
                for (row, numbers) in (top..shape.rows).zip(numbers.as_chunks::<SIDE>().0) {
                    let update = |(count, &number): (&mut u32, &u32)| {
                        // Not reached becomes the largest number, so no branch is needed.
                        *count = (*count).min(number.wrapping_sub(1).saturating_add(self.first_step));
                    };
                    let cells = &mut counts[shape.slot((row, left))..shape.row_slots(row).end];
                    match cells.first_chunk_mut::<SIDE>() {
                        Some(whole) => whole.iter_mut().zip(numbers).for_each(update),
                        None => cells.iter_mut().zip(numbers).for_each(update),
                    }
                }
            }
        }
    }

    /// A tile's numbers in reading order, put together a byte at a time.
    #[inline(always)]
    fn numbers(&self, tile: usize) -> [u32; SIDE * SIDE] {
        let mut numbers = [0; SIDE * SIDE];
        for (byte, planes) in self.digits.chunks(8).enumerate() {
            let mut eights = [0u64; 32];
            for block in planes.iter().rev().map(|plane| plane[tile].0.map(u64::to_le_bytes)) {
                eights
                    .iter_mut()
                    .zip(block.as_flattened())
                    .for_each(|(eight, &cells)| *eight = *eight << 1 | bits::scatter(cells));
            }
            let bytes = eights.map(u64::to_le_bytes);
            numbers
                .iter_mut()
                .zip(bytes.as_flattened())
                .for_each(|(number, &part)| *number |= u32::from(part) << (8 * byte));
        }
        numbers
    }
}
