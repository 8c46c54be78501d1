//! Where a build trades a little speed for size.

/// WebAssembly is downloaded before it runs, so it has fewer copies of generic code, and none for threads.
pub(crate) const IS_COMPACT: bool = cfg!(target_family = "wasm");
