//! The search from one end, a level at a time.

use std::ops::Range;

use super::frontier::{Claim, Compass, Frontier, WordPlace};
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::grid::map::Grid;
use crate::kernel::uniform::shortest::Want;
use crate::simd::bits::{run_east, run_west};

/// The search may give up only after a claim for every so many cells: a small share of starting again.
const CELLS_A_CLAIM_ON_TRIAL: usize = 128;
/// With fewer cells in a claim than this, words gain nothing on single cells.
const THIN_CLAIM: usize = 3;
/// With fewer claims in a layer than this, setting layers up is most of the work.
const THIN_LAYER: usize = 48;
/// Measuring the progress takes a pass over a level, so it is done only this often.
const LEVELS_BETWEEN_LOOKS: usize = 32;
/// The most words that one claim offers cells to: its own and the four around it.
const OFFERS_A_CLAIM: usize = 5;
/// Room in the queue beyond the seeds, so that a flood seldom has to move it.
const SPARE_PLACES: usize = 512;

pub(super) struct Flood<'a> {
    grid: &'a Grid,
    start: Cell,
    pub goal: Cell,
    compass: Compass,
    layers: usize,
    want: Want,
    /// For each number of breaches used so far, the cells not yet claimed with that many or fewer.
    unseen: Vec<Buffer<'a, u64>>,
    queue: Buffer<'a, WordPlace>,
    /// All levels if the path is wanted, else the latest two.
    log: Buffer<'a, Claim>,
    /// Where each layer of each level in the log begins, and then where the last ends. An empty level comes
    /// before level 0.
    bounds: Buffer<'a, usize>,
    levels: usize,
    claims: usize,
    /// How many cells all the claims held.
    claimed: usize,
    workspace: &'a Workspace,
}

impl<'a> Flood<'a> {
    pub fn new(
        grid: &'a Grid,
        (start, goal): (Cell, Cell),
        layers: usize,
        want: Want,
        workspace: &'a Workspace,
    ) -> Result<Self> {
        Ok(Self {
            grid,
            start,
            goal,
            compass: Compass::new(grid.shape, start, goal),
            layers,
            want,
            unseen: Vec::new(),
            queue: workspace.list(),
            log: workspace.list(),
            bounds: workspace.filled(layers + 1, 0)?,
            levels: 0,
            claims: 0,
            claimed: 0,
            workspace,
        })
    }

    /// The number of the latest level.
    pub fn level(&self) -> usize {
        self.levels - 1
    }

    /// The steps to a cell of the latest level.
    pub fn steps_to(&self, cell: Cell) -> usize {
        self.distance_left(self.start) + 2 * self.level() - self.distance_left(cell)
    }

    /// The index in `bounds` of the latest level's first layer.
    fn latest(&self) -> usize {
        self.bounds.len() - 1 - self.layers
    }

    pub fn has_used_all_layers(&self) -> bool {
        self.unseen.len() == self.layers
    }

    pub fn latest_claims(&self) -> usize {
        self.log.len() - self.bounds[self.latest()]
    }

    /// Whether a search cell by cell would be faster, as it is in corridors.
    pub fn is_thin(&self) -> bool {
        let has_tried = self.claims > self.grid.shape.cells() / CELLS_A_CLAIM_ON_TRIAL;
        if !has_tried || self.claimed >= THIN_CLAIM * self.claims {
            return false;
        }
        if self.claims < THIN_LAYER * self.unseen.len() * self.level() {
            return true;
        }
        // With more steps spent on detours than on progress, heading for the goal spares few cells.
        self.level().is_multiple_of(LEVELS_BETWEEN_LOOKS) && 2 * self.level() > self.progress()
    }

    /// About how much nearer to the goal than the start the latest level gets.
    fn progress(&self) -> usize {
        let cell = |claim: &Claim| self.cell(claim.place, claim.bits);
        let left =
            self.log[self.bounds[self.latest()]..].iter().map(|claim| self.distance_left(cell(claim))).min();
        left.map_or(0, |left| self.distance_left(self.start).saturating_sub(left))
    }

    fn distance_left(&self, (row, col): Cell) -> usize {
        row.abs_diff(self.goal.0) + col.abs_diff(self.goal.1)
    }

    /// The first cell of `bits`.
    fn cell(&self, place: WordPlace, bits: u64) -> Cell {
        let row = place.word as usize / self.grid.shape.word_stride() - 1;
        (row, place.lane as usize * 64 + bits.trailing_zeros() as usize)
    }

    /// Floods one more level. If that reaches the goal, returns with how many breaches.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn next_level(&mut self, pending: &mut [u64]) -> Result<Option<usize>> {
        let layers = self.layers;
        if self.want == Want::Total {
            let (latest, kept) = (self.latest(), self.latest_claims());
            let first = self.bounds[latest];
            self.log.copy_within(first.., 0);
            self.log.truncate(kept);
            (0..=layers).for_each(|layer| self.bounds[layer] = self.bounds[latest + layer] - first);
            self.bounds.truncate(layers + 1);
        }
        self.levels += 1;
        for breaches in 0..layers {
            let index = self.bounds.len() - 1;
            let layer = |index: usize| self.bounds[index]..self.bounds[index + 1];
            let (below, below_before) =
                if breaches == 0 { (0..0, 0..0) } else { (layer(index - 1), layer(index - 1 - layers)) };
            let first = (self.levels == 1 && breaches == 0).then_some(self.start);
            if self.layer(breaches, first, [below, layer(index - layers), below_before], pending)? {
                self.bounds.resize(index + 1 + layers - breaches, self.log.len())?;
                return Ok(Some(breaches));
            }
            self.bounds.push(self.log.len())?;
        }
        self.claims += self.latest_claims();
        Ok(None)
    }

    /// A cell of the latest level that the search from the other end has claimed too, and the breaches that each
    /// used to get there. Together they are within the budget, and as few as can be.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn meeting(&self, other: &Self) -> Option<(Cell, usize, usize)> {
        let most = other.unseen.len().checked_sub(1)?;
        let (mut best, mut too_many) = (None, self.layers);
        for ours in 0..self.layers {
            let (layer, affordable) = (self.latest() + ours, &other.unseen[most.min(self.layers - ours)][..]);
            for &Claim { bits, place } in &self.log[self.bounds[layer]..self.bounds[layer + 1]] {
                let word = place.word as usize;
                if bits & !affordable[word] == 0 {
                    continue;
                }
                for (theirs, unseen) in other.unseen.iter().enumerate() {
                    // Both have counted a wall that they meet in.
                    for (kind, twice) in [(&self.grid.wall, 1), (&self.grid.floor, 0)] {
                        let shared = bits & kind[word] & !unseen[word];
                        if shared != 0 && ours + theirs < too_many + twice {
                            best = Some((self.cell(place, shared), ours, theirs));
                            too_many = ours + theirs - twice;
                        }
                    }
                }
            }
        }
        best
    }

    /// Seeds one layer and floods it. Returns whether it reached the goal. Its `sources` in the log are the layer
    /// below it, itself in the level before, and the layer below in the level before.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn layer(
        &mut self,
        breaches: usize,
        start: Option<Cell>,
        sources: [Range<usize>; 3],
        pending: &mut [u64],
    ) -> Result<bool> {
        if start.is_none() && sources.iter().all(Range::is_empty) {
            return Ok(false);
        }
        // Slices of one known length share their bounds checks.
        let (shape, words) = (self.grid.shape, pending.len());
        let (floor, wall) = (&self.grid.floor[..words], &self.grid.wall[..words]);
        if breaches == self.unseen.len() {
            let mut plane = self.workspace.filled(shape.words(), u64::MAX)?;
            if let Some(fewer) = self.unseen.last() {
                plane.copy_from_slice(fewer);
            }
            self.unseen.push(plane);
        }
        let offers = OFFERS_A_CLAIM * sources.iter().map(Range::len).sum::<usize>();
        self.queue
            .lengthen((offers + SPARE_PLACES).min(shape.words()) + OFFERS_A_CLAIM, WordPlace::default())?;
        let unseen = &self.unseen[breaches][..words];
        let mut frontier = Frontier { pending, queue: &mut self.queue, tail: 0 };
        let (onto_floor, into_wall) = (|word| floor[word] & unseen[word], |word| wall[word] & unseen[word]);
        if let Some(start) = start {
            let (word, bit) = shape.locate(start);
            frontier.offer(WordPlace { word: word as u32, lane: (start.1 / 64) as u32 }, bit, onto_floor);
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
        let (first_claim, claimed_before) = (self.log.len(), self.claimed);
        // With no detour yet, the goal is often in plain sight: keeping to the straight line finds it in about
        // one claim a row, where a sweep would claim every word on the way.
        let dive = if start.is_some() { 2 * (shape.rows + shape.word_stride()) } else { 0 };
        if self.flood(breaches, seeds, dive, pending)? {
            return Ok(true);
        }
        self.workspace.meter.count(self.claimed - claimed_before)?;
        for unseen in &mut self.unseen[breaches + 1..] {
            self.log[first_claim..].iter().for_each(|claim| unseen[claim.place.word as usize] &= !claim.bits);
        }
        Ok(false)
    }

    /// Claims all that the pending cells reach over floor by moves towards the goal. The first `dive` words
    /// are taken newest first; the rest oldest first, which lets a word gather its bits before its turn.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn flood(
        &mut self,
        breaches: usize,
        mut tail: usize,
        mut dive: usize,
        pending: &mut [u64],
    ) -> Result<bool> {
        let compass = &self.compass;
        let (floor, unseen) =
            (&self.grid.floor[..pending.len()], &mut self.unseen[breaches][..pending.len()]);
        let mut head = 0;
        while head < tail {
            if tail + 4 > self.queue.len() {
                self.queue.copy_within(head..tail, 0);
                tail -= std::mem::take(&mut head);
                self.queue.lengthen(2 * tail + 4, WordPlace::default())?;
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
                frontier.offer(WordPlace { word: place.word + compass.stride, ..place }, bits, onto_floor);
            } else if place.word >= compass.row.end {
                frontier.offer(WordPlace { word: place.word - compass.stride, ..place }, bits, onto_floor);
            }
            frontier.offer_across(place, bits & west, bits & east, onto_floor);
            let offered = std::mem::replace(&mut tail, frontier.tail);
            if dive > 0 && tail > offered + 1 && compass.is_ahead_across(place) {
                self.queue.swap(offered, tail - 1);
            }
        }
        Ok(false)
    }

    /// Fills `path` with the way to the start from its first cell, which the latest level claimed with so many
    /// `breaches`. A cell's predecessor was claimed no later than the cell, so one pass over the log is enough.
    pub fn walk_back(&self, breaches: usize, path: &mut [Cell]) {
        let (shape, goal, layers, bounds) = (self.grid.shape, self.goal, self.layers, &self.bounds[..]);
        let (mut layer, mut newest) = (self.latest() + breaches, self.log.len());
        for step in 1..path.len() {
            let (row, col) = path[step - 1];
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
                let wanted = neighbours.map(|(cell, is_farther)| {
                    if shape.contains(cell) && is_farther == farther { shape.locate(cell) } else { (0, 0) }
                });
                (bounds[layer]..bounds[layer + 1].min(newest)).rev().find_map(|index| {
                    let Claim { bits, place } = self.log[index];
                    if (place.word as usize).abs_diff(word) > shape.word_stride() {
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
    }
}
