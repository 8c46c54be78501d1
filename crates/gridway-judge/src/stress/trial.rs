//! Runs a solution on inputs, on all cores, and gives each its verdict.

use std::io::{self, Seek, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Instant;

use super::process::{self, Ending};
use super::setup::Stress;
use crate::draft::{self, Draft};

/// Each solution may use its whole memory limit at once, so only this many run side by side.
const MOST_THREADS: usize = 8;
/// An input of more bytes than this may be slow only because others run beside it.
const LARGE_INPUT: usize = 1000;

/// How a solution failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Its output is not right.
    WrongAnswer,
    /// It ended with a signal or a status other than 0.
    Crash,
    /// It took too long.
    TimeLimit,
    /// It took too much memory.
    MemoryLimit,
}

/// An input on which a solution fails.
pub struct Failure {
    /// How it fails.
    pub verdict: Verdict,
    /// What happened, in words.
    pub detail: String,
    /// The input.
    pub input: String,
    /// A right output.
    pub expected: String,
    /// The solution's output.
    pub got: String,
    /// The beginning of its standard error.
    pub errors: String,
    /// False if shrinking ran out of time.
    pub is_shrunk: bool,
    pub(super) drafts: Vec<Draft>,
}

pub(super) struct Trials<'a> {
    pub stress: &'a Stress<'a>,
    threads: usize,
}

impl<'a> Trials<'a> {
    pub fn new(stress: &'a Stress) -> Self {
        Self {
            stress,
            threads: std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS),
        }
    }

    /// The failure with the lowest index, whichever thread finishes first, and that index; or else how many
    /// inputs were tried. With `wanted`, other verdicts pass, and `deadline` also stops runs in progress.
    pub fn first_failure(
        &self,
        count: usize,
        input: impl Fn(usize) -> Option<Vec<Draft>> + Sync,
        wanted: Option<Verdict>,
        deadline: Option<Instant>,
    ) -> io::Result<(usize, Option<Failure>)> {
        let is_late = || deadline.is_some_and(|deadline| Instant::now() > deadline);
        let mut from = 0;
        loop {
            let (next, end, first) = (AtomicUsize::new(from), AtomicUsize::new(count), Mutex::new(None));
            let work = || -> io::Result<()> {
                while !is_late() {
                    let index = next.fetch_add(1, SeqCst);
                    let is_moot = || index >= end.load(SeqCst) || (wanted.is_some() && is_late());
                    if is_moot() {
                        break;
                    }
                    let Some(drafts) = input(index) else { continue };
                    let failure = self.judge(drafts, &is_moot).inspect_err(|_| end.store(0, SeqCst))?;
                    if let Some(failure) =
                        failure.filter(|failure| wanted.is_none_or(|wanted| wanted == failure.verdict))
                    {
                        let mut first = first.lock().expect("no holder panics");
                        if index < end.fetch_min(index, SeqCst) {
                            *first = Some(failure);
                        }
                    }
                }
                Ok(())
            };
            std::thread::scope(|scope| {
                let others: Vec<_> = (1..self.threads).map(|_| scope.spawn(work)).collect();
                others
                    .into_iter()
                    .fold(work(), |result, other| other.join().expect("no worker panics").and(result))
            })?;
            let (index, failure) =
                (end.into_inner().min(next.into_inner()), first.into_inner().expect("no holder panics"));
            // Runs side by side slow each other down, so a large input gets a second chance alone.
            match failure {
                Some(Failure { verdict: Verdict::TimeLimit, drafts, input, .. })
                    if wanted.is_none() && input.len() > LARGE_INPUT =>
                {
                    if let Some(confirmed) = self.judge(drafts, &|| false)? {
                        return Ok((index, Some(confirmed)));
                    }
                    from = index + 1;
                }
                failure => return Ok((index, failure)),
            }
        }
    }

    /// `None` if the solution passes, or if the run became moot.
    fn judge(&self, drafts: Vec<Draft>, is_moot: &dyn Fn() -> bool) -> io::Result<Option<Failure>> {
        let Stress { problem, solution, limits, interrupted, .. } = *self.stress;
        let input = draft::write(problem, &drafts);
        let expected = problem.solve(input.as_bytes()).map_err(io::Error::other)?;
        // A file, unlike a pipe, does not mind a solution that reads only some of it.
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        let ran = process::run(solution.command(limits).stdin(file), limits, interrupted, is_moot)?;
        let (got, errors) = (String::from_utf8_lossy(&ran.output), String::from_utf8_lossy(&ran.errors));
        let lacks_memory = ["OutOfMemoryError", "MemoryError", "bad_alloc", "memory allocation of"]
            .iter()
            .any(|sign| errors.contains(sign));
        let (verdict, detail) = match ran.ending {
            Ending::Dropped => return Ok(None),
            Ending::Exited(status) if status.success() && problem.accepts(&input, &expected, &got) => {
                return Ok(None);
            }
            Ending::Exited(status) if status.success() => {
                (Verdict::WrongAnswer, "its output is not right".into())
            }
            Ending::Exited(_) if lacks_memory => (Verdict::MemoryLimit, "it ran out of memory".into()),
            Ending::Exited(status) => (Verdict::Crash, format!("it ended with {status}")),
            Ending::TooSlow => (Verdict::TimeLimit, format!("it ran for more than {} s", limits.seconds)),
            Ending::TooLarge => (Verdict::MemoryLimit, format!("it used more than {} MB", limits.megabytes)),
            Ending::TooTalkative => (Verdict::WrongAnswer, "it prints without end".into()),
        };
        // What a stopped run had printed by then differs from run to run.
        let kept = if matches!(ran.ending, Ending::Exited(_)) { got.len() } else { 200 };
        let (got, errors) = (got.chars().take(kept).collect(), errors.into_owned());
        Ok(Some(Failure { verdict, detail, input, expected, got, errors, is_shrunk: false, drafts }))
    }
}
