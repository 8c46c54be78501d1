//! Words and vectors of bits, and hints about memory: all of the crate's `unsafe`.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod bits;
pub(crate) mod block;
mod dispatch;
mod hints;
#[cfg(test)]
mod tests;

pub(crate) use self::dispatch::{accelerated, add_where, claim_around, draw_in, find_byte, interleave};
pub use self::hints::prefer_huge_pages;
pub(crate) use self::hints::{PREFETCH_AHEAD, populate, prefetch};
