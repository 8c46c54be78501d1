//! The inner loop. A piece of labels lowers its neighbours' costs without a branch, and then those are queued.

use std::cell::Cell as Shared;

use super::blocks::{CostsAround, ENDS, block_at};
use super::frame::{CLOSED, Frame};
use super::label::Label;
use super::queue::PIECE;
use crate::base::cells::Cell;
use crate::base::compact::IS_COMPACT;
use crate::base::sum::Sum;
use crate::model::beeline::Beeline;
use crate::model::prices::Prices;
use crate::query::rules::Corners;

/// Adding this to a smaller number leaves that, rounded, in the low bits. A cast takes several instructions more.
const NO_FRACTION: f64 = (1u64 << 52) as f64;

/// A move that lowered a cell's cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Improvement {
    /// What it adds to the value of its label's sum.
    amount: f64,
    /// Its label's place in the piece, and then its end's row and column in the block, a byte each.
    source: u32,
}

/// One more than can be needed, as the next is always written.
pub(super) struct Improvements(pub [Improvement; 8 * PIECE + 1]);

impl Default for Improvements {
    fn default() -> Self {
        Self([Improvement::default(); _])
    }
}

impl Improvement {
    #[inline(always)]
    pub fn label(self, piece: &[Label; PIECE]) -> Label {
        let [place, row, col, _] = self.source.to_le_bytes().map(usize::from);
        let parent = piece[place % PIECE];
        let cell = (parent.cell().0 + row - 1, parent.cell().1 + col - 1);
        Label::new(cell, Sum::of(parent.cost.value(), self.amount))
    }
}

/// The moves, their prices and the estimates.
#[derive(Clone, Copy)]
pub(super) struct Expander<C> {
    pub costs: C,
    pub prices: Prices,
    /// `None` with 4 moves.
    pub corners: Option<Corners>,
    pub beeline: Beeline,
    pub buckets_a_unit: f64,
}

impl<C: CostsAround> Expander<C> {
    /// A lower bound on what is left to pay from a cell.
    #[inline(always)]
    pub fn least_left(&self, cell: Cell) -> f64 {
        self.prices.least_across(self.beeline.gap_from((cell, cell)))
    }

    #[inline(always)]
    pub fn key(&self, estimate: f64) -> u64 {
        (estimate * self.buckets_a_unit + NO_FRACTION).to_bits()
    }

    /// Lowers the costs around the labels, whose cells must be ready. Lists the moves that did, and returns how many.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn relax(&self, labels: &[Label], frame: &mut Frame, improvements: &mut Improvements) -> usize {
        if IS_COMPACT {
            return self.relax_by(self.corners, labels, frame, improvements);
        }
        // Each arm gets a loop of its own.
        match self.corners {
            None => self.relax_by(None, labels, frame, improvements),
            Some(Corners::Never) => self.relax_by(Some(Corners::Never), labels, frame, improvements),
            corners => self.relax_by(corners, labels, frame, improvements),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn relax_by(
        &self,
        corners: Option<Corners>,
        labels: &[Label],
        frame: &mut Frame,
        Improvements(list): &mut Improvements,
    ) -> usize {
        let Self { costs, prices, .. } = *self;
        let (bounds, least_costs) =
            (frame.bounds, Shared::from_mut(&mut frame.costs[..]).as_slice_of_cells());
        let mut count = 0;
        for (place, &label) in labels.iter().enumerate() {
            let known =
                block_at(least_costs, bounds.index(label.cell()) - bounds.stride() - 1, bounds.stride());
            let (cost_at, room, mut added) = (costs.around(label.cell()), &mut list[count..][..9], 0);
            let here = cost_at((1, 1));
            let (mut straight, mut diagonal) =
                (prices.by_cost_entered(here, false), prices.by_cost_entered(here, true));
            straight.1 += label.cost.residue();
            diagonal.1 += label.cost.residue();
            let mut offer = |(row, col): Cell, (per_cost, fixed): (f64, f64), so_far: f64| {
                let amount = per_cost * cost_at((row, col)) + fixed;
                let (cost, before) = (so_far + amount, known[row][col].get());
                known[row][col].set(if cost < before { cost } else { before });
                room[added] = Improvement { amount, source: (place | row << 8 | col << 16) as u32 };
                added += usize::from(cost < before);
            };
            // A diagonal is barred by making it infinitely dear.
            let past = |(row, col): Cell| {
                if known[row][col].get() == CLOSED { f64::INFINITY } else { label.cost.value() }
            };
            let sides = [past(ENDS[0]), past(ENDS[1]), past(ENDS[2]), past(ENDS[3])];
            for end in &ENDS[..4] {
                offer(*end, straight, label.cost.value());
            }
            if let Some(corners) = corners {
                for (side, end) in ENDS[4..].iter().enumerate() {
                    let (one, other) = (sides[side], sides[(side + 1) % 4]);
                    let so_far = match corners {
                        Corners::Never => {
                            if one > other {
                                one
                            } else {
                                other
                            }
                        }
                        Corners::One => {
                            if one < other {
                                one
                            } else {
                                other
                            }
                        }
                        Corners::Always => label.cost.value(),
                    };
                    offer(*end, diagonal, so_far);
                }
            }
            count += added;
        }
        count
    }
}
