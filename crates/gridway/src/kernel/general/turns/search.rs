//! The search forwards, for the least costs.

use super::ground::Ground;
use super::{legs, tie_break};
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace, filled};
use crate::base::sum::{Sum, Tolerance};
use crate::kernel::general::a_star::Outcome;
use crate::kernel::general::ring::Ring;
use crate::model::problem::Problem;
use crate::simd;
use crate::simd::bits::ones;

/// Buckets to the price of the cheapest move. Wider ones expand more labels in vain, and narrower ones hold too few.
const BUCKETS_A_MOVE: f64 = 2.0;
/// The dearest move spans at most so many buckets. The cheapest cell may be free, and far away.
const MOST_BUCKETS_A_MOVE: f64 = 512.0;
/// The search gives up once it has expanded so many labels for each cell: the buckets do not suit the costs.
const MOST_LABELS_A_CELL: usize = 32;
/// Its limits are looked at after so many labels.
const LABELS_A_LOOK: usize = 1024;

#[derive(Clone, Copy, Default)]
struct Label {
    cost: Sum,
    row: u32,
    col: u32,
    node: u32,
    way: u8,
}

/// What is kept for the next search.
#[derive(Default)]
struct Scratch {
    /// By slot, the cell's node, or 0 if the search has not come there.
    nodes: Vec<u32>,
    /// By node, its slot. Only these need to be cleared.
    slots: Vec<u32>,
    ring: Ring<Label>,
    bucket: Vec<Label>,
}

impl Scratch {
    fn bytes(&self) -> usize {
        let labels = self.ring.bytes() + self.bucket.capacity() * size_of::<Label>();
        (self.nodes.capacity() + self.slots.capacity()) * size_of::<u32>() + labels
    }
}

pub(crate) fn route(problem: &Problem, workspace: &Workspace) -> Result<Outcome> {
    if let Some(path) = legs::walk(problem) {
        return Ok(Outcome::Found(path));
    }
    if problem.diagonals().is_some() {
        Search::<8>::run(problem, workspace, Search::route)
    } else {
        Search::<4>::run(problem, workspace, Search::route)
    }
    .map(|outcome| outcome.unwrap_or(Outcome::GaveUp("its buckets do not suit these costs")))
}

/// By slot, the least cost from the starts if it is within the problem's range. `None` if the search gives up.
pub(crate) fn field<'w>(problem: &Problem, workspace: &'w Workspace) -> Result<Option<Buffer<'w, f64>>> {
    if problem.diagonals().is_some() {
        Search::<8>::run(problem, workspace, |search| search.field(workspace))
    } else {
        Search::<4>::run(problem, workspace, |search| search.field(workspace))
    }
}

struct Search<'a, const WAYS: usize> {
    ground: Ground<'a, WAYS>,
    scratch: Box<Scratch>,
    /// By node and way. The first node is a placeholder.
    ready: Buffer<'a, [f64; WAYS]>,
    /// The goals that have been reached, some more than once.
    ends: Buffer<'a, Cell>,
    /// No label with a higher estimate is of use.
    most: f64,
    tolerance: Tolerance,
    buckets_a_unit: f64,
    workspace: &'a Workspace,
}

impl<'a, const WAYS: usize> Search<'a, WAYS> {
    /// Gives `answer` the finished search, unless that gives up.
    fn run<T>(
        problem: &'a Problem,
        workspace: &'a Workspace,
        answer: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut search = Self::new(problem, workspace)?;
        let is_finished = simd::accelerated(
            #[inline(always)]
            || search.seed().and_then(|()| search.expand_all()),
        )?;
        let answer = is_finished.then(|| answer(&search)).transpose();
        let bytes = search.scratch.bytes();
        workspace.keep(search.scratch, bytes);
        answer
    }

    fn new(problem: &'a Problem, workspace: &'a Workspace) -> Result<Self> {
        let (ground, mut scratch) = (Ground::new(problem), workspace.take_kept::<Scratch>());
        ground.shape.check_slots()?;
        let Scratch { nodes, slots, .. } = &mut *scratch;
        slots.drain(..).for_each(|slot| nodes[slot as usize] = 0);
        if nodes.len() < ground.shape.slots() {
            workspace.admit_values::<u32>(ground.shape.slots())?;
            *nodes = filled(ground.shape.slots(), 0)?;
        }
        slots.push(0);
        let prices = ground.prices;
        let width = (prices.cheapest() / BUCKETS_A_MOVE).max(prices.dearest() / MOST_BUCKETS_A_MOVE);
        Ok(Self {
            ground,
            scratch,
            ready: workspace.filled(1, [f64::INFINITY; WAYS])?,
            ends: workspace.list(),
            most: problem.within,
            tolerance: prices.tolerance(),
            buckets_a_unit: if width.is_normal() { width.recip() } else { 1.0 },
            workspace,
        })
    }

    #[inline(always)]
    fn key(&self, estimate: f64) -> u64 {
        (estimate * self.buckets_a_unit) as i64 as u64
    }

    /// A start's heading need not be one of the ways, so it is expanded here and never queued.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn seed(&mut self) -> Result<()> {
        let (problem, turns) = (self.ground.problem, self.ground.first_turns());
        let least =
            problem.starts.iter().map(|start| self.ground.least_left(start)).fold(f64::INFINITY, f64::min);
        // A move adds its price to an estimate, and at most as much again for going the wrong way.
        let (key, reach) = (self.key(least), self.key(2.0 * self.ground.prices.dearest()));
        self.scratch.ring.begin(key, reach as usize + 2);
        for start in problem.starts.iter() {
            let (cost, node) = (Sum::new(problem.start_costs.at(start)), self.node_of(start)?);
            self.arrive(start, node, cost.value(), turns)?;
            self.expand(start, node, cost, turns)?;
            self.workspace.meter.count(1)?;
        }
        Ok(())
    }

    /// Returns false if it gives up.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn expand_all(&mut self) -> Result<bool> {
        let (mut bucket, mut labels) = (std::mem::take(&mut self.scratch.bucket), 0);
        loop {
            let most = self.key(self.most);
            self.scratch.ring.take_lowest(&mut bucket, most);
            if bucket.is_empty() {
                self.scratch.bucket = bucket;
                return Ok(true);
            }
            for &Label { cost, row, col, node, way } in &bucket {
                let turns = self.ground.turns[usize::from(way) % WAYS];
                self.expand((row as usize, col as usize), node as usize, cost, turns)?;
                labels += 1;
                if labels % LABELS_A_LOOK == 0 {
                    if labels > MOST_LABELS_A_CELL * self.ready.len() {
                        return Ok(false);
                    }
                    self.workspace.admit(self.scratch.bytes())?;
                    self.workspace.meter.count(LABELS_A_LOOK)?;
                }
            }
        }
    }

    /// Goes on by the ways for which an arrival at this cost is the best.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn expand(&mut self, cell: Cell, node: usize, cost: Sum, turns: [f64; WAYS]) -> Result<()> {
        let ready = self.ready[node];
        let best_for =
            (0..WAYS).fold(0, |ways, way| ways | u8::from(cost.value() + turns[way] <= ready[way]) << way);
        let own_cost = self.ground.cost(cell);
        for way in ones(u64::from(best_for & self.ground.ways_from(cell))).map(|way| way % WAYS) {
            let next = Ground::<WAYS>::after(cell, way);
            let price = self.ground.price(own_cost, self.ground.cost(next), way) + turns[way];
            let (total, node) = (cost.value_plus(price), self.scratch.nodes[self.ground.shape.slot(next)]);
            if total >= self.ready[node as usize][way] {
                continue;
            }
            let estimate = total + self.ground.least_left(next) + self.ground.least_turns(next, way);
            if estimate > self.most {
                continue;
            }
            let (node, key) = (self.node_of(next)?, self.key(estimate));
            self.arrive(next, node, total, self.ground.turns[way])?;
            let (row, col) = (next.0 as u32, next.1 as u32);
            self.scratch
                .ring
                .push(key, Label { cost: cost.plus(price), row, col, node: node as u32, way: way as u8 });
        }
        Ok(())
    }

    #[inline(always)]
    fn node_of(&mut self, cell: Cell) -> Result<usize> {
        let (slot, Scratch { nodes, slots, .. }) = (self.ground.shape.slot(cell), &mut *self.scratch);
        if nodes[slot] == 0 {
            self.ready.push([f64::INFINITY; WAYS])?;
            nodes[slot] = slots.len() as u32;
            slots.push(slot as u32);
        }
        Ok(nodes[slot] as usize)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn arrive(&mut self, cell: Cell, node: usize, cost: f64, turns: [f64; WAYS]) -> Result<()> {
        for (ready, turn) in self.ready[node].iter_mut().zip(turns) {
            *ready = if cost + turn < *ready { cost + turn } else { *ready };
        }
        if let Some(ending) = self.ground.ending(cell) {
            self.most = self.most.min(self.tolerance.ceiling(cost + ending));
            self.ends.push(cell)?;
        }
        Ok(())
    }

    fn route(&self) -> Result<Outcome> {
        if self.ends.is_empty() {
            return Ok(Outcome::NoRoute);
        }
        let node_of = |cell| self.scratch.nodes[self.ground.shape.slot(cell)] as usize;
        let path = tie_break::fewest_steps(
            &self.ground,
            (node_of, &self.ready),
            &self.ends,
            self.most,
            self.workspace,
        )?;
        Ok(path.map_or(Outcome::GaveUp("too many totals are within rounding of each other"), Outcome::Found))
    }

    fn field<'w>(&self, workspace: &'w Workspace) -> Result<Buffer<'w, f64>> {
        let (problem, shape) = (self.ground.problem, self.ground.shape);
        let mut totals = workspace.filled(shape.slots(), f64::INFINITY)?;
        let arrivals = self.scratch.slots.iter().zip(self.ready.iter());
        let arrivals = arrivals
            .map(|(&slot, ready)| (slot as usize, ready.iter().copied().fold(f64::INFINITY, f64::min)));
        let starts = problem.starts.iter().map(|start| (shape.slot(start), problem.start_costs.at(start)));
        for (slot, total) in arrivals.chain(starts).filter(|&(_, total)| total <= problem.within) {
            totals[slot] = totals[slot].min(total);
        }
        Ok(totals)
    }
}
