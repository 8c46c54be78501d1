//! Maps with the routes that a game would ask for on them, and the ways in which their cells are priced.

use std::path::Path;

use fastrand::Rng;
use gridway::{Cell, Grid, Kind, Moves};
use gridway_io::Reader;

use crate::baselines::plain::{AStar, Costs};
use crate::maps::{Board, cells};

/// Ends are near if the way between them with 8 moves is shorter than this.
const NEAR: usize = 24;
const FAR_PAIRS: usize = 24;
const NEAR_PAIRS: usize = 60;
/// The cells from one hilltop or valley to the next.
const HILL: usize = 24;

pub type Pairs = Vec<(Cell, Cell)>;

pub struct Level {
    pub name: String,
    /// Of one cost. It is never searched, so a clone has no tables.
    pub grid: Grid,
    /// Each pair has a route.
    pub far: Pairs,
    pub near: Pairs,
}

impl Level {
    /// With ends drawn at random.
    pub fn generated(family: &str, side: usize) -> Self {
        let (board, mut search, mut random) = (Board::new(family, side), AStar::default(), Rng::with_seed(6));
        let (grid, pairs) = (board.grid(), board.random_pairs(100 * NEAR_PAIRS));
        let costs = Costs::new(&grid);
        let mut length =
            |&ends: &(Cell, Cell)| search.route(&costs, ends, Moves::Eight).map(|(length, _)| length);
        let far = pairs.iter().copied().filter(|ends| length(ends).is_some()).take(FAR_PAIRS / 2).collect();
        let mut close = |at: usize| (at + random.usize(..=NEAR)).saturating_sub(NEAR / 2).min(side - 1);
        let near = pairs.iter().map(|&(start, _)| (start, (close(start.0), close(start.1))));
        let near = near.filter(|ends| grid.kind(ends.1) == Some(Kind::Floor) && ends.0 != ends.1);
        let near = near.filter(|ends| length(ends).is_some_and(|length| length < NEAR as f64));
        let near = near.take(NEAR_PAIRS).collect();
        Self { name: family.to_owned(), grid, far, near }
    }

    /// The maps in the `movingai` folder of a corpus, with ends from their scenarios, evenly spaced.
    pub fn published(corpus: &Path) -> Vec<Self> {
        let folder = corpus.join("movingai");
        let files = std::fs::read_dir(&folder).expect("the corpus has a movingai folder");
        let files = files.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned());
        let mut names: Vec<String> =
            files.filter_map(|file| Some(file.strip_suffix(".map.scen")?.into())).collect();
        names.sort_unstable();
        let level = |name: String| {
            let grid = Reader::new().read_map(folder.join(format!("{name}.map"))).unwrap().map.grid;
            let rows = Reader::new()
                .read_queries(folder.join(format!("{name}.map.scen")), grid.shape())
                .unwrap()
                .rows;
            let is_floor = |cell| grid.kind(cell) == Some(Kind::Floor);
            let rows = rows
                .iter()
                .flatten()
                .filter(|row| is_floor(row.start) && is_floor(row.goal) && row.start != row.goal);
            let near = rows.clone().filter(|row| row.published.is_some_and(|length| length < NEAR as f64));
            let far = rows.clone().step_by((rows.count() / FAR_PAIRS).max(1));
            let (far, near) = (
                far.map(|row| (row.start, row.goal)).collect(),
                near.map(|row| (row.start, row.goal)).collect(),
            );
            Self { name, grid, far, near }
        };
        names.into_iter().map(level).collect()
    }

    pub fn priced(&self, pattern: Pattern) -> Grid {
        let (mut grid, mut random) = (self.grid.clone(), Rng::with_seed(7));
        let hills = Hills::new(grid.shape(), &mut random);
        let cost = |cell| match pattern {
            Pattern::One => 1.0,
            Pattern::FewDear if random.u16(..500) == 0 => 11.0,
            Pattern::FewDear => 1.0,
            Pattern::Terrain => [1.0, 1.0, 1.0, 2.0, 3.0, 5.0][(6.0 * hills.height(cell)) as usize],
            Pattern::Smooth => 1.0 + 3.0 * hills.height(cell).powi(2),
        };
        let costs: Vec<f64> = cells(&grid).map(cost).collect();
        grid.set_costs(grid.shape(), &costs).unwrap();
        grid
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    One,
    FewDear,
    Terrain,
    Smooth,
}

impl Pattern {
    pub const ALL: [(Self, &str); 4] = [
        (Self::One, "one cost"),
        (Self::FewDear, "a few dear cells"),
        (Self::Terrain, "terrain"),
        (Self::Smooth, "smooth costs"),
    ];
}

/// Value noise: random heights on a coarse lattice, and slopes between them.
struct Hills(Vec<Vec<f64>>);

impl Hills {
    fn new((rows, cols): (usize, usize), random: &mut Rng) -> Self {
        Self((0..rows / HILL + 2).map(|_| (0..cols / HILL + 2).map(|_| random.f64()).collect()).collect())
    }

    /// From 0 to below 1.
    fn height(&self, (row, col): Cell) -> f64 {
        let between = |at: usize, from: f64, to: f64| from + (to - from) * (at % HILL) as f64 / HILL as f64;
        let along = |heights: &[f64]| between(col, heights[col / HILL], heights[col / HILL + 1]);
        between(row, along(&self.0[row / HILL]), along(&self.0[row / HILL + 1]))
    }
}
