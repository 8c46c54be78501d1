#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for problem in gridway_judge::PROBLEMS {
        let _ = problem.solve(bytes);
    }
});
