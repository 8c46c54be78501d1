//! Makes a failing input smaller and plainer while it stays valid and fails in the same way.

use std::io;
use std::time::Instant;

use fastrand::Rng;

use super::edits::{self, apply};
use super::examiner::{Examiner, NEAR, Outcome};
use super::failure::{Failure, Kind, Verdict, is_small};
use super::timing::Bounds;
use super::trial::Trial;

/// While an input has more bytes than this, shrinking goes on from its last edit instead of starting over.
const LONG_INPUT: usize = 200;
/// The share of the time limit after which a run on a small input is taken to hang.
pub(super) const QUICK: f64 = 0.1;

pub(super) fn shrink(examiner: &Examiner, mut failure: Box<Failure>) -> io::Result<Box<Failure>> {
    let usual = Bounds::of(examiner.stress.limits);
    match failure.kind {
        // Any smaller input would pass.
        Kind::NearMiss => {
            failure.is_shrunk = true;
            Ok(failure)
        }
        // Waiting for the whole limit each time would leave time for only an edit or two.
        Kind::Slow | Kind::Asleep if is_small(&failure.input) => {
            let (smaller, is_shrunk) = descend(examiner, &failure, usual.scaled(QUICK))?;
            let Some(smaller) = smaller else { return Ok(Box::new(Failure { is_shrunk, ..*failure })) };
            match examiner.judge(smaller.drafts, usual, &|| false)? {
                Outcome::Failed(smaller) if smaller.kind == failure.kind => {
                    Ok(Box::new(Failure { is_shrunk, ..*smaller }))
                }
                _ => Ok(failure),
            }
        }
        _ => {
            // Or the input would shrink until it is a near miss.
            let bounds = if failure.verdict() == Verdict::TimeLimit { usual.stretched(NEAR) } else { usual };
            let (smaller, is_shrunk) = descend(examiner, &failure, bounds)?;
            Ok(Box::new(Failure { is_shrunk, ..*smaller.unwrap_or(failure) }))
        }
    }
}

/// The smallest failure that edits lead to, if any does, and whether there was time to try them all.
fn descend(examiner: &Examiner, first: &Failure, bounds: Bounds) -> io::Result<(Option<Box<Failure>>, bool)> {
    let stress = examiner.stress;
    let (deadline, mut random) = (Instant::now() + stress.shrink_time, Rng::with_seed(stress.seed));
    // Alone, a failure may turn into a like one on a smaller input. Among others it must stay what it is.
    let keeps_kind = stress.finds_all || first.verdict() == Verdict::TimeLimit;
    let is_alike =
        |other: &Failure| other.verdict() == first.verdict() && (!keeps_kind || other.kind == first.kind);
    let (mut smallest, mut resume): (Option<Box<Failure>>, usize) = (None, 0);
    loop {
        let drafts = &smallest.as_deref().unwrap_or(first).drafts;
        let edits = edits::all(stress.problem, drafts, &mut random).map_err(io::Error::other)?;
        // Edits that have just failed will likely fail again, so they go last.
        let position = |index: usize| (resume.min(edits.len()) + index) % edits.len();
        let trial = Trial {
            indices: 0..edits.len(),
            input: &|index| apply(stress.problem, drafts, &edits[position(index)]).map_err(io::Error::other),
            is_wanted: &is_alike,
            bounds,
            deadline: Some(deadline),
            is_strict: true,
        };
        let tried = trial.run(examiner)?;
        let Some(smaller) = tried.failure else { return Ok((smallest, Instant::now() < deadline)) };
        let position = position(tried.end);
        resume =
            if edits[position].1.is_cosmetic() || smaller.input.len() > LONG_INPUT { position } else { 0 };
        smallest = Some(smaller);
    }
}
