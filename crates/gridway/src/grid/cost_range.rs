//! The least and the greatest cost, kept exact under edits.
//!
//! Kernels are chosen by this range, so a cost that is gone must leave no trace in it. A tree of ranges (a segment
//! tree) lets an edit look again at a few hundred cells and not at the map.

use std::ops::Range;

use crate::base::error::Result;
use crate::base::memory::filled;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CostRange {
    pub least: f64,
    pub most: f64,
    pub is_whole: bool,
}

impl CostRange {
    /// Of no cells.
    pub const EMPTY: Self = Self { least: f64::INFINITY, most: 0.0, is_whole: true };

    pub fn of(cost: f64) -> Self {
        Self { least: cost, most: cost, is_whole: is_whole(cost) }
    }

    /// Of the finite ones among `values`.
    pub fn of_finite(values: &[f64]) -> Self {
        // Independent tallies let the compiler use vector instructions.
        const AT_ONCE: usize = 8;
        let (mut least, mut most, mut whole) = ([f64::INFINITY; AT_ONCE], [0.0; AT_ONCE], [true; AT_ONCE]);
        let mut note = |place: usize, value: f64| {
            let finite = if value < f64::INFINITY { value } else { 0.0 };
            least[place] = if value < least[place] { value } else { least[place] };
            most[place] = if finite > most[place] { finite } else { most[place] };
            whole[place] &= is_whole(finite);
        };
        let (chunks, rest) = values.as_chunks::<AT_ONCE>();
        for chunk in chunks {
            (0..AT_ONCE).for_each(|place| note(place, chunk[place]));
        }
        rest.iter().for_each(|&value| note(0, value));
        Self {
            least: least.into_iter().fold(f64::INFINITY, f64::min) + 0.0,
            most: most.into_iter().fold(0.0, f64::max),
            is_whole: whole == [true; AT_ONCE],
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
            is_whole: self.is_whole && other.is_whole,
        }
    }

    /// Whether two of the costs differ.
    pub fn varies(self) -> bool {
        self.least < self.most
    }

    pub fn is_whole_up_to(self, most: f64) -> bool {
        self.is_whole && self.most <= most
    }
}

/// Adding 2^52 rounds the fraction away; `fract` would be a library call on baseline x86.
pub(crate) fn is_whole(cost: f64) -> bool {
    const NO_FRACTION: f64 = (1u64 << 52) as f64;
    (cost >= NO_FRACTION) | (cost + NO_FRACTION - NO_FRACTION == cost)
}

/// A leaf covers the cells of so many words of a plane. More make an edit slower and the tree smaller.
const WORDS_A_LEAF: usize = 4;
const CHILDREN: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct RangeTree {
    /// The leaves first, and the root alone in the last.
    levels: Vec<Vec<CostRange>>,
    words: usize,
}

impl RangeTree {
    /// For a plane of so many `words`, where `measure` gives the range of the cells in some of them.
    pub fn new(words: usize, measure: impl Fn(Range<usize>) -> CostRange) -> Result<Self> {
        let mut len = words.div_ceil(WORDS_A_LEAF);
        let mut levels = vec![filled(len, CostRange::EMPTY)?];
        while len > 1 {
            len = len.div_ceil(CHILDREN);
            levels.push(filled(len, CostRange::EMPTY)?);
        }
        let mut tree = Self { levels, words };
        tree.update(0..words, measure);
        Ok(tree)
    }

    /// Measures the leaves over the `changed` words again, and then their ancestors.
    pub fn update(&mut self, changed: Range<usize>, measure: impl Fn(Range<usize>) -> CostRange) {
        let mut nodes = changed.start / WORDS_A_LEAF..changed.end.div_ceil(WORDS_A_LEAF);
        for leaf in nodes.clone() {
            self.levels[0][leaf] = measure(leaf * WORDS_A_LEAF..self.words.min((leaf + 1) * WORDS_A_LEAF));
        }
        for level in 1..self.levels.len() {
            nodes = nodes.start / CHILDREN..nodes.end.div_ceil(CHILDREN);
            for node in nodes.clone() {
                let children = self.levels[level - 1][node * CHILDREN..].iter().take(CHILDREN);
                self.levels[level][node] = children.copied().fold(CostRange::EMPTY, CostRange::union);
            }
        }
    }

    pub fn root(&self) -> CostRange {
        self.levels[self.levels.len() - 1][0]
    }

    pub fn bytes(&self) -> usize {
        self.levels.iter().map(|level| size_of_val(&level[..])).sum()
    }
}
