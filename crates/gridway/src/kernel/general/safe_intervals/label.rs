//! A label is one way into a safe interval. This file says when one makes another useless.

use crate::base::heading::Bearing;
use crate::base::sum::{Sum, Tolerance};
use crate::kernel::general::label::Keep;
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::model::timetable::Timetable;
use crate::query::rules::Minimize;

#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    pub cost: Sum,
    pub slot: u32,
    /// With waits there may be more than an integer holds.
    pub steps: f64,
    /// The end of its interval.
    pub closes: f64,
    /// Of the move that made it, with the turn, and how long that was waited for.
    pub price: f64,
    pub waited: f64,
    pub breaches: u32,
    pub parent: u32,
    /// The next label that is compared with the same ones.
    pub sibling: u32,
    /// Of that move. A link has none.
    pub way: (i8, i8),
    pub is_dominated: bool,
}

impl Label {
    #[inline(always)]
    pub fn total(&self, total: Minimize) -> f64 {
        match total {
            Minimize::Cost => self.cost.value(),
            Minimize::Steps => self.steps,
            Minimize::Breaches => f64::from(self.breaches),
        }
    }

    /// With one total changed.
    #[inline(always)]
    pub fn with(self, total: Minimize, value: f64) -> Self {
        match total {
            Minimize::Cost => Self { cost: Sum::new(value), ..self },
            Minimize::Steps => Self { steps: value, ..self },
            Minimize::Breaches => Self { breaches: value as u32, ..self },
        }
    }

    #[inline(always)]
    pub fn bearing(&self) -> Option<Bearing> {
        Bearing::of((self.way.0.into(), self.way.1.into()))
    }
}

pub(super) struct Dominance<'a> {
    pub keep: Keep,
    minimize: Minimize,
    is_rationed: bool,
    prices: Prices,
    pub costs: Tolerance,
    times: Timetable<'a>,
    /// From this time on, nothing opens but what repeats.
    calm: f64,
    /// Whether a traveller who can wait for ever loses no way by being late.
    all_reopen: bool,
}

impl<'a> Dominance<'a> {
    pub fn new(problem: &Problem, times: Timetable<'a>, keep: Keep) -> Self {
        let prices = Prices::new(problem, Minimize::Cost);
        let may_be_late = problem.minimize != times.clock && keep != Keep::Tradeoffs;
        let (calm, all_reopen) =
            if may_be_late || times.period().is_some() { times.aftermath() } else { (0.0, false) };
        Self {
            keep,
            minimize: problem.minimize,
            is_rationed: problem.is_rationed() || keep == Keep::Tradeoffs,
            prices,
            costs: prices.tolerance(),
            times,
            calm,
            all_reopen: all_reopen && may_be_late,
        }
    }

    /// Whoever could enter a cell at this time need not enter it after the time returned: a period earlier would do.
    #[inline(always)]
    pub fn horizon(&self, time: f64) -> f64 {
        self.times.period().map_or(f64::INFINITY, |period| time.max(self.calm) + period)
    }

    /// Whether a repeating interval that closes then is too early to stand in for its later repetitions.
    #[inline(always)]
    pub fn stands_alone(&self, closes: f64) -> bool {
        self.times.period().is_some() && closes < self.calm
    }

    /// Whether every way on from `b` is open to `a`, on the same cell, and ends no worse.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn holds(&self, a: &Label, b: &Label) -> bool {
        if self.is_rationed && a.breaches > b.breaches {
            return false;
        }
        if !self.prices.has_turns() || a.way == b.way {
            return self.holds_heading_alike(a, b);
        }
        // The time that a turn takes is spent in no cell, so `b` may outlast a closure by it that `a` cannot.
        if self.times.clock == Minimize::Cost && a.closes.is_finite() {
            return false;
        }
        let turn = match b.bearing() {
            Some(heading) => self.prices.of_turn(a.bearing(), Some(heading)),
            None => self.prices.of_turning_back(),
        };
        self.holds_heading_alike(&Label { cost: a.cost.plus(turn), ..*a }, b)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn holds_heading_alike(&self, a: &Label, b: &Label) -> bool {
        let (ours, theirs) = (a.total(self.minimize), b.total(self.minimize));
        if !self.can_wait_for(a, b.total(self.times.clock)) {
            let is_better =
                if self.keep == Keep::Total { ours <= theirs } else { self.costs.is_less(ours, theirs) };
            return self.all_reopen && a.closes == f64::INFINITY && is_better;
        }
        // A wait may use up all the lead in time, so the other totals must do without it.
        let other = if self.times.clock == Minimize::Cost { Minimize::Steps } else { Minimize::Cost };
        let (our_other, their_other) = (a.total(other), b.total(other));
        match (self.keep, self.minimize) {
            (Keep::Total, _) => ours <= theirs,
            (Keep::Best, Minimize::Breaches) => ours < theirs || ours == theirs && our_other <= their_other,
            _ if a.breaches <= b.breaches => our_other <= their_other,
            _ => self.costs.is_less(our_other, their_other),
        }
    }

    /// Whether a label can stay until this time, or until the same moment of an earlier period.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn can_wait_for(&self, label: &Label, mut time: f64) -> bool {
        let entered = label.total(self.times.clock);
        if time < entered {
            return false;
        }
        if let Some(period) = self.times.period()
            && label.closes <= time + period
        {
            let periods = ((time + self.times.allowance(time) - entered.max(self.calm)) / period).floor();
            time -= periods.max(0.0) * period;
        }
        self.times.is_before(time, label.closes)
    }
}
