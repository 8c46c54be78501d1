//! Primitives that depend on the processor or the system: all of the crate's `unsafe`.
//!
//! Vector instructions are chosen at run time. Each routine has a portable twin that gives the same result.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::mem::MaybeUninit;
use std::sync::OnceLock;

use crate::bits;
use crate::block::{self, Block, Patch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    /// Built only by [`Level::detect`], after asking the processor.
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Level {
    fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            return Self::Avx2;
        }
        Self::Portable
    }

    fn current() -> Self {
        static LEVEL: OnceLock<Level> = OnceLock::new();
        let forced = || std::env::var_os("GRIDWAY_PORTABLE").is_some_and(|value| !value.is_empty());
        *LEVEL.get_or_init(|| if forced() { Self::Portable } else { Self::detect() })
    }
}

/// Runs `work` compiled for the best instructions at hand. Only code inlined into it gains, so mark the
/// closure and its callees `#[inline(always)]`.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    match Level::current() {
        Level::Portable => work(),
        // SAFETY: the level is `Avx2` only if the processor has every feature that `avx2::run` enables.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { avx2::run(work) },
    }
}

/// Sets bit `i % 64` of `found[i / 64]` where `bytes[i] == wanted`, and clears the other bits.
pub(crate) fn find_byte(bytes: &[u8], wanted: u8, found: &mut [u64]) {
    find_byte_at(Level::current(), bytes, wanted, found);
}

fn find_byte_at(level: Level, bytes: &[u8], wanted: u8, found: &mut [u64]) {
    debug_assert_eq!(found.len(), bytes.len().div_ceil(64));
    match level {
        Level::Portable => by_chunks(bytes, wanted, found, |chunk| portable_matches(chunk, wanted)),
        // SAFETY: the level is `Avx2` only if the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { avx2::find_byte(bytes, wanted, found) },
    }
}

#[inline(always)]
fn by_chunks(bytes: &[u8], wanted: u8, found: &mut [u64], matches: impl Fn(&[u8; 64]) -> u64) {
    let (chunks, rest) = bytes.as_chunks::<64>();
    for (bits, chunk) in found.iter_mut().zip(chunks) {
        *bits = matches(chunk);
    }
    if !rest.is_empty() {
        found[chunks.len()] = match bytes.last_chunk() {
            Some(overlapping) => matches(overlapping) >> (64 - rest.len()),
            None => {
                let mut padded = [!wanted; 64];
                padded[..rest.len()].copy_from_slice(rest);
                matches(&padded)
            }
        };
    }
}

/// Compares eight bytes at a time inside a `u64`.
fn portable_matches(chunk: &[u8; 64], wanted: u8) -> u64 {
    const LOW_SEVEN: u64 = u64::from_ne_bytes([0x7f; 8]);
    chunk.as_chunks::<8>().0.iter().rev().fold(0, |bits, eight| {
        let difference = u64::from_le_bytes(*eight) ^ u64::from_ne_bytes([wanted; 8]);
        let zero_bytes = !(((difference & LOW_SEVEN) + LOW_SEVEN) | difference | LOW_SEVEN);
        bits << 8 | u64::from(bits::gather(zero_bytes >> 7))
    })
}

/// See [`block::claim_around`].
#[inline(always)]
pub(crate) fn claim_around(front: &[Patch], across: usize, free: &mut [Block], touched: &mut [u32]) -> usize {
    match Level::current() {
        Level::Portable => block::claim_around(front, across, free, touched),
        // SAFETY: the level is `Avx2` only if the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { avx2::claim_around(front, across, free, touched) },
    }
}

/// See [`block::draw_in`].
#[inline(always)]
pub(crate) fn draw_in(tiles: &[u32], across: usize, from: &[Block], to: &mut [Block], free: &mut [Block]) {
    match Level::current() {
        Level::Portable => block::draw_in(tiles, across, from, to, free),
        // SAFETY: the level is `Avx2` only if the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { avx2::draw_in(tiles, across, from, to, free) },
    }
}

/// See [`bits::add_where`].
pub(crate) fn add_where(bytes: &mut [u8], words: &[u64], amount: u8) {
    match Level::current() {
        Level::Portable => bits::add_where(bytes, words, amount),
        // SAFETY: the level is `Avx2` only if the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { avx2::add_where(bytes, words, amount) },
    }
}

/// See [`block::interleave`].
#[inline(always)]
pub(crate) fn interleave(planes: &[Block; 8], bytes: &mut [[u8; 8]; 32]) {
    match Level::current() {
        Level::Portable => block::interleave(planes, bytes),
        // SAFETY: the level is `Avx2` only if the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { avx2::interleave(planes, bytes) },
    }
}

/// Asks for the cache line of `values[index]`, if there is one, ahead of a store that would wait for it.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], index: usize) {
    let _address = values.as_ptr().wrapping_add(index);
    // SAFETY: a prefetch reads nothing and never faults, whatever the address. Every x86-64 has it.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// Asks the system to back a large, untouched allocation with 2 MiB pages: filling 8 MiB then takes a tenth
/// of the time, most of which went on page faults.
pub(crate) fn prefer_huge_pages<T>(memory: &mut [MaybeUninit<T>]) {
    advise(memory, 2 << 20, Advice::HugePages);
}

/// Maps memory that is about to be filled in one call, which takes under half the time of a fault for each page.
pub(crate) fn populate<T>(memory: &mut [MaybeUninit<T>]) {
    advise(memory, 16 << 10, Advice::Populate);
}

enum Advice {
    HugePages,
    Populate,
}

/// Applies to the whole, aligned `unit`s in `memory`.
fn advise<T>(memory: &mut [MaybeUninit<T>], unit: usize, _advice: Advice) {
    let (start, bytes) = (memory.as_mut_ptr().cast::<u8>(), size_of_val(memory));
    let skipped = start.align_offset(unit);
    let advised = bytes.saturating_sub(skipped) / unit * unit;
    if advised > 0 {
        debug_assert!(skipped + advised <= bytes);
        // SAFETY: the range lies inside `memory`, and neither advice changes contents. Refusal is harmless.
        #[cfg(target_os = "linux")]
        unsafe {
            let advice = match _advice {
                Advice::HugePages => libc::MADV_HUGEPAGE,
                Advice::Populate => libc::MADV_POPULATE_WRITE,
            };
            libc::madvise(start.add(skipped).cast(), advised, advice);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_finds_bytes_at_every_length_and_alignment() {
        let mut random = fastrand::Rng::with_seed(1);
        let symbols = [0, 1, 0x7f, 0x80, 0xff, b'#'];
        let bytes: Vec<u8> = (0..200).map(|_| symbols[random.usize(..symbols.len())]).collect();
        for level in [Level::Portable, Level::detect()] {
            for (len, wanted) in (0..=195).zip(symbols.into_iter().cycle()) {
                // A copy of the exact size lets a memory checker see any read past the end.
                let bytes = bytes[len % 5..][..len].to_vec();
                let mut expected = vec![0; len.div_ceil(64)];
                for (index, &byte) in bytes.iter().enumerate() {
                    expected[index / 64] |= u64::from(byte == wanted) << (index % 64);
                }
                let mut found = vec![u64::MAX; expected.len()];
                find_byte_at(level, &bytes, wanted, &mut found);
                assert_eq!(found, expected, "{level:?}, {len} bytes");
            }
        }
    }

    #[test]
    fn accelerated_code_gives_the_same_result() {
        let words: Vec<u64> = (1..100u64).map(|index| index.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
        let count = || words.iter().map(|word| word.count_ones() + word.trailing_zeros()).sum::<u32>();
        assert_eq!(accelerated(count), count());
    }

    #[test]
    fn tiles_are_claimed_as_by_the_portable_twin() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any = || Block([(); 4].map(|()| random.u64(..) & random.u64(..) & random.u64(..)));
        for _ in 0..200 {
            let (front, free) = ([Patch { tile: 4, bits: any() }], [(); 9].map(|()| any()));
            let [ours, twin] = [claim_around, block::claim_around].map(|claim| {
                let (mut free, mut touched) = (free.to_vec(), vec![0; 5]);
                let count = claim(&front, 3, &mut free, &mut touched);
                (free, touched[..count].to_vec())
            });
            assert!(ours == twin);
        }
    }

    #[test]
    fn tiles_draw_in_as_by_the_portable_twin() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any = || Block([(); 4].map(|()| random.u64(..) & random.u64(..)));
        for _ in 0..200 {
            let (from, free) = ([(); 9].map(|()| any()).to_vec(), [(); 9].map(|()| any()));
            let [ours, twin] = [draw_in, block::draw_in].map(|draw| {
                let (mut to, mut free) = (vec![Block::EMPTY; 9], free.to_vec());
                draw(&[3, 5, 4], 3, &from, &mut to, &mut free);
                (to, free)
            });
            assert!(ours == twin);
        }
    }

    #[test]
    fn both_twins_turn_planes_into_bytes() {
        let mut random = fastrand::Rng::with_seed(1);
        let planes = [(); 8].map(|()| Block([(); 4].map(|()| random.u64(..))));
        let byte =
            |cell: usize| (0..8).map(|n| ((planes[n].0[cell / 64] >> (cell % 64)) as u8 & 1) << n).sum();
        for turn in [interleave, block::interleave] {
            let mut bytes = [[0; 8]; 32];
            turn(&planes, &mut bytes);
            assert_eq!(bytes.as_flattened(), (0..256).map(byte).collect::<Vec<u8>>());
        }
    }

    #[test]
    fn both_twins_add_to_the_chosen_bytes_at_every_length() {
        let mut random = fastrand::Rng::with_seed(1);
        for (len, add) in (0..=195usize).flat_map(|len| [add_where, bits::add_where].map(|add| (len, add))) {
            let words: Vec<u64> = (0..len.div_ceil(64)).map(|_| random.u64(..)).collect();
            let (mut bytes, amount): (Vec<u8>, u8) =
                ((0..len).map(|_| random.u8(..)).collect(), random.u8(..));
            let added = |cell: usize| amount * (words[cell / 64] >> (cell % 64) & 1) as u8;
            let expected: Vec<u8> = (0..len).map(|cell| bytes[cell].wrapping_add(added(cell))).collect();
            add(&mut bytes, &words, amount);
            assert_eq!(bytes, expected);
        }
    }

    #[test]
    fn advice_leaves_contents_alone() {
        let mut bytes = Vec::with_capacity(5 << 20);
        bytes.push(7u8);
        prefer_huge_pages(bytes.spare_capacity_mut());
        populate(bytes.spare_capacity_mut());
        prefetch(&bytes, usize::MAX);
        bytes.resize(5 << 20, 7);
        assert!(bytes.iter().all(|&byte| byte == 7));
    }
}
