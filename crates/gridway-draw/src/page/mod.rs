//! One HTML file that needs no network. The script only shows numbers that the engine has worked out.

mod packing;

use std::io::{self, Write};

use gridway::{Field, Kind, Route};
use serde_json::{Value, json};

use self::packing::{Packed, deflate};
use crate::Scene;
use crate::scene::{cells, cost_range, range};

/// The longest side of a browser's canvas.
const LONGEST_SIDE: usize = 16_384;
/// The layers may take this many bytes, however small the map.
const LEAST_LAYER_BYTES: usize = 3_000_000;
/// The bytes for one route's times.
const TIMES_BYTES: usize = 100_000;
/// Of each kind. Any more are thinned out evenly.
const MOST_MARKS: usize = 2000;
/// What a browser's canvas holds on any device.
const MOST_CELLS: usize = 4096 * 4096;

/// Writes the page. `leave_by` is shown when the pointer is on a cell.
///
/// # Errors
/// If `out` fails, or the map is too large for a browser.
pub fn html(scene: Scene, title: &str, leave_by: Option<&Field>, out: &mut dyn Write) -> io::Result<()> {
    let (map, shape @ (rows, cols)) = (scene.map, scene.map.grid.shape());
    if rows * cols > MOST_CELLS || rows.max(cols) > LONGEST_SIDE {
        return Err(io::Error::other(
            "a page holds at most 4096 x 4096 cells, and 16384 along a side; draw a .png",
        ));
    }
    let kind = |cell| match map.grid.kind(cell) {
        Some(Kind::Floor) => 0,
        Some(Kind::Wall) => 1,
        _ => 2,
    };
    let costs = cells(shape).map(|cell| map.grid.cost(cell).unwrap_or(0.0)).collect();
    let fields =
        [scene.arrival, leave_by, scene.reach].map(|field| field.map(|field| field.iter().collect()));
    let [arrival, leave_by, reach] = fields;
    // Three bytes a cell keep a page of a million cells under 5 MB.
    let [cost, arrival, leave_by, reach] =
        Packed::within([Some(costs), arrival, leave_by, reach], (3 * rows * cols).max(LEAST_LAYER_BYTES));
    let marks = |cells: &gridway::Cells| {
        cells.iter().step_by(cells.len().div_ceil(MOST_MARKS).max(1)).collect::<Vec<_>>()
    };
    let data = json!({
        "title": title, "caption": scene.caption, "rows": rows, "cols": cols, "duration": scene.duration(),
        "kinds": deflate(&cells(shape).map(kind).collect::<Vec<u8>>()),
        "layers": {"cost": cost, "arrival": arrival, "leaveBy": leave_by, "reach": reach},
        "costRange": cost_range(map),
        "arrivalRange": scene.arrival.and_then(|arrival| range(arrival.finite().map(|(_, time)| time))),
        "starts": marks(&map.starts), "goals": marks(&map.goals), "fires": marks(&map.fires),
        "routes": scene.routes.iter().map(route).collect::<Vec<_>>(),
    });
    // The data go in last and hold no "<", so nothing in them can be taken for markup or for a slot.
    let script = [
        include_str!("../../web/data.js"),
        include_str!("../../web/view.js"),
        include_str!("../../web/front.js"),
        include_str!("../../web/page.js"),
    ];
    let lines = script.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with("import "));
    let page = include_str!("../../web/page.html")
        .replace("/* style */", include_str!("../../web/page.css"))
        .replace("/* script */", &lines.collect::<Vec<_>>().join("\n"))
        .replace("\"data\": null", &format!("\"data\": {}", data.to_string().replace('<', "\\u003c")));
    out.write_all(page.as_bytes())
}

fn route(route: &Route) -> Value {
    let path = route.path();
    let moves: Vec<u8> = path
        .windows(2)
        .map(|pair| (3 * (pair[1].0 + 1 - pair[0].0) + pair[1].1 + 1 - pair[0].1) as u8)
        .collect();
    let counts_steps = (0..).zip(route.times()).all(|(step, time)| f64::from(step) == time);
    let [times] = Packed::within([(!counts_steps).then(|| route.times().collect())], TIMES_BYTES);
    json!({
        "cost": route.cost(), "steps": route.steps(), "breaches": route.breaches(), "slack": route.slack(),
        "start": path[0], "moves": deflate(&moves), "times": times, "end": route.times().last(), "tightest": route.tightest(),
    })
}
