#![no_main]

use gridway_judge::Problem;
use gridway_judge::generate::{self, Size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(problem) = Problem::parse("fuzzed", text) else { return };
    if let Ok(input) = generate::input(&problem, None, Size::Exactly(3, 3), text.len() as u64) {
        let _ = problem.solve(input.as_bytes());
    }
});
