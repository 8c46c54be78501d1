//! An independent walk along the lines between waypoints.

use gridway::Route;

use crate::case::{Case, Cell};
use crate::exact::Exact;
use crate::naive;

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

/// For a case whose limits have been applied, and a route that enters its cells at these times.
pub fn check(case: &Case, route: &Route, times: &[Exact], arrival: &[Vec<Exact>]) {
    let path = route.path();
    let may_join = |from: usize, to: usize| {
        let stretch = &path[from..=to];
        let way =
            |index: usize| (path[index + 1].0 + 2 - path[index].0, path[index + 1].1 + 2 - path[index].1);
        if path[from + 1..to].iter().any(|&cell| !case.is_floor(cell)) {
            return false;
        }
        let cheapest = stretch.iter().map(|&cell| naive::cost(case, cell)).min().unwrap();
        let is_fit = |cell: Cell| {
            naive::cost(case, cell) <= cheapest
                && times[to] + Exact::of(case.margin) < arrival[cell.0][cell.1]
        };
        let cells = touched(path[from], path[to]);
        let is_allowed = |&(cell, corner): &(Cell, Option<Cell>)| {
            if corner.is_none() {
                return (case.is_floor(cell) || cell == path[from] || cell == path[to]) && is_fit(cell);
            }
            let floors = cells.iter().filter(|other| other.1 == corner && case.is_floor(other.0)).count();
            floors >= if case.eight { case.floors_beside } else { 2 }
                && (!case.is_floor(cell) || is_fit(cell))
        };
        (from..to).all(|index| way(index) == way(from))
            || case.ground.heights.is_none() && cells.iter().all(is_allowed)
    };
    let places: Vec<usize> = route
        .waypoints()
        .iter()
        .map(|waypoint| path.iter().position(|cell| cell == waypoint).unwrap())
        .collect();
    assert_eq!((places[0], places[places.len() - 1]), (0, path.len() - 1), "{route:?}\n{case}");
    for pair in places.windows(2) {
        assert!(
            pair[0] < pair[1] && may_join(pair[0], pair[1]),
            "no line joins {pair:?} of {route:?}\n{case}"
        );
    }
    for three in places.windows(3) {
        assert!(!may_join(three[0], three[2]), "the middle of {three:?} is needless in {route:?}\n{case}");
    }
}

#[test]
fn a_line_touches_what_one_can_see_on_paper() {
    assert_eq!(touched((0, 0), (1, 2)), [(0, 0), (0, 1), (1, 1), (1, 2)].map(|cell| (cell, None)));
    assert_eq!(
        touched((1, 1), (0, 0)),
        [((0, 0), None), ((0, 1), Some((1, 1))), ((1, 0), Some((1, 1))), ((1, 1), None)]
    );
}
