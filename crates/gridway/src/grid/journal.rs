//! A grid's latest edits, from which a [view](super::view) of it catches up.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::base::cells::Span;
use crate::base::shape::Shape;

/// Replaying an edit takes about as long as making a view of so many words anew.
const WORDS_AN_EDIT: usize = 16;
/// A map of any size remembers this many.
const FEW_EDITS: usize = 64;

/// A number that no state of any grid has had, and is greater than theirs.
pub(super) fn next_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(0);
    VERSIONS.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone)]
pub(crate) struct Journal {
    /// Names the present kinds and costs. Copies of a grid share it until one is edited.
    pub version: u64,
    /// Oldest first, each with the version before it. An edit is there whole or not at all.
    edits: VecDeque<(u64, Span)>,
}

impl Journal {
    /// No earlier state leads to this one.
    pub(super) fn new() -> Self {
        Self { version: next_version(), edits: VecDeque::new() }
    }

    pub(super) fn record(&mut self, shape: Shape, edited: impl Iterator<Item = Span>) {
        let (most, before) = (FEW_EDITS + shape.words() / WORDS_AN_EDIT, self.version);
        self.edits.extend(edited.take(most + 1).map(|span| (before, span)));
        while self.edits.len() > most {
            let oldest = self.edits[0].0;
            self.edits.drain(..self.edits.partition_point(|&(version, _)| version == oldest));
        }
        self.version = next_version();
    }

    /// The cells that have been edited since the grid had this version, if it had and they are all known.
    pub fn since(&self, version: u64) -> Option<impl Iterator<Item = Span> + '_> {
        let first = self.edits.partition_point(|&(before, _)| before < version);
        let is_known = self.edits.get(first).map_or(self.version, |&(before, _)| before) == version;
        is_known.then(|| self.edits.range(first..).map(|&(_, span)| span))
    }

    pub(super) fn bytes(&self) -> usize {
        self.edits.capacity() * size_of::<(u64, Span)>()
    }
}
