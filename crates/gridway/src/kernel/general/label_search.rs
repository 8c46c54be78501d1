//! The steps of [label-setting](super::label_setting): offering, settling and expanding labels.

use super::heuristic::Heuristic;
use super::label::{Dominance, Keep, Label, NO_LABEL, OUTSIDE};
use super::label_queue::{Candidate, LabelQueue};
use super::radix_heap::Scale;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::heading::Bearing;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::{Sum, Tolerance};
use crate::model::beeline::Beeline;
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Problem};
use crate::model::route_totals::Walk;
use crate::model::space::{Space, Terrain};
use crate::query::rules::Minimize;

/// A huge cost ahead leaves the keys too few digits to order the rest, and cells are then settled again and again.
/// Once so many labels were replaced for each one kept, a search without the heuristic is faster.
const MOST_REPLACED: usize = 4;

pub(super) enum Outcome {
    /// The route's last label, and its cost.
    Found(u32, f64),
    NoRoute,
    Thrashing,
    TooManyLabels,
}

pub(super) struct Search<'a> {
    problem: &'a Problem<'a>,
    /// Priced by cost.
    pub space: Space<'a>,
    heuristic: &'a Heuristic<'a>,
    beeline: Beeline,
    pub dominance: Dominance,
    /// For the minimized total.
    pub keys: Tolerance,
    /// Of the starts: no route has a lower total.
    pub least_estimate: f64,
    settled: Buffer<'a, Label>,
    /// By slot, the newest settled label.
    newest: &'a mut [u32],
    /// How many settled labels a later one has dominated.
    replaced: usize,
    queue: LabelQueue<'a, Candidate>,
    workspace: &'a Workspace,
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.settled.iter().for_each(|label| self.newest[label.slot as usize] = NO_LABEL);
    }
}

impl<'a> Search<'a> {
    /// `newest` must hold [`NO_LABEL`] for each slot, and is left so.
    pub fn new(
        problem: &'a Problem<'a>,
        terrain: &'a Terrain,
        heuristic: &'a Heuristic<'a>,
        keep: Keep,
        newest: &'a mut [u32],
        workspace: &'a Workspace,
    ) -> Result<Self> {
        let (shape, objective) = (problem.shape(), Prices::new(problem, problem.minimize));
        let mut search = Self {
            problem,
            space: Space::new(problem, terrain, Minimize::Cost),
            heuristic,
            beeline: Beeline::new(problem),
            dominance: Dominance::new(problem, keep),
            keys: objective.tolerance(),
            least_estimate: f64::INFINITY,
            settled: workspace.filled(1, Label::default())?,
            newest,
            replaced: 0,
            queue: LabelQueue::new(Scale::new(&objective, shape.cells()), workspace),
            workspace,
        };
        for cell in problem.starts.iter() {
            let (slot, space) = (shape.slot(cell), search.space);
            let (cost, heading) = (
                Sum::new(space.beginning(slot)),
                problem.query.rules.facing.filter(|_| space.prices.has_turns()).map(Bearing::from),
            );
            let start = Label { slot: slot as u32, cost, heading, ..Label::default() };
            search.least_estimate = search.least_estimate.min(search.estimate(&start));
            search.offer(start, 0.0)?;
        }
        Ok(search)
    }

    pub fn best_route(&mut self, most_labels: usize) -> Result<Outcome> {
        let mut outcome = Outcome::NoRoute;
        // The totals of the best route so far, with the least cost of those that it tied with.
        let mut to_beat: Option<Label> = None;
        let mut most = f64::INFINITY;
        while let Some(Candidate { key, label, .. }) = self.pop(most)? {
            if to_beat.is_some_and(|to_beat| !self.dominance.beats(&self.at_best(&label), &to_beat)) {
                continue;
            }
            let (index, cost) = (self.settle(label, key)?, label.cost.value());
            if self.has_arrived(&label) {
                outcome = Outcome::Found(index, cost);
                // Where nothing rounds, the queue's order is the objective's, and the first route is the best.
                if self.dominance.costs.is_exact(cost) {
                    break;
                }
                let least = to_beat.map_or(cost, |to_beat| to_beat.cost.value().min(cost));
                to_beat = Some(Label { cost: Sum::new(least), ..label });
                most = most.min(self.keys.ceiling(label.total(self.problem.minimize)));
            } else if self.is_thrashing() {
                return Ok(Outcome::Thrashing);
            } else if self.settled.len() > most_labels {
                return Ok(Outcome::TooManyLabels);
            } else {
                self.expand(index, key)?;
            }
        }
        Ok(outcome)
    }

    pub fn has_arrived(&self, label: &Label) -> bool {
        if self.ends_outside() { label.slot == OUTSIDE } else { self.space.is_goal(label.slot as usize) }
    }

    /// Whether more is added after the last cell, so that a route ends with one more label.
    fn ends_outside(&self) -> bool {
        self.problem.goal.exits() || !self.problem.goal_costs.are_free()
    }

    pub fn is_thrashing(&self) -> bool {
        self.replaced > MOST_REPLACED * (self.settled.len() - self.replaced) && !self.heuristic.is_none()
    }

    pub fn walk_to(&self, mut index: u32) -> Result<Walk> {
        let len = self.settled[index as usize].steps as usize + 1;
        self.workspace.admit_values::<Cell>(len)?;
        let (mut path, mut linked) = (Vec::with_capacity(len), Vec::new());
        while index != NO_LABEL {
            let label = &self.settled[index as usize];
            if label.slot != OUTSIDE {
                path.push(self.problem.shape().cell(label.slot as usize));
            }
            if label.by_link {
                linked.push(label.steps as usize - 1);
            }
            index = label.parent;
        }
        path.reverse();
        linked.reverse();
        Ok(Walk::by_links(self.problem, path, |_, index| linked.binary_search(&index).is_ok()))
    }

    /// The next label that is not dominated, if its key is at most `most`.
    pub fn pop(&mut self, most: f64) -> Result<Option<Candidate>> {
        let (dominance, settled, newest) = (&self.dominance, &self.settled[..], &self.newest[..]);
        self.queue.pop(most, |next| !is_dominated(&next.label, dominance, settled, newest))
    }

    /// Returns the label's index.
    pub fn settle(&mut self, mut label: Label, key: f64) -> Result<u32> {
        self.workspace.meter.count(1)?;
        let index = u32::try_from(self.settled.len()).map_err(|_| self.workspace.exhausted())?;
        label.sibling = std::mem::replace(&mut self.newest[label.slot as usize], index);
        self.settled.push(label)?;
        // Unlinks the siblings that can dominate no later label that this one does not.
        let mut kept = index as usize;
        while self.settled[kept].sibling != NO_LABEL {
            let older = self.settled[self.settled[kept].sibling as usize];
            let is_replaced = self.dominance.holds(&label, &older);
            if is_replaced || self.outlasts(&label, key, &older) {
                self.replaced += usize::from(is_replaced);
                self.settled[kept].sibling = older.sibling;
            } else {
                kept = self.settled[kept].sibling as usize;
            }
        }
        Ok(index)
    }

    /// Whether `older` is better only by a total that the search has left behind, and later labels cannot have.
    #[inline(always)]
    fn outlasts(&self, label: &Label, key: f64, older: &Label) -> bool {
        label.heading == older.heading
            && self.dominance.uses_no_more(label, older)
            && (label.breaches == older.breaches || self.heuristic.layers() <= 1)
            && self.keys.is_less(self.estimate(older), key)
    }

    pub fn expand(&mut self, index: u32, key: f64) -> Result<()> {
        let here = self.settled[index as usize];
        let after = |slot: u32, price: f64, is_breach: bool| Label {
            cost: here.cost.plus(price),
            steps: here.steps + 1,
            breaches: here.breaches + u32::from(is_breach),
            slot,
            parent: index,
            sibling: NO_LABEL,
            heading: None,
            by_link: false,
        };
        let slot = here.slot as usize;
        if self.ends_outside() && self.space.is_goal(slot) {
            let exits = self.problem.goal.exits();
            let ended = after(OUTSIDE, self.space.ending(slot, exits).0, false);
            self.offer(Label { steps: here.steps + u32::from(exits), ..ended }, key)?;
        }
        let (prices, crossings) =
            (self.space.prices, self.problem.deadlines().filter(|_| self.space.has_knights()));
        for next in self.space.neighbours(slot, Direction::FromStarts) {
            let heading = if prices.has_turns() { next.bearing() } else { None };
            let price = next.price + prices.of_turn(here.heading, heading);
            let label =
                Label { heading, by_link: next.is_link(), ..after(next.slot as u32, price, next.is_breach) };
            if crossings.is_none_or(|deadlines| {
                deadlines.allows_crossing(
                    next.slot,
                    next.way(),
                    deadlines.time(label.cost.value(), label.steps),
                )
            }) {
                self.offer(label, key)?;
            }
        }
        Ok(())
    }

    /// Queues a label, unless it breaks a rule or is of no use.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn offer(&mut self, label: Label, parent_key: f64) -> Result<()> {
        let (slot, cost) = (label.slot as usize, label.cost.value());
        if label.breaches > self.problem.budget {
            return Ok(());
        }
        if let Some(deadlines) = self.problem.deadlines()
            && label.slot != OUTSIDE
        {
            let time = deadlines.time(cost, label.steps);
            if !deadlines.allows(slot, time) || self.heuristic.is_too_late(slot, self.problem.depart, time) {
                return Ok(());
            }
        }
        let estimate = self.estimate(&label);
        if estimate == f64::INFINITY || is_dominated(&label, &self.dominance, &self.settled, self.newest) {
            return Ok(());
        }
        // Labels that tie share one key, so that their tie-breaks and not their last digits order them.
        let key = if self.keys.is_less(parent_key, estimate) { estimate } else { parent_key };
        let (steps_left, away) = self.beeline_from(&label);
        let ties = match self.problem.minimize {
            Minimize::Cost => (f64::from(label.steps) + f64::from(steps_left), label.breaches),
            Minimize::Steps => (cost, label.breaches),
            Minimize::Breaches => (cost, label.steps),
        };
        self.queue.push(Candidate { key, ties, away, label })
    }

    /// A lower bound on the minimized total of any route through the label.
    #[inline(always)]
    pub fn estimate(&self, label: &Label) -> f64 {
        let so_far = label.total(self.problem.minimize);
        if label.slot == OUTSIDE {
            return so_far;
        }
        so_far + self.heuristic.at(label.slot as usize, self.problem.budget - label.breaches)
    }

    #[inline(always)]
    fn beeline_from(&self, label: &Label) -> (u32, f32) {
        if label.slot == OUTSIDE {
            return (0, 0.0);
        }
        let cell = self.problem.shape().cell(label.slot as usize);
        (self.beeline.steps_from((cell, cell)) as u32, self.beeline.squared_distance_from(cell))
    }

    /// The label with lower bounds on a whole route's totals in place of its own.
    fn at_best(&self, label: &Label) -> Label {
        let mut bound = Label { steps: label.steps.saturating_add(self.beeline_from(label).0), ..*label };
        match self.problem.minimize {
            Minimize::Cost => bound.cost = Sum::new(self.estimate(label)),
            Minimize::Steps => bound.steps = bound.steps.max(self.estimate(label) as u32),
            Minimize::Breaches => bound.breaches = self.estimate(label) as u32,
        }
        bound
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn is_dominated(label: &Label, dominance: &Dominance, settled: &[Label], newest: &[u32]) -> bool {
    let mut index = newest[label.slot as usize];
    while index != NO_LABEL {
        let other = &settled[index as usize];
        if dominance.holds(other, label) {
            return true;
        }
        index = other.sibling;
    }
    false
}
