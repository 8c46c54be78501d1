//! Bit planes cut into tiles of 16 x 16 cells, so that a front of any direction fills a good part of one.
//!
//! A tile fills one vector of 256 bits. A ring of empty tiles surrounds the map.

use super::cells::{Cell, Span};
use super::error::Result;
use super::memory::{Buffer, Workspace};
use super::shape::Shape;
use crate::simd::block::{Block, Patch, SIDE};
use crate::simd::{self, bits};

pub(crate) const TILES_A_WORD: usize = 64 / SIDE;

#[derive(Clone, Copy)]
pub(crate) struct Tiling {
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
        simd::accelerated(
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
                        transpose_quarters(&mut words);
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
                let mut rows: [u64; 4] =
                    std::array::from_fn(|tile| tiles.get(tile).map_or(0, |tile| tile.0[top / 4 % 4]));
                transpose_quarters(&mut rows);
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

/// Swaps quarter `i` of each word in the `j`th quarter of `words` with quarter `j` of its match in the `i`th.
#[inline(always)]
fn transpose_quarters<const N: usize>(words: &mut [u64; N]) {
    bits::swap_blocks::<16>(words, N / 4);
    bits::swap_blocks::<32>(words, N / 2);
}
