//! What a move adds to a total, for any of the three totals.

use crate::error::Result;
use crate::grid::costs::{Spread, Store};
use crate::memory::{Buffer, Workspace};
use crate::problem::Problem;
use crate::{Minimize, Pricing, bits};

/// Where sums round, a difference below this share of the total is rounding, and counts as a tie.
pub(crate) const ROUNDING: f64 = 1e-12;

/// How far rounding may have moved a sum of this size. The cap keeps large whole numbers and halves apart.
#[inline(always)]
pub(crate) fn rounding_of(size: f64) -> f64 {
    (size * ROUNDING).min(1.0 / 1024.0)
}

/// A move adds `length * (leave * cost of the cell left + enter * cost of the cell entered)`, and `wall`
/// if it enters one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    pub leave: f64,
    pub enter: f64,
    pub straight: f64,
    pub diagonal: f64,
    pub wall: f64,
    spread: Spread,
}

impl Prices {
    pub fn new(problem: &Problem, total: Minimize) -> Self {
        let query = problem.query;
        let counting = |step, wall| Self {
            leave: 0.0,
            enter: 1.0,
            straight: step,
            diagonal: step,
            wall,
            spread: Spread::of(1.0),
        };
        let leave = if query.pricing == Pricing::Average { 0.5 } else { 0.0 };
        match total {
            Minimize::Steps => counting(1.0, 0.0),
            Minimize::Breaches => counting(0.0, 1.0),
            Minimize::Cost => Self {
                leave,
                enter: 1.0 - leave,
                straight: query.cell_size,
                diagonal: query.cell_size * problem.diagonals().map_or(1.0, |_| query.diagonal),
                wall: if problem.budget > 0 { query.breach_cost + 0.0 } else { 0.0 },
                spread: problem.grid.costs.spread,
            },
        }
    }

    #[inline(always)]
    pub fn of(&self, length: f64, left: f64, entered: f64) -> f64 {
        length * (self.leave * left + self.enter * entered)
    }

    #[inline(always)]
    pub fn of_move(&self, is_diagonal: bool, left: f64, entered: f64, is_wall: bool) -> f64 {
        self.of(if is_diagonal { self.diagonal } else { self.straight }, left, entered)
            + f64::from(is_wall) * self.wall
    }

    /// The price of a route on a map of one `cost`. Products round less than a long sum, and do not depend on
    /// the order of the moves.
    #[inline(always)]
    pub fn of_counts(&self, cost: f64, steps: usize, diagonals: usize, breaches: usize) -> f64 {
        (steps - diagonals) as f64 * (self.straight * cost)
            + diagonals as f64 * (self.diagonal * cost)
            + breaches as f64 * self.wall
    }

    /// The price of leaving the map from a cell of this cost.
    pub fn exit(&self, cost: f64) -> f64 {
        self.of(self.straight, cost, cost)
    }

    pub fn cheapest(&self) -> f64 {
        self.straight * self.spread.least
    }

    pub fn dearest(&self) -> f64 {
        self.diagonal * self.spread.most + self.wall
    }

    /// A power of two of which every price is a multiple, if there is one so large that sums are exact.
    pub fn grain(&self) -> Option<f64> {
        let share = if self.leave > 0.0 && self.spread.least < self.spread.most { 0.5 } else { 1.0 };
        let parts = [self.straight * share, self.diagonal * share, self.wall];
        let mut grains = (0..=8).map(|halvings| 1.0 / f64::from(1 << halvings));
        grains.find(|grain| self.spread.whole && parts.iter().all(|part| (part / grain).fract() == 0.0))
    }

    /// The costs that these prices multiply.
    pub fn costs<'a>(&self, problem: &Problem<'a>, workspace: &'a Workspace) -> Result<CostsBySlot<'a>> {
        Ok(match &problem.grid.costs.store {
            _ if self.spread.least == self.spread.most => CostsBySlot::Uniform(self.spread.least),
            Store::Uniform(cost) => CostsBySlot::Uniform(*cost),
            Store::Bytes(costs) => CostsBySlot::Bytes(costs),
            Store::Floats(costs) => CostsBySlot::Floats(costs),
            Store::Binary(ones) => {
                let mut costs = workspace.filled(problem.shape().slots(), 0)?;
                bits::add_planes(problem.shape(), &mut costs, [(ones, 1)]);
                CostsBySlot::Unpacked(costs)
            }
        })
    }
}

pub(crate) enum CostsBySlot<'a> {
    Uniform(f64),
    Bytes(&'a [u8]),
    Unpacked(Buffer<'a, u8>),
    Floats(&'a [f64]),
}

impl CostsBySlot<'_> {
    #[inline(always)]
    pub fn at(&self, slot: usize) -> f64 {
        match self {
            Self::Uniform(cost) => *cost,
            Self::Bytes(costs) => f64::from(costs[slot]),
            Self::Unpacked(costs) => f64::from(costs[slot]),
            Self::Floats(costs) => costs[slot],
        }
    }
}
