//! Reading and writing each format.

mod binary;
mod classes;
mod damaged;
mod fitting;
mod ground;
mod labels;
mod lists;
mod mazes;
mod placed;
mod places;
mod routes;
mod slopes;
mod stairs;
mod tables;
mod tiled;

use std::path::PathBuf;

use gridway::Kind;
use gridway_io::{MapFile, Reader};

/// A file with these contents, which lasts as long as the folder.
fn saved(folder: &tempfile::TempDir, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    path
}

/// A map as rows between slashes: marks, `#`, `X`, and each other cell's cost.
fn show(file: &MapFile) -> String {
    let (map, (rows, cols)) = (&file.map, file.map.grid.shape());
    let cell = |cell| match map.grid.kind(cell).unwrap() {
        _ if map.starts.contains(cell) => "S".into(),
        _ if map.goals.contains(cell) => "G".into(),
        _ if map.fires.contains(cell) => "F".into(),
        Kind::Wall => "#".into(),
        Kind::Blocked => "X".into(),
        Kind::Floor => map.grid.cost(cell).unwrap().to_string(),
    };
    (0..rows)
        .map(|row| (0..cols).map(|col| cell((row, col))).collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("/")
}

#[track_caller]
fn read(reader: &Reader, bytes: impl AsRef<[u8]>) -> String {
    reader.parse_map(bytes.as_ref()).map_or_else(|error| format!("error: {error}"), |file| show(&file))
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, parts: &[&str]) {
    let message = read(&Reader::new(), bytes);
    assert!(
        message.starts_with("error") && parts.iter().all(|part| message.contains(part)),
        "{parts:?} are not all in {message:?}"
    );
}

#[track_caller]
fn notes(reader: &Reader, bytes: impl AsRef<[u8]>) -> String {
    reader.parse_map(bytes.as_ref()).unwrap().notes.join("\n")
}
