//! A map as text, a character a cell. Colours are escape codes, which the caller's stream may strip.

mod look;
mod marks;
mod race;
mod trail;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use gridway::{Building, Cell, Field, Map};

use self::look::Look;
use self::marks::Mark;
pub use self::race::draw_race;
use self::trail::{TRAVELLER, Trail};
use crate::layout::{Layout, label};
use crate::scene::walked;
use crate::waits::wait_at;
use crate::{Scene, number};

/// The lines and columns that a map of this `shape` takes without its legend. Storeys are wrapped to `width`.
pub fn size(shape: (usize, usize), building: Option<&Building>, width: usize) -> (usize, usize) {
    let layout = Layout::stacked(shape, building).for_text(width);
    (layout.shape.0 + usize::from(layout.is_building), layout.shape.1)
}

/// The map with the hazard as it is at `time`, and a line that explains the symbols.
pub fn draw(scene: Scene, time: f64, width: usize) -> String {
    let mut trail = Trail::new();
    if let Some(route) = scene.routes.first() {
        trail = trail::of_path(scene, route.path(), route.links());
        trail.extend(route.waypoints().iter().map(|&cell| (cell, (Mark::Waypoint, '*'))));
        trail.extend(trail::events(scene, route, route.path().len()));
    }
    render(&Look::new(scene, time, trail, Vec::new()), width)
}

/// The same for a path that is not the engine's route.
pub fn draw_path(map: &Map, path: &[Cell]) -> String {
    let scene = Scene::of(map);
    render(&Look::new(scene, 0.0, trail::of_path(scene, path, &[]), Vec::new()), usize::MAX)
}

/// One moment of an animation. With no route, the traveller is on every cell that is first reached after `since`.
pub fn frame(scene: Scene, since: f64, time: f64, width: usize) -> String {
    let mut trail = Trail::new();
    if let Some(route) = scene.routes.first() {
        let walked = walked(route, time);
        trail = trail::of_path(scene, walked, route.links());
        trail.extend(trail::events(scene, route, walked.len()));
        let traveller = if wait_at(route, time).is_some() { (Mark::Waiting, 'W') } else { TRAVELLER };
        trail.insert(walked[walked.len() - 1], traveller);
    }
    let reached = scene
        .reach
        .into_iter()
        .flat_map(Field::finite)
        .filter(|&(_, reached)| since < scene.depart + reached && scene.depart + reached <= time);
    trail.extend(reached.map(|(cell, _)| (cell, TRAVELLER)));
    render(&Look::new(scene, time, trail, scene.closed_at(time)), width)
}

fn render(look: &Look, width: usize) -> String {
    let (mut text, mut used) = (String::new(), BTreeMap::<Mark, BTreeSet<char>>::new());
    for line in lines(look, &look.scene.layout().for_text(width)) {
        for run in line.chunk_by(|a, b| a.0 == b.0) {
            let (style, symbols) =
                (run[0].0.style(), run.iter().map(|(_, symbol)| symbol).collect::<String>());
            let _ = write!(text, "{style}{symbols}{style:#}");
            used.entry(run[0].0).or_default().extend(symbols.chars());
        }
        text.push('\n');
    }
    let keys = used.iter().filter_map(|(&mark, seen)| {
        let ((symbols, meaning), style) = (mark.key()?, mark.style());
        let symbols = if symbols.is_empty() { seen.iter().collect() } else { symbols.to_owned() };
        Some(format!("{style}{symbols}{style:#} {meaning}{}", when(look, mark).unwrap_or_default()))
    });
    text + &keys.collect::<Vec<_>>().join("  ") + "\n"
}

/// The characters of each line. Storeys come in reading order, so each only adds to the ends of lines.
fn lines(look: &Look, layout: &Layout) -> Vec<Vec<(Mark, char)>> {
    let labels = usize::from(layout.is_building);
    let mut lines = vec![Vec::new(); labels + layout.shape.0];
    for (storey, panel) in layout.panels.iter().enumerate() {
        let (top, left) = panel.origin;
        let own = &mut lines[top..top + labels + panel.shape.0];
        own.iter_mut().for_each(|line| line.resize(left, (Mark::Gap, ' ')));
        if layout.is_building {
            own[0].extend(label(storey).chars().map(|letter| (Mark::Label, letter)));
        }
        for cell in panel.cells() {
            own[labels + cell.0 - panel.first_row].push(look.of(cell));
        }
    }
    lines
}

/// What the legend adds for a mark that holds only at some times.
fn when(&Look { scene, time, .. }: &Look, mark: Mark) -> Option<String> {
    Some(match mark {
        Mark::Burning | Mark::Closed if time.is_finite() => format!(" at time {}", number(time, 6)),
        Mark::Burning => scene.stay_range().map(|_| " at some time".to_owned())?,
        Mark::Closing => {
            scene.period().map_or(" at some time".into(), |period| format!(" every {}", number(period, 6)))
        }
        Mark::Waiting => format!(" until {}", number(wait_at(scene.routes.first()?, time)?.until(), 6)),
        _ => return None,
    })
}
