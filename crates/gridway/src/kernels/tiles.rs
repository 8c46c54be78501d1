//! Bit planes cut into tiles of 8 x 8 cells, so that a front of any direction fills a good part of a word.
//!
//! Bit `8 * row + col` of a tile is that cell of it. A ring of empty tiles surrounds the map.

use crate::Cell;
use crate::cells::{Span, ones};
use crate::error::Result;
use crate::grid::shape::Shape;
use crate::memory::{Buffer, Workspace};

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// Some cells of one tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Patch {
    pub tile: usize,
    pub bits: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub shape: Shape,
    /// Tiles from one band of eight rows to the next.
    pub across: usize,
}

impl Tiling {
    pub fn new(shape: Shape) -> Self {
        Self { shape, across: shape.cols.div_ceil(8) + 1 }
    }

    pub fn len(self) -> usize {
        (self.shape.rows.div_ceil(8) + 2) * self.across
    }

    pub fn patch(self, (row, col): Cell) -> Patch {
        Patch { tile: (row / 8 + 1) * self.across + col / 8, bits: 1 << (row % 8 * 8 + col % 8) }
    }

    #[inline(always)]
    pub fn corner(self, tile: usize) -> Cell {
        let (tile, across) = (tile as u32, self.across as u32);
        ((tile / across - 1) as usize * 8, (tile % across) as usize * 8)
    }

    pub fn cells(self, patch: Patch) -> impl Iterator<Item = Cell> {
        let (top, left) = self.corner(patch.tile);
        ones(patch.bits).map(move |bit| (top + bit / 8, left + bit % 8))
    }

    pub fn patches(self, spans: impl Iterator<Item = Span>) -> impl Iterator<Item = Patch> {
        spans.flat_map(move |Span { row, lane, mut bits }| {
            let first = self.patch((row, lane * 64)).tile;
            std::iter::from_fn(move || {
                let eighth = (bits != 0).then(|| bits.trailing_zeros() as usize / 8)?;
                let byte = bits >> (8 * eighth) & 0xff;
                bits ^= byte << (8 * eighth);
                Some(Patch { tile: first + eighth, bits: byte << (row % 8 * 8) })
            })
        })
    }

    /// The tiles of the row-major plane whose words `word_at` gives.
    pub fn cut(self, word_at: impl Fn(usize) -> u64, workspace: &Workspace) -> Result<Buffer<'_, u64>> {
        let shape = self.shape;
        let mut tiles = workspace.filled(self.len(), 0)?;
        for top in (0..shape.rows).step_by(8) {
            let band = &mut tiles[self.patch((top, 0)).tile..][..self.across - 1];
            for (lane, tiles) in band.chunks_mut(8).enumerate() {
                // Rows below the map read the empty row under it.
                let rows = std::array::from_fn(|row| word_at(shape.word((top + row).min(shape.rows), lane)));
                tiles.iter_mut().zip(transpose_bytes(rows)).for_each(|(tile, bits)| *tile = bits);
            }
        }
        Ok(tiles)
    }

    /// The row-major plane of `tiles`.
    pub fn join<'w>(self, tiles: &[u64], workspace: &'w Workspace) -> Result<Buffer<'w, u64>> {
        let shape = self.shape;
        let mut plane = workspace.filled(shape.words(), 0)?;
        for top in (0..shape.rows).step_by(8) {
            for (lane, tiles) in tiles[self.patch((top, 0)).tile..][..self.across - 1].chunks(8).enumerate() {
                let rows = transpose_bytes(std::array::from_fn(|tile| tiles.get(tile).copied().unwrap_or(0)));
                (top..shape.rows).zip(rows).for_each(|(row, bits)| plane[shape.word(row, lane)] = bits);
            }
        }
        Ok(plane)
    }

    pub fn paint(self, spans: impl Iterator<Item = Span>, workspace: &Workspace) -> Result<Buffer<'_, u64>> {
        let mut tiles = workspace.filled(self.len(), 0)?;
        self.patches(spans).for_each(|patch| tiles[patch.tile] |= patch.bits);
        Ok(tiles)
    }
}

/// Swaps byte `i` of word `j` with byte `j` of word `i`.
#[inline(always)]
fn transpose_bytes(mut words: [u64; 8]) -> [u64; 8] {
    for (apart, mask) in [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0x0000_0000_ffff_ffff)]
    {
        for low in (0..8).filter(|low| low & apart == 0) {
            let swapped = (words[low] >> (8 * apart) ^ words[low + apart]) & mask;
            words[low] ^= swapped << (8 * apart);
            words[low + apart] ^= swapped;
        }
    }
    words
}

/// The neighbours of `bits` inside their own tile.
#[inline(always)]
pub(super) fn neighbours(bits: u64) -> u64 {
    bits << 8 | bits >> 8 | (bits & !EAST_COLUMN) << 1 | (bits & !WEST_COLUMN) >> 1
}

/// The cells that nothing has claimed yet, and the means to claim them a step at a time.
pub(super) struct Unclaimed<'w> {
    pub tiling: Tiling,
    pub free: Buffer<'w, u64>,
    /// `free` as it was before the current step, so that the difference is what the step has claimed.
    settled: Buffer<'w, u64>,
    touched: Buffer<'w, u32>,
}

impl<'w> Unclaimed<'w> {
    pub fn new(tiling: Tiling, free: Buffer<'w, u64>, workspace: &'w Workspace) -> Result<Self> {
        let mut settled = workspace.filled(free.len(), 0)?;
        settled.copy_from_slice(&free);
        Ok(Self { tiling, free, settled, touched: workspace.list() })
    }

    /// Claims the free ones among `spans` and returns them as a front.
    pub fn seed(&mut self, spans: impl Iterator<Item = Span>, front: &mut Buffer<Patch>) -> Result<()> {
        self.touched.clear();
        for Patch { tile, bits } in self.tiling.patches(spans) {
            if self.free[tile] == self.settled[tile] && self.free[tile] & bits != 0 {
                self.touched.push(tile as u32)?;
            }
            self.free[tile] &= !bits;
        }
        self.settle(self.touched.len(), front)
    }

    /// Claims cells between steps.
    #[inline(always)]
    pub fn claim(&mut self, patch: Patch) {
        self.free[patch.tile] &= !patch.bits;
        self.settled[patch.tile] &= !patch.bits;
    }

    /// Replaces `front` by its free neighbours, and claims them.
    #[inline(always)]
    pub fn step(&mut self, front: &mut Buffer<Patch>) -> Result<()> {
        self.touched.lengthen(5 * front.len(), 0)?;
        let count = claim_around(front, self.tiling.across, &mut self.free, &mut self.touched);
        self.settle(count, front)
    }

    /// Turns the first `count` touched tiles into a front. A tile listed twice has nothing left the second time.
    #[inline(always)]
    fn settle(&mut self, count: usize, front: &mut Buffer<Patch>) -> Result<()> {
        front.resize(count, Patch::default())?;
        let (free, patches, mut kept) = (&self.free[..], &mut front[..], 0);
        let settled = &mut self.settled[..free.len()];
        for tile in self.touched[..count].iter().map(|&tile| tile as usize) {
            let bits = std::mem::replace(&mut settled[tile], free[tile]) ^ free[tile];
            patches[kept] = Patch { tile, bits };
            kept += usize::from(bits != 0);
        }
        front.truncate(kept);
        Ok(())
    }
}

/// Claims the neighbours of `front` without a branch, and lists the tiles that lost cells.
#[inline(always)]
fn claim_around(front: &[Patch], across: usize, free: &mut [u64], touched: &mut [u32]) -> usize {
    let mut total = 0;
    for &Patch { tile, bits } in front {
        let around = &mut free[tile - across..][..=2 * across];
        let (room, mut count) = (&mut touched[total..][..5], 0);
        let mut claim = |offset: usize, reached: u64| {
            let taken = around[offset] & reached;
            around[offset] ^= taken;
            room[count] = (tile - across + offset) as u32;
            count += usize::from(taken != 0);
        };
        claim(2 * across, bits >> 56);
        claim(across + 1, (bits & EAST_COLUMN) >> 7);
        claim(across, neighbours(bits));
        claim(across - 1, (bits & WEST_COLUMN) << 7);
        claim(0, bits << 56);
        total += count;
    }
    total
}
