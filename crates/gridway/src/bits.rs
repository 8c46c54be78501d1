//! Moving between one bit a cell and one byte a cell.

use crate::grid::shape::Shape;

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
