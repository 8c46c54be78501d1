//! The labels that wait to be settled. Only those of the lowest bucket are kept in order.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::label::Label;
use super::radix_heap::{RadixHeap, Ranked, Scale};
use crate::base::error::Result;
use crate::base::memory::Workspace;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// A lower bound on the minimized total of any route through the label.
    pub key: f64,
    /// The same for the second and third totals of the objective.
    pub ties: (f64, u32),
    /// The squared distance to the goals. Among equals the nearest goes first, which ends the search sooner
    /// and keeps routes straight.
    pub away: f32,
    pub label: Label,
}

impl Ranked for Candidate {
    fn rank(&self) -> f64 {
        self.key
    }
}

impl Ord for Candidate {
    /// Reversed, as the heap gives its greatest first. No number is negative, so bits sort as values do.
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let order = |of: &Self| (of.key.to_bits(), of.ties.0.to_bits(), of.ties.1, of.away.to_bits());
        order(other).cmp(&order(self))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}

pub(super) struct LabelQueue<'w, T: Ranked> {
    lowest: BinaryHeap<T>,
    later: RadixHeap<'w, T>,
    workspace: &'w Workspace,
}

impl<'w, T: Ranked + Ord> LabelQueue<'w, T> {
    pub fn new(scale: Scale, workspace: &'w Workspace) -> Self {
        Self { lowest: BinaryHeap::new(), later: RadixHeap::new(scale, workspace), workspace }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push(&mut self, candidate: T) -> Result<()> {
        if self.later.scale.key(candidate.rank()) > self.later.current {
            return self.later.push(candidate);
        }
        if self.lowest.len() == self.lowest.capacity() {
            self.workspace.admit_values::<T>(2 * self.lowest.len())?;
        }
        self.lowest.push(candidate);
        Ok(())
    }

    /// The least candidate that is still of use, if its key is at most `most`.
    #[inline(always)]
    pub fn pop(&mut self, most: f64, is_useful: impl Fn(&T) -> bool) -> Result<Option<T>> {
        loop {
            while let Some(next) = self.lowest.pop() {
                if next.rank() > most {
                    return Ok(None);
                }
                if is_useful(&next) {
                    return Ok(Some(next));
                }
            }
            let mut bucket = self.workspace.list();
            if !self.later.take_lowest(&mut bucket)? {
                return Ok(None);
            }
            self.workspace.admit_values::<T>(bucket.len())?;
            self.lowest.extend(bucket.iter().filter(|next| next.rank() <= most && is_useful(next)));
            if bucket.iter().all(|next| next.rank() > most) {
                return Ok(None);
            }
        }
    }
}
