//! The general kernel: label-setting over (cell, cost, steps, breaches). It is right for every query.
//!
//! A label is one way of reaching a cell. Labels are settled in the order of the query's objective, and one
//! is dropped if a settled label on its cell has used no more of what can run out: time, if there is a
//! hazard, and breaches, if there is a budget.
//!
//! A [`Guide`] steers the search as in A*. A label's key is how much it has lost against the guide so far,
//! so on a best route with nothing in the way every key is exactly 0, whatever the rounding, and the search
//! only has ties left to break.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::guide::Guide;
use super::radix::{Radix, Ranked, Scale};
use super::terrain::{GOAL, Terrain};
use crate::error::Result;
use crate::memory::{Buffer, Workspace};
use crate::prices::{CostsBySlot, Prices, ROUNDING};
use crate::problem::{Goal, Problem, gap};
use crate::{Cell, Minimize};

/// The slot that stands for everywhere off the map. It is padding, so no cell has it.
const OUTSIDE: u32 = 0;
/// The index of a placeholder label, which ends every chain.
const NONE: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Label {
    cost: f64,
    steps: u32,
    breaches: u32,
    slot: u32,
    parent: u32,
    /// The next label on the same cell that can still dominate others.
    sibling: u32,
}

#[derive(Clone, Copy)]
struct Candidate {
    key: f64,
    /// The second and third totals of the objective.
    ties: (f64, u32),
    /// The squared distance to the goals. Among equals the nearest goes first, which ends the search sooner
    /// and keeps routes straight.
    away: f32,
    label: Label,
}

impl Ranked for Candidate {
    fn rank(&self) -> f64 {
        self.key
    }
}

impl Ord for Candidate {
    /// Reversed, as the heap gives its greatest first. No number is negative, so bits sort as values do.
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let order = |of: &Self| (of.key.to_bits(), of.ties.0.to_bits(), of.ties.1, of.away.to_bits());
        order(other).cmp(&order(self))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}

pub(crate) struct Labels<'a> {
    problem: &'a Problem<'a>,
    terrain: &'a Terrain<'a>,
    guide: &'a Guide<'a>,
    prices: Prices,
    costs: CostsBySlot<'a>,
    rounding: f64,
    /// Whether every trade-off is wanted, so that steps and breaches count as if they could run out.
    keeps_all: bool,
    goal_bounds: Option<(Cell, Cell)>,
    settled: Buffer<'a, Label>,
    /// By slot, the newest settled label.
    newest: Buffer<'a, u32>,
    /// The candidates of the current bucket, and all later ones.
    heap: BinaryHeap<Candidate>,
    later: Radix<'a, Candidate>,
    workspace: &'a Workspace,
}

impl<'a> Labels<'a> {
    fn new(
        problem: &'a Problem<'a>,
        terrain: &'a Terrain<'a>,
        guide: &'a Guide<'a>,
        workspace: &'a Workspace,
    ) -> Result<Self> {
        let (shape, prices) = (problem.shape(), Prices::new(problem, Minimize::Cost));
        let objective = Prices::new(problem, problem.minimize);
        let mut labels = Self {
            problem,
            terrain,
            guide,
            prices,
            costs: prices.costs(problem, workspace)?,
            rounding: if objective.grain().is_some() { 0.0 } else { ROUNDING },
            keeps_all: false,
            goal_bounds: problem.goal.bounds(),
            settled: workspace.filled(1, Label::default())?,
            newest: workspace.filled(shape.slots(), NONE)?,
            heap: BinaryHeap::new(),
            later: Radix::new(Scale::new(&objective, shape.cells()), workspace),
            workspace,
        };
        let starts =
            problem.starts.iter().map(|cell| Label { slot: shape.slot(cell) as u32, ..Label::default() });
        let least = starts.clone().map(|start| labels.to_go(&start)).fold(f64::INFINITY, f64::min);
        for start in starts {
            labels.offer(start, 0.0, 0.0, least)?;
        }
        Ok(labels)
    }

    /// The path of the best route.
    pub fn best(
        problem: &'a Problem,
        terrain: &'a Terrain,
        guide: &'a Guide,
        workspace: &'a Workspace,
    ) -> Result<Option<Vec<Cell>>> {
        let mut labels = Self::new(problem, terrain, guide, workspace)?;
        while let Some((index, key)) = labels.settle_next()? {
            if labels.has_arrived(&labels.settled[index as usize]) {
                return labels.path_to(index).map(Some);
            }
            labels.expand(index, key)?;
        }
        Ok(None)
    }

    /// The paths of all trade-offs, for a problem that minimizes cost. Routes are found cheapest first, so a
    /// label is hopeless once one of them has no more steps and breaches than it is bound to end with.
    pub fn tradeoffs(
        problem: &'a Problem,
        terrain: &'a Terrain,
        [cost, steps, breaches]: [&'a Guide; 3],
        workspace: &'a Workspace,
    ) -> Result<Vec<Vec<Cell>>> {
        let mut labels = Self { keeps_all: true, ..Self::new(problem, terrain, cost, workspace)? };
        let (mut ends, mut paths, mut cells) = (Vec::<Label>::new(), Vec::new(), 0);
        while let Some((index, key)) = labels.settle_next()? {
            let label = labels.settled[index as usize];
            let left =
                |guide: &Guide| if label.slot == OUTSIDE { 0.0 } else { guide.at(label.slot as usize, 0) };
            let least = (f64::from(label.steps) + left(steps), f64::from(label.breaches) + left(breaches));
            if ends
                .iter()
                .rev()
                .any(|end| f64::from(end.steps) <= least.0 && f64::from(end.breaches) <= least.1)
            {
                continue;
            }
            if labels.has_arrived(&label) {
                cells += label.steps as usize + 1;
                workspace.admit(cells * size_of::<Cell>())?;
                ends.push(label);
                paths.push(labels.path_to(index)?);
            } else {
                labels.expand(index, key)?;
            }
        }
        Ok(paths)
    }

    /// By slot, the least total of a safe way there, if it is at most `within`.
    pub fn field(
        problem: &Problem,
        terrain: &Terrain,
        within: f64,
        workspace: &Workspace,
    ) -> Result<Vec<f64>> {
        let guide = Guide::none();
        let mut labels = Labels::new(problem, terrain, &guide, workspace)?;
        let mut totals = workspace.filled(problem.shape().slots(), f64::INFINITY)?;
        // Unguided, a label's key is its total.
        while let Some((index, key)) = labels.settle_next()?.filter(|&(_, key)| key <= within) {
            let total = &mut totals[labels.settled[index as usize].slot as usize];
            *total = total.min(key);
            labels.expand(index, key)?;
        }
        Ok(totals.into_vec())
    }

    fn has_arrived(&self, label: &Label) -> bool {
        match self.problem.goal {
            Goal::Edge => label.slot == OUTSIDE,
            Goal::Cells(_) => self.terrain.flags[label.slot as usize] & GOAL != 0,
        }
    }

    fn path_to(&self, index: u32) -> Result<Vec<Cell>> {
        self.workspace.admit((self.settled[index as usize].steps as usize + 1) * size_of::<Cell>())?;
        let chain = std::iter::successors(Some(index), |&index| Some(self.settled[index as usize].parent));
        let slots = chain.take_while(|&index| index != NONE).map(|index| self.settled[index as usize].slot);
        let mut path: Vec<Cell> = slots
            .filter(|&slot| slot != OUTSIDE)
            .map(|slot| self.problem.shape().cell(slot as usize))
            .collect();
        path.reverse();
        Ok(path)
    }

    /// Settles the next label that is not dominated. Returns its index and key.
    fn settle_next(&mut self) -> Result<Option<(u32, f64)>> {
        loop {
            let Some(Candidate { key, mut label, .. }) = self.heap.pop() else {
                let mut bucket = self.workspace.list();
                if !self.later.take_lowest(&mut bucket)? {
                    return Ok(None);
                }
                self.workspace.admit(size_of_val(&bucket[..]))?;
                let useful: Vec<_> =
                    bucket.iter().filter(|next| !self.is_dominated(&next.label)).copied().collect();
                self.heap = useful.into();
                continue;
            };
            if self.is_dominated(&label) {
                continue;
            }
            let index = u32::try_from(self.settled.len()).map_err(|_| self.workspace.exhausted())?;
            label.sibling = std::mem::replace(&mut self.newest[label.slot as usize], index);
            self.settled.push(label)?;
            // Later labels come later in the order too, so a sibling that has used more adds no pruning.
            let mut kept = index as usize;
            while self.settled[kept].sibling != NONE {
                let older = self.settled[self.settled[kept].sibling as usize];
                if self.uses_no_more(&label, &older) && self.share_guide(&label, &older) {
                    self.settled[kept].sibling = older.sibling;
                } else {
                    kept = self.settled[kept].sibling as usize;
                }
            }
            return Ok(Some((index, key)));
        }
    }

    fn expand(&mut self, index: u32, key: f64) -> Result<()> {
        let here = self.settled[index as usize];
        let (slot, prices, terrain) = (here.slot as usize, self.prices, self.terrain);
        let (to_go, cost_here) = (self.to_go(&here), self.costs.at(slot));
        let step = |labels: &mut Self, next: usize, price: f64, is_wall: bool| {
            let label = Label {
                cost: here.cost + price,
                steps: here.steps + 1,
                breaches: here.breaches + u32::from(is_wall),
                slot: next as u32,
                parent: index,
                sibling: NONE,
            };
            let added = match labels.problem.minimize {
                Minimize::Cost => price,
                Minimize::Steps => 1.0,
                Minimize::Breaches => f64::from(is_wall),
            };
            if label.breaches <= labels.problem.budget {
                labels.offer(label, key, added, to_go)
            } else {
                Ok(())
            }
        };
        if self.problem.goal.exits() && terrain.flags[slot] & GOAL != 0 {
            step(self, OUTSIDE as usize, prices.exit(cost_here), false)?;
        }
        terrain.neighbours(slot).try_for_each(|(next, is_diagonal)| {
            let is_wall = terrain.is_wall(next);
            let price = prices.of_move(is_diagonal, cost_here, self.costs.at(next), is_wall);
            step(self, next, price, is_wall)
        })
    }

    /// Queues a label, made by a move that `added` to the objective from a label with `key` and `to_go`.
    #[inline(always)]
    fn offer(&mut self, label: Label, key: f64, added: f64, to_go: f64) -> Result<()> {
        let left = self.to_go(&label);
        let is_safe = self.problem.safety.is_none_or(|safety| {
            label.slot == OUTSIDE || safety.allows(label.slot as usize, safety.time(label.cost, label.steps))
        });
        if left == f64::INFINITY || !is_safe || self.is_dominated(&label) {
            return Ok(());
        }
        let lost = left + added - to_go;
        let key = if lost > self.rounding * to_go { key + lost } else { key };
        let (steps_to_go, away) = self.distance_to_goals(label.slot);
        let ties = match self.problem.minimize {
            Minimize::Cost => (f64::from(label.steps) + steps_to_go as f64, label.breaches),
            Minimize::Steps => (label.cost, label.breaches),
            Minimize::Breaches => (label.cost, label.steps),
        };
        let candidate = Candidate { key, ties, away, label };
        if self.later.scale.key(key) > self.later.current {
            return self.later.push(candidate);
        }
        if self.heap.len() == self.heap.capacity() {
            self.workspace.admit(2 * self.heap.len() * size_of::<Candidate>())?;
        }
        self.heap.push(candidate);
        Ok(())
    }

    #[inline(always)]
    fn to_go(&self, label: &Label) -> f64 {
        if label.slot == OUTSIDE {
            0.0
        } else {
            self.guide.at(label.slot as usize, self.problem.budget - label.breaches)
        }
    }

    /// A lower bound on the steps left, and the squared distance.
    #[inline(always)]
    fn distance_to_goals(&self, slot: u32) -> (usize, f32) {
        if slot == OUTSIDE {
            return (0, 0.0);
        }
        let shape = self.problem.shape();
        let (row, col) = shape.cell(slot as usize);
        let (rows, cols) = match (self.problem.goal, self.goal_bounds) {
            (Goal::Edge, _) => (1 + row.min(col).min(shape.rows - 1 - row).min(shape.cols - 1 - col), 0),
            (_, Some(bounds)) => gap(((row, col), (row, col)), bounds),
            (_, None) => (0, 0),
        };
        (self.problem.steps_across(rows, cols), (rows as f32).powi(2) + (cols as f32).powi(2))
    }

    #[inline(always)]
    fn is_dominated(&self, label: &Label) -> bool {
        let mut index = self.newest[label.slot as usize];
        while index != NONE {
            let other = &self.settled[index as usize];
            if self.uses_no_more(other, label)
                && (self.share_guide(other, label) || self.is_no_worse(other, label))
            {
                return true;
            }
            index = other.sibling;
        }
        false
    }

    #[inline(always)]
    fn uses_no_more(&self, a: &Label, b: &Label) -> bool {
        if self.keeps_all {
            return a.steps <= b.steps && a.breaches <= b.breaches;
        }
        let is_no_later = self.problem.safety.is_none_or(|safety| {
            safety.total() == self.problem.minimize
                || safety.time(a.cost, a.steps) <= safety.time(b.cost, b.steps)
        });
        is_no_later && (a.breaches <= b.breaches || !self.problem.is_rationed())
    }

    /// Whether two labels on one cell have the same total to go, so that the earlier settled is the better.
    #[inline(always)]
    fn share_guide(&self, a: &Label, b: &Label) -> bool {
        a.breaches == b.breaches || !self.guide.counts_breaches()
    }

    /// For labels of which `a` has no more breaches.
    fn is_no_worse(&self, a: &Label, b: &Label) -> bool {
        match self.problem.minimize {
            Minimize::Cost => (a.cost, a.steps) <= (b.cost, b.steps),
            Minimize::Steps => (a.steps, a.cost) <= (b.steps, b.cost),
            Minimize::Breaches => true,
        }
    }
}
