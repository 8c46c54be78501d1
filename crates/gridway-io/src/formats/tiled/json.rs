//! Tiled's JSON.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::document::{Chunk, Document, Group};
use super::tiles::Tiles;
use crate::Error;
use crate::error::Result;
use crate::options::Options;

/// A tile takes two bytes of text at least, and four in a list that grows by doubling.
const BYTES_A_BYTE: usize = 4;

/// A map, a layer or a chunk. They share the keys that matter.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Part {
    r#type: String,
    name: String,
    orientation: Option<String>,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    offsetx: f64,
    offsety: f64,
    compression: String,
    data: Option<Data>,
    chunks: Vec<Part>,
    layers: Vec<Part>,
    objects: Vec<IgnoredAny>,
}

/// Serde's untagged enums would copy a list at 32 bytes a number, and lose the place of an error.
enum Data {
    Listed(Vec<u32>),
    Base64(String),
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tiles or base64")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Data, E> {
        Ok(Data::Base64(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> std::result::Result<Data, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Data::Listed)
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

/// The map, and the options for the steps that hold it.
pub(super) fn parse(text: &str, options: &Options) -> Result<(Part, Options)> {
    let parts = memchr::memchr2_iter(b'{', b'[', text.as_bytes()).count();
    let bytes =
        text.len().saturating_mul(BYTES_A_BYTE).saturating_add(parts.saturating_mul(2 * size_of::<Part>()));
    options.admit_bytes(bytes)?;
    let map = serde_json::from_str(text)
        .map_err(|error| Error::caused_by(format!("this is not a whole, valid Tiled map: {error}"), error))?;
    Ok((map, options.holding(bytes)))
}

pub(super) fn document(map: &Part) -> Document<'_> {
    let orientation = map.orientation.clone().unwrap_or_else(|| "orthogonal".into());
    let mut document = Document { orientation, layers: Vec::new(), has_objects: false };
    add_layers(map, &Group::default(), &mut document);
    document
}

fn add_layers<'a>(parent: &'a Part, group: &Group, document: &mut Document<'a>) {
    for layer in &parent.layers {
        let is_shifted = layer.offsetx != 0.0 || layer.offsety != 0.0;
        match &layer.r#type[..] {
            "tilelayer" => document.layers.push(group.layer(&layer.name, is_shifted, chunks(layer))),
            "group" => add_layers(layer, &group.inner(&layer.name, is_shifted), document),
            _ => document.has_objects |= !layer.objects.is_empty(),
        }
    }
}

fn chunks(layer: &Part) -> Vec<Chunk<'_>> {
    let parts = if layer.data.is_some() { std::slice::from_ref(layer) } else { &layer.chunks };
    let mut chunks = Vec::new();
    for &Part { x, y, width, height, ref data, .. } in parts {
        let tiles = match data {
            Some(Data::Listed(tiles)) => Tiles::Listed(tiles.into()),
            Some(Data::Base64(text)) => Tiles::Base64 { text, compression: &layer.compression },
            None => Tiles::Listed(Vec::new().into()),
        };
        chunks.push(Chunk { x, y, width, height, tiles });
    }
    chunks
}
