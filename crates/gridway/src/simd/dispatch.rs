//! Chooses vector instructions at run time. Each routine has a portable twin that gives the same result.

use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::bits;
use super::block::{self, Block, Patch};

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

twins!(bits::find_byte(bytes: &[u8], wanted: u8, found: &mut [u64]));
twins!(bits::add_where(bytes: &mut [u8], words: &[u64], amount: u8));
twins!(block::claim_around(front: &[Patch], across: usize, free: &mut [Block], touched: &mut [u32]) -> usize);
twins!(block::draw_in(tiles: &[u32], across: usize, from: &[Block], to: &mut [Block], free: &mut [Block]));
twins!(block::interleave(planes: &[Block; 8], bytes: &mut [[u8; 8]; 32]));
