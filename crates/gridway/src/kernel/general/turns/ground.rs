//! The moves, their prices and the estimates. A *way* is a heading's place among the `WAYS` that moves can have.

use crate::base::cells::Cell;
use crate::base::heading::Heading;
use crate::base::shape::Shape;
use crate::grid::cost_store::Store;
use crate::model::beeline::Beeline;
use crate::model::prices::Prices;
use crate::model::problem::{Goal, Problem};
use crate::query::rules::{Corners, Minimize};

pub(super) struct Ground<'a, const WAYS: usize> {
    pub problem: &'a Problem<'a>,
    pub shape: Shape,
    pub prices: Prices,
    floor: &'a [u64],
    /// `None` if all cells cost the same.
    costs: Option<&'a Store>,
    beeline: Beeline,
    /// The goal, if it is one cell.
    target: Option<Cell>,
    /// From each way to each other.
    pub turns: [[f64; WAYS]; WAYS],
}

impl<'a, const WAYS: usize> Ground<'a, WAYS> {
    pub fn new(problem: &'a Problem) -> Self {
        let (grid, prices) = (problem.grid, Prices::new(problem, Minimize::Cost));
        Self {
            problem,
            shape: grid.shape,
            prices,
            floor: &grid.floor,
            costs: grid.costs.range.varies().then_some(&grid.costs.store),
            beeline: Beeline::new(problem),
            target: problem.goal.only(),
            turns: std::array::from_fn(|way| Self::turns_from(&prices, Some(Self::heading(way)))),
        }
    }

    #[inline(always)]
    pub fn heading(way: usize) -> Heading {
        Heading::ALL[way * Heading::ALL.len() / WAYS]
    }

    fn turns_from(prices: &Prices, heading: Option<Heading>) -> [f64; WAYS] {
        std::array::from_fn(|way| prices.of_turn(heading, Some(Self::heading(way))))
    }

    /// What the first move's turn costs, by way.
    pub fn first_turns(&self) -> [f64; WAYS] {
        Self::turns_from(&self.prices, self.problem.query.rules.facing)
    }

    #[inline(always)]
    pub fn after((row, col): Cell, way: usize) -> Cell {
        let (down, right) = Self::heading(way).way();
        (row.wrapping_add_signed(down), col.wrapping_add_signed(right))
    }

    /// A bit for each way by which a move leaves a cell. The opposite move then enters it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn ways_from(&self, (row, col): Cell) -> u8 {
        // The bit before a row is padding, and so is the one after it.
        let three = |row: usize| {
            let bit = |col: usize| {
                let word = (row * self.shape.word_stride()).wrapping_add_signed(col.cast_signed() >> 6);
                self.floor.get(word).map_or(0, |word| (word >> (col % 64) & 1) as u8)
            };
            [bit(col.wrapping_sub(1)), bit(col), bit(col + 1)]
        };
        let ([north_west, north, north_east], [west, _, east], [south_west, south, south_east]) =
            (three(row), three(row + 1), three(row + 2));
        if WAYS == 4 {
            return east | south << 1 | west << 2 | north << 3;
        }
        let straight = east | south << 2 | west << 4 | north << 6;
        let diagonal = south_east << 1 | south_west << 3 | north_west << 5 | north_east << 7;
        let (before, after) = (straight.rotate_left(1), straight.rotate_right(1));
        let allowed = match self.problem.query.rules.corners {
            Corners::Never => before & after,
            Corners::One => before | after,
            Corners::Always => u8::MAX,
        };
        straight | diagonal & allowed
    }

    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> f64 {
        self.costs.map_or(self.prices.costs.least, |costs| costs.at(self.shape, cell))
    }

    /// Of a move between cells of these costs, without its turn.
    #[inline(always)]
    pub fn price(&self, left: f64, entered: f64, way: usize) -> f64 {
        self.prices.of_floor_move(left, entered, WAYS == 8 && way % 2 == 1)
    }

    /// What ending on a cell adds, if a route may.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn ending(&self, cell: Cell) -> Option<f64> {
        match self.problem.goal {
            _ if !self.beeline.is_at_goals(cell) => None,
            Goal::Cells(goals) | Goal::Exits(goals, _) => {
                goals.contains(cell).then(|| self.problem.goal_costs.at(cell))
            }
            Goal::Edge => Some(self.prices.of_exit(|_| self.cost(cell), self.problem.edge(), cell).0),
        }
    }

    #[inline(always)]
    pub fn least_left(&self, cell: Cell) -> f64 {
        self.prices.least_across(self.beeline.gap_from((cell, cell)))
    }

    /// A route's headings must span the direction of the goal, so it turns to both the ways that lie around that.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn least_turns(&self, cell: Cell, way: usize) -> f64 {
        let Some(goal) = self.target else { return 0.0 };
        let (down, right) =
            (goal.0.cast_signed() - cell.0.cast_signed(), goal.1.cast_signed() - cell.1.cast_signed());
        let around = if WAYS == 4 {
            [(down, 0), (0, right)]
        } else {
            let longer = down.abs() - right.abs();
            let straight = (if longer >= 0 { down } else { 0 }, if longer <= 0 { right } else { 0 });
            [(down, right), straight]
        };
        let turn_to = |towards| {
            Heading::of(towards)
                .map_or(0.0, |heading| self.turns[way][heading as usize * WAYS / Heading::ALL.len()])
        };
        let (one, other) = (turn_to(around[0]), turn_to(around[1]));
        if one > other { one } else { other }
    }
}
