#![no_main]

use std::sync::LazyLock;

use gridway_judge::{BuiltIn, PROBLEMS, Problem};

static PARSED: LazyLock<Vec<Problem>> = LazyLock::new(|| PROBLEMS.iter().map(BuiltIn::problem).collect());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for problem in PARSED.iter() {
        let _ = problem.solve(bytes);
    }
});
