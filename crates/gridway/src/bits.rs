//! Operations on bit planes: into bytes, back, turned on their side, and flooded along a row.

use crate::error::Result;
use crate::grid::shape::Shape;
use crate::memory::filled;

const LOW_BITS: u64 = u64::from_ne_bytes([1; 8]);

/// Bit `i` of the result is the low bit of byte `i`.
#[inline(always)]
pub(crate) fn gather(bytes: u64) -> u8 {
    ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Byte `i` of the result is bit `i`.
#[inline(always)]
pub(crate) fn scatter(bits: u8) -> u64 {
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

/// For each plane and amount, adds the amount to the byte of every cell set in the plane.
/// Amounts may be negative, but no byte may leave its range.
pub(crate) fn add_planes<const N: usize>(shape: Shape, bytes: &mut [u8], planes: [(&[u64], i16); N]) {
    for row in 0..shape.rows {
        for (lane, cells) in bytes[shape.row_slots(row)].chunks_mut(64).enumerate() {
            let words = planes.map(|(plane, amount)| (plane[shape.word(row, lane)], i64::from(amount)));
            let added = |eighth: usize, old: [u8; 8]| {
                let each = words.iter().map(|&(word, amount)| {
                    scatter((word >> (8 * eighth)) as u8).wrapping_mul(amount.cast_unsigned())
                });
                each.fold(u64::from_le_bytes(old), u64::wrapping_add).to_le_bytes()
            };
            let (eights, rest) = cells.as_chunks_mut::<8>();
            for (eighth, eight) in eights.iter_mut().enumerate() {
                *eight = added(eighth, *eight);
            }
            if !rest.is_empty() {
                let mut padded = [0; 8];
                padded[..rest.len()].copy_from_slice(rest);
                rest.copy_from_slice(&added(eights.len(), padded)[..rest.len()]);
            }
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
            swap_blocks::<32, 32>(&mut block);
            swap_blocks::<16, 16>(&mut block);
            swap_blocks::<8, 8>(&mut block);
            swap_blocks::<4, 4>(&mut block);
            swap_blocks::<2, 2>(&mut block);
            swap_blocks::<1, 1>(&mut block);
            (left..shape.cols).zip(block).for_each(|(col, word)| result[turned.word(col, top / 64)] = word);
        }
    }
    Ok(result)
}

/// The 64 bytes in which bit `n` of byte `i` is bit `i` of plane `n`.
#[inline(always)]
pub(crate) fn interleave(mut planes: [u64; 8]) -> [u64; 8] {
    swap_blocks::<1, 1>(&mut planes);
    swap_blocks::<2, 2>(&mut planes);
    swap_blocks::<4, 4>(&mut planes);
    swap_blocks::<1, 8>(&mut planes);
    swap_blocks::<2, 16>(&mut planes);
    swap_blocks::<4, 32>(&mut planes);
    planes
}

/// For words that are `APART`, swaps the odd blocks of `WIDTH` bits in the first with the even ones in the second.
#[inline(always)]
pub(crate) fn swap_blocks<const APART: usize, const WIDTH: u32>(words: &mut [u64]) {
    let even_blocks = u64::MAX / ((1 << WIDTH) + 1);
    for group in words.chunks_exact_mut(2 * APART) {
        let (first, second) = group.split_at_mut(APART);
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
