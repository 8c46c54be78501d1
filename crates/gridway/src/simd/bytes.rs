//! Vector routines between a byte a cell and a bit a cell.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64, u64x4, u64x8};

use super::block::Block;

/// Sets bit `i % 64` of `found[i / 64]` where `bytes[i] == wanted`, and clears the other bits.
#[inline(always)]
pub(super) fn find_byte<S: Simd>(simd: S, bytes: &[u8], wanted: u8, found: &mut [u64]) {
    debug_assert_eq!(found.len(), bytes.len().div_ceil(64));
    let (chunks, rest) = bytes.as_chunks::<64>();
    for (bits, chunk) in found.iter_mut().zip(chunks) {
        *bits = matches(simd, chunk, wanted);
    }
    if !rest.is_empty() {
        found[chunks.len()] = match bytes.last_chunk() {
            Some(overlapping) => matches(simd, overlapping, wanted) >> (64 - rest.len()),
            None => {
                let mut padded = [!wanted; 64];
                padded[..rest.len()].copy_from_slice(rest);
                matches(simd, &padded, wanted)
            }
        };
    }
}

#[inline(always)]
fn matches<S: Simd>(simd: S, chunk: &[u8; 64], wanted: u8) -> u64 {
    u8x64::load_array_ref(simd, chunk).simd_eq(wanted).to_bitmask()
}

/// Adds `amount` to byte `i` where bit `i` of `words` is set, with wrapping.
#[inline(always)]
pub(super) fn add_where<S: Simd>(simd: S, bytes: &mut [u8], words: &[u64], amount: u8) {
    let (chunks, rest) = bytes.as_chunks_mut::<64>();
    for (chunk, &word) in chunks.iter_mut().zip(words) {
        (u8x64::load_array_ref(simd, chunk) + (spread(simd, word) & amount)).store_array(chunk);
    }
    if !rest.is_empty() {
        let added = (spread(simd, words[chunks.len()]) & amount).to_array();
        for (byte, added) in rest.iter_mut().zip(added) {
            *byte = byte.wrapping_add(added);
        }
    }
}

/// All ones in byte `i` if bit `i` is set. The library's `from_bitmask` goes lane by lane on SSE2.
#[inline(always)]
fn spread<S: Simd>(simd: S, word: u64) -> u8x64<S> {
    let mut copies: u8x64<S> = u64x8::splat(simd, word.to_le()).bitcast();
    // Three doublings give each lane the byte that holds its bit.
    for _ in 0..3 {
        copies = copies.zip_low(copies);
    }
    let bit: u8x64<S> = u64x8::splat(simd, u64::from_ne_bytes([1, 2, 4, 8, 16, 32, 64, 128])).bitcast();
    (copies & bit).simd_eq(bit).to_vector().bitcast()
}

/// Writes a byte for each cell, in reading order, whose bit `n` is the cell's bit in plane `n`.
#[inline(always)]
pub(super) fn interleave<S: Simd>(simd: S, planes: &[Block; 8], bytes: &mut [[u8; 8]; 32]) {
    let mut vectors = [u8x32::splat(simd, 0); 8];
    for (vector, plane) in vectors.iter_mut().zip(planes) {
        *vector = u64x4::load_array(simd, plane.0.map(u64::to_le)).bitcast();
    }
    // Three rounds of bit swaps leave the byte of cell `8 * i + n` at place `i` of vector `n`.
    swap_bits::<S, 1>(&mut vectors, [0, 2, 4, 6]);
    swap_bits::<S, 2>(&mut vectors, [0, 1, 4, 5]);
    swap_bits::<S, 4>(&mut vectors, [0, 1, 2, 3]);
    // Three perfect shuffles put them in order within each half.
    for _ in 0..3 {
        let before = vectors;
        for low in 0..4 {
            // Swapping halves undoes the dear part of `interleave` on AVX2, and the compiler drops both.
            let (first, second) = before[low].interleave(before[low + 4]);
            (vectors[2 * low], vectors[2 * low + 1]) = swap_halves(first, second);
        }
    }
    let rows = bytes.as_flattened_mut().as_chunks_mut().0;
    for pair in 0..4 {
        let (upper, lower) = swap_halves(vectors[2 * pair], vectors[2 * pair + 1]);
        (rows[pair], rows[pair + 4]) = (upper.to_array(), lower.to_array());
    }
}

/// Swaps the odd blocks of `APART` bits in each of the vectors `lower` with the even ones `APART` vectors on.
#[inline(always)]
fn swap_bits<S: Simd, const APART: u32>(vectors: &mut [u8x32<S>; 8], lower: [usize; 4]) {
    let even_blocks = u64::MAX / ((1 << APART) + 1);
    for low in lower {
        let high = low + APART as usize;
        // No bit leaves its byte, but x86 can shift only wider lanes.
        let (first, second): (u64x4<S>, u64x4<S>) = (vectors[low].bitcast(), vectors[high].bitcast());
        let swapped = (first >> APART ^ second) & even_blocks;
        (vectors[low], vectors[high]) = ((first ^ swapped << APART).bitcast(), (second ^ swapped).bitcast());
    }
}

/// Swaps the high half of `first` with the low half of `second`.
#[inline(always)]
fn swap_halves<S: Simd>(first: u8x32<S>, second: u8x32<S>) -> (u8x32<S>, u8x32<S>) {
    let ((a, b), (c, d)) = (first.split(), second.split());
    (a.combine(c), b.combine(d))
}
