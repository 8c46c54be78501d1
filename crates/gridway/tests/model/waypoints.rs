//! An independent walk along the lines between waypoints.

use std::collections::BTreeSet;

use gridway::Route;

use crate::case::{Case, Cell};
use crate::exact::Exact;
use crate::naive;
use crate::schedule::Dangers;

/// The cells whose squares meet the line between two centres. One that meets it only in a corner comes with that.
pub fn touched(from: Cell, to: Cell) -> Vec<(Cell, Option<Cell>)> {
    let (down, right) = (to.0 as i64 - from.0 as i64, to.1 as i64 - from.1 as i64);
    // Which side of the line the top left corner of a cell is on, in doubled coordinates.
    let side = |(row, col): Cell| {
        (2 * (row as i64 - from.0 as i64) - 1) * right - (2 * (col as i64 - from.1 as i64) - 1) * down
    };
    let mut found = Vec::new();
    for row in from.0.min(to.0)..=from.0.max(to.0) {
        for col in from.1.min(to.1)..=from.1.max(to.1) {
            let corners = [(row, col), (row + 1, col), (row, col + 1), (row + 1, col + 1)];
            if from == to || corners.iter().any(|&at| side(at) > 0) && corners.iter().any(|&at| side(at) < 0)
            {
                found.push(((row, col), None));
            } else if let Some(corner) = corners.into_iter().find(|&at| side(at) == 0) {
                found.push(((row, col), Some(corner)));
            }
        }
    }
    found
}

/// For a case whose limits have been applied, and a route that enters and leaves its cells at these times.
pub fn check(case: &Case, route: &Route, stays: &[(Exact, Exact)], dangers: &Dangers) {
    let (path, passages) = (route.path(), &case.passages);
    let is_plain = |cell: Cell| case.is_floor(cell) && !passages.is_one_way(cell);
    let may_join = |from: usize, to: usize| {
        let (stretch, way) = (&path[from..=to], |index: usize| naive::way(path[index], path[index + 1]));
        let is_stop = |index: usize| {
            let is_by_a_link = route.links().contains(&(index - 1)) || route.links().contains(&index);
            !is_plain(path[index]) || is_by_a_link || stays[index].0 < stays[index].1
        };
        if (from + 1..to).any(is_stop) {
            return false;
        }
        if (from..to).all(|index| way(index) == way(from)) {
            return true;
        }
        let cheapest = stretch.iter().map(|&cell| naive::cost(case, cell)).min().unwrap();
        let is_fit = |cell: Cell| {
            naive::cost(case, cell) <= cheapest && dangers.is_safe(cell, stays[from].1, stays[to].0)
        };
        let cells = touched(path[from], path[to]);
        let is_allowed = |&(cell, corner): &(Cell, Option<Cell>)| {
            if corner.is_none() {
                return (is_plain(cell) || cell == path[from] || cell == path[to]) && is_fit(cell);
            }
            let floors = cells.iter().filter(|other| other.1 == corner && case.is_floor(other.0)).count();
            floors >= if case.eight { case.floors_beside } else { 2 }
                && (!case.is_floor(cell) || is_fit(cell))
        };
        case.ground.heights.is_none()
            && passages.allow(path[from], naive::way(path[from], path[to]))
            && cells.iter().all(is_allowed)
    };
    // A path may come to a cell more than once, so these are all the places that the last two waypoints can have.
    let waypoints = route.waypoints();
    assert_eq!(waypoints[0], path[0], "{route:?}\n{case}");
    let mut places = BTreeSet::from([(None, 0)]);
    for waypoint in &waypoints[1..] {
        let mut next = BTreeSet::new();
        for (before, from) in places {
            let is_needed = |to: usize| before.is_none_or(|before| !may_join(before, to));
            let fits = |&to: &usize| path[to] == *waypoint && may_join(from, to) && is_needed(to);
            next.extend((from + 1..path.len()).filter(fits).map(|to| (Some(from), to)));
        }
        assert!(
            !next.is_empty(),
            "no line leads to {waypoint:?}, or a longer one does, in {route:?}\n{case}"
        );
        places = next;
    }
    assert!(places.iter().any(|&(_, last)| last == path.len() - 1), "{route:?}\n{case}");
}

#[test]
fn a_line_touches_what_one_can_see_on_paper() {
    assert_eq!(touched((0, 0), (1, 2)), [(0, 0), (0, 1), (1, 1), (1, 2)].map(|cell| (cell, None)));
    assert_eq!(
        touched((1, 1), (0, 0)),
        [((0, 0), None), ((0, 1), Some((1, 1))), ((1, 0), Some((1, 1))), ((1, 1), None)]
    );
}
