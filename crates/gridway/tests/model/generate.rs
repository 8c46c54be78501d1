//! Seeded random cases. Each method turns on one group of rules.

mod buildings;
mod closures;
mod passages;
pub mod single_rules;

use std::f64::consts::SQRT_2;

use fastrand::Rng;

use crate::case::{Case, Cell, Limits};
use crate::ground::{GRASS, Pace};
use crate::limits;
use crate::storeys::Storey;

/// Widths on both sides of the edges of a tile and of a word.
const WIDTHS: [usize; 16] = [1, 2, 3, 7, 8, 9, 15, 16, 17, 63, 64, 65, 127, 128, 129, 193];

/// The naive solver takes too long over waiting on larger maps.
const MOST_CELLS_FOR_WAITING: usize = 64;

pub struct Maker {
    pub random: Rng,
    pub case: Case,
}

impl Maker {
    /// A map of at most about `cells` cells, with one start and one goal.
    pub fn new(seed: u64, cells: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let cols = match random.u8(..3) {
            0 => random.usize(1..=2 * cells.isqrt()),
            _ => WIDTHS[random.usize(..WIDTHS.iter().filter(|&&width| width <= cells).count())],
        };
        let rows = random.usize(1..=cells.div_ceil(cols).min(3 * cells.isqrt()));
        let mut maker = Self { case: Case::new(landscape(&mut random, rows, cols)), random };
        maker.case.starts = vec![maker.floor()];
        maker.case.goals = vec![maker.cell()];
        maker
    }

    /// A map so long that a search between its nearby start and goal is made in a window.
    pub fn strip(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (rows, cols) = if random.bool() { (6, 9000) } else { (5000, 7) };
        let mut maker = Self { case: Case::new(landscape(&mut random, rows, cols)), random };
        let (row, col) = maker.floor();
        let goal = ((row + maker.random.usize(..20)) % rows, (col + maker.random.usize(..20)) % cols);
        (maker.case.starts, maker.case.goals) = (vec![(row, col)], vec![goal]);
        // Far barriers keep the naive solver quick.
        for cell in maker.case.cells().filter(|cell| cell.0.abs_diff(row).max(cell.1.abs_diff(col)) == 90) {
            maker.case.kinds[cell.0][cell.1] = b'X';
        }
        maker
    }

    /// A map so large that a search between its nearby ends is made in a window, whose corner is in neither the
    /// map's first row nor its first word. Its fires are near enough to matter.
    pub fn inland(seed: u64) -> Self {
        const REACH: usize = 40;
        let mut random = Rng::with_seed(seed);
        let (top, left) = (random.usize(150..400), random.usize(200..450));
        let mut kinds = vec![vec![b'X'; 750]; 650];
        for (row, cells) in landscape(&mut random, 2 * REACH, 2 * REACH).into_iter().enumerate() {
            kinds[top + row][left..][..2 * REACH].copy_from_slice(&cells);
        }
        let mut near = |reach: usize| {
            let mut offset = || REACH - reach + random.usize(..2 * reach);
            let (row, col) = (top + offset(), left + offset());
            kinds[row][col] = b'.';
            (row, col)
        };
        let (starts, goals, fires) = (vec![near(6)], vec![near(6)], vec![(near(20), 0.0)]);
        let fires = if random.bool() { fires } else { Vec::new() };
        Self { case: Case { starts, goals, fires, ..Case::new(kinds) }, random }
    }

    /// Moves an [inland](Self::inland) map's ground to where its start is near the map's top or left edge.
    pub fn by_the_edge(mut self) -> Self {
        let (row, col) = self.case.starts[0];
        let gap = self.random.usize(..12);
        let (up, left) = if self.random.bool() { (row - gap, 0) } else { (0, col - gap) };
        self.case.kinds.rotate_left(up);
        self.case.kinds.iter_mut().for_each(|kinds| kinds.rotate_left(left));
        let (rows, cols) = (self.case.rows(), self.case.cols());
        let moved = |(row, col): Cell| ((row + rows - up) % rows, (col + cols - left) % cols);
        self.case.fires.iter_mut().for_each(|(cell, _)| *cell = moved(*cell));
        (self.case.starts, self.case.goals, self.case.edge) = (vec![moved((row, col))], Vec::new(), true);
        self
    }

    /// Long straight corridors that cross and loop, and sometimes a hall, with starts anywhere on them.
    pub fn streets(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (rows, cols) = (random.usize(40..150), random.usize(40..150));
        let (mut kinds, mut cell) = (vec![vec![b'#'; cols]; rows], (0, 0));
        for turn in 0..random.usize(2..14) {
            let (row, col) = (random.usize(..rows), random.usize(..cols));
            let next = if turn % 2 == 0 { (cell.0, col) } else { (row, cell.1) };
            let width = if random.u8(..20) == 0 { 30 } else { 0 };
            for row in kinds.iter_mut().take(cell.0.max(next.0) + width + 1).skip(cell.0.min(next.0)) {
                row[cell.1.min(next.1)..=(cell.1.max(next.1) + width).min(cols - 1)].fill(b'.');
            }
            cell = next;
        }
        let mut maker = Self { case: Case::new(kinds), random };
        let floor: Vec<Cell> = maker.case.cells().filter(|&cell| maker.case.is_floor(cell)).collect();
        let mut some =
            |counts: &[usize]| (0..maker.pick(counts)).map(|_| maker.pick(&floor)).collect::<Vec<_>>();
        let (starts, goals, fires) = (some(&[1, 2, 3]), some(&[1, 2]), some(&[0, 1, 2]));
        (maker.case.starts, maker.case.goals) = (starts, goals);
        maker.case.fires = fires.into_iter().map(|cell| (cell, 0.0)).collect();
        maker
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// Any cell, with corners and borders more likely than their share.
    pub fn cell(&mut self) -> Cell {
        let storey = self.storey();
        self.cell_of(storey)
    }

    fn storey(&mut self) -> Storey {
        match self.case.storeys.len() {
            0 => self.case.ground_storey(),
            count => self.case.storeys[self.random.usize(..count)],
        }
    }

    fn cell_of(&mut self, Storey { top, rows, cols }: Storey) -> Cell {
        let (row, col) = (self.random.usize(..rows), self.random.usize(..cols));
        (top + self.pick(&[0, rows - 1, row, row, row, row]), self.pick(&[0, cols - 1, col, col, col, col]))
    }

    pub fn floor(&mut self) -> Cell {
        let cell = self.cell();
        self.case.kinds[cell.0][cell.1] = b'.';
        cell
    }

    pub fn ends(mut self) -> Self {
        for _ in 0..self.pick(&[0, 0, 1, 4]) {
            let start = self.floor();
            self.case.starts.push(start);
        }
        for _ in 0..self.pick(&[0, 0, 1, 4]) {
            let goal = self.cell();
            self.case.goals.push(goal);
        }
        if self.random.u8(..3) == 0 {
            let Storey { top, rows, cols } = self.storey();
            (self.case.edge, self.case.goals, self.case.starts) =
                (true, Vec::new(), vec![(top + rows / 2, cols / 2)]);
            self.case.kinds[top + rows / 2][cols / 2] = b'.';
        }
        self
    }

    /// One start, one goal and no fire.
    pub fn alone(mut self) -> Self {
        self.case.starts.truncate(1);
        self.case.goals.truncate(1);
        self.case.fires.clear();
        self
    }

    pub fn budget(mut self, choices: &[usize]) -> Self {
        self.case.budget = Some(self.pick(choices));
        self
    }

    pub fn objective(mut self) -> Self {
        self.case.objective = self.pick(&[0, 0, 1, 2]);
        self.case.breach_cost = self.pick(&[0.0, 0.0, 0.0, 0.2, 0.5, 4.0, 30.0]);
        self.case.cell_size = self.pick(&[1.0, 1.0, 1.0, 0.1, 0.5, 3.0]);
        self.case.average = self.random.bool();
        self.case.budget = self.case.budget.filter(|_| self.random.u8(..5) > 0);
        self
    }

    /// Costs from `palette`, scattered or in patches.
    pub fn costs(mut self, palette: &[f64]) -> Self {
        let patch = self.pick(&[1, 1, 3, 11]);
        for (row, col) in self.case.cells() {
            let (top, left) = (row - row % patch, col - col % patch);
            let is_first = (top, left) == (row, col);
            self.case.costs[row][col] =
                if is_first { self.pick(palette) } else { self.case.costs[top][left] };
        }
        self
    }

    /// One cost, but for a few cells.
    pub fn few_dear(mut self) -> Self {
        let (base, share) = (self.pick(&[1.0, 2.0, 0.1, 2.5]), self.pick(&[1, 3, 10]));
        let dear = self.pick(&[[11.0, 11.0], [3.0, 4.0], [2.75, 40.0], [2.6, 2.6]]);
        for (row, col) in self.case.cells() {
            let is_dear = self.random.u8(..100) < share;
            self.case.costs[row][col] = if is_dear { self.pick(&dear) } else { base };
        }
        self.case.average = self.random.bool();
        self
    }

    /// A long map that is mostly walls, to be crossed from end to end.
    pub fn quarry(seed: u64) -> Self {
        let mut maker = Self::new(seed, 1);
        let (rows, cols, share) =
            (maker.random.usize(2..6), maker.random.usize(25..45), maker.pick(&[35, 50, 60]));
        maker.across_walls((rows, cols), share)
    }

    /// A new map with `share` walls in a hundred cells, to be crossed from corner to corner.
    pub fn across_walls(mut self, (rows, cols): (usize, usize), share: u8) -> Self {
        let mut kind = |_| if self.random.u8(..100) < share { b'#' } else { b'.' };
        self.case = Case::new((0..rows).map(|_| (0..cols).map(&mut kind).collect()).collect());
        self.case.kinds[0][0] = b'.';
        (self.case.starts, self.case.goals) = (vec![(0, 0)], vec![(rows - 1, cols - 1)]);
        self
    }

    pub fn any_costs(mut self) -> Self {
        let palettes: [&[f64]; 11] = [
            &[1.0],
            &[0.0],
            &[2.5],
            &[0.0, 1.0],
            &[1.0, 2.0, 3.0, 9.0],
            &[0.0, 0.0, 1.0, 5.0],
            &[0.0, 0.125, 0.75, 3.5],
            &[0.25, 1.0, 300.0, 70_000.0],
            &[0.1],
            &[0.1, 0.2, 0.3],
            &[0.0, 0.1, 0.7, 1.1],
        ];
        let palette = self.pick(&palettes);
        self.costs(palette)
    }

    pub fn diagonals(mut self) -> Self {
        self.case.eight = true;
        self.case.diagonal = self.pick(&[1.0, 1.1, 1.25, 1.5, 2.0, SQRT_2, SQRT_2, SQRT_2]);
        self.case.floors_beside = self.random.usize(..3);
        self
    }

    pub fn root_two(self) -> Self {
        let mut maker = self.diagonals();
        maker.case.diagonal = SQRT_2;
        maker
    }

    pub fn fires(mut self) -> Self {
        for _ in 0..self.pick(&[1, 1, 2, 3, 9]) {
            let source = self.floor();
            self.case.fires.push((source, 0.0));
        }
        self
    }

    pub fn timing(mut self) -> Self {
        let size = (self.case.rows() + self.case.cols()) as f64;
        self.case.pace = self.pick(&[1.0, 1.0, 0.3, 0.5, 1.1, 2.0, 3.5]);
        self.case.margin = self.pick(&[0.0, 0.0, 0.0, 0.1, 1.0, 2.5]);
        self.case.cost_clock = self.random.u8(..3) == 0;
        self.case.shelter = self.random.bool();
        for index in 0..self.case.fires.len() {
            self.case.fires[index].1 = self.pick(&[0.0, 0.0, -1.0, 0.7, 2.0, 5.5, size]);
        }
        if self.case.shelter {
            self.case.fires.retain(|(source, _)| !self.case.goals.contains(source));
        }
        if self.random.u8(..3) == 0 {
            let times =
                [f64::NAN, f64::NAN, f64::INFINITY, 2.0 * size, size, size / 2.0, size / 4.0, 3.0, 0.0];
            let (rows, cols) = (self.case.rows(), self.case.cols());
            self.case.layer =
                Some((0..rows).map(|_| (0..cols).map(|_| self.pick(&times)).collect()).collect());
        }
        self
    }

    /// Puts some of the floor off limits, fires too.
    pub fn off_limits(mut self) -> Self {
        let share = self.pick(&[5, 20]);
        for cell @ (row, col) in self.case.cells() {
            if self.case.is_floor(cell) && !self.case.starts.contains(&cell) && self.random.u8(..100) < share
            {
                self.case.kinds[row][col] = b'o';
            }
        }
        self
    }

    pub fn turns(mut self) -> Self {
        self.case.traveller.turn_cost = self.pick(&[0.1, 0.5, 1.0, 2.0, 10.0]);
        self.case.traveller.facing = self.random.bool().then(|| self.random.usize(..8));
        self
    }

    pub fn end_costs(mut self) -> Self {
        let palette: &[f64] = self.pick(&[&[0.0, 1.0, 4.0], &[0.0, 0.1, 0.3, 2.5]]);
        let (starts, goals) = (self.case.starts.clone(), self.case.goals.clone());
        let mut priced = |ends: Vec<Cell>| ends.into_iter().map(|end| (end, self.pick(palette))).collect();
        let costs = (priced(starts), priced(goals));
        (self.case.traveller.start_costs, self.case.traveller.goal_costs) = costs;
        self
    }

    /// Any of avoid, a body, a clearance, inflate and snap. It must come after the rules that change the map.
    pub fn limits(mut self) -> Self {
        let mut limits = Limits { snap: self.pick(&[0.0, 0.0, 1.0, 1.5, 4.0]), ..Limits::default() };
        let (row, col) = self.case.starts[0];
        for _ in 0..self.pick(&[0, 1, 3, 12]) {
            let near = (
                (row + self.random.usize(..4)) % self.case.rows(),
                (col + self.random.usize(..4)) % self.case.cols(),
            );
            let (anywhere, goal) = (self.cell(), self.case.goals.first().copied().unwrap_or(near));
            limits.avoid.push(self.pick(&[near, goal, anywhere, anywhere, anywhere]));
        }
        limits.avoid.retain(|&cell| self.case.is_indoors(cell));
        limits.clearance = self.pick(&[0.0, 0.0, 0.0, 0.5, 0.6, 1.0, 1.6]);
        limits.is_clearance_the_grids = self.random.bool();
        match self.random.u8(..4) {
            0 => limits.inflate = self.pick(&[(1.0, 1.0), (0.6, 3.0), (1.25, 2.5)]),
            1 => limits.resolution = self.pick(&[(0.5, 0.5), (1.0, 2.0), (1.5, 0.5)]),
            _ => {}
        }
        let storeys = self.case.starts.iter().map(|&start| self.case.storey_at(start));
        let narrowest = storeys.map(|storey| storey.rows.min(storey.cols)).min().unwrap();
        self.case.traveller.overhang = self.pick(&[0, 0, 1, 2]).min(narrowest - 1);
        self.case.traveller.limits = Some(limits);
        if !limits::is_valid(&self.case) {
            self.make_room();
        }
        self
    }

    /// Clears the ground around the starts.
    fn make_room(&mut self) {
        let (more, case) = (self.case.traveller.overhang, &mut self.case);
        let fitted = |&(row, col): &Cell| {
            let Storey { top, rows, cols } = case.storey_at((row, col));
            (row.min(top + rows - 1 - more), col.min(cols - 1 - more))
        };
        case.starts = case.starts.iter().map(fitted).collect();
        let cells: Vec<Cell> = case.cells().filter(|&cell| case.is_indoors(cell)).collect();
        let limits = case.traveller.limits.as_mut().unwrap();
        let reach =
            more.max((limits.clearance / limits.resolution.0.min(limits.resolution.1)).round() as usize);
        let is_near = |cell: &Cell| {
            case.starts.iter().any(|start| start.0.abs_diff(cell.0).max(start.1.abs_diff(cell.1)) <= reach)
        };
        cells.into_iter().filter(is_near).for_each(|(row, col)| case.kinds[row][col] = b'.');
        limits.avoid.retain(|cell| !is_near(cell));
        case.shelter &= limits::is_valid(case);
    }

    pub fn answers(mut self) -> Self {
        self.case.traveller.nearest = !self.case.edge && self.random.bool();
        self.case.traveller.waypoints = self.random.bool();
        self
    }

    /// Some of the traveller's rules.
    pub fn traveller(self) -> Self {
        self.maybe(Self::limits).maybe(Self::turns).maybe(Self::end_costs).answers()
    }

    fn layer(&mut self, values: &[f64]) -> Vec<Vec<f64>> {
        let (rows, cols, patch) = (self.case.rows(), self.case.cols(), self.pick(&[1, 1, 3]));
        let patches: Vec<Vec<f64>> = (0..rows.div_ceil(patch))
            .map(|_| (0..cols.div_ceil(patch)).map(|_| self.pick(values)).collect())
            .collect();
        (0..rows).map(|row| (0..cols).map(|col| patches[row / patch][col / patch]).collect()).collect()
    }

    fn heights(mut self) -> Self {
        // Both kinds of storage, and differences that round.
        let levels: &[f64] =
            self.pick(&[&[0.0, 0.125, 0.5, 1.0], &[0.1, 0.3, 0.4, 1.1], &[-2.0, -2.0, -1.7, -1.5]]);
        let mut heights = self.layer(levels);
        for (row, col) in
            self.case.cells().filter(|&(row, col)| self.case.kinds[row][col] == b'X' && row % 2 == 0)
        {
            heights[row][col] = f64::NAN;
        }
        self.case.ground.heights = Some(heights);
        self
    }

    /// Heights, with any price and limits for their slopes. Some of those are met exactly.
    pub fn hills(mut self) -> Self {
        self = self.heights();
        self.case.cell_size = self.pick(&[1.0, 1.0, 0.5, 3.0]);
        let pace = match self.random.u8(..7) {
            0 | 1 => Pace::Even,
            2 => Pace::Tobler,
            3 | 4 => Pace::Langmuir(self.pick(&[
                GRASS,
                GRASS,
                [0.5, 2.0, 2.0, 0.0, -0.2],
                [0.0, 1.0, -1.0, -3.0, -0.5],
            ])),
            5 => Pace::Table(vec![(-45.0, 2.0), (-5.0, 0.5), (0.0, 1.0), (30.0, 4.0)]),
            _ => Pace::Table(vec![(-90.0, 0.25), (0.0, 1.0), (90.0, 1.0)]),
        };
        let limits = [[0.2, 0.5], [0.2, 0.7], [15.0, 45.0]]
            .map(|[a, b]| self.pick(&[None, None, None, Some(a), Some(b)]));
        let ground = &mut self.case.ground;
        [ground.max_climb, ground.max_drop, ground.max_slope] = limits;
        ground.pace = pace;
        self
    }

    pub fn knights(self) -> Self {
        let mut maker = self.diagonals();
        maker.case.ground.knights = true;
        maker
    }

    pub fn oblong(mut self) -> Self {
        self.case.ground.cell_height = Some(self.pick(&[0.75, 2.0, 4.0]));
        self.case.ground.is_on_a_globe = self.random.bool();
        self
    }

    /// Any of a fire of 8 moves, a layer of paces and a time of departure.
    pub fn weather(mut self) -> Self {
        self.case.ground.fire_diagonals = self.random.bool();
        self.case.ground.depart = self.pick(&[0.0, 0.0, 1.0, 0.3, -2.0, -7.5]);
        if self.case.ground.fire_diagonals && !self.case.eight {
            (self.case.diagonal, self.case.floors_beside) =
                (self.pick(&[1.0, 1.5, SQRT_2]), self.random.usize(..3));
        }
        if self.random.bool() {
            let paces: &[f64] = self.pick(&[&[0.5, 1.1, 3.0, f64::NAN], &[0.0, 2.0, 2.0, f64::INFINITY]]);
            self.case.ground.fire_paces = Some(self.layer(paces));
        }
        self
    }

    /// Some of the rules of real terrain. It must come after the rules that change the map.
    pub fn terrain(self) -> Self {
        self.maybe(Self::hills)
            .maybe(Self::knights)
            .maybe(|maker| maker.maybe(Self::oblong))
            .maybe(Self::weather)
    }

    /// Puts the map in the corner of a square of blocked cells, so that the engine takes it for a large one and the naive
    /// solver has no more to do. A building gets them as one more storey.
    pub fn padded(mut self, side: usize) -> Self {
        fn pad<T: Copy>(layer: &mut Vec<Vec<T>>, side: usize, value: T) {
            layer.resize(side, Vec::new());
            layer.iter_mut().for_each(|row| row.resize(side, value));
        }
        let (mut case, top) = (self.case.clone(), self.case.rows() + 1);
        pad(&mut case.kinds, side, b'X');
        pad(&mut case.costs, side, 1.0);
        case.passages.directions.iter_mut().for_each(|layer| pad(layer, side, 15));
        let layers = [
            &mut case.layer,
            &mut case.ground.heights,
            &mut case.ground.fire_paces,
            &mut case.schedule.durations,
        ];
        layers.into_iter().flatten().for_each(|layer| pad(layer, side, f64::NAN));
        if !case.storeys.is_empty() {
            case.storeys.push(Storey { top, rows: side - top, cols: side });
        }
        // A start may now be within the clearance of the new cells.
        if limits::is_valid(&case) {
            self.case = case;
        }
        self
    }

    pub fn maybe(mut self, rules: impl FnOnce(Self) -> Self) -> Self {
        if self.random.bool() { rules(self) } else { self }
    }

    fn now_and_then(mut self, rules: impl FnOnce(Self) -> Self) -> Self {
        if self.random.u8(..3) == 0 { rules(self) } else { self }
    }

    pub fn everything(self) -> Self {
        let is_tiny = self.case.rows() * self.case.cols() <= MOST_CELLS_FOR_WAITING;
        let maker = self.ends().budget(&[0, 1, 2, 3, 9, usize::MAX]).objective().any_costs();
        maker
            .maybe(Self::diagonals)
            .maybe(|maker| maker.fires().timing().maybe(Self::off_limits))
            .maybe(Self::traveller)
            .maybe(Self::terrain)
            .now_and_then(Self::passages)
            .now_and_then(|maker| if is_tiny { maker.waiting() } else { maker })
    }
}

/// Scattered walls, corridors, rooms, or corridors that open into a hall.
fn landscape(random: &mut Rng, rows: usize, cols: usize) -> Vec<Vec<u8>> {
    let (family, share) = (random.u8(..8), [0, 5, 20, 35, 45, 70][random.usize(..6)]);
    let (blocked, holes) = ([0, 0, 20, 100][random.usize(..4)], [0, 0, 2][random.usize(..3)]);
    let mut kind = |row: usize, col: usize| {
        let winding = |along: usize, across: usize, length: usize| {
            across % 2 == 1 && along != if across % 4 == 1 { length - 1 } else { 0 }
        };
        let is_closed = match family {
            0 => winding(row, col, rows) && random.u8(..100) >= holes,
            1 => winding(col, row, cols) && random.u8(..100) >= holes,
            2 => (row % 6 == 5 || col % 6 == 5) && random.u8(..8) > 0,
            3 => winding(row, col, rows) && col % 64 < 24,
            _ => random.u8(..100) < share,
        };
        match is_closed {
            false => b'.',
            true if random.u8(..100) < blocked => b'X',
            true => b'#',
        }
    };
    (0..rows).map(|row| (0..cols).map(|col| kind(row, col)).collect()).collect()
}
