//! Bit planes cut into tiles of 16 x 16 cells, so that a front of any direction fills a good part of one.
//!
//! A tile fills one AVX2 register, which makes a step about 1.7 times as fast as with a word of 8 x 8 cells.
//! Tiles turned by 45 degrees step as fast without AVX2, but cutting a plane into them costs much of the gain,
//! and they cannot flood within a tile. A ring of empty tiles surrounds the map.

use crate::block::{Block, Patch, SIDE};
use crate::cells::Span;
use crate::error::Result;
use crate::grid::shape::Shape;
use crate::memory::{Buffer, Workspace};
use crate::{Cell, bits, machine};

const TILES_A_WORD: usize = 64 / SIDE;

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub shape: Shape,
    /// Tiles from one band of rows to the next.
    pub across: usize,
}

impl Tiling {
    pub fn new(shape: Shape) -> Self {
        Self { shape, across: shape.cols.div_ceil(SIDE) + 1 }
    }

    pub fn len(self) -> usize {
        (self.shape.rows.div_ceil(SIDE) + 2) * self.across + 1
    }

    pub fn tile(self, (row, col): Cell) -> usize {
        (row / SIDE + 1) * self.across + col / SIDE + 1
    }

    #[inline(always)]
    pub fn corner(self, tile: usize) -> Cell {
        let (tile, across) = (tile as u32 - 1, self.across as u32);
        ((tile / across - 1) as usize * SIDE, (tile % across) as usize * SIDE)
    }

    pub fn cells(self, patch: Patch) -> impl Iterator<Item = Cell> {
        let (top, left) = self.corner(patch.tile);
        patch.bits.cells().map(move |(row, col)| (top + row, left + col))
    }

    /// Calls `visit` with each tile that `spans` touch, the row in it, and that row's bits.
    pub fn each_row(self, spans: impl Iterator<Item = Span>, mut visit: impl FnMut(usize, usize, u16)) {
        spans.for_each(|Span { row, lane, mut bits }| {
            while bits != 0 {
                let part = bits.trailing_zeros() as usize / SIDE;
                visit(self.tile((row, lane * 64)) + part, row % SIDE, (bits >> (SIDE * part)) as u16);
                bits &= !(0xffff << (SIDE * part));
            }
        });
    }

    /// The tiles of the row-major plane whose words `word_at` gives.
    pub fn cut(self, word_at: impl Fn(usize) -> u64, workspace: &Workspace) -> Result<Buffer<'_, Block>> {
        let (shape, mut tiles) = (self.shape, workspace.list_for(self.len() + TILES_A_WORD)?);
        machine::accelerated(
            #[inline(always)]
            || {
                for top in (0..shape.rows).step_by(SIDE) {
                    tiles.resize(self.tile((top, 0)), Block::EMPTY)?;
                    // Rows below the map read the empty row under it.
                    let rows: [usize; SIDE] =
                        std::array::from_fn(|row| shape.word((top + row).min(shape.rows), 0));
                    for lane in 0..shape.cols.div_ceil(64) {
                        let mut words: [u64; SIDE] =
                            std::array::from_fn(|index| word_at(rows[index % 4 * 4 + index / 4] + lane));
                        bits::swap_blocks::<16>(&mut words, 4);
                        bits::swap_blocks::<32>(&mut words, 8);
                        for &words in words.as_chunks().0 {
                            tiles.push(Block(words))?;
                        }
                    }
                }
                tiles.resize(self.len(), Block::EMPTY)
            },
        )?;
        Ok(tiles)
    }

    /// The row-major plane of `tiles`.
    pub fn join<'w>(self, tiles: &[Block], workspace: &'w Workspace) -> Result<Buffer<'w, u64>> {
        let shape = self.shape;
        let mut plane = workspace.filled(shape.words(), 0)?;
        for top in (0..shape.rows).step_by(4) {
            for (lane, tiles) in
                tiles[self.tile((top, 0))..][..self.across - 1].chunks(TILES_A_WORD).enumerate()
            {
                let rows = transpose_quarters(std::array::from_fn(|tile| {
                    tiles.get(tile).map_or(0, |tile| tile.0[top / 4 % 4])
                }));
                (top..shape.rows).zip(rows).for_each(|(row, bits)| plane[shape.word(row, lane)] = bits);
            }
        }
        Ok(plane)
    }

    pub fn paint(
        self,
        spans: impl Iterator<Item = Span>,
        workspace: &Workspace,
    ) -> Result<Buffer<'_, Block>> {
        let mut tiles = workspace.filled(self.len(), Block::EMPTY)?;
        self.each_row(spans, |tile, row, bits| tiles[tile].add_row(row, bits));
        Ok(tiles)
    }
}

/// Swaps quarter `i` of word `j` with quarter `j` of word `i`.
#[inline(always)]
fn transpose_quarters(mut words: [u64; 4]) -> [u64; 4] {
    bits::swap_blocks::<16>(&mut words, 1);
    bits::swap_blocks::<32>(&mut words, 2);
    words
}

/// The cells that nothing has claimed yet, and the means to claim them a step at a time.
pub(super) struct Unclaimed<'w> {
    pub tiling: Tiling,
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
        self.touched.lengthen(5 * front.len(), 0)?;
        let count = machine::claim_around(front, self.tiling.across, &mut self.free, &mut self.touched);
        self.settle(count, front)
    }

    /// Turns the first `count` touched tiles into a front. A tile listed twice has nothing left the second time.
    #[inline(always)]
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
