//! Single steps over tiles, for a front that changes between steps.

use crate::base::cells::Span;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::tiles::{TILES_A_WORD, Tiling};
use crate::simd;
use crate::simd::block::{Block, Patch};

/// The cells that nothing has claimed yet, and the means to claim them a step at a time.
pub(super) struct Unclaimed<'w> {
    tiling: Tiling,
    pub free: Buffer<'w, Block>,
    /// `free` as it was before the current step, so that the difference is what the step has claimed.
    settled: Buffer<'w, Block>,
    touched: Buffer<'w, u32>,
}

impl<'w> Unclaimed<'w> {
    pub fn new(tiling: Tiling, free: Buffer<'w, Block>, workspace: &'w Workspace) -> Result<Self> {
        let mut settled = workspace.filled(free.len(), Block::EMPTY)?;
        settled.copy_from_slice(&free);
        Ok(Self { tiling, free, settled, touched: workspace.list() })
    }

    /// Claims the free ones among `spans` and returns them as a front.
    pub fn seed(&mut self, spans: &[Span], front: &mut Buffer<Patch>) -> Result<()> {
        self.touched.lengthen((TILES_A_WORD * spans.len()).min(self.free.len()) + 1, 0)?;
        let mut count = 0;
        self.tiling.each_row(spans.iter().copied(), |tile, row, bits| {
            let was_settled = self.free[tile] == self.settled[tile];
            self.free[tile].remove_row(row, bits);
            self.touched[count] = tile as u32;
            count += usize::from(was_settled && self.free[tile] != self.settled[tile]);
        });
        self.settle(count, front)
    }

    /// Claims cells between steps.
    #[inline(always)]
    pub fn claim(&mut self, Patch { tile, bits }: Patch) {
        self.free[tile] = self.free[tile].without(bits);
        self.settled[tile] = self.free[tile];
    }

    /// Replaces `front` by its free neighbours, and claims them.
    #[inline(always)]
    pub fn step(&mut self, front: &mut Buffer<Patch>) -> Result<()> {
        // A patch touches its own tile and the four around it.
        self.touched.lengthen(5 * front.len(), 0)?;
        let count = simd::claim_around(front, self.tiling.across, &mut self.free, &mut self.touched);
        self.settle(count, front)
    }

    /// Turns the first `count` touched tiles into a front. A tile listed twice has nothing left the second time.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn settle(&mut self, count: usize, front: &mut Buffer<Patch>) -> Result<()> {
        front.resize(count, Patch::default())?;
        let (free, patches, mut kept) = (&self.free[..], &mut front[..], 0);
        let settled = &mut self.settled[..free.len()];
        for tile in self.touched[..count].iter().map(|&tile| tile as usize) {
            let bits = std::mem::replace(&mut settled[tile], free[tile]).without(free[tile]);
            patches[kept] = Patch { tile, bits };
            kept += usize::from(!bits.is_empty());
        }
        front.truncate(kept);
        Ok(())
    }
}
