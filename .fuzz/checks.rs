//! What the fuzz targets share.

use gridway_io::{Format, Reader};

/// Reads `bytes` as a map of `format`, as whatever they look like, and as a layer. None of that may panic.
pub fn read(format: Format, bytes: &[u8]) {
    let reader = Reader::new().max_memory(64 << 20);
    let forced = reader.clone().format(format).parse_map(bytes);
    let _ = reader.parse_map(bytes);
    let _ = reader.parse_layer(bytes, forced.map_or((2, 3), |file| file.map.grid.shape()));
}
