//! Words and vectors of bits, and hints about memory, which hold all of the crate's `unsafe`.
//!
//! `bytes` and `steps` are written once, over the vectors of `fearless_simd`. A vector operation becomes one
//! instruction only if it is inlined into the routine that `dispatch` compiles for a level. So their helpers are
//! `#[inline(always)]` functions: a closure that is left out of line makes a routine twenty times as slow.

pub(crate) mod bits;
pub(crate) mod block;
mod bytes;
mod dispatch;
#[allow(unsafe_code)]
mod hints;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use self::dispatch::{accelerated, add_where, claim_around, draw_in, find_byte, interleave};
pub use self::hints::prefer_huge_pages;
pub(crate) use self::hints::{PREFETCH_AHEAD, populate, prefetch};
