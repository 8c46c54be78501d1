//! Label-setting over (cell, cost, steps, breaches), steered as in A*. It is right for every query.
//!
//! Labels are settled in the order of a lower bound on their routes' totals, and one is dropped if a settled
//! label on its cell [dominates](Dominance) it. Rounding may disturb that order, so no answer rests on it:
//! dominance compares the labels' own totals, and the search goes on past the first route for as long as a label
//! could tie with it and win the tie.

use super::heuristic::Heuristic;
use super::label::{Dominance, Keep, Label, NO_LABEL, OUTSIDE};
use super::label_queue::{Candidate, LabelQueue};
use super::radix_heap::Scale;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::{Sum, Tolerance};
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Problem};
use crate::model::space::{Beeline, Space, Terrain};
use crate::query::rules::Minimize;

/// A huge cost near the goal leaves the keys too few digits to order the rest, and cells are then settled again
/// and again. Once so many labels were replaced for each one kept, a search without the heuristic is faster.
const MOST_REPLACED: usize = 4;

/// The path of the best route.
pub(crate) fn best(
    problem: &Problem,
    terrain: &Terrain,
    heuristic: &Heuristic,
    workspace: &Workspace,
) -> Result<Option<Vec<Cell>>> {
    let mut search = Search::new(problem, terrain, heuristic, Keep::Best, workspace)?;
    // The best route so far: its last label, and its totals with the least cost of those that it tied with.
    let mut found: Option<(u32, Label)> = None;
    let mut most = f64::INFINITY;
    while let Some(Candidate { key, label, .. }) = search.pop(most)? {
        if found.is_some_and(|(_, totals)| !search.dominance.beats(&search.at_best(&label), &totals)) {
            continue;
        }
        let index = search.settle(label, key)?;
        if search.has_arrived(&label) {
            let cost = found.map_or(f64::INFINITY, |(_, totals)| totals.cost.value()).min(label.cost.value());
            found = Some((index, Label { cost: Sum::new(cost), ..label }));
            if search.dominance.costs.is_exact(cost) {
                break;
            }
            most = most.min(search.keys.ceiling(label.total(problem.minimize)));
        } else if search.is_thrashing() {
            drop(search);
            return best(problem, terrain, &Heuristic::none(), workspace);
        } else {
            search.expand(index, key)?;
        }
    }
    found.map(|(index, _)| search.path_to(index)).transpose()
}

/// The paths of all trade-offs, for a problem that minimizes cost, and perhaps some that rounding alone keeps
/// from being beaten. A label is hopeless once a route has no more of any total than it is bound to end with.
pub(crate) fn tradeoffs(
    problem: &Problem,
    terrain: &Terrain,
    [cost, steps, breaches]: [&Heuristic; 3],
    workspace: &Workspace,
) -> Result<Vec<Vec<Cell>>> {
    let mut search = Search::new(problem, terrain, cost, Keep::Tradeoffs, workspace)?;
    let (mut ends, mut paths, mut cells) = (Vec::<Label>::new(), Vec::new(), 0);
    while let Some(Candidate { key, label, .. }) = search.pop(f64::INFINITY)? {
        let index = search.settle(label, key)?;
        let least = |total, heuristic: &Heuristic| {
            label.total(total)
                + if label.slot == OUTSIDE { 0.0 } else { heuristic.at(label.slot as usize, 0) }
        };
        let (least_steps, least_breaches) =
            (least(Minimize::Steps, steps), least(Minimize::Breaches, breaches));
        let covers = |end: &Label| {
            f64::from(end.steps) <= least_steps
                && f64::from(end.breaches) <= least_breaches
                && !search.keys.is_less(search.estimate(&label), end.cost.value())
        };
        if ends.iter().rev().any(covers) {
            continue;
        }
        if search.has_arrived(&label) {
            cells += label.steps as usize + 1;
            workspace.admit_values::<Cell>(cells)?;
            ends.push(label);
            paths.push(search.path_to(index)?);
        } else if search.is_thrashing() {
            drop(search);
            return tradeoffs(problem, terrain, [&Heuristic::none(), steps, breaches], workspace);
        } else {
            search.expand(index, key)?;
        }
    }
    Ok(paths)
}

/// By slot, the least total of a safe way there, if it is within the problem's range.
pub(crate) fn field<'w>(
    problem: &Problem,
    terrain: &Terrain,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let heuristic = Heuristic::none();
    let mut search = Search::new(problem, terrain, &heuristic, Keep::Total, workspace)?;
    let mut totals = workspace.filled(problem.shape().slots(), f64::INFINITY)?;
    while let Some(Candidate { key, label, .. }) = search.pop(problem.within)? {
        let total = &mut totals[label.slot as usize];
        *total = total.min(label.total(problem.minimize));
        let index = search.settle(label, key)?;
        search.expand(index, key)?;
    }
    Ok(totals)
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    /// Priced by cost.
    space: Space<'a>,
    heuristic: &'a Heuristic<'a>,
    beeline: Beeline<'a>,
    dominance: Dominance,
    /// For the minimized total.
    keys: Tolerance,
    settled: Buffer<'a, Label>,
    /// By slot, the newest settled label.
    newest: Buffer<'a, u32>,
    /// How many settled labels a later one has dominated.
    replaced: usize,
    queue: LabelQueue<'a>,
    workspace: &'a Workspace,
}

impl<'a> Search<'a> {
    fn new(
        problem: &'a Problem<'a>,
        terrain: &'a Terrain,
        heuristic: &'a Heuristic<'a>,
        keep: Keep,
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
            settled: workspace.filled(1, Label::default())?,
            newest: workspace.filled(shape.slots(), NO_LABEL)?,
            replaced: 0,
            queue: LabelQueue::new(Scale::new(&objective, shape.cells()), workspace),
            workspace,
        };
        for cell in problem.starts.iter() {
            search.offer(Label { slot: shape.slot(cell) as u32, ..Label::default() }, 0.0)?;
        }
        Ok(search)
    }

    fn has_arrived(&self, label: &Label) -> bool {
        if self.problem.goal.exits() {
            label.slot == OUTSIDE
        } else {
            self.space.is_goal(label.slot as usize)
        }
    }

    fn is_thrashing(&self) -> bool {
        self.replaced > MOST_REPLACED * (self.settled.len() - self.replaced) && !self.heuristic.is_none()
    }

    fn path_to(&self, mut index: u32) -> Result<Vec<Cell>> {
        let len = self.settled[index as usize].steps as usize + 1;
        self.workspace.admit_values::<Cell>(len)?;
        let mut path = Vec::with_capacity(len);
        while index != NO_LABEL {
            let label = &self.settled[index as usize];
            if label.slot != OUTSIDE {
                path.push(self.problem.shape().cell(label.slot as usize));
            }
            index = label.parent;
        }
        path.reverse();
        Ok(path)
    }

    /// The next label that is not dominated, if its key is at most `most`.
    fn pop(&mut self, most: f64) -> Result<Option<Candidate>> {
        let (dominance, settled, newest) = (&self.dominance, &self.settled[..], &self.newest[..]);
        self.queue.pop(most, |label| !is_dominated(label, dominance, settled, newest))
    }

    /// Returns the label's index.
    fn settle(&mut self, mut label: Label, key: f64) -> Result<u32> {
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
        self.dominance.uses_no_more(label, older)
            && (label.breaches == older.breaches || !self.heuristic.counts_breaches())
            && self.keys.is_less(self.estimate(older), key)
    }

    fn expand(&mut self, index: u32, key: f64) -> Result<()> {
        let here = self.settled[index as usize];
        let after = |slot: u32, price: f64, is_breach: bool| Label {
            cost: here.cost.plus(price),
            steps: here.steps + 1,
            breaches: here.breaches + u32::from(is_breach),
            slot,
            parent: index,
            sibling: NO_LABEL,
        };
        let slot = here.slot as usize;
        if self.problem.goal.exits() && self.space.is_goal(slot) {
            self.offer(after(OUTSIDE, self.space.exit_price(slot), false), key)?;
        }
        for next in self.space.neighbours(slot, Direction::FromStarts) {
            self.offer(after(next.slot as u32, next.price, next.is_breach), key)?;
        }
        Ok(())
    }

    /// Queues a label, unless it breaks a rule or is of no use.
    #[inline(always)]
    fn offer(&mut self, label: Label, parent_key: f64) -> Result<()> {
        let (slot, cost) = (label.slot as usize, label.cost.value());
        if label.breaches > self.problem.budget {
            return Ok(());
        }
        if let Some(deadlines) = self.problem.deadlines()
            && label.slot != OUTSIDE
            && !deadlines.allows(slot, deadlines.time(cost, label.steps))
        {
            return Ok(());
        }
        let estimate = self.estimate(&label);
        if estimate == f64::INFINITY || is_dominated(&label, &self.dominance, &self.settled, &self.newest) {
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
    fn estimate(&self, label: &Label) -> f64 {
        let so_far = label.total(self.problem.minimize);
        if label.slot == OUTSIDE {
            return so_far;
        }
        so_far + self.heuristic.at(label.slot as usize, self.problem.budget - label.breaches)
    }

    #[inline(always)]
    fn beeline_from(&self, label: &Label) -> (u32, f32) {
        if label.slot == OUTSIDE { (0, 0.0) } else { self.beeline.from(label.slot as usize) }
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

#[inline(always)]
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
