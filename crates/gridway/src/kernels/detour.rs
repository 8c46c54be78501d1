//! Detour levels: fewest steps to one goal, with a budget of breaches, 64 cells at a time.
//!
//! With 4 moves, every move goes towards the goal or away from it, so a route's length is the Manhattan
//! distance plus twice its moves away (Hadlock's observation). Level `n` is what `n` such detours reach.
//! Within a level only moves towards the goal are made, and the order does not matter: along a row, the
//! carry of one addition runs through a whole stretch of floor; between rows it is an AND.
//!
//! Each level has a layer for each number of breaches, taken in rising order, so the first layer to reach
//! the goal has the fewest steps and then the fewest breaches. A cell seen with fewer breaches counts as
//! seen with more. The log of what each layer claimed seeds the later ones and gives the path.
//!
//! It searches from one end only. Meeting in the middle is exact only if no route leaves the rectangle between
//! the ends, and of the benchmark's families it would help only on dense random walls.

use std::ops::Range;

use super::{Shortest, Want};
use crate::bits::{run_east, run_west};
use crate::error::Result;
use crate::grid::shape::Shape;
use crate::memory::{Buffer, Workspace};
use crate::{Cell, Grid, machine};

/// The largest budget worth a bit plane for each breach.
pub(crate) const MOST_BREACHES: u32 = 32;

pub(crate) enum Outcome {
    Done(Option<Shortest>),
    /// The levels are so thin that a cell-by-cell queue is faster, even from the beginning.
    TooThin,
}

pub(crate) fn search(
    grid: &Grid,
    (start, goal): (Cell, Cell),
    budget: u32,
    want: Want,
    workspace: &Workspace,
) -> Result<Outcome> {
    let shape = grid.shape;
    let mut flood = Flood {
        grid,
        compass: Compass::new(shape, goal),
        unseen: Vec::new(),
        pending: workspace.filled(shape.words(), 0)?,
        queue: workspace.filled(2 * shape.words().min(1 << 9), Place::default())?,
        log: workspace.list(),
        claimed: 0,
        workspace,
    };
    machine::accelerated(
        #[inline(always)]
        || flood.levels(start, goal, budget as usize + 1, want),
    )
}

/// A word of a plane, with its position in its row.
#[derive(Clone, Copy, Default)]
struct Place {
    word: u32,
    lane: u32,
}

#[derive(Clone, Copy)]
struct Claim {
    bits: u64,
    place: Place,
}

/// Tells which moves lead towards the goal.
struct Compass {
    stride: u32,
    row: Range<u32>,
    word: u32,
    bit: u64,
    lane: u32,
}

impl Compass {
    fn new(shape: Shape, goal: Cell) -> Self {
        let (row, (word, bit)) = (shape.row_words(goal.0), shape.locate(goal));
        let (stride, lane) = (shape.stride() as u32, (goal.1 / 64) as u32);
        Self { stride, row: row.start as u32..row.end as u32, word: word as u32, bit, lane }
    }

    /// The bits of a lane that lie west of the goal's column, and east of it.
    #[inline(always)]
    fn sides(&self, lane: u32) -> (u64, u64) {
        let all = |condition: bool| u64::from(condition).wrapping_neg();
        let same = all(lane == self.lane);
        let west = self.bit - 1;
        (all(lane < self.lane) | same & west, all(lane > self.lane) | same & !(west | self.bit))
    }
}

/// The words that have pending bits, each once.
struct Frontier<'a> {
    pending: &'a mut [u64],
    queue: &'a mut [Place],
    tail: usize,
}

impl Frontier<'_> {
    #[inline(always)]
    fn offer(&mut self, place: Place, bits: u64, allowed: impl Fn(usize) -> u64) {
        let word = place.word as usize;
        let (bits, before) = (bits & allowed(word), self.pending[word]);
        self.pending[word] = before | bits;
        self.queue[self.tail] = place;
        self.tail += usize::from((before == 0) & (bits != 0));
    }

    /// Offers the bits that cross into the words on either side.
    #[inline(always)]
    fn offer_across(&mut self, place: Place, eastward: u64, westward: u64, allowed: impl Fn(usize) -> u64) {
        let Place { word, lane } = place;
        if eastward >> 63 != 0 {
            self.offer(Place { word: word + 1, lane: lane + 1 }, 1, &allowed);
        }
        if westward & 1 != 0 {
            // West of lane 0 is the previous row's padding, which nothing is allowed into.
            self.offer(Place { word: word - 1, lane: lane.wrapping_sub(1) }, 1 << 63, &allowed);
        }
    }

    /// Offers every cell that one move from `claim` reaches, towards the goal or away from it.
    #[inline(always)]
    fn offer_moves(
        &mut self,
        compass: &Compass,
        claim: Claim,
        towards: bool,
        allowed: impl Fn(usize) -> u64,
    ) {
        let Claim { bits, place } = claim;
        let (west, east) = compass.sides(place.lane);
        let (eastward, westward) =
            if towards { (bits & west, bits & east) } else { (bits & !west, bits & !east) };
        self.offer(place, eastward << 1 | westward >> 1, &allowed);
        self.offer_across(place, eastward, westward, &allowed);
        if (place.word < compass.row.start) == towards {
            self.offer(Place { word: place.word + compass.stride, ..place }, bits, &allowed);
        }
        if (place.word >= compass.row.end) == towards {
            self.offer(Place { word: place.word - compass.stride, ..place }, bits, &allowed);
        }
    }
}

struct Flood<'a> {
    grid: &'a Grid,
    compass: Compass,
    /// For each number of breaches used so far, the cells not yet claimed with that many or fewer.
    unseen: Vec<Buffer<'a, u64>>,
    pending: Buffer<'a, u64>,
    queue: Buffer<'a, Place>,
    log: Buffer<'a, Claim>,
    /// How many cells all the claims held.
    claimed: usize,
    workspace: &'a Workspace,
}

impl Flood<'_> {
    #[inline(always)]
    fn levels(&mut self, start: Cell, goal: Cell, layers: usize, want: Want) -> Result<Outcome> {
        let shape = self.grid.shape;
        // Layer `k` of level `n` is `log[bounds[i]..bounds[i + 1]]`, where `i = (n + 1) * layers + k`.
        // An empty level comes before level 0.
        let mut bounds = self.workspace.filled(layers + 1, 0usize)?;
        let mut claims = 0;
        for level in 0.. {
            let level_start = self.log.len();
            for breaches in 0..layers {
                let index = bounds.len() - 1;
                let layer = |index: usize| bounds[index]..bounds[index + 1];
                let (below, below_before) = match breaches {
                    0 => (0..0, 0..0),
                    _ => (layer(index - 1), layer(index - 1 - layers)),
                };
                let first = (level == 0 && breaches == 0).then_some(start);
                if self.layer(breaches, first, [below, layer(index - layers), below_before])? {
                    bounds.push(self.log.len())?;
                    let steps = start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1) + 2 * level;
                    let path = match want {
                        Want::Path => self.walk_back(&bounds, layers, goal, steps)?,
                        Want::Total => Vec::new(),
                    };
                    return Ok(Outcome::Done(Some(Shortest { steps, breaches: breaches as u32, path })));
                }
                bounds.push(self.log.len())?;
            }
            if self.log.len() == level_start {
                break;
            }
            claims += self.log.len() - level_start;
            if claims > shape.cells() / 128 && self.is_thin(claims, level) {
                return Ok(Outcome::TooThin);
            }
            if want == Want::Total {
                self.log.copy_within(level_start.., 0);
                self.log.truncate(self.log.len() - level_start);
                let latest = bounds.len() - 1 - layers;
                (0..=layers).for_each(|layer| bounds[layer] = bounds[latest + layer] - level_start);
                bounds.truncate(layers + 1);
            }
        }
        Ok(Outcome::Done(None))
    }

    /// Corridors give levels of few words with few cells each.
    fn is_thin(&self, claims: usize, level: usize) -> bool {
        self.claimed < 3 * claims && claims < 48 * self.unseen.len() * level
    }

    /// Seeds one layer and floods it. Returns whether it reached the goal.
    #[inline(always)]
    fn layer(&mut self, breaches: usize, start: Option<Cell>, sources: [Range<usize>; 3]) -> Result<bool> {
        if start.is_none() && sources.iter().all(Range::is_empty) {
            return Ok(false);
        }
        // Slices of one known length share their bounds checks.
        let (shape, words) = (self.grid.shape, self.pending.len());
        let (floor, wall) = (&self.grid.floor[..words], &self.grid.wall[..words]);
        if breaches == self.unseen.len() {
            let mut plane = self.workspace.filled(shape.words(), u64::MAX)?;
            if let Some(fewer) = self.unseen.last() {
                plane.copy_from_slice(fewer);
            }
            self.unseen.push(plane);
        }
        let offers = 5 * sources.iter().map(Range::len).sum::<usize>();
        self.queue.lengthen(offers.min(shape.words()) + 8, Place::default())?;
        let unseen = &self.unseen[breaches][..words];
        let mut frontier = Frontier { pending: &mut self.pending, queue: &mut self.queue, tail: 0 };
        let (onto_floor, into_wall) = (|word| floor[word] & unseen[word], |word| wall[word] & unseen[word]);
        if let Some(start) = start {
            let (word, bit) = shape.locate(start);
            frontier.offer(Place { word: word as u32, lane: (start.1 / 64) as u32 }, bit, onto_floor);
        }
        let [below, before, below_before] = sources;
        for &claim in &self.log[below] {
            frontier.offer_moves(&self.compass, claim, true, into_wall);
        }
        for &claim in &self.log[before] {
            frontier.offer_moves(&self.compass, claim, false, onto_floor);
        }
        for &claim in &self.log[below_before] {
            frontier.offer_moves(&self.compass, claim, false, into_wall);
        }
        let seeds = frontier.tail;
        let first_claim = self.log.len();
        // With no detour yet, the goal is often in plain sight: heading straight for it finds it in about
        // one claim a row, where a sweep would claim every word on the way.
        let dive = if start.is_some() { 2 * (shape.rows + shape.stride()) } else { 0 };
        if self.flood(breaches, seeds, dive)? {
            return Ok(true);
        }
        for unseen in &mut self.unseen[breaches + 1..] {
            self.log[first_claim..].iter().for_each(|claim| unseen[claim.place.word as usize] &= !claim.bits);
        }
        Ok(false)
    }

    /// Claims all that the pending cells reach over floor by moves towards the goal. The first `dive` words
    /// are taken newest first; the rest oldest first, which lets a word gather its bits before its turn.
    #[inline(always)]
    fn flood(&mut self, breaches: usize, mut tail: usize, mut dive: usize) -> Result<bool> {
        let (compass, pending) = (&self.compass, &mut self.pending[..]);
        let (floor, unseen) =
            (&self.grid.floor[..pending.len()], &mut self.unseen[breaches][..pending.len()]);
        let mut head = 0;
        while head < tail {
            if tail + 4 > self.queue.len() {
                self.queue.copy_within(head..tail, 0);
                tail -= std::mem::take(&mut head);
                self.queue.lengthen(2 * tail + 4, Place::default())?;
            }
            let place = if dive > 0 {
                dive -= 1;
                tail -= 1;
                self.queue[tail]
            } else {
                head += 1;
                self.queue[head - 1]
            };
            let word = place.word as usize;
            let seeds = std::mem::take(&mut pending[word]);
            let (west, east) = compass.sides(place.lane);
            let open = floor[word] & unseen[word];
            let mut bits = seeds | run_east(seeds & west, open & !east);
            if seeds & east != 0 {
                bits |= run_west(seeds & east, open & !west);
            }
            unseen[word] &= !bits;
            self.claimed += bits.count_ones() as usize;
            self.log.push(Claim { bits, place })?;
            if place.word == compass.word && bits & compass.bit != 0 {
                return Ok(true);
            }
            let mut frontier = Frontier { pending, queue: &mut self.queue, tail };
            let onto_floor = |word: usize| floor[word] & unseen[word];
            if place.word < compass.row.start {
                frontier.offer(Place { word: place.word + compass.stride, ..place }, bits, onto_floor);
            } else if place.word >= compass.row.end {
                frontier.offer(Place { word: place.word - compass.stride, ..place }, bits, onto_floor);
            }
            frontier.offer_across(place, bits & west, bits & east, onto_floor);
            tail = frontier.tail;
        }
        Ok(false)
    }

    /// A cell's predecessor was claimed no later than the cell, so one backward pass over the log is enough.
    fn walk_back(&self, bounds: &[usize], layers: usize, goal: Cell, steps: usize) -> Result<Vec<Cell>> {
        let shape = self.grid.shape;
        self.workspace.admit((steps + 1) * size_of::<Cell>())?;
        let mut path = vec![goal; steps + 1];
        let (mut layer, mut newest) = (bounds.len() - 2, self.log.len());
        for step in (0..steps).rev() {
            let (row, col) = path[step + 1];
            let (word, bit) = shape.locate((row, col));
            layer -= usize::from(self.grid.wall[word] & bit != 0);
            // A neighbour farther from the goal came by a free move, in this level; a nearer one by a detour.
            let neighbours = [
                ((row, col.wrapping_sub(1)), col <= goal.1),
                ((row, col + 1), col >= goal.1),
                ((row.wrapping_sub(1), col), row <= goal.0),
                ((row + 1, col), row >= goal.0),
            ];
            let find = |layer: usize, farther: bool| {
                let wanted = neighbours.map(|(cell, is_farther)| match shape.contains(cell) {
                    true if is_farther == farther => shape.locate(cell),
                    _ => (0, 0),
                });
                (bounds[layer]..bounds[layer + 1].min(newest)).rev().find_map(|index| {
                    let Claim { bits, place } = self.log[index];
                    if (place.word as usize).abs_diff(word) > shape.stride() {
                        return None;
                    }
                    let found =
                        wanted.iter().position(|&(word, bit)| word == place.word as usize && bits & bit != 0);
                    found.map(|neighbour| (neighbours[neighbour].0, layer, index + 1))
                })
            };
            let found = find(layer, true).or_else(|| find(layer - layers, false));
            (path[step], layer, newest) = found.expect("every claimed cell but the start has a predecessor");
        }
        Ok(path)
    }
}
