//! The routines in AVX2. Callers must have checked that the processor has it.

use std::arch::x86_64::*;

use crate::block::{Block, Patch};

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(enable = "avx2")]
pub fn find_byte(bytes: &[u8], wanted: u8, found: &mut [u64]) {
    let needle = _mm256_set1_epi8(wanted.cast_signed());
    let half = |half: &[u8; 32]| {
        // SAFETY: the load reads the 32 bytes that `half` refers to, and needs no alignment.
        let vector = unsafe { _mm256_loadu_si256(half.as_ptr().cast()) };
        u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(vector, needle)).cast_unsigned())
    };
    super::by_chunks(bytes, wanted, found, |chunk| {
        let halves = chunk.as_chunks::<32>().0;
        half(&halves[0]) | half(&halves[1]) << 32
    });
}

#[inline(always)]
fn vector(block: Block) -> __m256i {
    // SAFETY: both types are 32 bytes of which any pattern is valid.
    unsafe { std::mem::transmute(block) }
}

#[inline(always)]
fn block(vector: __m256i) -> Block {
    // SAFETY: as in `vector`.
    unsafe { std::mem::transmute(vector) }
}

/// The twin of [`crate::block::claim_around`]. Left to itself, the compiler makes this half as fast.
#[target_feature(enable = "avx2")]
pub fn claim_around(front: &[Patch], across: usize, free: &mut [Block], touched: &mut [u32]) -> usize {
    let mut total = 0;
    for &Patch { tile, bits } in front {
        let around = &mut free[tile - across..][..=2 * across];
        let (room, mut count) = (&mut touched[total..][..5], 0);
        let mut claim = |offset: usize, reached: __m256i| {
            let before = vector(around[offset]);
            around[offset] = block(_mm256_andnot_si256(reached, before));
            room[count] = (tile - across + offset) as u32;
            count += usize::from(_mm256_testz_si256(before, reached) == 0);
        };
        // A row is a 16-bit lane; moving rows across the middle needs the halves shifted first.
        let rows = vector(bits);
        let (lowered, raised) =
            (_mm256_permute2x128_si256(rows, rows, 0x08), _mm256_permute2x128_si256(rows, rows, 0x81));
        let upright =
            _mm256_or_si256(_mm256_alignr_epi8(rows, lowered, 14), _mm256_alignr_epi8(raised, rows, 2));
        let level = _mm256_or_si256(_mm256_slli_epi16(rows, 1), _mm256_srli_epi16(rows, 1));
        claim(2 * across, _mm256_bsrli_epi128(raised, 14));
        claim(across + 1, _mm256_srli_epi16(rows, 15));
        claim(across, _mm256_or_si256(upright, level));
        claim(across - 1, _mm256_slli_epi16(rows, 15));
        claim(0, _mm256_bslli_epi128(lowered, 14));
        total += count;
    }
    total
}
