//! Which character each cell gets.

use std::collections::HashMap;

use gridway::{Cell, Kind, Map};

use super::marks::{Mark, one_way};
use super::trail::Trail;
use crate::Scene;
use crate::scene::cost_range;

/// The scene at one time. Infinity shows everywhere that the hazard comes.
pub(super) struct Look<'a> {
    pub scene: Scene<'a>,
    pub time: f64,
    trail: Trail,
    /// The ends of links, and the cells that close at some time.
    signs: HashMap<Cell, (Mark, char)>,
    /// In reading order.
    closed: Vec<Cell>,
    usual_cost: f64,
}

impl<'a> Look<'a> {
    pub fn new(scene: Scene<'a>, time: f64, trail: Trail, closed: Vec<Cell>) -> Self {
        // Where signs meet, the later one shows.
        let mut signs = HashMap::new();
        signs.extend(scene.closures().map(|closure| (closure.cell(), (Mark::Closing, '_'))));
        let links = |are_stairs| scene.links().filter(move |link| link.is_stairs() == are_stairs);
        signs.extend(links(false).map(|link| (link.ends().1, (Mark::Exit, ')'))));
        signs.extend(links(false).map(|link| (link.ends().0, (Mark::Entrance, '('))));
        let stairs = links(true).flat_map(|link| <[Cell; 2]>::from(link.ends()));
        signs.extend(stairs.map(|cell| (cell, (Mark::Stairs, '='))));
        Self { scene, time, trail, signs, closed, usual_cost: usual_cost(scene.map) }
    }

    fn is_burning(&self, cell: Cell) -> bool {
        let (comes, leaves) = self.scene.burning(cell);
        comes.is_finite() && comes <= self.time && (self.time < leaves || self.time == f64::INFINITY)
    }

    pub fn of(&self, cell: Cell) -> (Mark, char) {
        let map = self.scene.map;
        let is_wall = map.grid.kind(cell) == Some(Kind::Wall);
        match self.trail.get(&cell) {
            Some(&traveller @ (Mark::Traveller | Mark::Waiting, _)) => traveller,
            _ if self.closed.binary_search(&cell).is_ok() => (Mark::Closed, '!'),
            Some(_) if is_wall => (Mark::Breach, 'B'),
            _ if map.starts.contains(cell) => (Mark::Start, 'S'),
            _ if map.goals.contains(cell) => (Mark::Goal, 'G'),
            Some(&trodden) => trodden,
            _ if map.fires.contains(cell) => (Mark::Source, 'F'),
            _ if is_wall => (Mark::Wall, '#'),
            _ => self.of_ground(cell),
        }
    }

    fn of_ground(&self, cell: Cell) -> (Mark, char) {
        let (grid, is_burning) = (&self.scene.map.grid, self.is_burning(cell));
        let cost = grid.cost(cell).unwrap_or(self.usual_cost);
        match (self.signs.get(&cell), self.scene.one_way(cell)) {
            _ if grid.is_off_limits(cell) && !is_burning => (Mark::OffLimits, ':'),
            _ if grid.kind(cell) == Some(Kind::Blocked) && !grid.is_off_limits(cell) => (Mark::Blocked, 'X'),
            // Stairs stay in sight in a fire, as they show how it came.
            (Some(&end @ (Mark::Stairs | Mark::Entrance | Mark::Exit, _)), _) => end,
            _ if is_burning => (Mark::Burning, '~'),
            (Some(&closing), _) => closing,
            (_, Some(ways)) => one_way(ways),
            _ if cost == self.usual_cost => (Mark::Floor, '.'),
            _ => (Mark::Cost, char::from_digit(cost.round() as u32, 10).unwrap_or('+')),
        }
    }
}

/// The cost that is drawn as plain floor: that of a uniform map, else 0 if only 0 and 1 occur, else 1.
fn usual_cost(map: &Map) -> f64 {
    let (least, most) = cost_range(map);
    if least == most || (least, most) == (0.0, 1.0) { least } else { 1.0 }
}
