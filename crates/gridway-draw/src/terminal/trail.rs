//! The characters that a route leaves on the map.

use std::collections::HashMap;

use gridway::{Cell, Route};

use super::marks::Mark;
use crate::Scene;
use crate::layout::cells;
use crate::links::hops;
use crate::waits::waits;

pub(super) type Trail = HashMap<Cell, (Mark, char)>;

pub(super) const TRAVELLER: (Mark, char) = (Mark::Traveller, '@');

/// For each cell of a path, a symbol that points the way on, and one for each other cell that the body covers. The
/// cells at the indices `links` are left by a link.
pub(super) fn of_path(scene: Scene, path: &[Cell], links: &[usize]) -> Trail {
    let Some(&last) = path.last() else { return Trail::new() };
    let moves = || {
        let on_foot = path.windows(2).enumerate().filter(|(index, _)| links.binary_search(index).is_err());
        on_foot.map(|(_, pair)| (pair[0], pair[1]))
    };
    let square = |&(top, left): &Cell| {
        cells((scene.body, scene.body)).map(move |(row, col)| ((top + row, left + col), (Mark::Body, 'o')))
    };
    let mut trail: Trail = path.iter().flat_map(square).collect();
    let bridges = moves().filter_map(|(from, to)| bridge(from, to));
    trail.extend(bridges.map(|(cell, symbol)| (cell, (Mark::Route, symbol))));
    trail.extend(
        moves().map(|(from, to)| (from, heading((to.0.cmp(&from.0) as i8, to.1.cmp(&from.1) as i8)))),
    );
    let falls_short = scene.routes.first().is_some_and(|route| !route.reached());
    trail.insert(last, if falls_short { TRAVELLER } else { heading(scene.way_out(last)) });
    trail
}

/// Where a route has waited, and has taken a link, by the time that it has entered `count` cells.
pub(super) fn events(scene: Scene, route: &Route, count: usize) -> Trail {
    let layout = scene.layout();
    let hop = |(from, to): (Cell, Cell)| match layout.locate(to).0.cmp(&layout.locate(from).0) as i8 {
        1 => (from, (Mark::Up, 'U')),
        -1 => (from, (Mark::Down, 'D')),
        _ => (from, (Mark::Jump, 'J')),
    };
    let waited = waits(route).take(route.waits().partition_point(|&(index, _)| index < count));
    hops(route, count).map(hop).chain(waited.map(|wait| (wait.cell, (Mark::Wait, 'w')))).collect()
}

fn heading(way: (i8, i8)) -> (Mark, char) {
    let symbol = match way {
        (0, 1) => '>',
        (0, _) => '<',
        (1, 0) => 'v',
        (_, 0) => '^',
        (down, right) if down == right => '\\',
        _ => '/',
    };
    (Mark::Route, symbol)
}

/// A knight's move is drawn as a diagonal and then a straight step. This is the cell between the two, with its symbol.
fn bridge(from: Cell, to: Cell) -> Option<(Cell, char)> {
    match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (1, 2) => Some(((to.0, from.1.midpoint(to.1)), '-')),
        (2, 1) => Some(((from.0.midpoint(to.0), to.1), '|')),
        _ => None,
    }
}
