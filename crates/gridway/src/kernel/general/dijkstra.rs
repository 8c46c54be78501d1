//! Dijkstra's search for one total over any costs, a bucket at a time.
//!
//! Buckets are so narrow that no cell in one can improve another in it (see [`Scale`]), so they need no
//! sorting, whole costs or not. A bucket is relaxed without a branch into a flat list, which is then dealt
//! out to the queue. A wide front goes by [bands](super::bands), so a cell may have a second turn.
//!
//! It leaves turns unpriced, so with a turn cost its totals are only lower bounds.
//!
//! A budget is spent in rounds. A round reaches walls but does not pass them; the next round begins by
//! passing those whose total improved. So after round `k` the totals are those with at most `k` breaches,
//! one array serves any budget, and the rounds end by themselves when another breach gains nothing.

use super::bands::Bands;
use super::radix_heap::{Ranked, Scale};
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::Sum;
use crate::model::cell_costs::CellCosts;
use crate::model::deadlines::Deadlines;
use crate::model::fan::Placed;
use crate::model::problem::{Direction, Problem};
use crate::model::space::{InSpace, MOST_MOVES, Space};
use crate::simd;

/// A bucket is relaxed in pieces of so many cells, which keeps the list of improvements in the fastest cache.
const PIECE: usize = 256;

#[derive(Clone, Copy)]
struct Reached {
    total: Sum,
    slot: u32,
}

impl Ranked for Reached {
    #[inline(always)]
    fn rank(&self) -> f64 {
        self.total.value()
    }
}

impl Placed for Reached {
    #[inline(always)]
    fn slot(&self) -> u32 {
        self.slot
    }
}

/// A move that lowered a cell's total. Its full sum is worked out only then.
#[derive(Clone, Copy, Default)]
struct Improvement {
    price: f64,
    slot: u32,
    /// The index in the piece of the cell that it was reached from.
    source: u32,
}

pub(crate) struct Dijkstra<'a, 'w> {
    /// By slot: infinite where nothing has come, NaN where nothing can.
    pub totals: Buffer<'w, f64>,
    /// Totals above this are not pursued, and may be left too high.
    pub limit: f64,
    /// Whether reaching a start lowers the limit to its total.
    pub stops_at_start: bool,
    /// Whether walls wait for the next round.
    pub in_rounds: bool,
    /// For a search from the starts whose total is the clock.
    pub deadlines: Option<Deadlines<'a>>,
    space: Space<'a>,
    direction: Direction,
    scale: Scale,
    seeds: Buffer<'w, Reached>,
    /// The walls that the next round begins from.
    waiting: Buffer<'w, Reached>,
    /// The slots that the search is for, if not all, less some that are settled.
    wanted: Option<Buffer<'w, u32>>,
    workspace: &'w Workspace,
}

impl<'a, 'w> Dijkstra<'a, 'w> {
    pub fn new(
        problem: &Problem<'a>,
        space: Space<'a>,
        direction: Direction,
        workspace: &'w Workspace,
    ) -> Result<Self> {
        let shape = problem.shape();
        let mut totals = workspace.filled(shape.slots(), f64::NAN)?;
        simd::accelerated(
            #[inline(always)]
            || {
                for (total, is_passable) in totals.iter_mut().zip(space.passable()) {
                    *total = if is_passable { f64::INFINITY } else { f64::NAN };
                }
            },
        );
        let mut seeds = workspace.list();
        let mut seed = |cell| {
            let slot = shape.slot(cell);
            let total = match direction {
                Direction::FromStarts => space.beginning(slot),
                Direction::ToGoals => space.ending(slot, problem.goal.exits()).0,
            };
            if total < totals[slot] {
                totals[slot] = total;
                seeds.push(Reached { total: Sum::new(total), slot: slot as u32 })?;
            }
            Result::<_>::Ok(())
        };
        match direction {
            Direction::FromStarts => problem.starts.iter().try_for_each(&mut seed)?,
            Direction::ToGoals => problem.goal.cells(shape).try_for_each(&mut seed)?,
        }
        Ok(Self {
            totals,
            limit: f64::INFINITY,
            stops_at_start: false,
            in_rounds: problem.is_rationed(),
            deadlines: None,
            space: space.fanned(problem),
            direction,
            scale: Scale::new(&space.prices, shape.cells()),
            seeds,
            waiting: workspace.list(),
            wanted: None,
            workspace,
        })
    }

    /// Lets the next round begin from one more cell, if that lowers its total. Returns whether it does.
    pub fn add_start(&mut self, slot: usize, total: f64) -> Result<bool> {
        let is_lower = total < self.totals[slot];
        if is_lower {
            self.totals[slot] = total;
            self.seeds.push(Reached { total: Sum::new(total), slot: slot as u32 })?;
        }
        Ok(is_lower)
    }

    /// Lets the search end once these slots are settled, if there are any. Other totals may then be too high.
    pub fn want(&mut self, slots: impl Iterator<Item = usize>) -> Result<()> {
        let mut wanted = self.workspace.list();
        wanted.extend(slots.map(|slot| slot as u32))?;
        self.wanted = (!wanted.is_empty() && !self.in_rounds).then_some(wanted);
        Ok(())
    }

    /// Whether no cell in the bucket of this key, or after it, can improve one that is wanted.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn has_all_wanted(&mut self, key: u64) -> bool {
        let Some(wanted) = &mut self.wanted else { return false };
        while let Some(total) = wanted.last().map(|&slot| self.totals[slot as usize]) {
            if !total.is_nan() && self.scale.key(total) >= key {
                return false;
            }
            wanted.pop();
        }
        true
    }

    /// Runs all the rounds that `budget` allows, and leaves infinity wherever there is no safe way.
    pub fn finish(&mut self, budget: u32) -> Result<()> {
        // From the starts, reaching a wall takes the breach, so the last round's walls are over budget.
        let mut walls = self.workspace.list();
        for round in 0..=budget {
            if self.in_rounds && round == budget && self.direction == Direction::FromStarts {
                let slots = (0..self.totals.len()).filter(|&slot| self.space.is_wall(slot));
                walls.extend(slots.map(|slot| (slot, self.totals[slot])))?;
            }
            if !self.round()? {
                break;
            }
        }
        for &(slot, total) in walls.iter() {
            self.totals[slot] = total;
        }
        let (limit, deadlines) = (self.limit, self.deadlines);
        for (slot, total) in self.totals.iter_mut().enumerate() {
            let holds = *total <= limit && deadlines.is_none_or(|deadlines| deadlines.allows(slot, *total));
            *total = if holds { *total } else { f64::INFINITY };
        }
        Ok(())
    }

    /// Runs the next round. Returns whether another could improve anything.
    pub fn round(&mut self) -> Result<bool> {
        self.space.run(&mut *self)?;
        Ok(!self.waiting.is_empty())
    }

    /// The next round passes only those of the walls that `is_wanted` by slot.
    pub fn retain_walls(&mut self, is_wanted: impl Fn(usize) -> bool) {
        self.waiting.retain(|wall| is_wanted(wall.slot as usize));
    }

    fn round_in(&mut self, space: Space<impl CellCosts>) -> Result<()> {
        let workspace = self.workspace;
        let mut queue = Bands::new(self.scale, self.space.shape, workspace);
        // A round begins from walls all over the map, whose gains overlap, so bands would repeat much of its work.
        if self.in_rounds {
            queue.stay_strict();
        }
        self.seeds.iter().try_for_each(|&seed| queue.push(seed))?;
        self.seeds.clear();
        let mut improved = workspace.list();
        let mut bucket = std::mem::replace(&mut self.waiting, workspace.list());
        simd::accelerated(
            #[inline(always)]
            || loop {
                for piece in bucket.chunks(PIECE) {
                    workspace.meter.count(piece.len())?;
                    improved.lengthen(MOST_MOVES * piece.len(), Improvement::default())?;
                    // Each arm gets a loop of its own. The usual two have a fixed direction and look no wall up.
                    let (totals, list) = (&mut self.totals[..], &mut improved[..]);
                    let count = match (&space.if_breaches_are_free(), self.direction) {
                        (Some(space), Direction::FromStarts) => {
                            relax(space, Direction::FromStarts, None, piece, totals, list)
                        }
                        (Some(space), Direction::ToGoals) => {
                            relax(space, Direction::ToGoals, None, piece, totals, list)
                        }
                        (None, direction) => relax(&space, direction, self.deadlines, piece, totals, list),
                    };
                    for &Improvement { price, slot, source } in &improved[..count] {
                        queue.push(Reached { total: piece[source as usize].total.plus(price), slot })?;
                    }
                }
                if space.has_links() {
                    self.follow_links(&bucket, &mut queue)?;
                }
                if !queue.take_next(&mut bucket, self.scale.key(self.limit))?
                    || self.has_all_wanted(queue.least_key())
                {
                    return Ok(());
                }
                self.sift(&mut bucket)?;
            },
        )
    }

    #[inline(never)]
    fn follow_links(&mut self, bucket: &[Reached], queue: &mut Bands<Reached>) -> Result<()> {
        for here in bucket {
            for next in self.space.links(here.slot as usize, self.direction) {
                let total = here.total.plus(next.price);
                if total.value() < self.totals[next.slot] {
                    self.totals[next.slot] = total.value();
                    queue.push(Reached { total, slot: next.slot as u32 })?;
                }
            }
        }
        Ok(())
    }

    /// Leaves in `bucket` the cells to move on from.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn sift(&mut self, bucket: &mut Buffer<Reached>) -> Result<()> {
        let mut kept = 0;
        for index in 0..bucket.len() {
            let reached = bucket[index];
            let (slot, total) = (reached.slot as usize, reached.total.value());
            let is_current = total == self.totals[slot];
            if self.deadlines.is_some_and(|deadlines| !deadlines.allows(slot, total)) {
                continue;
            }
            if self.in_rounds && self.space.is_wall(slot) && is_current {
                self.waiting.push(reached)?;
                continue;
            }
            if self.stops_at_start && self.space.is_start(slot) {
                self.limit = self.limit.min(reached.total.value_plus(self.space.beginning(slot)));
            }
            bucket[kept] = reached;
            kept += usize::from(is_current);
        }
        bucket.truncate(kept);
        Ok(())
    }
}

impl InSpace for &mut Dijkstra<'_, '_> {
    const IS_COMMON: bool = true;

    type Output = Result<()>;

    fn run(self, space: Space<impl CellCosts>) -> Result<()> {
        self.round_in(space)
    }
}

/// Lowers the totals around `piece`, lists the moves that did, and returns how many they are. The `deadlines` matter
/// here only for the cells that a move crosses.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn relax(
    space: &Space<impl CellCosts>,
    direction: Direction,
    deadlines: Option<Deadlines>,
    piece: &[Reached],
    totals: &mut [f64],
    improved: &mut [Improvement],
) -> usize {
    let (crossings, mut count) = (deadlines.filter(|_| space.has_knights()), 0);
    space.each_hopeful(
        (piece, direction),
        totals,
        #[inline(always)]
        |here, price, before| here.total.value_plus(price) < before,
        #[inline(always)]
        |(source, here), next, totals| {
            let (offered, before) = (here.total.value_plus(next.price), totals[next.slot]);
            let may_cross = crossings.is_none_or(|race| race.allows_crossing(next.slot, next.way(), offered));
            let offered = if next.is_allowed & may_cross { offered } else { f64::INFINITY };
            totals[next.slot] = if offered < before { offered } else { before };
            improved[count] =
                Improvement { price: next.price, slot: next.slot as u32, source: source as u32 };
            count += usize::from(offered < before);
        },
    );
    count
}
