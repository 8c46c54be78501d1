//! Chooses the vector instructions, and compiles each routine for each choice.

use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Simd};

use super::block::{Block, Patch};
use super::{bytes, steps};

/// Each level is another copy of every search, so SSE4 and AVX-512 have none.
#[derive(Clone, Copy, Debug)]
pub(super) enum Level {
    /// What the build may take for granted: SSE2, NEON, WebAssembly's `simd128`, or no vectors at all.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Level {
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            return Self::Avx2(avx2);
        }
        Self::Baseline
    }

    pub fn current() -> Self {
        static LEVEL: OnceLock<Level> = OnceLock::new();
        if !cfg!(target_arch = "x86_64") {
            return Self::Baseline;
        }
        let forced = || std::env::var_os("GRIDWAY_PORTABLE").is_some_and(|value| !value.is_empty());
        *LEVEL.get_or_init(|| if forced() { Self::Baseline } else { Self::best() })
    }
}

/// Runs `work` compiled for the best instructions at hand. Only code inlined into it gains, so mark the
/// closure and its callees `#[inline(always)]`.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    match Level::current() {
        Level::Baseline => work(),
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(avx2) => avx2.vectorize(work),
    }
}

/// Declares a method that runs a generic routine at a given level, and a function that runs it at the current one.
macro_rules! routine {
    ($module:ident::$name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?) => {
        impl Level {
            #[inline(always)]
            pub fn $name(self, $($argument: $kind),*) $(-> $result)? {
                // The level is a constant here, so only its own arm is kept.
                fn at_baseline($($argument: $kind),*) $(-> $result)? {
                    let baseline = const { fearless_simd::Level::baseline() };
                    fearless_simd::dispatch!(baseline, simd => $module::$name(simd, $($argument),*))
                }
                #[cfg(target_arch = "x86_64")]
                fearless_simd::kernel!(
                    fn with_avx2(avx2: Avx2, $($argument: $kind),*) $(-> $result)? {
                        $module::$name(avx2, $($argument),*)
                    }
                );
                match self {
                    Self::Baseline => at_baseline($($argument),*),
                    #[cfg(target_arch = "x86_64")]
                    Self::Avx2(avx2) => with_avx2(avx2, $($argument),*),
                }
            }
        }

        #[inline(always)]
        pub(crate) fn $name($($argument: $kind),*) $(-> $result)? {
            Level::current().$name($($argument),*)
        }
    };
}

routine!(bytes::find_byte(bytes: &[u8], wanted: u8, found: &mut [u64]));
routine!(bytes::add_where(bytes: &mut [u8], words: &[u64], amount: u8));
routine!(bytes::interleave(planes: &[Block; 8], bytes: &mut [[u8; 8]; 32]));
routine!(steps::claim_around(front: &[Patch], across: usize, free: &mut [Block], touched: &mut [u32]) -> usize);
routine!(steps::draw_in(tiles: &[u32], across: usize, from: &[Block], to: &mut [Block], free: &mut [Block]));
