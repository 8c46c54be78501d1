//! One HTML file that needs no network. The script only shows numbers that the engine has worked out.

mod packing;
mod rules;
mod source;

use std::io::{self, Write};

use gridway::{Cause, Cell, Explanation, Field, Kind, Route};
use serde_json::{Value, json};

use self::packing::{Packed, numbers, write_bytes, write_doubles};
use crate::Scene;
use crate::layout::cells;
use crate::relief::{self, Relief};
use crate::scene::{cost_range, range};

/// The longest side of a browser's canvas.
const LONGEST_SIDE: usize = 16_384;
/// The layers may take this many bytes, however small the map.
const LEAST_LAYER_BYTES: u64 = 3_000_000;
/// About the most that the shade of a cell takes, once deflated.
const BITS_A_SHADE: u64 = 5;
/// The bytes for one route's times.
const TIMES_BYTES: u64 = 100_000;
/// Of each kind. Any more are thinned out evenly.
const MOST_MARKS: usize = 2000;
/// What a browser's canvas holds on any device.
const MOST_CELLS: usize = 4096 * 4096;

/// About the most memory that writing a page takes, whatever the map's size.
pub const BYTES: usize = 1 << 20;

/// What a page shows and a picture does not.
#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    /// The heading.
    pub title: &'a str,
    /// Shown when the pointer is on a cell.
    pub leave_by: Option<&'a Field>,
    /// Why there is no route.
    pub why: Option<Explanation>,
    /// The quickest route once that cause is lifted.
    pub attempt: Option<&'a Route>,
}

/// Writes the page.
///
/// # Errors
/// If `out` fails, or the map is too large for a browser.
pub fn html(scene: Scene, extras: Extras, out: &mut dyn Write) -> io::Result<()> {
    let (rows, cols) = scene.map.grid.shape();
    if rows * cols > MOST_CELLS || rows.max(cols) > LONGEST_SIDE {
        return Err(io::Error::other(
            "a page holds at most 4096 x 4096 cells, and 16384 along a side; draw a .png",
        ));
    }
    let page = source::page();
    let (before, after) = page.split_once("\"data\": null").expect("the page has a slot for its data");
    write!(out, "{before}\"data\": ")?;
    write_data(scene, extras, out)?;
    out.write_all(after.as_bytes())
}

fn write_data(scene: Scene, extras: Extras, out: &mut dyn Write) -> io::Result<()> {
    let Extras { title, leave_by, why, attempt } = extras;
    let (map, shape @ (rows, cols)) = (scene.map, scene.map.grid.shape());
    let marks = |cells: &gridway::Cells| thinned(cells.iter(), cells.len());
    let mut plain = json!({
        "rows": rows, "cols": cols, "duration": scene.duration(), "body": scene.body,
        "costRange": cost_range(map),
        "arrivalRange": scene.arrival.and_then(|arrival| range(arrival.finite().map(|(_, time)| time))),
        "starts": marks(&map.starts), "goals": marks(&map.goals), "fires": marks(&map.fires),
        "clock": if scene.counts_steps() { "steps" } else { "cost" }, "depart": scene.depart,
        "margin": scene.query.map_or(0.0, |query| query.rules().margin), "shadeLevels": relief::LEVELS,
        "stranded": scene.stranded.map(|cells| thinned(cells.iter().copied(), cells.len())),
    });
    rules::add_facts(&scene, &mut plain);
    let no_route = why.map(|why| {
        json!({"cause": why.cause.map(Cause::name), "atGoal": why.at_goal, "breachesNeeded": why.breaches_needed})
    });
    let facts = json!({
        "title": title, "caption": scene.caption, "plain": plain, "period": scene.period(), "noRoute": no_route,
    });
    begin_object(&facts, out)?;
    rules::write_lists(&scene, out)?;

    let kind = |cell| match map.grid.kind(cell) {
        Some(Kind::Floor) => 0,
        Some(Kind::Wall) => 1,
        _ if map.grid.is_off_limits(cell) => 3,
        _ if scene.building.is_some_and(|building| building.position(cell).is_none()) => 4,
        _ => 2,
    };
    write!(out, r#","kinds":"#)?;
    write_bytes(cells(shape).map(kind), out)?;

    let relief = Relief::of(&map.grid, 1);
    write!(out, r#","shades":"#)?;
    match relief {
        Some(relief) => write_bytes(cells(shape).map(|cell| relief.shade(cell).cast_unsigned()), out)?,
        None => write!(out, "null")?,
    }

    let height = |cell| map.grid.elevation(cell).unwrap_or(f64::INFINITY);
    let heights = map.grid.has_elevation().then(|| numbers(|| cells(shape).map(height)));
    let costs = numbers(|| cells(shape).map(|cell| map.grid.cost(cell).unwrap_or(0.0)));
    let [arrival, leave_by, reach] =
        [scene.arrival, leave_by, scene.reach].map(|field| field.map(|field| numbers(|| field.iter())));
    let leaves = scene.stay_range().map(|_| numbers(|| cells(shape).map(|cell| scene.burning(cell).1)));
    // Three bytes a cell keep a page of a million cells under 5 MB.
    let for_shades = relief.map_or(0, |_| (rows * cols) as u64 * BITS_A_SHADE / 8);
    let bytes = LEAST_LAYER_BYTES.max(3 * (rows * cols) as u64) - for_shades;
    let layers = Packed::within([Some(costs), heights, arrival, leave_by, reach, leaves], bytes)?;
    write!(out, r#","layers":{{"#)?;
    for (index, (name, layer)) in
        ["cost", "height", "arrival", "leaveBy", "reach", "leaves"].into_iter().zip(layers).enumerate()
    {
        write!(out, r#"{}"{name}":"#, comma_before(index))?;
        Packed::write(layer, out)?;
    }

    write!(out, r#"}},"attempt":"#)?;
    match attempt {
        Some(attempt) => write_route(&scene, attempt, out)?,
        None => write!(out, "null")?,
    }
    write!(out, r#","routes":["#)?;
    for (index, route) in scene.routes.iter().enumerate() {
        write!(out, "{}", comma_before(index))?;
        write_route(&scene, route, out)?;
    }
    write!(out, "]}}")
}

fn thinned(cells: impl Iterator<Item = Cell>, count: usize) -> Vec<Cell> {
    cells.step_by(count.div_ceil(MOST_MARKS).max(1)).collect()
}

/// Its times count from the departure, as single precision could not tell them apart on a clock that reads much more.
fn write_route(scene: &Scene, route: &Route, out: &mut dyn Write) -> io::Result<()> {
    let (path, elapsed) = (route.path(), || route.times().map(|time| scene.elapsed(time)));
    let hops: Vec<(usize, Cell)> = route.links().iter().map(|&index| (index, path[index + 1])).collect();
    let facts = json!({
        "cost": route.cost(), "steps": route.steps(), "breaches": route.breaches(), "slack": route.slack(),
        "start": path[0], "end": scene.elapsed(scene.end_of(route)), "tightest": route.tightest(),
        "gap": (!route.reached()).then(|| route.gap()), "waypoints": route.waypoints(),
        "hops": hops, "waits": route.waits(), "exit": route.exits().then(|| scene.way_out(path[path.len() - 1])),
    });
    begin_object(&facts, out)?;
    write!(out, r#","moves":"#)?;
    // A move's place in the 5 x 5 cells around where it begins, which hold the knight's moves. A link is in `hops`.
    let moves = path.windows(2).enumerate().map(|(index, pair)| match route.links().binary_search(&index) {
        Ok(_) => 0,
        Err(_) => (5 * (pair[1].0 + 2 - pair[0].0) + pair[1].1 + 2 - pair[0].1) as u8,
    });
    write_bytes(moves, out)?;
    if !route.waits().is_empty() {
        // After a long wait, single precision could not tell one step from the next.
        write!(out, r#","exactTimes":"#)?;
        write_doubles(elapsed(), out)?;
        return write!(out, "}}");
    }
    let counts_steps = (0..).zip(elapsed()).all(|(step, time)| f64::from(step) == time);
    let [times] = Packed::within([(!counts_steps).then(|| numbers(elapsed))], TIMES_BYTES)?;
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
