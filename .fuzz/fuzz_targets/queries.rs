#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (reader, file) = (gridway_io::Reader::new(), gridway_fuzz::saved(bytes));
    let _ = reader.parse_queries(bytes, (2, 4));
    if let Ok(mut rows) = reader.stream_queries(file.path(), (3, 4), gridway_fuzz::MAP.placement.as_ref()) {
        while let Ok(Some(_)) = rows.next_row() {}
    }
});
