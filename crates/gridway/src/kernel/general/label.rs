//! A label is one way of reaching a cell. This file says when one makes another useless.

use crate::base::heading::Bearing;
use crate::base::sum::{Sum, Tolerance};
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::query::rules::{Clock, Minimize};

/// The slot that stands for everywhere off the map, and for having paid a goal's cost. It is padding, so no cell has it.
pub(super) const OUTSIDE: u32 = 0;
/// The index of a placeholder label, which ends every chain.
pub(super) const NO_LABEL: u32 = 0;

#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    pub cost: Sum,
    pub steps: u32,
    pub breaches: u32,
    pub slot: u32,
    pub parent: u32,
    /// The next label on the same cell that can still dominate others.
    pub sibling: u32,
    /// Only if turns have a price, and not after a link.
    pub heading: Option<Bearing>,
    pub by_link: bool,
}

impl Label {
    #[inline(always)]
    pub fn total(&self, total: Minimize) -> f64 {
        match total {
            Minimize::Cost => self.cost.value(),
            Minimize::Steps => f64::from(self.steps),
            Minimize::Breaches => f64::from(self.breaches),
        }
    }
}

/// What a search must not lose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// The least minimized total.
    Total,
    /// The best route, with its tie-breaks.
    Best,
    Tradeoffs,
}

#[derive(Clone, Copy)]
pub(super) struct Dominance {
    keep: Keep,
    minimize: Minimize,
    /// Only if there are deadlines.
    clock: Option<Clock>,
    is_rationed: bool,
    prices: Prices,
    pub costs: Tolerance,
    /// How much dearer a label may be than one that it dominates by winning a tie. Unless it is 0, losses can add up.
    pub blur: f64,
}

impl Dominance {
    pub fn new(problem: &Problem, keep: Keep) -> Self {
        let prices = Prices::new(problem, Minimize::Cost);
        Self {
            keep,
            minimize: problem.minimize,
            clock: problem.deadlines().map(|deadlines| deadlines.clock),
            is_rationed: problem.is_rationed(),
            prices,
            costs: prices.tolerance(),
            blur: 0.0,
        }
    }

    /// Whether every way on from `b` is open to `a`, on the same cell, and ends no worse.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn holds(&self, a: &Label, b: &Label) -> bool {
        if a.heading == b.heading {
            return self.uses_no_more(a, b) && self.is_no_worse(a, b);
        }
        // No later turn costs `a` more than turning to the heading of `b` first. A label with none may take any.
        let turn = if b.heading.is_some() {
            self.prices.of_turn(a.heading, b.heading)
        } else {
            self.prices.of_turning_back()
        };
        let turned = Label { cost: a.cost.plus(turn), ..*a };
        self.uses_no_more(&turned, b) && self.is_no_worse(&turned, b)
    }

    /// Of what can run out: time, if there are deadlines, and breaches, if there is a budget. For trade-offs,
    /// steps and breaches count as if they could.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn uses_no_more(&self, a: &Label, b: &Label) -> bool {
        if self.keep == Keep::Tradeoffs {
            return a.steps <= b.steps && a.breaches <= b.breaches;
        }
        let is_no_later = match self.clock {
            None => true,
            Some(Clock::Steps) => a.steps <= b.steps,
            Some(Clock::Cost) => a.cost.value() <= b.cost.value(),
        };
        is_no_later && (a.breaches <= b.breaches || !self.is_rationed)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_no_worse(&self, a: &Label, b: &Label) -> bool {
        if self.keep != Keep::Best {
            return a.total(self.minimize) <= b.total(self.minimize);
        }
        // Of two labels that tie in cost, the cheaper is not dropped, even if it loses the tie. So the least
        // cost survives, and the tolerance is spent once, between whole routes.
        let (ours, theirs) = (a.cost.value(), b.cost.value());
        let by_cost = |wins_tie: bool| {
            if wins_tie { ours <= theirs + self.blur } else { self.costs.is_less(ours, theirs) }
        };
        match self.minimize {
            Minimize::Cost => by_cost((a.steps, a.breaches) <= (b.steps, b.breaches)),
            Minimize::Steps => a.steps < b.steps || a.steps == b.steps && by_cost(a.breaches <= b.breaches),
            Minimize::Breaches => {
                a.breaches < b.breaches || a.breaches == b.breaches && by_cost(a.steps <= b.steps)
            }
        }
    }

    /// Whether a whole route with the totals of `a` is better than one with those of `b`.
    pub fn beats(&self, a: &Label, b: &Label) -> bool {
        let (ours, theirs) = (a.total(self.minimize), b.total(self.minimize));
        if self.minimize != Minimize::Cost && ours != theirs {
            return ours < theirs;
        }
        let (ours, theirs) = (a.cost.value(), b.cost.value());
        self.costs.is_less(ours, theirs)
            || !self.costs.is_less(theirs, ours) && (a.steps, a.breaches) < (b.steps, b.breaches)
    }
}
