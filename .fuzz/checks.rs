//! What the fuzz targets share.

use std::sync::LazyLock;

use gridway::{Building, Query};
use gridway_io::{Format, Layout, MapFile, Reader, Role};
use tempfile::NamedTempFile;

/// Three rows and four columns of 100 m, from 117 degrees west on the equator.
pub static MAP: LazyLock<MapFile> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let grid = "ncols 4\nnrows 3\nxllcorner 500000\nyllcorner 0\ncellsize 100\n0 0 0 0 0 1 1 0 0 0 0 0\n";
    std::fs::write(folder.path().join("map.asc"), grid).unwrap();
    std::fs::write(folder.path().join("map.prj"), include_str!("../examples/wildfire/minutes.prj")).unwrap();
    Reader::new().read_map(folder.path().join("map.asc")).unwrap()
});

pub fn saved(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// Whatever places are read lie on the map.
pub fn read_places(bytes: &[u8]) {
    for role in [Role::End(&Query::new()), Role::Fire] {
        if let Ok(places) = Reader::new().max_memory(64 << 20).parse_places(bytes, &MAP, role) {
            assert!(places.cells().iter().all(|cell| MAP.map.grid.kind(cell).is_some()));
        }
    }
}

/// Whatever links and closures are read, for a map or a building, the engine takes.
pub fn read_lists(bytes: &[u8]) {
    let (file, reader, grid) = (saved(bytes), Reader::new().max_memory(64 << 20), &MAP.map.grid);
    let house = Building::new([grid, grid]).unwrap();
    let storeys = Layout::building(&house, [MAP.placement.as_ref(); 2]);
    for (layout, grid) in [(Layout::from(&*MAP), grid), (storeys, house.grid())] {
        if let Ok(links) = reader.read_links(&file, &layout) {
            grid.total(&Query::between((0, 0), (2, 3)).link(links.items)).unwrap();
        }
        for closure in reader.read_closures(&file, &layout).into_iter().flat_map(|list| list.items) {
            assert!(grid.kind(closure.cell()).is_some() && closure.times().0 <= closure.times().1);
        }
    }
}

/// Reads `bytes` as a map of `format`, as whatever they look like, and as a layer. None of that may panic.
pub fn read(format: Format, bytes: &[u8]) {
    let reader = Reader::new().max_memory(64 << 20);
    let forced = reader.clone().format(format).parse_map(bytes);
    let _ = reader.parse_map(bytes);
    let layer = reader.parse_layer(bytes, forced.map_or((2, 3), |file| file.map.grid.shape()));
    let _ = layer.and_then(|layer| layer.directions());
}
