//! Moves on uneven ground: with slopes, on cells that are not square, or by the knight. Each has a length and a price
//! of its own, where [`Prices`](super::prices::Prices) knows only a straight move and a diagonal one.

use super::problem::Problem;
use super::slopes::Slopes;
use crate::base::cells::Cell;
use crate::base::heading::{WAYS, Way, crossed, place_of, way_between};
use crate::base::lengths::Lengths;
use crate::base::shape::Shape;
use crate::grid::relief::RowLengths;
use crate::query::rules::Pricing;

#[derive(Clone, Copy)]
pub(crate) struct Topography<'a> {
    shape: Shape,
    /// By place in [`WAYS`], unless the rows have their own.
    lengths: [f64; 16],
    rows: Option<&'a RowLengths>,
    length_bounds: (f64, f64),
    diagonal: f64,
    is_averaged: bool,
    pub slopes: Option<Slopes<'a>>,
}

impl<'a> Topography<'a> {
    pub fn new(problem: &Problem<'a>) -> Self {
        let (rules, rows) = (&problem.query.rules, problem.row_lengths());
        let lengths = Lengths::new(problem.sides()).with_diagonal(rules.diagonal);
        Self {
            shape: problem.shape(),
            lengths: WAYS.map(|way| lengths.of(way)),
            rows,
            length_bounds: rows.map_or(Lengths::bounds(problem.sides()), |rows| rows.bounds),
            diagonal: rules.diagonal,
            is_averaged: rules.pricing == Pricing::Average,
            slopes: Slopes::new(problem.grid.relief.heights.as_deref(), rules),
        }
    }

    /// Of the first `N` [`WAYS`] from a slot. They are the same in both directions.
    #[inline(always)]
    pub fn lengths_from<const N: usize>(&self, slot: usize) -> [f64; N] {
        let mut lengths = [0.0; N];
        match self.rows {
            None => lengths.copy_from_slice(&self.lengths[..N]),
            Some(rows) => {
                let row = self.shape.cell(slot).0;
                for place in 0..N {
                    lengths[place] = self.in_rows(rows, row, WAYS[place]);
                }
            }
        }
        lengths
    }

    /// A move off the map is measured in the last row that it has.
    #[inline(always)]
    fn in_rows(&self, rows: &RowLengths, row: usize, way: Way) -> f64 {
        let middle = (2 * row).saturating_add_signed(way.0).min(rows.halves.len() - 1);
        rows.halves[middle].with_diagonal(self.diagonal).of(way)
    }

    pub fn length(&self, from: Cell, way: Way) -> f64 {
        match self.rows {
            None => self.lengths[place_of(way)],
            Some(rows) => self.in_rows(rows, from.0, way),
        }
    }

    /// The cost that a move's length is multiplied by, from those of its ends and the sum of those that it crosses.
    #[inline(always)]
    pub fn mean_cost(&self, left: f64, entered: f64, crossed: Option<f64>) -> f64 {
        match (self.is_averaged, crossed) {
            (false, None) => entered,
            (true, None) => (left + entered) * 0.5,
            (false, Some(crossed)) => (crossed + entered) / 3.0,
            (true, Some(crossed)) => (crossed + (left + entered)) * 0.25,
        }
    }

    /// The price of a move, without its breach and its turn. `cost_at` is by slot.
    pub fn of_move(&self, cost_at: impl Fn(usize) -> f64, from: Cell, to: Cell) -> f64 {
        let (way, left, entered) = (way_between(from, to), self.shape.slot(from), self.shape.slot(to));
        let crossed = crossed(way).map(|ways| ways.map(|way| cost_at(self.shape.beside(left, way))));
        let cost = self.mean_cost(cost_at(left), cost_at(entered), crossed.map(|[one, other]| one + other));
        let rise = self.slopes.map_or(0.0, |slopes| slopes.heights.at(entered) - slopes.heights.at(left));
        self.priced(self.length(from, way), cost, rise)
    }

    /// The shortest move off the map from a cell of its border. It is level, and so also the cheapest.
    pub fn exit(&self, cell: Cell) -> (f64, Way) {
        let ways = self.shape.ways_off(cell).map(|way| (self.length(cell, way), way));
        ways.reduce(|best, next| if next.0 < best.0 { next } else { best }).unwrap_or((f64::INFINITY, (0, 0)))
    }

    pub fn priced(&self, length: f64, cost: f64, rise: f64) -> f64 {
        let mut price = [length * cost];
        if let Some(slopes) = &self.slopes {
            slopes.reprice(&mut price, &[length], &[rise]);
        }
        price[0]
    }

    /// No move between cells of costs in this range is cheaper than the first, or dearer than the second.
    pub fn price_bounds(&self, (least, most): (f64, f64)) -> (f64, f64) {
        let level = (least * self.length_bounds.0, most * self.length_bounds.1);
        self.slopes.map_or(level, |slopes| slopes.bounds(level, self.length_bounds))
    }
}
