//! Dijkstra's search for one total over any costs, a bucket at a time.
//!
//! Buckets are so narrow that no cell in one can improve another in it (see [`Scale`]), so they need no
//! sorting, whole costs or not. A bucket is relaxed without a branch into a flat list, which is then dealt
//! out to the queue.
//!
//! A budget is spent in rounds. A round reaches walls but does not pass them; the next round begins by
//! passing those whose total improved. So after round `k` the totals are those with at most `k` breaches,
//! one array serves any budget, and the rounds end by themselves when another breach gains nothing.

use super::radix::{Radix, Ranked, Scale};
use super::terrain::{FLOOR, START, Terrain, WALL};
use crate::error::Result;
use crate::memory::{Buffer, Workspace};
use crate::prices::{CostsBySlot, Prices};
use crate::problem::{Problem, Safety};
use crate::{Minimize, machine};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    FromStarts,
    ToGoals,
}

#[derive(Clone, Copy, Default)]
struct Reached {
    total: f64,
    slot: u32,
}

impl Ranked for Reached {
    #[inline(always)]
    fn rank(&self) -> f64 {
        self.total
    }
}

pub(crate) struct Sweep<'a, 'w> {
    /// By slot: infinite where nothing has come, NaN where nothing can.
    pub totals: Buffer<'w, f64>,
    /// Totals above this are not pursued, and may be left too high.
    pub limit: f64,
    /// Whether reaching a start lowers the limit to its total.
    pub stops_at_start: bool,
    /// Whether walls wait for the next round.
    pub in_rounds: bool,
    /// Deadlines for a search from the starts whose total is the clock.
    pub deadlines: Option<Safety<'a>>,
    terrain: &'a Terrain<'a>,
    prices: Prices,
    costs: CostsBySlot<'a>,
    direction: Direction,
    scale: Scale,
    seeds: Buffer<'w, Reached>,
    waiting: Buffer<'w, Reached>,
    workspace: &'w Workspace,
}

impl<'a, 'w: 'a> Sweep<'a, 'w> {
    pub fn new(
        problem: &Problem<'a>,
        terrain: &'a Terrain<'a>,
        (total, direction): (Minimize, Direction),
        workspace: &'w Workspace,
    ) -> Result<Self> {
        let (shape, prices) = (problem.shape(), Prices::new(problem, total));
        let costs = prices.costs(problem, workspace)?;
        let mut totals = workspace.filled(shape.slots(), f64::NAN)?;
        machine::accelerated(
            #[inline(always)]
            || {
                for (total, flags) in totals.iter_mut().zip(terrain.flags.iter()) {
                    *total = if flags & (FLOOR | WALL) != 0 { f64::INFINITY } else { f64::NAN };
                }
            },
        );
        let mut seeds = workspace.list();
        let mut seed = |cell, exits: bool| {
            let slot = shape.slot(cell);
            let total = if exits { prices.exit(costs.at(slot)) } else { 0.0 };
            if total < totals[slot] {
                totals[slot] = total;
                seeds.push(Reached { total, slot: slot as u32 })?;
            }
            Ok(())
        };
        match direction {
            Direction::FromStarts => problem.starts.iter().try_for_each(|cell| seed(cell, false))?,
            Direction::ToGoals => {
                problem.goal.cells(shape).try_for_each(|cell| seed(cell, problem.goal.exits()))?
            }
        }
        Ok(Self {
            totals,
            limit: f64::INFINITY,
            stops_at_start: false,
            in_rounds: problem.is_rationed(),
            deadlines: None,
            terrain,
            prices,
            costs,
            direction,
            scale: Scale::new(&prices, shape.cells()),
            seeds,
            waiting: workspace.list(),
            workspace,
        })
    }

    /// Runs all the rounds that `budget` allows, and leaves infinity wherever there is no safe way.
    pub fn finish(&mut self, budget: u32) -> Result<()> {
        // From the starts, reaching a wall takes the breach, so the last round's walls are over budget.
        let mut walls = self.workspace.list();
        for round in 0..=budget {
            if self.in_rounds && round == budget && self.direction == Direction::FromStarts {
                let slots = (0..self.totals.len()).filter(|&slot| self.terrain.is_wall(slot));
                walls.extend(slots.map(|slot| Reached { total: self.totals[slot], slot: slot as u32 }))?;
            }
            if !self.round()? {
                break;
            }
        }
        walls.iter().for_each(|wall| self.totals[wall.slot as usize] = wall.total);
        let (limit, deadlines) = (self.limit, self.deadlines);
        for (slot, total) in self.totals.iter_mut().enumerate() {
            let holds = *total <= limit && deadlines.is_none_or(|safety| safety.allows(slot, *total));
            *total = if holds { *total } else { f64::INFINITY };
        }
        Ok(())
    }

    /// Runs the next round. Returns whether another could improve anything.
    pub fn round(&mut self) -> Result<bool> {
        let costs = std::mem::replace(&mut self.costs, CostsBySlot::Uniform(0.0));
        match &costs {
            &CostsBySlot::Uniform(cost) => self.round_over(|_| cost),
            CostsBySlot::Bytes(costs) => self.round_over_bytes(costs),
            CostsBySlot::Unpacked(costs) => self.round_over_bytes(costs),
            CostsBySlot::Floats(costs) => self.round_over(|slot| costs[slot]),
        }?;
        self.costs = costs;
        Ok(!self.waiting.is_empty())
    }

    fn round_over_bytes(&mut self, costs: &[u8]) -> Result<()> {
        self.round_over(|slot| f64::from(costs[slot]))
    }

    fn round_over(&mut self, cost_at: impl Fn(usize) -> f64) -> Result<()> {
        let workspace = self.workspace;
        let mut queue = Radix::new(self.scale, workspace);
        self.seeds.iter().try_for_each(|&seed| queue.push(seed))?;
        self.seeds.clear();
        let mut improved = workspace.list();
        let mut bucket = std::mem::replace(&mut self.waiting, workspace.list());
        machine::accelerated(
            #[inline(always)]
            || loop {
                // Pieces keep the list of improvements in the fastest cache.
                for piece in bucket.chunks(256) {
                    improved.lengthen(8 * piece.len(), Reached::default())?;
                    let count = self.relax(piece, &cost_at, &mut improved);
                    improved[..count].iter().try_for_each(|&reached| queue.push(reached))?;
                }
                if !queue.take_lowest(&mut bucket)? || queue.current > self.scale.key(self.limit) {
                    return Ok(());
                }
                self.sift(&mut bucket)?;
            },
        )
    }

    /// Leaves in `bucket` the cells to move on from.
    #[inline(always)]
    fn sift(&mut self, bucket: &mut Buffer<Reached>) -> Result<()> {
        let watched = if self.in_rounds { WALL } else { 0 } | if self.stops_at_start { START } else { 0 };
        let mut kept = 0;
        for index in 0..bucket.len() {
            let reached = bucket[index];
            let slot = reached.slot as usize;
            let is_current = reached.total == self.totals[slot];
            if self.deadlines.is_some_and(|safety| !safety.allows(slot, reached.total)) {
                continue;
            }
            if watched != 0 && self.terrain.flags[slot] & watched != 0 && is_current {
                if self.terrain.is_wall(slot) {
                    self.waiting.push(reached)?;
                    continue;
                }
                self.limit = self.limit.min(reached.total);
            }
            bucket[kept] = reached;
            kept += usize::from(is_current);
        }
        bucket.truncate(kept);
        Ok(())
    }

    #[inline(always)]
    fn relax(
        &mut self,
        piece: &[Reached],
        cost_at: impl Fn(usize) -> f64,
        improved: &mut [Reached],
    ) -> usize {
        let (terrain, totals) = (self.terrain, &mut self.totals[..]);
        let mut prices = self.prices;
        let backward = self.direction == Direction::ToGoals;
        if backward {
            (prices.leave, prices.enter) = (prices.enter, prices.leave);
        }
        let mut count = 0;
        for &Reached { total, slot } in piece {
            let slot = slot as usize;
            let here = cost_at(slot);
            let mut offer = |next: usize, length: f64, allowed: bool| {
                let mut price = prices.of(length, here, cost_at(next));
                if prices.wall > 0.0 {
                    price += f64::from(terrain.is_wall(if backward { slot } else { next })) * prices.wall;
                }
                let (total, before) = (if allowed { total + price } else { f64::INFINITY }, totals[next]);
                totals[next] = if total < before { total } else { before };
                improved[count] = Reached { total, slot: next as u32 };
                count += usize::from(total < before);
            };
            for side in terrain.sides {
                offer(slot.wrapping_add(side), prices.straight, true);
            }
            if let Some(floors_needed) = terrain.floors_beside {
                for (next, allowed) in terrain.diagonals(slot, floors_needed) {
                    offer(next, prices.diagonal, allowed);
                }
            }
        }
        count
    }
}
