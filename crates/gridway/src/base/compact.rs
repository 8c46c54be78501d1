//! Where a build trades some speed for size.
//!
//! Functions of more than a few lines are forced inline only outside WebAssembly, for the same reason. There it serves
//! `simd::accelerated` too, which WebAssembly has no need of.

/// WebAssembly is downloaded before it runs, so it has fewer copies of generic code, and none for threads.
pub(crate) const IS_COMPACT: bool = cfg!(target_family = "wasm");
