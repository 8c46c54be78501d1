//! The steps of the search: entering intervals, and offering and expanding labels.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::bounds::{Bounds, Totals};
use super::label::{Dominance, Label};
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::{Sum, Tolerance};
use crate::kernel::general::label::{Keep, NO_LABEL};
use crate::kernel::general::label_queue::LabelQueue;
use crate::kernel::general::radix_heap::{Ranked, Scale};
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Problem};
use crate::model::route_totals::{Wait, Walk};
use crate::model::space::{Space, Terrain};
use crate::model::timetable::{Interval, Timetable};
use crate::query::rules::Minimize;

/// What an entry of a map takes, with its share of a node that is half full.
const BYTES_A_REPETITION: usize = 48;
/// A label takes about as long as so many comparisons.
const COMPARISONS_A_LABEL: usize = 8;

/// A label in the queue.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// Bounds on a route's totals, in the order of the objective.
    pub key: f64,
    ties: (f64, f32),
    /// The bound on the clock if that is under its floor, and else 0. Among equals with time to spare the earliest goes
    /// first, lest it replace all that the others led to. Then the nearest to the goals does, which ends the search sooner.
    arrival: f64,
    away: f32,
    pub index: u32,
}

impl Ranked for Entry {
    #[inline(always)]
    fn rank(&self) -> f64 {
        self.key
    }
}

impl Ord for Entry {
    /// Reversed, as the heap gives its greatest first. No number is negative, so bits sort as values do.
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let order = |of: &Self| {
            let (second, third) = of.ties;
            (of.key.to_bits(), second.to_bits(), third.to_bits(), of.arrival.to_bits(), of.away.to_bits())
        };
        order(other).cmp(&order(self))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Entry {}

pub(super) struct Search<'a> {
    problem: &'a Problem<'a>,
    /// Priced by cost.
    pub space: Space<'a>,
    times: Timetable<'a>,
    /// A field has none.
    bounds: Option<&'a Bounds>,
    pub dominance: Dominance<'a>,
    /// The totals in the order of the objective.
    pub order: [Minimize; 3],
    /// For the minimized total.
    pub keys: Tolerance,
    /// All that have been queued.
    labels: Buffer<'a, Label>,
    /// The newest label of each interval that a closure ends, and then, by slot, of the others.
    newest: Buffer<'a, u32>,
    /// More places among those, by a closure's place and the time at which it comes round.
    repetitions: BTreeMap<(usize, u64), usize>,
    queue: LabelQueue<'a, Entry>,
    scale: Scale,
    /// Of a new label with one that did not dominate it.
    comparisons: usize,
    workspace: &'a Workspace,
}

impl<'a> Search<'a> {
    pub fn new(
        problem: &'a Problem<'a>,
        terrain: &'a Terrain,
        bounds: Option<&'a Bounds>,
        keep: Keep,
        workspace: &'a Workspace,
    ) -> Result<Self> {
        let (shape, times) = (problem.shape(), Timetable::new(problem));
        let objective = Prices::new(problem, problem.minimize);
        let scale = Scale::rising(objective.cheapest_on_foot());
        let closures = problem.closures.map_or(0, |closures| closures.all().len());
        let mut search = Self {
            problem,
            space: Space::new(problem, terrain, Minimize::Cost),
            times,
            bounds,
            dominance: Dominance::new(problem, times, keep),
            order: problem.minimize.with_ties(),
            keys: objective.tolerance(),
            labels: workspace.filled(1, Label::default())?,
            newest: workspace.filled(shape.slots() + closures, NO_LABEL)?,
            repetitions: BTreeMap::new(),
            queue: LabelQueue::new(scale, workspace),
            scale,
            comparisons: 0,
            workspace,
        };
        let way = problem.query.rules.facing.map_or((0, 0), |facing| facing.way());
        for slot in problem.starts.iter().map(|cell| shape.slot(cell)) {
            let cost = Sum::new(search.space.beginning(slot));
            let start =
                Label { slot: slot as u32, cost, way: (way.0 as i8, way.1 as i8), ..Label::default() };
            let time = start.total(times.clock);
            if let Some(interval) = times.interval(&times.schedule(slot, true), time, time) {
                search.offer(start, interval, Entry::default())?;
            }
        }
        Ok(search)
    }

    /// The next label that is not dominated, if its key is at most `most`.
    #[inline(always)]
    pub fn pop(&mut self, most: f64) -> Result<Option<(Entry, Label)>> {
        while let Some(entry) = self.queue.pop(most, |_| true)? {
            self.workspace.meter.count(1)?;
            let label = self.labels[entry.index as usize];
            // A move's later intervals have no lower keys, so each is entered only when the one before has had its turn.
            let parent = &self.labels[label.parent as usize];
            if label.closes.is_finite() && label.parent != NO_LABEL && !parent.is_dominated {
                let later = self.times.first_after(label.total(self.times.clock), label.closes);
                let at_once =
                    Label { cost: parent.cost.plus(label.price), steps: parent.steps + 1.0, ..label };
                self.enter(at_once, later, entry)?;
            }
            if !self.labels[entry.index as usize].is_dominated {
                return Ok(Some((entry, label)));
            }
        }
        Ok(None)
    }

    /// What it has done so far, in labels.
    #[inline(always)]
    pub fn work(&self) -> usize {
        self.labels.len() + self.comparisons / COMPARISONS_A_LABEL
    }

    /// After this the queue takes lower keys than it has given.
    pub fn forget_queue(&mut self) {
        self.queue = LabelQueue::new(self.scale, self.workspace);
    }

    /// Expands a label that another search has found, if it is safe.
    pub fn go_on_from(&mut self, label: Label) -> Result<()> {
        let time = label.total(self.times.clock);
        let Some(closes) = self.times.closing_after(label.slot as usize, (time, time)) else { return Ok(()) };
        let (label, index) = (Label { closes, ..label }, self.next_index()?);
        self.labels.push(label)?;
        self.expand(Entry { index, ..Entry::default() }, &label)
    }

    #[inline(always)]
    fn next_index(&self) -> Result<u32> {
        u32::try_from(self.labels.len()).map_err(|_| self.workspace.exhausted())
    }

    pub fn expand(&mut self, entry: Entry, here: &Label) -> Result<()> {
        let prices = self.space.prices;
        for next in self.space.neighbours(here.slot as usize, Direction::FromStarts) {
            let turn = if prices.has_turns() { prices.of_turn(here.bearing(), next.bearing()) } else { 0.0 };
            let at_once = Label {
                cost: here.cost.plus(next.price + turn),
                slot: next.slot as u32,
                steps: here.steps + 1.0,
                price: next.price + turn,
                breaches: here.breaches + u32::from(next.is_breach),
                parent: entry.index,
                way: next.way,
                ..Label::default()
            };
            if at_once.breaches <= self.problem.budget {
                self.enter(at_once, at_once.total(self.times.clock), entry)?;
            }
        }
        Ok(())
    }

    /// Queues the first label of use that a move gives, if it ends at `time` or later. `at_once` is that without a wait.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn enter(&mut self, at_once: Label, mut time: f64, before: Entry) -> Result<()> {
        let (clock, parent) = (self.times.clock, &self.labels[at_once.parent as usize]);
        let (earliest, entered, must_leave) = (at_once.total(clock), parent.total(clock), parent.closes);
        let latest = self.dominance.horizon(earliest).min(earliest + (must_leave - entered));
        while let Some(interval) = self.interval(&at_once, time, latest) {
            let mut label = Label { waited: interval.opens - earliest, ..at_once };
            if label.waited > 0.0 {
                if !self.times.is_before(entered + label.waited, must_leave) {
                    break;
                }
                label = label.with(clock, interval.opens);
            }
            if !self.offer(label, interval, before)? || interval.closes == f64::INFINITY {
                break;
            }
            self.workspace.meter.count(1)?;
            time = self.times.first_after(interval.opens, interval.closes);
        }
        Ok(())
    }

    /// The first interval that a move can enter from `time` on. The cells that it crosses must be safe then too.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn interval(&self, label: &Label, mut time: f64, latest: f64) -> Option<Interval> {
        let (slot, way) = (label.slot as usize, (label.way.0.into(), label.way.1.into()));
        let of = |slot: usize, time: f64| {
            self.times.interval(&self.times.schedule(slot, self.space.is_closable(slot)), time, latest)
        };
        let Some([one, other]) = self.space.shape.crossed_into(slot, way) else { return of(slot, time) };
        loop {
            let interval = of(slot, time)?;
            time = of(other, of(one, interval.opens)?.opens)?.opens;
            if time == interval.opens {
                return Some(interval);
            }
        }
    }

    /// The place of the newest label that one in this interval is compared with.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn list_for(&mut self, slot: u32, interval: Interval) -> Result<usize> {
        let Some(closure) = interval.closure else { return Ok(slot as usize) };
        if !self.dominance.stands_alone(interval.closes) {
            return Ok(self.space.shape.slots() + closure);
        }
        // In one list, the repetitions during a long hazard would each be compared with all before them.
        let unused = self.newest.len();
        let list = *self.repetitions.entry((closure, interval.closes.to_bits())).or_insert(unused);
        if list == unused {
            self.workspace.hold(BYTES_A_REPETITION)?;
            self.newest.push(NO_LABEL)?;
        }
        Ok(list)
    }

    /// Queues a label if it is of use. Returns whether it was dominated, so that a later one is worth trying now.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn offer(&mut self, mut label: Label, interval: Interval, before: Entry) -> Result<bool> {
        let list = self.list_for(label.slot, interval)?;
        (label.closes, label.is_dominated) = (interval.closes, false);
        let mut other = self.newest[list];
        while other != NO_LABEL {
            if self.dominance.holds(&self.labels[other as usize], &label) {
                return Ok(true);
            }
            other = self.labels[other as usize].sibling;
            self.comparisons += 1;
        }
        let (least, away) = self.estimate(&label);
        if least.contains(&f64::INFINITY) {
            return Ok(false);
        }
        let index = self.next_index()?;
        label.sibling = std::mem::replace(&mut self.newest[list], index);
        self.labels.push(label)?;
        self.drop_dominated(index as usize);
        let floored = self.floored(least);
        let [key, second, third] = self.order.map(|total| floored[total as usize]);
        // An order by totals that are not wanted would only have labels replaced again and again.
        let (second, third) = if self.dominance.keep == Keep::Total { (0.0, 0.0) } else { (second, third) };
        // Labels that tie share their keys, so that their tie-breaks and not their last digits order them.
        let shared =
            |before: f64, own: f64| if self.dominance.costs.is_less(before, own) { own } else { before };
        let (key, second) = if self.keys.is_less(before.key, key) {
            (key, second)
        } else {
            (before.key, shared(before.ties.0, second))
        };
        let (arrival, floor) = (least[self.times.clock as usize], floored[self.times.clock as usize]);
        let arrival =
            if self.dominance.costs.is_less(arrival, floor) { shared(before.arrival, arrival) } else { 0.0 };
        self.queue.push(Entry { key, ties: (second, third as f32), arrival, away: away as f32, index })?;
        Ok(false)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn drop_dominated(&mut self, newest: usize) {
        let (label, mut kept) = (self.labels[newest], newest);
        while self.labels[kept].sibling != NO_LABEL {
            let older = self.labels[kept].sibling as usize;
            if self.dominance.holds(&label, &self.labels[older]) {
                self.labels[older].is_dominated = true;
                self.labels[kept].sibling = self.labels[older].sibling;
            } else {
                kept = older;
            }
        }
    }

    /// Lower bounds on the totals of any route through a label.
    pub fn least(&self, label: &Label) -> Totals {
        self.floored(self.estimate(label).0)
    }

    #[inline(always)]
    fn floored(&self, totals: Totals) -> Totals {
        self.bounds.map_or(totals, |bounds| [0, 1, 2].map(|total| totals[total].max(bounds.floor[total])))
    }

    /// The label's totals with what is left, and the steps of that.
    #[inline(always)]
    fn estimate(&self, label: &Label) -> (Totals, f64) {
        let [cost, steps, breaches] =
            self.bounds.map_or([0.0; 3], |bounds| bounds.left(label.slot as usize, self.problem));
        ([label.cost.value_plus(cost), label.steps + steps, f64::from(label.breaches) + breaches], steps)
    }

    /// The totals of a route that ends with a label, if one may.
    #[inline(always)]
    pub fn ending(&self, label: &Label) -> Option<Totals> {
        let (slot, exits) = (label.slot as usize, self.problem.goal.exits());
        self.space.is_goal(slot).then(|| {
            let cost = label.cost.value_plus(self.space.ending(slot, exits).0);
            [cost, label.steps + f64::from(exits), f64::from(label.breaches)]
        })
    }

    pub fn walk_to(&self, last: u32) -> Result<Walk> {
        let parent =
            |&index: &u32| Some(self.labels[index as usize].parent).filter(|&parent| parent != NO_LABEL);
        let mut chain = self.workspace.list();
        chain.extend(std::iter::successors(Some(last), parent))?;
        self.workspace.admit_values::<[f64; 4]>(chain.len())?;
        let mut walk = Walk::default();
        for label in chain.iter().rev().map(|&index| &self.labels[index as usize]) {
            if let Some(index) = walk.path.len().checked_sub(1) {
                if label.way == (0, 0) {
                    walk.links.push((index, label.price));
                }
                if label.waited > 0.0 {
                    walk.waits.push(Wait {
                        index,
                        duration: label.waited,
                        next_time: label.total(self.times.clock),
                    });
                }
            }
            walk.path.push(self.space.shape.cell(label.slot as usize));
        }
        Ok(walk)
    }
}
