//! Maps of the Tiled editor: the tile numbers of one layer. The tile sets are not needed.

mod document;
mod json;
mod tiles;
mod tmx;

use document::{Chunk, Document, TileLayer};

use crate::encoding::is_blank;
use crate::error::Result;
use crate::options::Options;
use crate::raster::Raster;
use crate::{Error, Layer, MapFile, Values};

/// The bits above these say how a tile is flipped or turned.
const NUMBER_BITS: u32 = 0x0fff_ffff;
/// How many layers a message lists.
const LISTED_LAYERS: usize = 20;

pub(crate) fn looks_like_one(text: &str) -> bool {
    let text = text.trim_start_matches(is_blank);
    (text.starts_with('<') && text.contains("<map")) || (text.starts_with('{') && text.contains("\"layers\""))
}

pub(crate) fn read_map(text: &str, options: &Options) -> Result<MapFile> {
    let mut layer = read_layer(text, options)?;
    if options.values.is_some() || options.classes.is_some() {
        return Raster::from(layer).into_map(options);
    }
    let note = "each tile is read as a wall and each empty cell as floor; --classes gives tile numbers other \
        meanings, and --values floor swaps the two";
    layer.notes.push(note.into());
    Raster::from(layer).into_map(&Options { values: Some(Values::Walls), ..options.clone() })
}

pub(crate) fn read_layer(text: &str, options: &Options) -> Result<Layer> {
    let text = text.trim_matches(is_blank);
    if text.starts_with('{') {
        let (map, options) = json::parse(text, options)?;
        numbers(&json::document(&map), &options)
    } else {
        let tree = crate::xml::parse(text, options)?;
        numbers(&tmx::document(&tree)?, &options.holding(crate::xml::bytes_for(text)))
    }
}

fn numbers(document: &Document, options: &Options) -> Result<Layer> {
    if !["orthogonal", "isometric"].contains(&&document.orientation[..]) {
        return Err(Error::new(format!(
            "the map is {:?}, so its cells do not have a square grid's neighbours; only orthogonal and \
             isometric maps are read",
            document.orientation
        )));
    }
    let layer = pick(&document.layers, options)?;
    // All layers count, so that those of an infinite map line up.
    let chunks = || document.layers.iter().flat_map(|layer| &layer.chunks);
    let (top, left) = (chunks().map(|chunk| chunk.y).min(), chunks().map(|chunk| chunk.x).min());
    let (top, left) = top.zip(left).ok_or_else(|| Error::new("the map has no tiles"))?;
    let place = |chunk: &Chunk| (u64::from(chunk.y.abs_diff(top)), u64::from(chunk.x.abs_diff(left)));
    let rows = chunks().map(|chunk| place(chunk).0 + u64::from(chunk.height)).max().unwrap_or(0);
    let cols = chunks().map(|chunk| place(chunk).1 + u64::from(chunk.width)).max().unwrap_or(0);
    let cells = options.admit(rows, cols, size_of::<f64>())?;
    let (mut values, options) = (vec![0.0; cells], &options.holding(cells * size_of::<f64>()));
    for chunk in &layer.chunks {
        let ((row, col), width) = (place(chunk), chunk.width as usize);
        let tiles = chunk.tiles.decode(width * chunk.height as usize, options);
        let tiles =
            tiles.map_err(|error| error.with_remark(Some(&format!("in the layer {:?}", layer.path))))?;
        for (row, tiles) in (row..).zip(tiles.chunks(width.max(1))) {
            let values = &mut values[(row * cols + col) as usize..];
            values.iter_mut().zip(tiles).for_each(|(value, tile)| *value = f64::from(tile & NUMBER_BITS));
        }
    }
    let mut notes = Vec::new();
    if (top, left) != (0, 0) {
        notes.push(format!("the map is infinite, and the cell (0, 0) is its tile at x = {left}, y = {top}"));
    }
    if layer.is_shifted {
        notes.push(format!("the layer {:?} is drawn with an offset, which is not applied", layer.path));
    }
    if document.has_objects {
        notes.push("the map's objects are not read, only its tiles".into());
    }
    Ok(Layer { notes, ..Layer::new((rows as usize, cols as usize), values) })
}

fn pick<'a, 'b>(layers: &'a [TileLayer<'b>], options: &Options) -> Result<&'a TileLayer<'b>> {
    let wanted = options.layer.as_deref();
    let mut found: Vec<_> =
        layers.iter().filter(|layer| wanted.is_none_or(|name| name == layer.path)).collect();
    if found.is_empty() {
        found.extend(layers.iter().filter(|layer| wanted == Some(&layer.name)));
    }
    let names: Vec<String> =
        layers.iter().take(LISTED_LAYERS).map(|layer| format!("{:?}", layer.path)).collect();
    let names = names.join(", ");
    Err(Error::new(match (&found[..], wanted) {
        (&[layer], _) => return Ok(layer),
        _ if layers.is_empty() => "the map has no layer of tiles".into(),
        (_, None) => format!("the map has several layers of tiles; pick one with --layer: {names}"),
        ([], Some(name)) => format!("the map has no layer of tiles called {name:?}; it has {names}"),
        (_, Some(name)) => {
            format!("several layers are called {name:?}; add its group, or rename it: {names}")
        }
    }))
}
