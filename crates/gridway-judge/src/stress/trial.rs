//! Tries many inputs on all cores, and finds the same failure on any number of them.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Instant;

use super::examiner::{Examiner, Outcome};
use super::failure::Failure;
use super::timing::Bounds;
use crate::layout::Draft;

/// Each solution may use its whole memory limit at once, so only this many run side by side.
const MOST_THREADS: usize = 8;

pub(super) struct Trial<'a> {
    pub indices: Range<usize>,
    /// `None` for an index that has no input.
    pub input: &'a (dyn Fn(usize) -> io::Result<Option<Vec<Draft>>> + Sync),
    /// Other failures are passed over.
    pub is_wanted: &'a (dyn Fn(&Failure) -> bool + Sync),
    pub bounds: Bounds,
    /// No run begins after it.
    pub deadline: Option<Instant>,
    /// Whether the deadline also stops the runs in progress.
    pub is_strict: bool,
}

pub(super) struct Tried {
    /// The index of the failure, or else the first that was not tried.
    pub end: usize,
    /// How many inputs before it passed.
    pub passed: usize,
    pub failure: Option<Box<Failure>>,
}

impl Trial<'_> {
    /// Up to the wanted failure with the lowest index, whichever thread finishes first.
    pub fn run(&self, examiner: &Examiner) -> io::Result<Tried> {
        let is_late = || self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        let (next, end) = (AtomicUsize::new(self.indices.start), AtomicUsize::new(self.indices.end));
        // A failure that is not wanted is as good as unjudged.
        let outcomes = Mutex::new(BTreeMap::new());
        let work = || -> io::Result<()> {
            while !is_late() {
                let index = next.fetch_add(1, SeqCst);
                let is_moot = || index >= end.load(SeqCst) || (self.is_strict && is_late());
                if is_moot() {
                    break;
                }
                let Some(drafts) = (self.input)(index)? else { continue };
                let outcome = examiner.judge(drafts, self.bounds, &is_moot)?;
                match &outcome {
                    Outcome::Failed(failure) if (self.is_wanted)(failure) => {
                        end.fetch_min(index, SeqCst);
                    }
                    Outcome::Passed => {}
                    _ => continue,
                }
                outcomes.lock().expect("no holder panics").insert(index, outcome);
            }
            Ok(())
        };
        let work = || work().inspect_err(|_| end.store(0, SeqCst));
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
            others
                .into_iter()
                .fold(work(), |result, other| other.join().expect("no worker panics").and(result))
        })?;
        let end = end.into_inner().min(next.into_inner());
        let mut outcomes = outcomes.into_inner().expect("no holder panics");
        let failure = match outcomes.remove(&end) {
            Some(Outcome::Failed(failure)) => Some(failure),
            _ => None,
        };
        Ok(Tried { end, passed: outcomes.range(..end).count(), failure })
    }
}
