//! What the header of a table may call the parts of a position, as [`squeezed`] gives it.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Axes {
    Cells,
    Map,
    Degrees,
}

pub(crate) const CELL_WORDS: [&[&str]; 2] = [&["row", "r"], &["col", "column", "c"]];
pub(crate) const MAP_WORDS: [&[&str]; 2] =
    [&["x", "easting", "xcoord", "pointx"], &["y", "northing", "ycoord", "pointy"]];
pub(crate) const DEGREE_WORDS: [&[&str]; 2] = [&["lon", "lng", "long", "longitude"], &["lat", "latitude"]];
pub(crate) const AXIS_WORDS: [(Axes, [&[&str]; 2]); 3] =
    [(Axes::Cells, CELL_WORDS), (Axes::Map, MAP_WORDS), (Axes::Degrees, DEGREE_WORDS)];
/// Only the first can mean nothing else.
pub(crate) const STOREY_WORDS: [&str; 5] = ["storey", "story", "floor", "level", "s"];

/// A name in lower case, without punctuation or a unit in brackets: `X_Coord (m)` is `xcoord`.
pub(crate) fn squeezed(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or(name);
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
