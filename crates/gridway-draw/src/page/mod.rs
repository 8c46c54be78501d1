//! One HTML file that needs no network. The script only shows numbers that the engine has worked out.

mod packing;

use std::io::{self, Write};

use gridway::{Field, Kind, Route};
use serde_json::{Value, json};

use self::packing::{Packed, numbers, write_bytes};
use crate::Scene;
use crate::scene::{cells, cost_range, range};

/// The longest side of a browser's canvas.
const LONGEST_SIDE: usize = 16_384;
/// The layers may take this many bytes, however small the map.
const LEAST_LAYER_BYTES: u64 = 3_000_000;
/// The bytes for one route's times.
const TIMES_BYTES: u64 = 100_000;
/// Of each kind. Any more are thinned out evenly.
const MOST_MARKS: usize = 2000;
/// What a browser's canvas holds on any device.
const MOST_CELLS: usize = 4096 * 4096;

/// About the most memory that writing a page takes, whatever the map's size.
pub const BYTES: usize = 1 << 20;

/// Writes the page. `leave_by` is shown when the pointer is on a cell.
///
/// # Errors
/// If `out` fails, or the map is too large for a browser.
pub fn html(scene: Scene, title: &str, leave_by: Option<&Field>, out: &mut dyn Write) -> io::Result<()> {
    let (rows, cols) = scene.map.grid.shape();
    if rows * cols > MOST_CELLS || rows.max(cols) > LONGEST_SIDE {
        return Err(io::Error::other(
            "a page holds at most 4096 x 4096 cells, and 16384 along a side; draw a .png",
        ));
    }
    let script = [
        include_str!("../../web/data.js"),
        include_str!("../../web/view.js"),
        include_str!("../../web/front.js"),
        include_str!("../../web/page.js"),
    ];
    let lines = script.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with("import "));
    let page = include_str!("../../web/page.html")
        .replace("/* style */", include_str!("../../web/page.css"))
        .replace("/* script */", &lines.collect::<Vec<_>>().join("\n"));
    let (before, after) = page.split_once("\"data\": null").expect("the page has a slot for its data");
    write!(out, "{before}\"data\": ")?;
    write_data(scene, title, leave_by, out)?;
    out.write_all(after.as_bytes())
}

fn write_data(scene: Scene, title: &str, leave_by: Option<&Field>, out: &mut dyn Write) -> io::Result<()> {
    let (map, shape @ (rows, cols)) = (scene.map, scene.map.grid.shape());
    let marks = |cells: &gridway::Cells| {
        cells.iter().step_by(cells.len().div_ceil(MOST_MARKS).max(1)).collect::<Vec<_>>()
    };
    let facts = json!({
        "title": title, "caption": scene.caption, "rows": rows, "cols": cols, "duration": scene.duration(), "body": scene.body,
        "costRange": cost_range(map),
        "arrivalRange": scene.arrival.and_then(|arrival| range(arrival.finite().map(|(_, time)| time))),
        "starts": marks(&map.starts), "goals": marks(&map.goals), "fires": marks(&map.fires),
    });
    begin_object(&facts, out)?;

    let kind = |cell| match map.grid.kind(cell) {
        Some(Kind::Floor) => 0,
        Some(Kind::Wall) => 1,
        _ if map.grid.is_off_limits(cell) => 3,
        _ => 2,
    };
    write!(out, r#","kinds":"#)?;
    write_bytes(cells(shape).map(kind), out)?;

    let costs = numbers(|| cells(shape).map(|cell| map.grid.cost(cell).unwrap_or(0.0)));
    let [arrival, leave_by, reach] =
        [scene.arrival, leave_by, scene.reach].map(|field| field.map(|field| numbers(|| field.iter())));
    // Three bytes a cell keep a page of a million cells under 5 MB.
    let bytes = LEAST_LAYER_BYTES.max(3 * (rows * cols) as u64);
    let layers = Packed::within([Some(costs), arrival, leave_by, reach], bytes)?;
    write!(out, r#","layers":{{"#)?;
    for (index, (name, layer)) in ["cost", "arrival", "leaveBy", "reach"].into_iter().zip(layers).enumerate()
    {
        write!(out, r#"{}"{name}":"#, comma_before(index))?;
        Packed::write(layer, out)?;
    }

    write!(out, r#"}},"routes":["#)?;
    for (index, route) in scene.routes.iter().enumerate() {
        write!(out, "{}", comma_before(index))?;
        write_route(route, out)?;
    }
    write!(out, "]}}")
}

fn write_route(route: &Route, out: &mut dyn Write) -> io::Result<()> {
    let path = route.path();
    let facts = json!({
        "cost": route.cost(), "steps": route.steps(), "breaches": route.breaches(), "slack": route.slack(),
        "start": path[0], "end": route.times().last(), "tightest": route.tightest(),
        "gap": (!route.reached()).then(|| route.gap()), "waypoints": route.waypoints(),
    });
    begin_object(&facts, out)?;
    write!(out, r#","moves":"#)?;
    let moves =
        path.windows(2).map(|pair| (3 * (pair[1].0 + 1 - pair[0].0) + pair[1].1 + 1 - pair[0].1) as u8);
    write_bytes(moves, out)?;
    let counts_steps = (0..).zip(route.times()).all(|(step, time)| f64::from(step) == time);
    let [times] = Packed::within([(!counts_steps).then(|| numbers(|| route.times()))], TIMES_BYTES)?;
    write!(out, r#","times":"#)?;
    Packed::write(times, out)?;
    write!(out, "}}")
}

/// Writes an object without its closing brace, and with no "<" that could be taken for markup.
fn begin_object(object: &Value, out: &mut dyn Write) -> io::Result<()> {
    let text = object.to_string().replace('<', "\\u003c");
    out.write_all(text.strip_suffix('}').unwrap_or(&text).as_bytes())
}

fn comma_before(index: usize) -> &'static str {
    if index == 0 { "" } else { "," }
}
