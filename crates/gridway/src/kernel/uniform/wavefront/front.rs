//! A wide front, moved eight steps at a time.
//!
//! Finding which tiles a step touches costs several times as much as the step. So the tiles that eight steps
//! could touch are listed once, and each of them then takes in its neighbours' cells with no test at all.

use crate::base::cells::Span;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::tiles::{TILES_A_WORD, Tiling};
use crate::simd;
use crate::simd::bits::ones;
use crate::simd::block::{Block, Patch, SIDE};

/// The steps that are taken between two listings of tiles.
pub(super) const STRIDE: usize = SIDE / 2;
const ALL_QUARTERS: u8 = 0b1111;

/// Where the quarters of the tile in row `row` and column `col` of 3 x 3 tiles go in a word.
const fn nibble(row: usize, col: usize) -> usize {
    [0, 4, 32][row] + 8 * col
}

/// The inverse of [`nibble`].
const fn tile_of_nibble(bit: usize) -> (usize, usize) {
    (bit / 4 % 2 + bit / 32 * 2, bit / 8 % 4)
}

/// For each set of quarters of a tile, the quarters of the 3 x 3 tiles that they touch. A quarter is a stride wide.
const TOUCHED: [u64; 16] = {
    let (mut touched, mut index) = ([0; 16], 0);
    // One flat loop over the 16 sets, their 4 quarters, and the 3 x 3 quarters around each.
    while index < 16 * 4 * 9 {
        let (set, quarter, way) = (index / 36, index / 9 % 4, index % 9);
        // Counted in quarters, from the corner of the 3 x 3 tiles.
        let (row, col) = (1 + quarter / 2 + way / 3, 1 + quarter % 2 + way % 3);
        touched[set] |= (set as u64 >> quarter & 1) << (nibble(row / 2, col / 2) + row % 2 * 2 + col % 2);
        index += 1;
    }
    touched
};

pub(super) struct Front<'w> {
    tiling: Tiling,
    /// The cells of the front, and an empty plane for the next step to write. Neither exists for no front.
    planes: [Buffer<'w, Block>; 2],
    /// The tiles that hold the front; during a stride, all that it could touch.
    pub tiles: Buffer<'w, u32>,
    /// For each tile that is not listed, the quarters that may have free cells.
    unlisted: Buffer<'w, u8>,
}

impl<'w> Front<'w> {
    /// Claims the free ones among `seeds`.
    pub fn new(tiling: Tiling, seeds: &[Span], free: &mut [Block], workspace: &'w Workspace) -> Result<Self> {
        let len = if seeds.is_empty() { 0 } else { tiling.len() };
        let (mut cells, mut unlisted) = (workspace.filled(len, Block::EMPTY)?, workspace.filled(len + 1, 0)?);
        if len > 0 {
            for top in (0..tiling.shape.rows).step_by(SIDE) {
                unlisted[tiling.tile((top, 0))..][..tiling.across - 1].fill(ALL_QUARTERS);
            }
        }
        let (mut tiles, mut count) = (workspace.filled(len.min(TILES_A_WORD * seeds.len()), 0)?, 0);
        tiling.each_row(seeds.iter().copied(), |tile, row, bits| {
            cells[tile].add_row(row, bits);
            if std::mem::take(&mut unlisted[tile]) != 0 {
                (tiles[count], count) = (tile as u32, count + 1);
            }
        });
        tiles.truncate(count);
        for tile in tiles.iter().map(|&tile| tile as usize) {
            (cells[tile], free[tile]) = (cells[tile].and(free[tile]), free[tile].without(cells[tile]));
        }
        Ok(Self { tiling, planes: [cells, workspace.filled(len, Block::EMPTY)?], tiles, unlisted })
    }

    #[inline(always)]
    pub fn at(&self, tile: u32) -> Patch {
        Patch { tile: tile as usize, bits: self.planes[0][tile as usize] }
    }

    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        self.tiles.iter().map(|&tile| self.at(tile))
    }

    /// Lists the tiles that have free cells near the front.
    #[inline(always)]
    pub fn begin_stride(&mut self) -> Result<()> {
        for index in 0..self.tiles.len() {
            let tile = self.tiles[index] as usize;
            self.list_around(tile, self.planes[0][tile].quarters())?;
        }
        Ok(())
    }

    /// Lists the tiles that have free cells within a stride of some quarters of a tile.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn list_around(&mut self, tile: usize, quarters: u8) -> Result<()> {
        let across = self.tiling.across;
        let around = &mut self.unlisted[tile - across - 1..][..2 * across + 4];
        let band = |row: usize| {
            let bytes = around[row * across..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
            u64::from(bytes) << nibble(row, 0)
        };
        let mut near = (band(0) | band(1) | band(2)) & TOUCHED[usize::from(quarters)];
        // Folds the four quarters of each tile into its lowest bit.
        near |= near >> 2;
        for bit in ones((near | near >> 1) & 0x1111_1111_1111_1111) {
            let (row, col) = tile_of_nibble(bit);
            let offset = row * across + col;
            around[offset] = 0;
            self.tiles.push((tile - across - 1 + offset) as u32)?;
        }
        Ok(())
    }

    /// Adds to the front those cells of a listed tile that are free.
    #[inline(always)]
    pub fn claim(&mut self, Patch { tile, bits }: Patch, free: &mut [Block]) {
        self.planes[0][tile] = self.planes[0][tile].or(bits.and(free[tile]));
        free[tile] = free[tile].without(bits);
    }

    /// Takes cells out of the front. They stay claimed.
    #[inline(always)]
    pub fn remove(&mut self, tile: u32, cells: Block) {
        self.planes[0][tile as usize] = self.planes[0][tile as usize].without(cells);
    }

    /// Replaces the front by its free neighbours, and claims them.
    #[inline(always)]
    pub fn step(&mut self, free: &mut [Block]) {
        if !self.tiles.is_empty() {
            let [from, to] = &mut self.planes;
            simd::draw_in(&self.tiles, self.tiling.across, from, to, free);
            self.planes.swap(0, 1);
        }
    }

    /// Keeps the tiles that hold the front and are wanted.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn end_stride(&mut self, free: &[Block], is_wanted: impl Fn(usize) -> bool) {
        let ([cells, spare], tiles, mut kept) = (&mut self.planes, &mut self.tiles[..], 0);
        for index in 0..tiles.len() {
            let tile = tiles[index] as usize;
            if !is_wanted(tile) {
                cells[tile] = Block::EMPTY;
            }
            let stays = !cells[tile].is_empty();
            (spare[tile], tiles[kept]) = (Block::EMPTY, tile as u32);
            self.unlisted[tile] = free[tile].quarters() * u8::from(!stays);
            kept += usize::from(stays);
        }
        self.tiles.truncate(kept);
    }
}
