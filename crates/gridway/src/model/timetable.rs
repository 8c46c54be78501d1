//! When each cell is safe, where hazards pass. All times here count from the departure, and have the margin in them.
//!
//! A time that equals a closing on paper is unsafe, and one that equals an opening is safe, whatever the rounding.

use super::deadlines::Deadlines;
use super::problem::Problem;
use crate::answer::route::Route;
use crate::base::cells::Cell;
use crate::base::shape::Shape;
use crate::base::sum::limit_allowance;
use crate::query::closures::{Closure, Closures};
use crate::query::hazard::Hazard;
use crate::query::rules::{Clock, Minimize};

/// Beyond this an `f64` cannot count steps, so a cell that opens so late never does.
const MOST_STEPS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// From when a cell is unsafe, and until when.
type Spell = (f64, f64);
const NEVER: Spell = (f64::INFINITY, f64::INFINITY);

/// All that makes one cell unsafe.
#[derive(Clone, Copy)]
pub(crate) struct Schedule<'a> {
    closures: &'a [Closure],
    /// The place of the first of those among all.
    first: usize,
    hazard: Spell,
}

/// What is left of a stretch of time in which a cell is safe.
#[derive(Clone, Copy)]
pub(crate) struct Interval {
    pub opens: f64,
    pub closes: f64,
    /// The place among all closures of the cell's next one.
    pub closure: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Timetable<'a> {
    shape: Shape,
    closures: Option<&'a Closures>,
    deadlines: Option<Deadlines<'a>>,
    /// Only if it leaves again.
    passing: Option<&'a Hazard>,
    margin: f64,
    depart: f64,
    /// The size of the numbers that go into every comparison.
    offsets: f64,
    /// The total that the clock reads.
    pub clock: Minimize,
}

impl<'a> Timetable<'a> {
    /// For a problem whose hazard, if it has one, is deadlines.
    pub fn new(problem: &Problem<'a>) -> Self {
        let (rules, deadlines) = (&problem.query.rules, problem.deadlines());
        let offsets = deadlines.map_or(rules.margin + problem.depart.abs(), |deadlines| deadlines.offsets);
        Self {
            shape: problem.shape(),
            closures: problem.closures,
            deadlines,
            passing: problem.hazard_passes().then_some(&problem.query.hazard),
            margin: rules.margin,
            depart: problem.depart,
            offsets: offsets + problem.closures.map_or(0.0, |closures| closures.magnitude),
            clock: if rules.clock == Clock::Cost { Minimize::Cost } else { Minimize::Steps },
        }
    }

    pub fn period(&self) -> Option<f64> {
        self.closures.and_then(|closures| closures.period)
    }

    #[inline(always)]
    pub fn allowance(&self, time: f64) -> f64 {
        limit_allowance(time.abs() + self.offsets)
    }

    /// Whether it is not yet the time at which a cell `closes`.
    #[inline(always)]
    pub fn is_before(&self, time: f64, closes: f64) -> bool {
        time + self.allowance(time) < closes
    }

    /// The closures are looked up only if the cell `may_be_closed`.
    #[inline(always)]
    pub fn schedule(&self, slot: usize, may_be_closed: bool) -> Schedule<'a> {
        let (first, closures) = match self.closures {
            Some(closures) if may_be_closed => closures.of(self.shape.cell(slot)),
            _ => (0, &[][..]),
        };
        Schedule { closures, first, hazard: self.hazard_on(slot) }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn hazard_on(&self, slot: usize) -> Spell {
        let Some(deadlines) = self.deadlines else { return NEVER };
        let Some(hazard) = self.passing else { return (deadlines.at(slot), f64::INFINITY) };
        let duration = hazard.duration_at(self.shape.cell(slot));
        let leaves = if duration.is_finite() { deadlines.arrival.at(slot) + duration } else { duration };
        let spell = (deadlines.at(slot), leaves - self.depart);
        if self.lasts(spell) { spell } else { NEVER }
    }

    #[inline(always)]
    fn lasts(&self, (from, until): Spell) -> bool {
        until - from > self.allowance(from)
    }

    /// The first closure that is not over at a time, with its place among all.
    fn next_closure(&self, schedule: &Schedule, now: f64) -> Option<(Spell, usize)> {
        let (closures, period) = (schedule.closures, self.period());
        let mut shift =
            period.map_or(0.0, |period| ((self.depart + now) / period).floor() * period) - self.depart;
        let mut place = closures.partition_point(|closure| closure.until + shift <= now);
        // One that takes no time is passed over, and so may be all of them.
        for _ in 0..closures.len() {
            if place == closures.len() {
                (place, shift) = (0, shift + period?);
            }
            let spell = (closures[place].from - self.margin + shift, closures[place].until + shift);
            if self.lasts(spell) {
                return Some((spell, schedule.first + place));
            }
            place += 1;
        }
        None
    }

    /// The cell's first safe interval from `time` on, unless that opens after the `latest`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn interval(&self, schedule: &Schedule, mut time: f64, latest: f64) -> Option<Interval> {
        while time <= latest && time < f64::INFINITY {
            let now = time + self.allowance(time);
            let hazard = if schedule.hazard.1 > now { schedule.hazard } else { NEVER };
            let next = if schedule.closures.is_empty() { None } else { self.next_closure(schedule, now) };
            let (from, until) =
                next.map(|(spell, _)| spell).filter(|spell| spell.0 < hazard.0).unwrap_or(hazard);
            if now < from {
                return Some(Interval { opens: time, closes: from, closure: next.map(|(_, place)| place) });
            }
            time = self.first_after(time, until);
        }
        None
    }

    /// The first time that the clock can show that is `moment` or later, and later than `time`.
    #[inline(always)]
    pub fn first_after(&self, time: f64, moment: f64) -> f64 {
        match self.clock {
            Minimize::Cost => moment.max(time.next_up()),
            _ if moment >= MOST_STEPS => f64::INFINITY,
            _ => (moment - self.allowance(moment)).ceil().max(time + 1.0),
        }
    }

    /// When the hazard has left the last cell that it does leave, and whether nothing is then closed for good that was
    /// open at the departure.
    pub fn aftermath(&self) -> (f64, bool) {
        let is_for_good = |(from, until): Spell| from > 0.0 && from < f64::INFINITY && until >= MOST_STEPS;
        let mut closures = self.closures.map_or(&[][..], Closures::all).iter();
        let mut all_reopen =
            !closures.any(|next| is_for_good((next.from - self.depart, next.until - self.depart)));
        if self.passing.is_none() {
            return (0.0, all_reopen && self.deadlines.is_none());
        }
        let mut last = 0.0_f64;
        for spell in
            (0..self.shape.rows).flat_map(|row| self.shape.row_slots(row)).map(|slot| self.hazard_on(slot))
        {
            all_reopen &= !is_for_good(spell);
            if self.first_after(0.0, spell.1).is_finite() {
                last = last.max(spell.1);
            }
        }
        (last, all_reopen)
    }

    /// A time from which no closure opens any more, unless they repeat.
    pub fn after_closures(&self) -> f64 {
        let closures =
            self.closures.filter(|closures| closures.period.is_none()).map_or(&[][..], Closures::all);
        let openings = closures.iter().map(|closure| self.first_after(0.0, closure.until - self.depart));
        openings.filter(|time| time.is_finite()).fold(0.0, f64::max)
    }

    /// When a cell next closes, if it is safe all through a stay.
    pub fn closing_after(&self, slot: usize, (entered, left): (f64, f64)) -> Option<f64> {
        let interval = self.interval(&self.schedule(slot, true), entered, entered)?;
        (left == entered || self.is_before(left, interval.closes)).then_some(interval.closes)
    }

    /// For each cell of a route's path, its slack, or `None` if the route is not safe there.
    pub fn slacks(&self, route: &Route) -> impl Iterator<Item = Option<f64>> {
        (0..route.path.len()).map(move |index| {
            let (slot, (entered, left)) = (self.shape.slot(route.path[index]), route.stay(index));
            let mut slack = self.closing_after(slot, (entered, entered))? - left;
            for crossed in self.shape.crossed_into(slot, route.way_into(index)).into_iter().flatten() {
                slack = slack.min(self.closing_after(crossed, (entered, entered))? - entered);
            }
            (slack > 0.0).then_some(slack + self.margin)
        })
    }

    /// A safe route's least slack and the first cell that has it, if anything ever comes to the route.
    pub fn tightest(&self, route: &Route) -> Option<(f64, Cell)> {
        let slacks = self.slacks(route).zip(&route.path).filter_map(|(slack, &cell)| Some((slack?, cell)));
        slacks.filter(|(slack, _)| slack.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
