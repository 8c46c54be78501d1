//! The order in which labels are expanded.
//!
//! A bucket is taken oldest first, many labels at a time. On open ground one bucket holds a whole rectangle of equal
//! routes, so there the labels that are as promising as their parents go first, and the search dives through.

use super::label::Label;
use crate::kernel::general::ring::Ring;

/// The most labels that are expanded together.
pub(super) const PIECE: usize = 64;
/// A bucket is open ground once all those before it took at most so many times its expansions.
const PLATEAU: usize = 1;

#[derive(Default)]
pub(super) struct Queue {
    pub ring: Ring<Label>,
    /// The bucket in hand, and how many of it have been taken.
    batch: Vec<Label>,
    taken: usize,
    /// The labels that go first, newest first.
    pub dive: Vec<Label>,
    pub is_diving: bool,
    /// The key of the bucket in hand, and the expansions that were made before it.
    began: (u64, usize),
}

impl Queue {
    pub fn begin(&mut self, key: u64, reach: usize) {
        self.ring.begin(key, reach);
        self.batch.clear();
        self.dive.clear();
        (self.taken, self.began) = (0, (key, 0));
    }

    /// The next labels. There are none once all keys are above `most`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn take(&mut self, most: u64, expansions: usize) -> &mut [Label] {
        if let Some(label) = self.dive.pop() {
            // The labels before `taken` are spent, and there is one at least.
            self.batch[0] = label;
            return &mut self.batch[..1];
        }
        if self.taken == self.batch.len() {
            self.ring.take_lowest(&mut self.batch, most);
            if self.ring.current != self.began.0 {
                self.began = (self.ring.current, expansions);
            }
            (self.taken, self.is_diving) = (0, (expansions - self.began.1) * PLATEAU >= self.began.1);
        }
        let count = (self.batch.len() - self.taken).min(if self.is_diving { 1 } else { PIECE });
        self.taken += count;
        &mut self.batch[self.taken - count..self.taken]
    }

    pub fn bytes(&self) -> usize {
        self.ring.bytes() + (self.batch.capacity() + self.dive.capacity()) * size_of::<Label>()
    }
}
