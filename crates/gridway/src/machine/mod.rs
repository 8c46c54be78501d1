//! Primitives that depend on the processor or the system: all of the crate's `unsafe`.
//!
//! Vector instructions are chosen at run time. Each routine has a portable twin that gives the same result.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod hints;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub(crate) use self::hints::{populate, prefer_huge_pages, prefetch};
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

/// Declares a routine that runs its namesake in `avx2` or in the given portable module.
macro_rules! twins {
    ($portable:ident::$name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?) => {
        #[inline(always)]
        pub(crate) fn $name($($argument: $kind),*) $(-> $result)? {
            match Level::current() {
                Level::Portable => $portable::$name($($argument),*),
                // SAFETY: the level is `Avx2` only if the processor has AVX2.
                #[cfg(target_arch = "x86_64")]
                Level::Avx2 => unsafe { avx2::$name($($argument),*) },
            }
        }
    };
}

twins!(bits::add_where(bytes: &mut [u8], words: &[u64], amount: u8));
twins!(block::claim_around(front: &[Patch], across: usize, free: &mut [Block], touched: &mut [u32]) -> usize);
twins!(block::draw_in(tiles: &[u32], across: usize, from: &[Block], to: &mut [Block], free: &mut [Block]));
twins!(block::interleave(planes: &[Block; 8], bytes: &mut [[u8; 8]; 32]));
