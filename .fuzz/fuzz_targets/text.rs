#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridway_fuzz::read(gridway_io::Format::Text, bytes);
    let floor = gridway::Symbol::Floor;
    let _ = gridway_io::Reader::new().legend(' ', floor).legend('█', floor).parse_map(bytes);
});
