//! The wave's form for thin fronts: a queue of cells over one byte a cell.
//!
//! Each visit carries its own step, so one loop runs through many steps with no branch that depends on the map.

use std::ops::Range;

use super::corridors::Corridors;
use super::race::Race;
use super::task::{Ending, Wavefront};
use super::wide::Wide;
use crate::base::cells::{Cell, Cells};
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::planes;
use crate::base::shape::Shape;
use crate::base::sort;
use crate::base::tiles::Tiling;
use crate::query::links::{self, Link};
use crate::simd::{self, bits};

const FREE: u8 = 1;
const GOAL: u8 = 2;

/// The slot in the high half. The low half holds twice the step, plus one for the traveller.
type Visit = u64;
const TRAVELLER: Visit = 1;
const ONE_STEP: Visit = 2;

fn slot_of(visit: Visit) -> usize {
    (visit >> 32) as usize
}

fn step_of(visit: Visit) -> u32 {
    visit as u32 / 2
}

fn is_among(slots: &[u64], slot: usize) -> bool {
    slots.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
}

/// What a visit will touch is fetched so many visits before it.
const LOOK_AHEAD: usize = 8;
/// The most cells that are sent down straight corridors together.
const MOST_RUNNERS: usize = 8;
/// A corridor is measured only if at least so many cells lie open straight ahead.
const LEAST_CORRIDOR: usize = 16;
/// The bounds on the visits between two looks for straight corridors.
const LEAST_BATCH: usize = 4;
const MOST_BATCH: usize = 512;
/// Room in the ring for each visit of a batch. The batch and the rest of its last step queue fewer.
const RING_A_VISIT: usize = 16;
/// With more cells a tile than this, tiles are cheaper than single cells.
const WIDE_TILE: usize = 4;
/// A few cells may share a tile by chance, so a front is wide only above this many, or on a small map above one
/// for every so many cells.
const MOST_BY_CHANCE: usize = 64;
const CELLS_A_CHANCE: usize = 1000;

pub(super) struct Thin<'w> {
    shape: Shape,
    marks: Buffer<'w, u8>,
    /// The cells of one step, the fire's first.
    front: Buffer<'w, Visit>,
    /// Room for the queue; the length is a power of two.
    ring: Buffer<'w, Visit>,
    corridors: Corridors<'w>,
    links: &'w [Link],
    race: Option<Race<'w>>,
    /// A bit for each slot that a link leaves. Empty if there are none at all.
    origins: Buffer<'w, u64>,
}

impl<'w> Thin<'w> {
    /// The front must hold no goal.
    pub fn from_wide(wide: Wide, steps: u32, wave: Wavefront<'w>, workspace: &'w Workspace) -> Result<Self> {
        let (tiling, Wavefront { goal, links, race, .. }) = (wide.tiling, wave);
        let shape = tiling.shape;
        let mut marks = workspace.filled(shape.slots(), 0)?;
        let open = tiling.join(&wide.free, workspace)?;
        planes::add_to_bytes(shape, &mut marks, [(&open, FREE)]);
        goal.cells(shape).for_each(|cell| {
            let mark = &mut marks[shape.slot(cell)];
            *mark |= (*mark & FREE) * GOAL;
        });
        let mut front = workspace.list();
        for (cells, who) in [(&wide.fire, 0), (&wide.front, TRAVELLER)] {
            let visit = |cell| (shape.slot(cell) as u64) << 32 | (u64::from(steps) * ONE_STEP) | who;
            front.extend(cells.patches().flat_map(|patch| tiling.cells(patch)).map(visit))?;
        }
        let mut origins =
            workspace.filled(if links.is_empty() { 0 } else { shape.slots().div_ceil(64) }, 0)?;
        for slot in links.iter().map(|link| shape.slot(link.from)) {
            origins[slot / 64] |= 1 << (slot % 64);
        }
        let corridors = Corridors::new(open, wave, workspace);
        Ok(Self { shape, marks, front, ring: workspace.list(), corridors, links, race, origins })
    }

    pub fn into_wide(mut self, wave: Wavefront<'w>, workspace: &'w Workspace) -> Result<Wide<'w>> {
        let shape = self.shape;
        // The fronts are put back, for the wide form to claim as its seeds.
        self.front.iter().for_each(|&visit| self.marks[slot_of(visit)] = FREE);
        let mut plane = workspace.filled(shape.words(), 0)?;
        for row in 0..shape.rows {
            for (word, marks) in
                plane[shape.row_words(row)].iter_mut().zip(self.marks[shape.row_slots(row)].chunks(64))
            {
                let (eights, rest) = marks.as_chunks::<8>();
                let last = rest.iter().rev().fold(0, |bits, &mark| bits << 1 | u64::from(mark & FREE));
                let gathered = eights.iter().rev().map(|&eight| bits::gather(u64::from_le_bytes(eight)));
                *word = gathered.fold(last, |bits, byte| bits << 8 | u64::from(byte));
            }
        }
        let tiling = Tiling::new(shape);
        let (fire, front) = self.front.split_at(self.front.partition_point(|visit| visit & TRAVELLER == 0));
        let (fire, front): (Cells, Cells) = (self.cells(fire).collect(), self.cells(front).collect());
        Wide::new(tiling, tiling.cut(|word| plane[word], workspace)?, (&fire, &front), wave, workspace)
    }

    fn cells(&self, visits: &[Visit]) -> impl Iterator<Item = Cell> {
        visits.iter().map(|&visit| self.shape.cell(slot_of(visit)))
    }

    /// Whether the front would fill its tiles well enough to be worth the change.
    pub fn is_wide(&self) -> bool {
        let tiling = Tiling::new(self.shape);
        let mut tiles: Vec<usize> = self.cells(&self.front).map(|cell| tiling.tile(cell)).collect();
        let cells = tiles.len();
        sort::unstable_by_key(&mut tiles, |&tile| tile);
        tiles.dedup();
        cells > WIDE_TILE * tiles.len() && cells > (self.shape.cells() / CELLS_A_CHANCE).min(MOST_BY_CHANCE)
    }

    /// Steps until about `quota` cells have been moved.
    pub fn advance<const RECORD: bool>(
        &mut self,
        counts: &mut [u32],
        steps: &mut u32,
        quota: usize,
    ) -> Result<Ending> {
        let (mut moved, mut batch) = (0, 0);
        while moved <= quota {
            // Straight corridors are looked for often while they are found, and seldom while they are not.
            batch = (2 * batch).clamp(LEAST_BATCH, MOST_BATCH).max(self.front.len());
            let room = RING_A_VISIT * (batch + self.links.len());
            self.ring.resize(self.ring.len().max(room.next_power_of_two()), 0)?;
            let (queued, arrival) = match (self.links, self.race) {
                ([], None) => self.spread::<RECORD, true>(counts, batch, |_| true),
                (_, None) => self.spread::<RECORD, false>(counts, batch, |_| true),
                (_, Some(race)) => self.spread::<RECORD, false>(counts, batch, |visit| {
                    race.allows(slot_of(visit), step_of(visit))
                }),
            };
            if let Some(visit) = arrival {
                *steps = step_of(visit);
                if RECORD {
                    counts[slot_of(visit)] = *steps;
                }
                return Ok(Ending::Arrived(self.shape.cell(slot_of(visit))));
            }
            moved += queued.start;
            self.front.clear();
            self.front.extend(queued.map(|index| self.ring[index & (self.ring.len() - 1)]))?;
            if let Some(race) = self.race {
                self.front.retain(|&visit| race.allows(slot_of(visit), step_of(visit)));
            }
            if self.front.last().is_none_or(|visit| visit & TRAVELLER == 0) {
                return Ok(Ending::Died);
            }
            if self.front.len() <= MOST_RUNNERS && self.run_straight::<RECORD>(counts)? {
                batch = 0;
            }
        }
        *steps = step_of(self.front[0]);
        Ok(Ending::Moving)
    }

    /// Visits `batch` cells, and then the rest of their step. Returns the part of the ring that is still queued,
    /// and the traveller's visit to a goal if there was one. A `PLAIN` wave has no links and no race.
    #[inline(never)] // Inlined together, its versions each run slower.
    fn spread<const RECORD: bool, const PLAIN: bool>(
        &mut self,
        counts: &mut [u32],
        batch: usize,
        is_safe: impl Fn(Visit) -> bool,
    ) -> (Range<usize>, Option<Visit>) {
        let (stride, ring) = (self.shape.slot_stride(), &mut self.ring[..]);
        let last = ring.len().checked_sub(1).expect("the ring has room");
        ring[..self.front.len()].copy_from_slice(&self.front);
        let (own, around) = self.shape.shifted(&mut self.marks);
        let moves = self.shape.sides().map(|side| (side as u64) << 32 | ONE_STEP);
        let (mut head, mut tail, mut last_step) = (0, self.front.len(), 0);
        while head < tail {
            let visit = ring[head & last];
            if head >= batch && visit as u32 | 1 != last_step {
                break;
            }
            (head, last_step) = (head + 1, visit as u32 | 1);
            let is_long = tail - head > LOOK_AHEAD;
            if !PLAIN && is_long {
                let soon = slot_of(ring[(head + LOOK_AHEAD) & last]);
                // The cell to the east shares a cache line with that to the west.
                around[1..].iter().for_each(|marks| simd::prefetch(marks, soon.wrapping_sub(stride)));
                if RECORD {
                    simd::prefetch(counts, soon);
                }
                if let Some(race) = &self.race {
                    race.deadlines.arrival.prefetch(soon);
                }
            }
            if !is_safe(visit) {
                continue;
            }
            if RECORD {
                counts[slot_of(visit)] = step_of(visit);
            }
            if RECORD && (PLAIN || !is_long) {
                simd::prefetch(counts, slot_of(visit) + 2 * stride);
                simd::prefetch(counts, slot_of(visit).wrapping_sub(2 * stride));
            }
            for (marks, onward) in around.into_iter().zip(moves) {
                let (mark, next) =
                    (marks[slot_of(visit).wrapping_sub(stride)].take(), visit.wrapping_add(onward));
                ring[tail & last] = next;
                tail += usize::from(mark);
                if mark > FREE {
                    if visit & TRAVELLER != 0 && is_safe(next) {
                        return (head..tail, Some(next));
                    }
                    tail -= usize::from(GOAL);
                }
            }
            if !PLAIN && is_among(&self.origins, slot_of(visit)) {
                for link in links::out_of(self.links, self.shape.cell(slot_of(visit))) {
                    let slot = self.shape.slot(link.to);
                    let (mark, next) = (
                        own[slot - stride].take(),
                        (slot as u64) << 32 | (u64::from(visit as u32) + ONE_STEP),
                    );
                    if mark > FREE && is_safe(next) {
                        return (head..tail, Some(next));
                    }
                    ring[tail & last] = next;
                    tail += usize::from(mark == FREE);
                }
            }
        }
        (head..tail, None)
    }

    /// If the whole front is in straight corridors, moves it as far as they all go and are safe. Returns whether it was.
    fn run_straight<const RECORD: bool>(&mut self, counts: &mut [u32]) -> Result<bool> {
        let (shape, mut sides, mut length) = (self.shape, [0; MOST_RUNNERS], usize::MAX);
        for (side, slot) in sides.iter_mut().zip(self.front.iter().map(|&visit| slot_of(visit))) {
            if is_among(&self.origins, slot) {
                return Ok(false);
            }
            let ahead =
                |side: usize, moves: usize| self.marks.get(slot.wrapping_add(side.wrapping_mul(moves)));
            let mut open = shape.sides().into_iter().filter(|&side| ahead(side, 1) != Some(&0));
            match (open.next(), open.next()) {
                (Some(only), None) if (1..=LEAST_CORRIDOR).all(|moves| ahead(only, moves) == Some(&FREE)) => {
                    *side = only
                }
                _ => return Ok(false),
            }
        }
        for (index, &side) in sides.iter().enumerate().take(self.front.len()) {
            let slot = slot_of(self.front[index]);
            let (is_upright, rises) = (side != 1 && side != usize::MAX, side.cast_signed() > 0);
            let first = shape.cell(slot.wrapping_add(side));
            length = length.min(self.corridors.length(first, is_upright, rises)?);
            // Two that may be in one corridor must not pass each other.
            let (row, col) = shape.cell(slot);
            let in_line = self
                .cells(&self.front[..index])
                .filter(|other| if is_upright { other.1 == col } else { other.0 == row });
            length = in_line
                .map(|other| (other.0.abs_diff(row) + other.1.abs_diff(col) - 1) / 2)
                .fold(length, usize::min);
        }
        if let Some(race) = self.race {
            for (&visit, side) in self.front.iter().zip(sides) {
                let is_safe = |&moves: &usize| {
                    let slot = slot_of(visit).wrapping_add(side.wrapping_mul(moves));
                    race.allows(slot, step_of(visit) + moves as u32)
                };
                length = (1..=length).take_while(is_safe).count();
            }
        }
        // A run of one move gains nothing, and has no cell inside it to close.
        if length < 2 {
            return Ok(false);
        }
        for (visit, side) in self.front.iter_mut().zip(sides) {
            let (first, step) = (slot_of(*visit), step_of(*visit));
            let slot = |moves: usize| first.wrapping_add(side.wrapping_mul(moves));
            if RECORD {
                for moves in 0..length {
                    counts[slot(moves)] = step + moves as u32;
                    simd::prefetch(counts, slot(moves + simd::PREFETCH_AHEAD));
                }
            }
            (self.marks[slot(length - 1)], self.marks[slot(length)]) = (0, 0);
            *visit = visit.wrapping_add(((side as u64) << 32 | ONE_STEP).wrapping_mul(length as u64));
        }
        Ok(true)
    }
}
