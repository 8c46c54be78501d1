#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = gridway_io::Reader::new().read_slope_table(gridway_fuzz::saved(bytes));
});
