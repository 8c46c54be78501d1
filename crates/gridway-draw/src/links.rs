//! The links that are drawn, and the few among them that get an arrow.

use std::collections::BTreeSet;

use gridway::{Cell, Kind, Link, Route};

use crate::Scene;
use crate::layout::cells;

/// More arrows than this would hide the map, so then only the links' ends are marked.
const MOST_ARROWS: usize = 40;

/// A link without its cost. Stairs run from their first cell in reading order, however they were given.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Arrow {
    pub from: Cell,
    pub to: Cell,
    pub is_stairs: bool,
}

impl Arrow {
    fn new((from, to): (Cell, Cell), is_stairs: bool) -> Self {
        let (from, to) = if is_stairs && to < from { (to, from) } else { (from, to) };
        Self { from, to, is_stairs }
    }

    /// Those with one end moved to a neighbouring cell, or both ends moved alike.
    fn neighbours(self) -> impl Iterator<Item = Self> {
        cells((3, 3)).flat_map(move |(down, right)| {
            let moved = |(row, col): Cell| ((row + down).wrapping_sub(1), (col + right).wrapping_sub(1));
            let (from, to) = (moved(self.from), moved(self.to));
            [Self { from, to, ..self }, Self { from, ..self }, Self { to, ..self }]
        })
    }
}

/// The cell left and the cell entered, for each link that a route takes within its first `count` cells.
pub(crate) fn hops(route: &Route, count: usize) -> impl Iterator<Item = (Cell, Cell)> {
    let taken = route.links().iter().take_while(move |&&index| index + 1 < count);
    taken.map(|&index| (route.path()[index], route.path()[index + 1]))
}

impl Scene<'_> {
    /// Those that lead somewhere.
    pub(crate) fn links(&self) -> impl Iterator<Item = Link> {
        let grid = &self.map.grid;
        let is_there =
            |cell| matches!(grid.kind(cell), Some(Kind::Floor | Kind::Wall)) || grid.is_off_limits(cell);
        self.query.into_iter().flat_map(|query| query.links()).copied().filter(move |link| {
            let (from, to) = link.ends();
            from != to && is_there(from) && is_there(to)
        })
    }

    /// One for each bundle of links that run side by side, such as a wide flight of stairs.
    pub(crate) fn arrows(&self) -> Vec<Arrow> {
        let mut rest: BTreeSet<Arrow> =
            self.links().map(|link| Arrow::new(link.ends(), link.is_stairs())).collect();
        let taken: BTreeSet<Arrow> = (self.routes.iter().flat_map(|route| hops(route, usize::MAX)))
            .flat_map(|hop| [Arrow::new(hop, false), Arrow::new(hop, true)])
            .collect();
        let mut arrows = Vec::new();
        while let Some(first) = rest.pop_first() {
            if arrows.len() == MOST_ARROWS {
                return Vec::new();
            }
            let bundle = take_bundle(first, &mut rest);
            // A route's hop then lies on the arrow, and not beside it.
            let used = bundle.iter().copied().find(|arrow| taken.contains(arrow));
            arrows.push(used.unwrap_or_else(|| middle(&bundle)));
        }
        arrows
    }
}

fn take_bundle(first: Arrow, rest: &mut BTreeSet<Arrow>) -> Vec<Arrow> {
    let (mut bundle, mut visited) = (vec![first], 0);
    while let Some(&arrow) = bundle.get(visited) {
        bundle.extend(arrow.neighbours().filter(|neighbour| rest.remove(neighbour)));
        visited += 1;
    }
    bundle
}

fn middle(bundle: &[Arrow]) -> Arrow {
    let mean = |part: fn(&Arrow) -> usize| bundle.iter().map(part).sum::<usize>() / bundle.len();
    let (row, col) = (mean(|arrow| arrow.from.0), mean(|arrow| arrow.from.1));
    let nearest = bundle.iter().min_by_key(|arrow| arrow.from.0.abs_diff(row) + arrow.from.1.abs_diff(col));
    *nearest.unwrap_or(&bundle[0])
}
