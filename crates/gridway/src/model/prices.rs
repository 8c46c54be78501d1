//! What a move adds to a total, for any of the three totals. No other file prices a move.

use super::problem::Problem;
use crate::base::sum::Tolerance;
use crate::grid::cost_range::CostRange;
use crate::query::rules::{Minimize, Pricing};

/// The finest grain that is looked for is one over two to this power.
const MOST_HALVINGS: u32 = 8;

/// A move of the traveller, between two slots.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub from: usize,
    pub to: usize,
    pub is_diagonal: bool,
    pub is_breach: bool,
}

/// The cells' costs, by slot. A kernel's inner loop is compiled once for each form.
pub(crate) trait CellCosts: Copy {
    fn at(self, slot: usize) -> f64;
}

impl<F: Fn(usize) -> f64 + Copy> CellCosts for F {
    #[inline(always)]
    fn at(self, slot: usize) -> f64 {
        self(slot)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    /// The shares that the cell left and the cell entered have in the cost of a move.
    leave: f64,
    enter: f64,
    /// The lengths of the moves.
    straight: f64,
    diagonal: f64,
    breach: f64,
    /// Steps and breaches are counted as if every cell cost 1.
    pub costs: CostRange,
}

impl Prices {
    pub fn new(problem: &Problem, total: Minimize) -> Self {
        let rules = &problem.query.rules;
        let counting = |step, breach| Self {
            leave: 0.0,
            enter: 1.0,
            straight: step,
            diagonal: step,
            breach,
            costs: CostRange::of(1.0),
        };
        let leave = if rules.pricing == Pricing::Average { 0.5 } else { 0.0 };
        match total {
            Minimize::Steps => counting(1.0, 0.0),
            Minimize::Breaches => counting(0.0, 1.0),
            Minimize::Cost => Self {
                leave,
                enter: 1.0 - leave,
                straight: rules.cell_size,
                diagonal: rules.cell_size * if problem.diagonals().is_some() { rules.diagonal } else { 1.0 },
                // Adding zero turns -0 into 0.
                breach: if problem.budget > 0 { rules.breach_cost + 0.0 } else { 0.0 },
                costs: problem.grid.costs.range,
            },
        }
    }

    #[inline(always)]
    pub fn of_move(&self, costs: impl CellCosts, step: Move) -> f64 {
        let length = if step.is_diagonal { self.diagonal } else { self.straight };
        let price = length * (self.leave * costs.at(step.from) + self.enter * costs.at(step.to));
        // Most searches then need not look the wall up.
        if self.breach > 0.0 { price + f64::from(step.is_breach) * self.breach } else { price }
    }

    #[inline(always)]
    pub(super) fn if_breaches_are_free(self) -> Option<Self> {
        (self.breach == 0.0).then_some(Self { breach: 0.0, ..self })
    }

    /// The price of leaving the map from `slot`.
    pub fn of_exit(&self, costs: impl CellCosts, slot: usize) -> f64 {
        self.of_move(costs, Move { from: slot, to: slot, is_diagonal: false, is_breach: false })
    }

    /// The price of a whole route, for the kernels that take only maps of one cost.
    #[inline(always)]
    pub fn of_counts(&self, steps: usize, diagonals: usize, breaches: usize) -> f64 {
        (steps - diagonals) as f64 * (self.straight * self.costs.least)
            + diagonals as f64 * (self.diagonal * self.costs.least)
            + breaches as f64 * self.breach
    }

    /// No move adds less.
    pub fn cheapest(&self) -> f64 {
        self.straight * self.costs.least
    }

    /// No move adds more.
    pub fn dearest(&self) -> f64 {
        self.diagonal * self.costs.most + self.breach
    }

    /// A power of two of which every price is a multiple, if there is one so large that sums are exact.
    pub fn grain(&self) -> Option<f64> {
        if !self.costs.is_whole {
            return None;
        }
        let share = if self.leave > 0.0 && self.costs.varies() { 0.5 } else { 1.0 };
        let parts = [self.straight * share, self.diagonal * share, self.breach];
        let mut grains = (0..=MOST_HALVINGS).map(|halvings| 1.0 / f64::from(1 << halvings));
        grains.find(|grain| parts.iter().all(|part| (part / grain).fract() == 0.0))
    }

    /// For comparing sums of these prices.
    pub fn tolerance(&self) -> Tolerance {
        Tolerance::new(self.grain())
    }
}
