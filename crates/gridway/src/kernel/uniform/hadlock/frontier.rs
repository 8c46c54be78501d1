//! The moves out of a word of cells, and the list of words that they lead into.

use std::ops::Range;

use crate::base::cells::Cell;
use crate::base::shape::Shape;

/// A word of a plane, with its position in its row.
#[derive(Clone, Copy, Default)]
pub(super) struct WordPlace {
    pub word: u32,
    pub lane: u32,
}

/// Cells of one word that a layer has reached.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub bits: u64,
    pub place: WordPlace,
}

/// Tells which moves lead towards the goal.
pub(super) struct Compass {
    pub stride: u32,
    pub row: Range<u32>,
    pub word: u32,
    pub bit: u64,
    lane: u32,
    /// How many words and lanes the start is from the goal.
    span: (u32, u32),
}

impl Compass {
    pub fn new(shape: Shape, start: Cell, goal: Cell) -> Self {
        let (row, (word, bit)) = (shape.row_words(goal.0), shape.locate(goal));
        let (stride, lane) = (shape.word_stride() as u32, (goal.1 / 64) as u32);
        let span = (shape.locate(start).0.abs_diff(word) as u32, lane.abs_diff((start.1 / 64) as u32));
        Self { stride, row: row.start as u32..row.end as u32, word: word as u32, bit, lane, span }
    }

    /// Whether a word is farther along the straight line by its lane than by its row.
    #[inline(always)]
    pub fn is_ahead_across(&self, place: WordPlace) -> bool {
        let left = (place.word.abs_diff(self.word), place.lane.abs_diff(self.lane));
        u64::from(left.0) * u64::from(self.span.1) > u64::from(left.1) * u64::from(self.span.0)
    }

    /// The bits of a lane that lie west of the goal's column, and east of it.
    #[inline(always)]
    pub fn sides(&self, lane: u32) -> (u64, u64) {
        let all = |condition: bool| u64::from(condition).wrapping_neg();
        let same = all(lane == self.lane);
        let west = self.bit - 1;
        (all(lane < self.lane) | same & west, all(lane > self.lane) | same & !(west | self.bit))
    }
}

/// The words that have pending bits, each once.
pub(super) struct Frontier<'a> {
    pub pending: &'a mut [u64],
    pub queue: &'a mut [WordPlace],
    pub tail: usize,
}

impl Frontier<'_> {
    #[inline(always)]
    pub fn offer(&mut self, place: WordPlace, bits: u64, allowed: impl Fn(usize) -> u64) {
        let word = place.word as usize;
        let (bits, before) = (bits & allowed(word), self.pending[word]);
        self.pending[word] = before | bits;
        self.queue[self.tail] = place;
        self.tail += usize::from((before == 0) & (bits != 0));
    }

    /// Offers the bits that cross into the words on either side.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn offer_across(
        &mut self,
        place: WordPlace,
        eastward: u64,
        westward: u64,
        allowed: impl Fn(usize) -> u64,
    ) {
        let WordPlace { word, lane } = place;
        if eastward >> 63 != 0 {
            self.offer(WordPlace { word: word + 1, lane: lane + 1 }, 1, &allowed);
        }
        if westward & 1 != 0 {
            // West of lane 0 is the previous row's padding, which nothing is allowed into.
            self.offer(WordPlace { word: word - 1, lane: lane.wrapping_sub(1) }, 1 << 63, &allowed);
        }
    }

    /// Offers every cell that one move from `claim` reaches, towards the goal or away from it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn offer_moves(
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
            self.offer(WordPlace { word: place.word + compass.stride, ..place }, bits, &allowed);
        }
        if (place.word >= compass.row.end) == towards {
            self.offer(WordPlace { word: place.word - compass.stride, ..place }, bits, &allowed);
        }
    }
}
