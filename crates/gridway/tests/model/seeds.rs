//! How many cases a test runs.

/// `GRIDWAY_SOAK`: 20 runs twenty times the cases, and 0.1 a tenth of them.
pub fn soak() -> f64 {
    // WebAssembly has no environment, so it takes the build's.
    #[cfg(target_arch = "wasm32")]
    let times = option_env!("GRIDWAY_SOAK");
    #[cfg(not(target_arch = "wasm32"))]
    let times = std::env::var("GRIDWAY_SOAK").ok();
    let times = times.map_or(1.0, |times| times.parse().unwrap());
    assert!(times > 0.0, "GRIDWAY_SOAK={times} would run no case");
    times
}

/// The seeds for `count` cases, or for as many as [`soak`] asks.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..(count as f64 * soak()).ceil() as u64
}

/// All of some recorded cases, or an even spread of them if [`soak`] asks for a part.
pub fn sample<T>(cases: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    cases.step_by(soak().recip().ceil() as usize)
}

/// Asserts that the cases reached what they were made for, which a part of them need not.
macro_rules! assert_covered {
    ($($assertion:tt)+) => {
        if $crate::seeds::soak() >= 1.0 {
            assert!($($assertion)+);
        }
    };
}
pub(crate) use assert_covered;
