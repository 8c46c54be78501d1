//! A map as text, a character a cell. Colours are escape codes, which the caller's stream may strip.

use std::collections::HashMap;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use gridway::{Cell, Field, Kind, Map, Route};

use crate::scene::{cells, cost_range, walked};
use crate::{Scene, number};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Start,
    Goal,
    Traveller,
    Route,
    Waypoint,
    Body,
    Breach,
    Source,
    Burning,
    Wall,
    Blocked,
    OffLimits,
    Cost,
    Floor,
}

impl Mark {
    fn style(self) -> Style {
        match self {
            Self::Start | Self::Goal => AnsiColor::BrightCyan.on_default().bold().invert(),
            Self::Body => AnsiColor::Cyan.on_default(),
            Self::OffLimits => AnsiColor::Magenta.on_default(),
            Self::Route | Self::Waypoint | Self::Traveller => AnsiColor::BrightCyan.on_default().bold(),
            Self::Breach => AnsiColor::BrightYellow.on_default().bold().invert(),
            Self::Source => AnsiColor::Red.on_default().bold().invert(),
            Self::Burning => AnsiColor::Red.on_default(),
            Self::Wall | Self::Blocked => Style::new(),
            Self::Cost => AnsiColor::Yellow.on_default(),
            Self::Floor => Style::new().dimmed(),
        }
    }

    /// The symbols and the meaning, for the marks that need explaining.
    fn key(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Start => ("S", "start"),
            Self::Goal => ("G", "goal"),
            Self::Traveller => ("@", "traveller"),
            Self::Route => (">", "route"),
            Self::Waypoint => ("*", "waypoint"),
            Self::Body => ("o", "under the body"),
            Self::OffLimits => (":", "off limits"),
            Self::Breach => ("B", "breach"),
            Self::Source => ("F", "fire"),
            Self::Burning => ("~", "burning"),
            Self::Blocked => ("X", "blocked"),
            Self::Cost => ("0-9 +", "cost"),
            Self::Wall | Self::Floor => return None,
        })
    }
}

/// The map with the hazard as it is at `time`, and a line that explains the symbols.
pub fn draw(scene: Scene, time: f64) -> String {
    let mut trail = trail(scene, scene.routes.first().map_or(&[], Route::path));
    trail.extend(scene.routes.iter().take(1).flat_map(Route::waypoints).map(|&cell| (cell, WAYPOINT)));
    render(scene.map, scene.arrival, &trail, time)
}

/// The same for a path that is not the engine's route.
pub fn draw_path(map: &Map, arrival: Option<&Field>, path: &[Cell], time: f64) -> String {
    let scene = Scene { arrival, ..Scene::of(map) };
    render(map, arrival, &trail(scene, path), time)
}

/// One moment of an animation. With no route, the traveller is on every cell that is first reached after `since`.
pub fn frame(scene: Scene, since: f64, time: f64) -> String {
    let walked = scene.routes.first().map_or(&[][..], |route| walked(route, time));
    let mut trail = trail(scene, walked);
    let reached = scene
        .reach
        .into_iter()
        .flat_map(Field::finite)
        .filter(|&(_, reached)| since < scene.depart + reached && scene.depart + reached <= time);
    trail.extend(reached.map(|(cell, _)| cell).chain(walked.last().copied()).map(|cell| (cell, TRAVELLER)));
    render(scene.map, scene.arrival, &trail, time)
}

const TRAVELLER: char = '@';
const WAYPOINT: char = '*';
const BODY: char = 'o';

fn render(map: &Map, arrival: Option<&Field>, trail: &HashMap<Cell, char>, time: f64) -> String {
    let ((rows, cols), usual_cost) = (map.grid.shape(), usual_cost(map));
    let (mut text, mut used) = (String::new(), Vec::new());
    for row in 0..rows {
        let cells: Vec<_> =
            (0..cols).map(|col| look(map, arrival, (row, col), trail, usual_cost, time)).collect();
        for run in cells.chunk_by(|a, b| a.0 == b.0) {
            let (style, symbols) =
                (run[0].0.style(), run.iter().map(|(_, symbol)| symbol).collect::<String>());
            let _ = write!(text, "{style}{symbols}{style:#}");
            used.push(run[0].0);
        }
        text.push('\n');
        used.sort();
        used.dedup();
    }
    let keys = used.iter().filter_map(|mark| {
        let ((symbols, meaning), style) = (mark.key()?, mark.style());
        let when = if *mark == Mark::Burning && time.is_finite() {
            format!(" at time {}", number(time, 6))
        } else {
            String::new()
        };
        Some(format!("{style}{symbols}{style:#} {meaning}{when}"))
    });
    text + &keys.collect::<Vec<_>>().join("  ") + "\n"
}

/// For each cell of a route, a symbol that points the way on, and one for each other cell that the body covers.
fn trail(scene: Scene, path: &[Cell]) -> HashMap<Cell, char> {
    let Some(&last) = path.last() else { return HashMap::new() };
    let ways = path
        .windows(2)
        .map(|pair| (pair[0], (pair[1].0.cmp(&pair[0].0) as i8, pair[1].1.cmp(&pair[0].1) as i8)));
    let symbol = |way| match way {
        (0, 1) => '>',
        (0, _) => '<',
        (1, 0) => 'v',
        (_, 0) => '^',
        (down, right) if down == right => '\\',
        _ => '/',
    };
    let square = |&(top, left): &Cell| {
        cells((scene.body, scene.body)).map(move |(row, col)| ((top + row, left + col), BODY))
    };
    let mut trail: HashMap<Cell, char> = path.iter().flat_map(square).collect();
    trail.extend(path.windows(2).filter_map(|pair| bridge(pair[0], pair[1])));
    trail.extend(ways.map(|(cell, way)| (cell, symbol(way))));
    let falls_short = scene.routes.first().is_some_and(|route| !route.reached());
    trail.insert(last, if falls_short { TRAVELLER } else { symbol(way_out(last, scene.last_row())) });
    trail
}

/// A knight's move is drawn as a diagonal and then a straight step. This is the cell between the two, with its symbol.
fn bridge(from: Cell, to: Cell) -> Option<(Cell, char)> {
    match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (1, 2) => Some(((to.0, from.1.midpoint(to.1)), '-')),
        (2, 1) => Some(((from.0.midpoint(to.0), to.1), '|')),
        _ => None,
    }
}

/// The change of row and column that leaves the map from a cell on its border.
pub(crate) fn way_out(cell: Cell, last_row: usize) -> (i8, i8) {
    match cell {
        (0, _) => (-1, 0),
        (row, _) if row == last_row => (1, 0),
        (_, 0) => (0, -1),
        _ => (0, 1),
    }
}

/// The cost that is drawn as plain floor: that of a uniform map, else 0 if only 0 and 1 occur, else 1.
fn usual_cost(map: &Map) -> f64 {
    let (least, most) = cost_range(map);
    if least == most || (least, most) == (0.0, 1.0) { least } else { 1.0 }
}

fn look(
    map: &Map,
    arrival: Option<&Field>,
    cell: Cell,
    trail: &HashMap<Cell, char>,
    usual_cost: f64,
    time: f64,
) -> (Mark, char) {
    let kind = map.grid.kind(cell);
    let is_burning =
        arrival.and_then(|arrival| arrival.get(cell)).is_some_and(|at| at.is_finite() && at <= time);
    match (trail.get(&cell), map.grid.cost(cell).unwrap_or(usual_cost)) {
        (Some(&TRAVELLER), _) => (Mark::Traveller, TRAVELLER),
        (Some(_), _) if kind == Some(Kind::Wall) => (Mark::Breach, 'B'),
        _ if map.starts.contains(cell) => (Mark::Start, 'S'),
        _ if map.goals.contains(cell) => (Mark::Goal, 'G'),
        (Some(&WAYPOINT), _) => (Mark::Waypoint, WAYPOINT),
        (Some(&BODY), _) => (Mark::Body, BODY),
        (Some(&symbol), _) => (Mark::Route, symbol),
        _ if map.fires.contains(cell) => (Mark::Source, 'F'),
        _ if kind == Some(Kind::Wall) => (Mark::Wall, '#'),
        _ if map.grid.is_off_limits(cell) && !is_burning => (Mark::OffLimits, ':'),
        _ if kind == Some(Kind::Blocked) && !map.grid.is_off_limits(cell) => (Mark::Blocked, 'X'),
        _ if is_burning => (Mark::Burning, '~'),
        (_, cost) if cost == usual_cost => (Mark::Floor, '.'),
        (_, cost) => (Mark::Cost, char::from_digit(cost.round() as u32, 10).unwrap_or('+')),
    }
}
