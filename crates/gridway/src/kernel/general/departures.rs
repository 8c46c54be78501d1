//! The latest time at which each cell can be left, where no budget can run out: one time a cell is then enough.
//!
//! It is Dijkstra's search backwards from the goals, with the latest time first. A cell must be left before its own
//! deadline, and early enough to meet the next cell's. Buckets are not sorted, and a cell that improves has another turn.
//!
//! Goals may be added one after another. Each search then goes only where it beats the earlier ones: where it does
//! not, it cannot beat them on any cell behind either.

use super::bands::Bands;
use super::radix_heap::{Ranked, Scale};
use crate::answer::flow::{BY_LINK, NO_MOVE, move_code};
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::{Sum, limit_allowance};
use crate::model::cell_costs::CellCosts;
use crate::model::deadlines::Deadlines;
use crate::model::fan::{Neighbour, Placed};
use crate::model::problem::{Direction, Problem};
use crate::model::space::{InSpace, MOST_MOVES, Space, Terrain};
use crate::query::part::{Offer, Part};
use crate::query::rules::Minimize;
use crate::simd;

/// A bucket is taken in pieces of so many cells, which keeps their moves in the fastest cache.
const PIECE: usize = 32;

#[derive(Clone, Copy)]
struct Departure {
    latest: Sum,
    slot: u32,
    /// The time from here to the cell whose deadline sets `latest`.
    elapsed: f64,
}

impl Ranked for Departure {
    #[inline(always)]
    fn rank(&self) -> f64 {
        self.latest.value()
    }
}

impl Placed for Departure {
    #[inline(always)]
    fn slot(&self) -> u32 {
        self.slot
    }
}

/// That a cell can be left later than was known.
pub(crate) struct Gain {
    pub slot: usize,
    pub move_code: u8,
    /// The slot that the move enters.
    pub next: usize,
    /// Whether it is more than rounding.
    pub is_real: bool,
    /// As in a departure.
    pub elapsed: f64,
}

pub(crate) struct Departures<'a, 'w> {
    problem: &'a Problem<'a>,
    space: Space<'a>,
    deadlines: Option<Deadlines<'a>>,
    /// By slot: minus infinity where nothing has come, NaN where nothing can.
    latest: Buffer<'w, f64>,
    /// The times that are 0 on paper, with their slots. Whether leaving at once is safe must not hang on rounding.
    ties: Buffer<'w, (u32, f64)>,
    workspace: &'w Workspace,
}

impl<'a, 'w> Departures<'a, 'w> {
    pub fn new(problem: &'a Problem, terrain: &'a Terrain, workspace: &'w Workspace) -> Result<Self> {
        let deadlines = problem.deadlines();
        let space =
            Space::new(problem, terrain, deadlines.map_or(Minimize::Steps, |deadlines| deadlines.total()));
        let mut latest = workspace.filled(problem.shape().slots(), f64::NAN)?;
        for (latest, is_passable) in latest.iter_mut().zip(space.passable()) {
            *latest = if is_passable { f64::NEG_INFINITY } else { f64::NAN };
        }
        Ok(Self {
            problem,
            space: space.fanned(problem),
            deadlines,
            latest,
            ties: workspace.list(),
            workspace,
        })
    }

    /// Searches from more goals, and tells of every gain. A cell's last is the one that holds.
    pub fn add(&mut self, goals: impl Iterator<Item = Cell>, note: impl FnMut(Gain)) -> Result<()> {
        self.search(goals, &[], note)
    }

    /// The same from the goals and the offers of a part of a raster.
    pub fn resume(&mut self, part: &Part, note: impl FnMut(Gain)) -> Result<()> {
        let shape = self.problem.shape();
        part.lay_over(shape, &mut self.latest, |one, other| one > other);
        self.search(self.problem.goal.cells(shape), part.offers, note)
    }

    fn search(
        &mut self,
        goals: impl Iterator<Item = Cell>,
        offers: &[Offer],
        mut note: impl FnMut(Gain),
    ) -> Result<()> {
        let mut queue = Bands::new(
            Scale::falling(self.space.prices.cheapest_on_foot()),
            self.problem.shape(),
            self.workspace,
        );
        for cell in goals {
            let slot = self.problem.shape().slot(cell);
            let departure =
                Departure { latest: Sum::new(self.deadline(slot)), slot: slot as u32, elapsed: 0.0 };
            let way = self.space.ending(slot, self.problem.goal.exits()).1;
            self.offer(departure, (move_code(way), slot), &mut queue, &mut note)?;
        }
        for &Offer { cell, value, elapsed } in offers {
            let slot = self.problem.shape().slot(cell);
            let departure = Departure { latest: Sum::new(value), slot: slot as u32, elapsed };
            self.offer(departure, (NO_MOVE, slot), &mut queue, &mut note)?;
        }
        self.space.run(Pass { search: self, queue, note: &mut note })
    }

    /// By slot.
    pub fn finish(mut self) -> Buffer<'w, f64> {
        for &(slot, time) in self.ties.iter() {
            if self.latest[slot as usize] == time {
                self.latest[slot as usize] = 0.0;
            }
        }
        // `max` ignores NaN.
        self.latest.iter_mut().for_each(|latest| *latest = latest.max(f64::NEG_INFINITY));
        self.latest
    }

    #[inline(always)]
    fn deadline(&self, slot: usize) -> f64 {
        self.deadlines.map_or(f64::INFINITY, |deadlines| deadlines.at(slot))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn offer(
        &mut self,
        departure: Departure,
        (move_code, next): (u8, usize),
        queue: &mut Bands<Departure>,
        note: &mut dyn FnMut(Gain),
    ) -> Result<()> {
        let (slot, time) = (departure.slot as usize, departure.latest.value());
        let before = self.latest[slot];
        if time > before {
            let size = departure.elapsed + self.deadlines.map_or(0.0, |deadlines| deadlines.offsets);
            if time.abs() <= limit_allowance(size) {
                self.ties.push((departure.slot, time))?;
            }
            self.latest[slot] = time;
            let is_real = time - before > limit_allowance(size + time.abs());
            note(Gain { slot, move_code, next, is_real, elapsed: departure.elapsed });
            queue.push(departure)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn follow_links(
        &mut self,
        bucket: &[Departure],
        queue: &mut Bands<Departure>,
        note: &mut dyn FnMut(Gain),
    ) -> Result<()> {
        for &here in bucket {
            for from in self.space.links(here.slot as usize, Direction::ToGoals) {
                self.offer(self.before(here, from, false), (BY_LINK, here.slot as usize), queue, note)?;
            }
        }
        Ok(())
    }

    /// The departure that a move allows, which ends where `here` begins.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn before(&self, here: Departure, from: Neighbour, has_knights: bool) -> Departure {
        let crossing = match self.deadlines {
            Some(deadlines) if has_knights => deadlines.of_crossing(here.slot as usize, from.way()),
            _ => f64::INFINITY,
        };
        let (ends_by, elapsed) =
            if crossing < here.rank() { (Sum::new(crossing), 0.0) } else { (here.latest, here.elapsed) };
        // An infinite sum has no residue.
        let latest = if ends_by.value().is_finite() { ends_by.plus(-from.price) } else { ends_by };
        // The residue must not lift a time above the one in hand.
        let latest = if latest.value() > ends_by.value() { ends_by } else { latest };
        let (deadline, slot) = (self.deadline(from.slot), from.slot as u32);
        if latest.value() < deadline {
            Departure { latest, slot, elapsed: elapsed + from.price }
        } else {
            Departure { latest: Sum::new(deadline), slot, elapsed: 0.0 }
        }
    }
}

struct Pass<'p, 'a, 'w> {
    search: &'p mut Departures<'a, 'w>,
    queue: Bands<'w, Departure>,
    note: &'p mut dyn FnMut(Gain),
}

impl InSpace for Pass<'_, '_, '_> {
    type Output = Result<()>;

    fn run(self, space: Space<impl CellCosts>) -> Result<()> {
        let Self { search, mut queue, note } = self;
        let (mut bucket, none) = (search.workspace.list(), Neighbour::default());
        let mut hopeful = search.workspace.filled(PIECE * MOST_MOVES + 1, (0, none))?;
        simd::accelerated(
            #[inline(always)]
            || {
                while queue.take_next(&mut bucket, u64::MAX)? {
                    bucket.retain(|here| here.rank() == search.latest[here.slot as usize]);
                    for piece in bucket.chunks(PIECE) {
                        search.workspace.meter.count(piece.len())?;
                        let count = list_hopeful(&space, piece, &mut search.latest, &mut hopeful);
                        for &(index, from) in &hopeful[..count] {
                            let departure = search.before(piece[index], from, space.has_knights());
                            let next = (move_code(from.way()), piece[index].slot as usize);
                            search.offer(departure, next, &mut queue, note)?;
                        }
                    }
                    if space.has_links() {
                        search.follow_links(&bucket, &mut queue, note)?;
                    }
                }
                Ok(())
            },
        )
    }
}

/// Lists the moves into `piece` that would gain if there were no deadlines, without a branch. Returns how many they are.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn list_hopeful(
    space: &Space<impl CellCosts>,
    piece: &[Departure],
    latest: &mut [f64],
    hopeful: &mut [(usize, Neighbour)],
) -> usize {
    let (may_gain, mut count) = (|here: &Departure, price: f64, known: f64| here.rank() - price > known, 0);
    space.each_hopeful(
        (piece, Direction::ToGoals),
        latest,
        may_gain,
        #[inline(always)]
        |(index, here), from, latest| {
            hopeful[count] = (index, from);
            count += usize::from(from.is_allowed & may_gain(&here, from.price, latest[from.slot]));
        },
    );
    count
}
