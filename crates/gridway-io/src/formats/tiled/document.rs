//! What is read of a Tiled map.

use super::tiles::Tiles;

/// What either form of the file says.
pub(super) struct Document<'a> {
    pub orientation: String,
    pub layers: Vec<TileLayer<'a>>,
    pub has_objects: bool,
}

pub(super) struct TileLayer<'a> {
    pub name: String,
    /// With the names of its groups, as in `group/name`.
    pub path: String,
    /// Whether it, or a group of it, is drawn away from the grid.
    pub is_shifted: bool,
    /// One, unless the map is infinite.
    pub chunks: Vec<Chunk<'a>>,
}

pub(super) struct Chunk<'a> {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub tiles: Tiles<'a>,
}

/// What the groups round a layer pass on to it.
#[derive(Default)]
pub(super) struct Group {
    prefix: String,
    is_shifted: bool,
}

impl Group {
    pub fn inner(&self, name: &str, is_shifted: bool) -> Self {
        Self { prefix: format!("{}{name}/", self.prefix), is_shifted: self.is_shifted || is_shifted }
    }

    pub fn layer<'a>(&self, name: &str, is_shifted: bool, chunks: Vec<Chunk<'a>>) -> TileLayer<'a> {
        let path = format!("{}{name}", self.prefix);
        TileLayer { name: name.into(), path, is_shifted: self.is_shifted || is_shifted, chunks }
    }
}
