//! The labels that wait to be expanded: a ring of buckets by estimate, and a tree for those beyond the ring.

use std::collections::BTreeMap;

/// A ring that is no longer than it need be stays in the cache.
const FEWEST_BUCKETS: usize = 8;
const MOST_BUCKETS: usize = 1024;

#[derive(Default)]
pub(super) struct Ring<Label> {
    buckets: Vec<Vec<Label>>,
    /// One less than the buckets in use, which are a power of two.
    mask: u64,
    /// By key.
    beyond: BTreeMap<u64, Vec<Label>>,
    /// The key of the bucket in hand.
    pub current: u64,
}

impl<Label: Copy> Ring<Label> {
    /// Empties the ring. One move adds at most `reach` to a key.
    pub fn begin(&mut self, key: u64, reach: usize) {
        self.buckets.iter_mut().take(self.mask as usize + 1).for_each(Vec::clear);
        self.beyond.clear();
        let len = reach.clamp(FEWEST_BUCKETS, MOST_BUCKETS).next_power_of_two();
        self.buckets.resize_with(len.max(self.buckets.len()), Vec::new);
        (self.mask, self.current) = (len as u64 - 1, key);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push(&mut self, key: u64, label: Label) {
        if key.wrapping_sub(self.current) <= self.mask {
            self.buckets[(key & self.mask) as usize].push(label);
        } else {
            // The label stays out of the call, or every one would pass through memory for its sake.
            self.bucket_outside(key).push(label);
        }
    }

    #[cold]
    #[inline(never)]
    fn bucket_outside(&mut self, key: u64) -> &mut Vec<Label> {
        // Rounding may put an estimate just below the bucket in hand.
        if key < self.current {
            &mut self.buckets[(self.current & self.mask) as usize]
        } else {
            self.beyond.entry(key).or_default()
        }
    }

    /// Replaces `labels` by those of the lowest bucket, oldest first. Leaves it empty if all keys are above `most`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn take_lowest(&mut self, labels: &mut Vec<Label>, most: u64) {
        labels.clear();
        let mut empty_buckets = 0;
        while self.current <= most {
            let bucket = &mut self.buckets[(self.current & self.mask) as usize];
            if !self.beyond.is_empty()
                && let Some(due) = self.beyond.remove(&self.current)
            {
                bucket.extend(due);
            }
            if !bucket.is_empty() {
                return std::mem::swap(labels, bucket);
            }
            (self.current, empty_buckets) = (self.current + 1, empty_buckets + 1);
            if empty_buckets > self.mask {
                let Some((&key, _)) = self.beyond.first_key_value() else { return };
                (self.current, empty_buckets) = (key, 0);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.buckets.iter().chain(self.beyond.values()).map(Vec::capacity).sum::<usize>() * size_of::<Label>()
    }
}
