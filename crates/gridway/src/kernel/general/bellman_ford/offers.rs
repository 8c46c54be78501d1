//! The least total that has been offered to each cell, with at most each number of breaches.

use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};

/// In place of the block of a cell that has had no offer.
const NO_BLOCK: u32 = u32::MAX;

/// With one layer, the totals are by slot. With more, a cell is given a block of them with its first offer, as a route
/// touches few cells. NaN closes a cell, and all closed ones share the first block.
///
/// `layers` is passed to each method, so that the compiler can see where it is 1.
pub(super) struct Offers<'w> {
    totals: Buffer<'w, f64>,
    blocks: Buffer<'w, u32>,
    blocks_used: u32,
}

impl<'w> Offers<'w> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(
        passable: impl Iterator<Item = bool>,
        slots: usize,
        layers: usize,
        workspace: &'w Workspace,
    ) -> Result<Self> {
        let mut totals = workspace.filled(if layers == 1 { slots } else { layers }, f64::NAN)?;
        let mut blocks = workspace.filled(if layers == 1 { 0 } else { slots }, 0)?;
        if layers == 1 {
            totals
                .iter_mut()
                .zip(passable)
                .for_each(|(total, is_open)| *total = if is_open { f64::INFINITY } else { f64::NAN });
        } else {
            blocks
                .iter_mut()
                .zip(passable)
                .for_each(|(block, is_open)| *block = if is_open { NO_BLOCK } else { 0 });
        }
        Ok(Self { totals, blocks, blocks_used: 1 })
    }

    /// Makes room for so many more cells.
    #[inline(always)]
    pub fn reserve(&mut self, cells: usize, layers: usize) -> Result<()> {
        if layers == 1 {
            return Ok(());
        }
        self.totals.lengthen((self.blocks_used as usize + cells).saturating_mul(layers), f64::INFINITY)
    }

    /// By breaches.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn at(&mut self, slot: usize, layers: usize) -> &mut [f64] {
        if layers == 1 {
            return std::slice::from_mut(&mut self.totals[slot]);
        }
        if self.blocks[slot] == NO_BLOCK {
            self.blocks[slot] = self.blocks_used;
            self.blocks_used += 1;
        }
        &mut self.totals[self.blocks[slot] as usize * layers..][..layers]
    }
}
