//! 16 x 16 cells as bits: one AVX2 register, or two of 128 bits.

use super::bits::ones;

pub(crate) const SIDE: usize = 16;
const WEST_COLUMN: u64 = 0x0001_0001_0001_0001;
const EAST_COLUMN: u64 = WEST_COLUMN << 15;

/// Each word holds four rows, the top one lowest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Block(pub [u64; 4]);

impl Block {
    pub const EMPTY: Self = Self([0; 4]);
    pub const FULL: Self = Self([u64::MAX; 4]);

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        self.zip(self, |word, _| change(word))
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    pub fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !self.and(other).is_empty()
    }

    /// A bit for each quarter that has cells, in reading order.
    #[inline(always)]
    pub fn quarters(self) -> u8 {
        const WEST_HALF: u64 = 0x00ff_00ff_00ff_00ff;
        let halves = |rows: u64| u8::from(rows & WEST_HALF != 0) | u8::from(rows & !WEST_HALF != 0) << 1;
        halves(self.0[0] | self.0[1]) | halves(self.0[2] | self.0[3]) << 2
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn has(self, row: usize, col: usize) -> bool {
        self.0[row / 4] >> (row % 4 * SIDE + col) & 1 == 1
    }

    pub fn add_row(&mut self, row: usize, bits: u16) {
        self.0[row / 4] |= u64::from(bits) << (row % 4 * SIDE);
    }

    pub fn remove_row(&mut self, row: usize, bits: u16) {
        self.0[row / 4] &= !(u64::from(bits) << (row % 4 * SIDE));
    }

    /// The row and column of each cell.
    pub fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (0..4).flat_map(move |word| ones(self.0[word]).map(move |bit| (4 * word + bit / SIDE, bit % SIDE)))
    }

    /// The neighbours of these cells inside the block.
    #[inline(always)]
    pub fn neighbours(self) -> Self {
        let [a, b, c, d] = self.0;
        let across_words =
            Self([0, a, b, c]).zip(Self([b, c, d, 0]), |above, below| above >> 48 | below << 48);
        self.map(|word| word << 16 | word >> 16 | (word & !EAST_COLUMN) << 1 | (word & !WEST_COLUMN) >> 1)
            .or(across_words)
    }
}

/// Some cells of one tile.
#[derive(Clone, Copy, Default)]
pub(crate) struct Patch {
    pub bits: Block,
    pub tile: usize,
}
