//! Tiled's XML.

use std::str::FromStr;

use roxmltree::Node;

use super::document::{Chunk, Document, Group};
use super::tiles::{self, Tiles};
use crate::error::Result;
use crate::xml;

pub(super) fn document<'a>(tree: &'a roxmltree::Document<'a>) -> Result<Document<'a>> {
    let map = tree.root_element();
    if !map.has_tag_name("map") {
        return Err(xml::error(map, "expected the <map> of a Tiled map"));
    }
    let orientation = map.attribute("orientation").unwrap_or("orthogonal").into();
    let mut document = Document { orientation, layers: Vec::new(), has_objects: false };
    add_layers(map, &Group::default(), &mut document)?;
    Ok(document)
}

fn add_layers<'a>(parent: Node<'a, 'a>, group: &Group, document: &mut Document<'a>) -> Result<()> {
    for node in parent.children() {
        let name = node.attribute("name").unwrap_or("");
        let is_set = |key| node.attribute(key).is_some_and(|offset| offset.parse() != Ok(0.0));
        let is_shifted = is_set("offsetx") || is_set("offsety");
        match node.tag_name().name() {
            "layer" => document.layers.push(group.layer(name, is_shifted, chunks(node)?)),
            "group" => add_layers(node, &group.inner(name, is_shifted), document)?,
            "objectgroup" => document.has_objects |= xml::child(node, "object").is_some(),
            _ => {}
        }
    }
    Ok(())
}

fn whole<T: FromStr>(node: Node, key: &str) -> Result<T> {
    let number = node.attribute(key).and_then(|text| text.trim().parse().ok());
    number.ok_or_else(|| xml::error(node, format!("{key} must be a whole number")))
}

fn chunks<'a>(layer: Node<'a, 'a>) -> Result<Vec<Chunk<'a>>> {
    let data = xml::child(layer, "data").ok_or_else(|| xml::error(layer, "it has no <data>"))?;
    let chunk = |(x, y), sized: Node<'a, 'a>, holder| {
        Ok(Chunk {
            x,
            y,
            width: whole(sized, "width")?,
            height: whole(sized, "height")?,
            tiles: tiles(data, holder)?,
        })
    };
    if layer.document().root_element().attribute("infinite") != Some("1") {
        return Ok(vec![chunk((0, 0), layer, data)?]);
    }
    xml::children(data, "chunk")
        .map(|node| chunk((whole(node, "x")?, whole(node, "y")?), node, node))
        .collect()
}

/// The tiles in `holder`, which `data` says how to read.
fn tiles<'a>(data: Node<'a, 'a>, holder: Node<'a, 'a>) -> Result<Tiles<'a>> {
    let text = xml::text(holder);
    match data.attribute("encoding") {
        Some("csv") => Ok(Tiles::Csv(text)),
        Some("base64") => {
            Ok(Tiles::Base64 { text, compression: data.attribute("compression").unwrap_or("") })
        }
        Some(_) => Err(xml::error(data, "the encoding must be csv or base64")),
        None => {
            let number = |tile: Node| {
                tile.attribute("gid").map_or(Ok(0), tiles::number).map_err(|error| xml::error(tile, error))
            };
            Ok(Tiles::Listed(xml::children(holder, "tile").map(number).collect::<Result<_>>()?))
        }
    }
}
