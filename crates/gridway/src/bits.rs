//! Operations on bit planes: into bytes, back, turned on their side, and flooded along a row.

use crate::error::Result;
use crate::grid::shape::Shape;
use crate::machine;
use crate::memory::filled;

const LOW_BITS: u64 = u64::from_ne_bytes([1; 8]);

/// Bit `i` of the result is the low bit of byte `i`.
#[inline(always)]
pub(crate) fn gather(bytes: u64) -> u8 {
    ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Byte `i` of the result is bit `i`.
#[inline(always)]
fn scatter(bits: u8) -> u64 {
    const TABLE: [u64; 256] = {
        let mut table = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            table[bits] = table[bits >> 1] << 8 | (bits & 1) as u64;
            bits += 1;
        }
        table
    };
    TABLE[usize::from(bits)]
}

/// For each plane and amount, adds the amount to the byte of every cell set in the plane, with wrapping.
pub(crate) fn add_planes<const N: usize>(shape: Shape, bytes: &mut [u8], planes: [(&[u64], u8); N]) {
    for row in 0..shape.rows {
        for (plane, amount) in planes {
            machine::add_where(&mut bytes[shape.row_slots(row)], &plane[shape.row_words(row)], amount);
        }
    }
}

/// Adds `amount` to byte `i` where bit `i` of `words` is set, with wrapping.
#[inline(always)]
pub(crate) fn add_where(bytes: &mut [u8], words: &[u64], amount: u8) {
    let eighths = words.iter().flat_map(|word| word.to_le_bytes());
    for (bytes, bits) in bytes.chunks_mut(8).zip(eighths) {
        let add = |(byte, added): (&mut u8, u8)| *byte = byte.wrapping_add(added);
        let added = (scatter(bits) * u64::from(amount)).to_le_bytes();
        match bytes.first_chunk_mut::<8>() {
            Some(eight) => eight.iter_mut().zip(added).for_each(add),
            None => bytes.iter_mut().zip(added).for_each(add),
        }
    }
}

/// The plane of the map whose rows are this one's columns.
pub(crate) fn transpose(shape: Shape, plane: &[u64]) -> Result<Vec<u64>> {
    let turned = shape.transposed();
    let mut result = filled(turned.words(), 0)?;
    for top in (0..shape.rows).step_by(64) {
        for left in (0..shape.cols).step_by(64) {
            let mut block: [u64; 64] =
                std::array::from_fn(|row| plane[shape.word((top + row).min(shape.rows), left / 64)]);
            // Swap the off-diagonal quarters of the block, then of each quarter, and so on.
            swap_blocks::<32>(&mut block, 32);
            swap_blocks::<16>(&mut block, 16);
            swap_blocks::<8>(&mut block, 8);
            swap_blocks::<4>(&mut block, 4);
            swap_blocks::<2>(&mut block, 2);
            swap_blocks::<1>(&mut block, 1);
            (left..shape.cols).zip(block).for_each(|(col, word)| result[turned.word(col, top / 64)] = word);
        }
    }
    Ok(result)
}

/// The 64 bytes in which bit `n` of byte `i` is bit `i` of plane `n`.
#[inline(always)]
pub(crate) fn interleave(mut planes: [u64; 8]) -> [u64; 8] {
    swap_blocks::<1>(&mut planes, 1);
    swap_blocks::<2>(&mut planes, 2);
    swap_blocks::<4>(&mut planes, 4);
    swap_blocks::<8>(&mut planes, 1);
    swap_blocks::<16>(&mut planes, 2);
    swap_blocks::<32>(&mut planes, 4);
    planes
}

/// For words that are `apart`, swaps the odd blocks of `WIDTH` bits in the first with the even ones in the second.
#[inline(always)]
pub(crate) fn swap_blocks<const WIDTH: u32>(words: &mut [u64], apart: usize) {
    let even_blocks = u64::MAX / ((1 << WIDTH) + 1);
    for group in words.chunks_exact_mut(2 * apart) {
        let (first, second) = group.split_at_mut(apart);
        for (first, second) in first.iter_mut().zip(second) {
            let swapped = (*first >> WIDTH ^ *second) & even_blocks;
            *first ^= swapped << WIDTH;
            *second ^= swapped;
        }
    }
}

/// The cells that `seeds` reach by moving towards higher bits through `open`.
#[inline(always)]
pub(crate) fn run_east(seeds: u64, open: u64) -> u64 {
    let stretch = open | seeds;
    (stretch.wrapping_add(seeds) ^ stretch) & stretch
}

/// The same towards lower bits, where no carry runs: the reach doubles six times instead.
#[inline(always)]
pub(crate) fn run_west(mut seeds: u64, mut open: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        seeds |= open & seeds >> shift;
        open &= open >> shift;
    }
    seeds
}
