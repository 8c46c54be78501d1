#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = gridway_io::Reader::new().parse_queries(bytes, (2, 4));
});
