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
            let mut mask = u64::MAX;
            for half in [32, 16, 8, 4, 2, 1] {
                mask ^= mask << half;
                for low in (0..64).filter(|low| low & half == 0) {
                    let swapped = (block[low] >> half ^ block[low + half]) & mask;
                    block[low] ^= swapped << half;
                    block[low + half] ^= swapped;
                }
            }
            (left..shape.cols).zip(block).for_each(|(col, word)| result[turned.word(col, top / 64)] = word);
        }
    }
    Ok(result)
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
