//! The page's data on storeys, links, one-way cells, closures and waits.

use std::io::{self, Write};

use gridway::{Cell, EVERY_WAY};
use serde_json::{Value, json};

use super::packing::{write_bytes, write_doubles};
use crate::Scene;
use crate::layout::{Layout, cells};

/// Playing takes as long as so many frames, so a wait of a few steps can be followed however long the route.
const FRAMES_TO_PLAY: usize = 60;

/// Adds those that are small enough to go as plain JSON.
pub(super) fn add_facts(scene: &Scene, plain: &mut Value) {
    let layout = scene.layout();
    let storeys: Vec<Value> = (layout.panels.iter())
        .map(|panel| json!({"firstRow": panel.first_row, "rows": panel.shape.0, "cols": panel.shape.1}))
        .collect();
    let places = |layout: Layout| {
        let origins: Vec<Cell> = layout.panels.iter().map(|panel| panel.origin).collect();
        json!({"rows": layout.shape.0, "cols": layout.shape.1, "origins": origins})
    };
    let arrows: Vec<Value> = (scene.arrows().iter())
        .map(|arrow| json!({"from": arrow.from, "to": arrow.to, "isStairs": arrow.is_stairs}))
        .collect();
    plain["isBuilding"] = json!(layout.is_building);
    plain["storeys"] = json!(storeys);
    plain["layouts"] = json!([places(layout.wide()), places(layout.tall())]);
    plain["arrows"] = json!(arrows);
    plain["stayRange"] = json!(scene.stay_range());
    plain["tracks"] = json!(
        scene.pace(usize::MAX).map(|slider| json!({"slider": slider, "play": scene.pace(FRAMES_TO_PLAY)}))
    );
}

/// Writes the long lists, as members of an object that has others before them. A cell is its index in reading order.
pub(super) fn write_lists(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let shape = scene.map.grid.shape();
    let index = |(row, col): Cell| (row * shape.1 + col) as f64;
    write!(out, r#","links":"#)?;
    let links = scene.links().flat_map(|link| {
        [index(link.ends().0), index(link.ends().1), link.cost(), f64::from(u8::from(link.is_stairs()))]
    });
    write_doubles(links, out)?;

    write!(out, r#","closures":"#)?;
    let closures =
        scene.closures().flat_map(|closure| [index(closure.cell()), closure.times().0, closure.times().1]);
    write_doubles(closures, out)?;

    write!(out, r#","ways":"#)?;
    if cells(shape).any(|cell| scene.one_way(cell).is_some()) {
        write_bytes(cells(shape).map(|cell| scene.one_way(cell).unwrap_or(EVERY_WAY)), out)
    } else {
        write!(out, "null")
    }
}
