//! The routines in AVX2. Callers must have checked that the processor has it.

use std::arch::x86_64::*;

use super::bits;
use super::block::{Block, Patch};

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
    bits::by_chunks(bytes, wanted, found, |chunk| {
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

/// The twin of [`super::block::claim_around`]. Left to itself, the compiler makes this half as fast.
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

/// The twin of [`super::block::draw_in`].
#[target_feature(enable = "avx2")]
pub fn draw_in(tiles: &[u32], across: usize, from: &[Block], to: &mut [Block], free: &mut [Block]) {
    // Slices of one length, each shifted to a neighbour, share one bounds check.
    let len = from.len() - 2 * across;
    let (north, own, south) = (&from[..len], &from[across..][..len], &from[2 * across..][..len]);
    let (west, east) = (&from[across - 1..][..len], &from[across + 1..][..len]);
    let (to, free) = (&mut to[across..][..len], &mut free[across..][..len]);
    for tile in tiles.iter().map(|&tile| (tile as usize).wrapping_sub(across)) {
        let rows = vector(own[tile]);
        let lowered = _mm256_permute2x128_si256(rows, vector(north[tile]), 0x03);
        let raised = _mm256_permute2x128_si256(rows, vector(south[tile]), 0x21);
        let upright =
            _mm256_or_si256(_mm256_alignr_epi8(rows, lowered, 14), _mm256_alignr_epi8(raised, rows, 2));
        let eastward =
            _mm256_or_si256(_mm256_add_epi16(rows, rows), _mm256_srli_epi16(vector(west[tile]), 15));
        let westward = _mm256_or_si256(_mm256_srli_epi16(rows, 1), _mm256_slli_epi16(vector(east[tile]), 15));
        let before = vector(free[tile]);
        let reached = _mm256_and_si256(before, _mm256_or_si256(upright, _mm256_or_si256(eastward, westward)));
        (to[tile], free[tile]) = (block(reached), block(_mm256_xor_si256(before, reached)));
    }
}

/// The twin of [`super::block::interleave`].
#[target_feature(enable = "avx2")]
pub fn interleave(planes: &[Block; 8], bytes: &mut [[u8; 8]; 32]) {
    let mut rows = [vector(Block::EMPTY); 8];
    rows.iter_mut().zip(planes).for_each(|(row, &plane)| *row = vector(plane));
    // Three rounds of bit swaps leave the byte of cell `8 * i + n` at place `i` of vector `n`.
    swap_bits::<1>(&mut rows, [0, 2, 4, 6], 0x55);
    swap_bits::<2>(&mut rows, [0, 1, 4, 5], 0x33);
    swap_bits::<4>(&mut rows, [0, 1, 2, 3], 0x0f);
    // Three perfect shuffles put them in order within each half.
    for _ in 0..3 {
        let before = rows;
        for low in 0..4 {
            rows[2 * low] = _mm256_unpacklo_epi8(before[low], before[low + 4]);
            rows[2 * low + 1] = _mm256_unpackhi_epi8(before[low], before[low + 4]);
        }
    }
    for (index, &row) in rows.iter().enumerate() {
        let [a, b, c, d] = block(row).0;
        bytes[2 * index..][..2].copy_from_slice(&[a.to_le_bytes(), b.to_le_bytes()]);
        bytes[16 + 2 * index..][..2].copy_from_slice(&[c.to_le_bytes(), d.to_le_bytes()]);
    }
}

/// The twin of [`bits::add_where`].
#[target_feature(enable = "avx2")]
pub fn add_where(bytes: &mut [u8], words: &[u64], amount: u8) {
    const ONES: i64 = 0x0101_0101_0101_0101;
    let (owners, bits) = (
        _mm256_set_epi64x(3 * ONES, 2 * ONES, ONES, 0),
        _mm256_set1_epi64x(0x8040_2010_0804_0201_u64.cast_signed()),
    );
    let add = |half: &mut [u8; 32], set: u64| {
        let spread = _mm256_shuffle_epi8(_mm256_set1_epi32(set as i32), owners);
        let is_set = _mm256_cmpeq_epi8(_mm256_and_si256(spread, bits), bits);
        let added = _mm256_and_si256(is_set, _mm256_set1_epi8(amount.cast_signed()));
        let place = half.as_mut_ptr().cast();
        // SAFETY: the load and the store touch the 32 bytes that `half` refers to, and need no alignment.
        unsafe { _mm256_storeu_si256(place, _mm256_add_epi8(_mm256_loadu_si256(place), added)) };
    };
    let (halves, rest) = bytes.as_chunks_mut::<32>();
    let set = |half: usize| words[half / 2] >> (32 * (half % 2));
    halves.iter_mut().enumerate().for_each(|(index, half)| add(half, set(index)));
    if !rest.is_empty() {
        bits::add_where(rest, &[set(halves.len())], amount);
    }
}

/// Swaps the odd blocks of `APART` bits in each of the rows `lower` with the even ones `APART` rows on.
#[inline]
#[target_feature(enable = "avx2")]
fn swap_bits<const APART: i32>(rows: &mut [__m256i; 8], lower: [usize; 4], even: i8) {
    for low in lower {
        let high = low + APART as usize;
        let differing = _mm256_xor_si256(_mm256_srli_epi64::<APART>(rows[low]), rows[high]);
        let swapped = _mm256_and_si256(differing, _mm256_set1_epi8(even));
        rows[low] = _mm256_xor_si256(rows[low], _mm256_slli_epi64::<APART>(swapped));
        rows[high] = _mm256_xor_si256(rows[high], swapped);
    }
}
