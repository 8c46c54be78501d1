//! Whole bit planes: turned into bytes, and turned on their side.

use super::error::Result;
use super::memory::filled;
use super::shape::Shape;
use crate::simd;
use crate::simd::bits::swap_blocks;

/// For each plane and amount, adds the amount to the byte of every cell set in the plane, with wrapping.
pub(crate) fn add_to_bytes<const N: usize>(shape: Shape, bytes: &mut [u8], planes: [(&[u64], u8); N]) {
    for row in 0..shape.rows {
        for (plane, amount) in planes {
            simd::add_where(&mut bytes[shape.row_slots(row)], &plane[shape.row_words(row)], amount);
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
