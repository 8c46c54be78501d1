//! A game's ticks: a wall is dug, and each of many units finds its way round the others and takes a step.

use fastrand::Rng;
use gridway::{Cell, Cells, Grid, Kind, Moves, Query, Searcher};

use super::common::MOVES;
use crate::baselines::plain::{AStar, Costs};
use crate::levels::Level;
use crate::maps::{Board, FAMILIES, cells};
use crate::table::{Table, Timing, assert_same_lengths};

pub const SIDE: usize = 256;
/// On a map of that side.
const UNITS: usize = 100;
const TICKS: usize = 6;
/// Those on which a larger unit has room.
const ROOMY: [&str; 3] = ["open", "5% walls", "wide doors"];

#[derive(Clone, Copy)]
struct Size {
    body: usize,
    clearance: f64,
    /// The positions that an obstacle closes, as changes of row and column from it.
    closes: &'static [(isize, isize)],
}

const SIZES: [(&str, Size); 3] = [
    ("avoid", Size { body: 1, clearance: 0.0, closes: &[(0, 0)] }),
    (
        "avoid and a body of 2",
        Size { body: 2, clearance: 0.0, closes: &[(0, 0), (-1, 0), (0, -1), (-1, -1)] },
    ),
    (
        "avoid and a clearance of 0.6",
        Size { body: 1, clearance: 0.6, closes: &[(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)] },
    ),
];

/// `published` gives the maps of a corpus, if there is one.
pub fn run(side: usize, published: impl Fn() -> Vec<Level>, table: &mut Table) {
    let published = std::cell::LazyCell::new(|| {
        published().into_iter().filter(|level| level.grid.shape() == (side, side)).collect::<Vec<_>>()
    });
    for (name, size) in SIZES {
        for (moves, by) in MOVES {
            let name = format!("units, {name}, {by}: plain A*");
            if !table.wants(&name) {
                continue;
            }
            let families: &[&str] = if size.closes.len() == 1 { &FAMILIES } else { &ROOMY };
            let maps: Vec<&str> =
                families.iter().copied().chain(published.iter().map(|level| &level.name[..])).collect();
            table.job(&name, &maps, |table, map| {
                let level = published.iter().find(|level| level.name == map);
                let mut grid = level.map_or_else(|| Board::new(map, side).grid(), |level| level.grid.clone());
                let game = Game::play(grid.clone(), size, moves);
                let (mut plain, mut searcher) = (Plain::new(&grid, size), Searcher::new());
                let times = table.race_by(
                    || plain.replay(&game),
                    || game.replay(&mut grid, &mut searcher),
                    assert_same_lengths,
                );
                Timing::each_of(times, TICKS)
            });
        }
    }
}

/// It is played once, so that both sides face the same positions whichever of several equal paths they find.
struct Game {
    size: Size,
    rules: Query,
    moves: Moves,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    /// By tick, the wall that is dug, and where each unit then goes.
    ticks: Vec<(Option<Cell>, Vec<Cell>)>,
}

impl Size {
    fn square(self, (top, left): Cell) -> impl Iterator<Item = Cell> {
        (top..top + self.body).flat_map(move |row| (left..left + self.body).map(move |col| (row, col)))
    }
}

impl Game {
    fn play(mut grid: Grid, size: Size, moves: Moves) -> Self {
        let (mut random, (rows, cols)) = (Rng::with_seed(9), grid.shape());
        let rules = Query::new().body(size.body).clearance(size.clearance).moves(moves);
        let (units, mut places) = (UNITS * rows * cols / (SIDE * SIDE), Vec::<Cell>::new());
        while places.len() < 2 * units {
            let cell = (random.usize(..rows), random.usize(..cols));
            let is_apart =
                places.iter().all(|other| other.0.abs_diff(cell.0).max(other.1.abs_diff(cell.1)) > 2);
            if is_apart && grid.total(&rules.clone().start(cell).goal(cell)).is_ok() {
                places.push(cell);
            }
        }
        let goals = places.split_off(units);
        let mut game = Self { size, rules, moves, starts: places.clone(), goals, ticks: Vec::new() };
        let mut walls: Vec<Cell> =
            cells(&grid).filter(|&cell| grid.kind(cell) != Some(Kind::Floor)).collect();
        random.shuffle(&mut walls);
        let mut searcher = Searcher::new();
        for _ in 0..TICKS {
            let dug = walls.pop();
            if let Some(cell) = dug {
                grid.set_kind(cell, Kind::Floor).unwrap();
            }
            for unit in 0..units {
                let route = searcher.route(&grid, &game.query(&places, unit)).unwrap();
                // A goal is exempt even if a unit is on it, so the last step is never taken.
                if let Some(route) = route.filter(|route| route.steps() > 3) {
                    places[unit] = route.path()[1];
                }
            }
            game.ticks.push((dug, places.clone()));
        }
        game
    }

    fn query(&self, places: &[Cell], unit: usize) -> Query {
        let occupied: Cells = places.iter().flat_map(|&place| self.size.square(place)).collect();
        self.rules.clone().start(places[unit]).goal(self.goals[unit]).avoid(occupied)
    }

    /// Each route's cost. The grid ends as it began.
    fn replay(&self, grid: &mut Grid, searcher: &mut Searcher) -> Vec<Option<f64>> {
        let (mut places, mut costs) = (self.starts.clone(), Vec::new());
        for (dug, next) in &self.ticks {
            if let Some(cell) = *dug {
                grid.set_kind(cell, Kind::Floor).unwrap();
            }
            for unit in 0..places.len() {
                costs.push(
                    searcher.route(grid, &self.query(&places, unit)).unwrap().map(|route| route.cost()),
                );
                places[unit] = next[unit];
            }
        }
        self.dug().for_each(|cell| grid.set_kind(cell, Kind::Wall).unwrap());
        costs
    }

    fn dug(&self) -> impl Iterator<Item = Cell> {
        self.ticks.iter().filter_map(|(dug, _)| *dug)
    }
}

/// The plain A*, on costs that follow a count of the obstacles that close each position.
struct Plain {
    size: Size,
    costs: Costs,
    closed_by: Vec<i32>,
    /// The units on each cell.
    occupied: Vec<i32>,
    search: AStar,
}

impl Plain {
    fn new(grid: &Grid, size: Size) -> Self {
        let (rows, cols) = grid.shape();
        let costs = Costs::new(&Grid::new(rows, cols).unwrap());
        let closed_by = costs.values.iter().map(|cost| i32::from(cost.is_infinite())).collect();
        let mut plain =
            Self { size, occupied: vec![0; costs.values.len()], costs, closed_by, search: AStar::default() };
        cells(grid)
            .filter(|&cell| grid.kind(cell) != Some(Kind::Floor))
            .for_each(|cell| plain.count(cell, 1));
        for cell in cells(grid).filter(|&(row, col)| row + size.body > rows || col + size.body > cols) {
            let index = plain.costs.index(cell);
            (plain.closed_by[index], plain.costs.values[index]) = (plain.closed_by[index] + 1, f64::INFINITY);
        }
        plain
    }

    fn count(&mut self, obstacle: Cell, change: i32) {
        for (down, right) in self.size.closes {
            let index =
                self.costs.index(obstacle).wrapping_add_signed(down * self.costs.stride as isize + right);
            self.closed_by[index] += change;
            self.costs.values[index] = if self.closed_by[index] > 0 { f64::INFINITY } else { 1.0 };
        }
    }

    fn put(&mut self, unit: Cell, change: i32) {
        for cell in self.size.square(unit) {
            let index = self.costs.index(cell);
            self.occupied[index] += change;
            self.count(cell, change);
        }
    }

    /// Takes the units on a goal out of the count, or puts them back.
    fn exempt(&mut self, goal: Cell, change: i32) {
        for cell in self.size.square(goal) {
            self.count(cell, change * self.occupied[self.costs.index(cell)]);
        }
    }

    fn replay(&mut self, game: &Game) -> Vec<Option<f64>> {
        let (mut places, mut costs) = (game.starts.clone(), Vec::new());
        places.iter().for_each(|&place| self.put(place, 1));
        for (dug, next) in &game.ticks {
            if let Some(cell) = *dug {
                self.count(cell, -1);
            }
            for (unit, &goal) in game.goals.iter().enumerate() {
                self.put(places[unit], -1);
                self.exempt(goal, -1);
                // A goal that is closed needs no search.
                let is_open = self.costs.values[self.costs.index(goal)].is_finite();
                let found = is_open.then(|| self.search.route(&self.costs, (places[unit], goal), game.moves));
                costs.push(std::hint::black_box(found).flatten().map(|(cost, _)| cost));
                self.exempt(goal, 1);
                places[unit] = next[unit];
                self.put(places[unit], 1);
            }
        }
        places.iter().for_each(|&place| self.put(place, -1));
        game.dug().for_each(|cell| self.count(cell, 1));
        costs
    }
}
