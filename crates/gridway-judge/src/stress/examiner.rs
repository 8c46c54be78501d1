//! Runs a solution on one input, and gives it a verdict that can be trusted.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use super::failure::{Failure, Kind, Verdict, is_small};
use super::process::{Ending, Ran};
use super::setup::Stress;
use super::solution::Solution;
use super::symptoms;
use super::timing::{Bounds, Excess, Times};
use crate::layout::Draft;
use crate::problem::Limits;
use crate::text;

/// Judges' machines differ by about this factor, and a busy machine slows a program by no more.
pub(super) const NEAR: f64 = 2.0;
/// How often a run that was starved is tried.
const TRIES: usize = 3;
/// A reference may be slow and plain.
const REFERENCE_FACTOR: f64 = 5.0;
const REFERENCE_MEGABYTES: u64 = 4096;
/// The exit status by which a reference says that the problem rules an input out, as Kattis's validators do.
const REFUSAL: i32 = 43;
/// How much is kept of what a run that was stopped had printed, which differs from run to run.
const KEPT_WHEN_STOPPED: usize = 200;
/// How many characters of an input or of errors a message shows.
const SHOWN: usize = 2000;

pub(super) enum Outcome {
    Passed,
    Failed(Box<Failure>),
    /// There is no right answer to compare with, or the run was no longer wanted.
    Unjudged,
}

pub(super) struct Examiner<'a> {
    pub stress: &'a Stress<'a>,
    /// The most processor time of a run that passed.
    slowest: Mutex<f64>,
    /// The bytes of the shortest input for which the reference was too slow.
    beyond_reference: AtomicUsize,
}

impl<'a> Examiner<'a> {
    pub fn new(stress: &'a Stress) -> Self {
        Self { stress, slowest: Mutex::new(0.0), beyond_reference: AtomicUsize::new(usize::MAX) }
    }

    fn slowest(&self) -> std::sync::MutexGuard<'_, f64> {
        self.slowest.lock().expect("no holder panics")
    }

    /// Whether a run over the limit has been let pass, because the machine was busy.
    fn is_lenient(&self) -> bool {
        *self.slowest() > self.stress.limits.seconds
    }

    pub fn usual_bounds(&self) -> Bounds {
        Bounds::of(self.stress.limits).stretched(if self.is_lenient() { NEAR } else { 1.0 })
    }

    /// What the user should know beside the verdict.
    pub fn notes(&self) -> Vec<String> {
        let (slowest, limit, mut notes) = (*self.slowest(), self.stress.limits.seconds, Vec::new());
        let took = format!("a run took {slowest:.2} s of processor time, and the limit is {limit} s");
        if slowest > limit {
            notes.push(format!(
                "{took}. It was not failed, as other programs kept this machine busy, which slows a run. Try again when \
                 it is idle; judges' machines differ too"
            ));
        } else if slowest * NEAR > limit {
            notes.push(format!("{took}. Judges' machines differ, so it may be too slow there"));
        }
        if let bytes @ ..usize::MAX = self.beyond_reference.load(SeqCst) {
            notes.push(format!("the reference ran out of time or memory on an input of {bytes} bytes, so no larger one was tried"));
        }
        notes
    }

    pub fn judge(
        &self,
        drafts: Vec<Draft>,
        bounds: Bounds,
        is_moot: &dyn Fn() -> bool,
    ) -> io::Result<Outcome> {
        let Stress { problem, solution, interrupted, .. } = *self.stress;
        let input = text::write(&problem.layout, &drafts);
        let expected = match self.stress.reference {
            Some(reference) => self.ask(reference, &input, is_moot)?,
            None => Some(problem.solve(input.as_bytes()).map_err(io::Error::other)?),
        };
        let Some(expected) = expected else { return Ok(Outcome::Unjudged) };
        let ran = solution.run(&input, bounds, interrupted, is_moot)?;
        let (got, errors) = (String::from_utf8_lossy(&ran.output), solution.errors_of(&ran));
        let kind = match ran.ending {
            Ending::Dropped => return Ok(Outcome::Unjudged),
            Ending::Exited(status) if !status.success() && symptoms::lacks_memory(&errors) => Kind::Memory,
            Ending::Exited(status) if !status.success() => Kind::Crash(symptoms::of_crash(status, &errors)),
            Ending::Exited(_) if !problem.accepts(&input, &expected, &got) => {
                Kind::Wrong(symptoms::of_output(problem, &expected, &got).into())
            }
            Ending::Exited(_) if ran.times.processor > self.usual_bounds().seconds => Kind::NearMiss,
            Ending::Exited(_) => return Ok(self.pass(ran.times)),
            Ending::TooTalkative => Kind::Wrong("it prints without end".into()),
            Ending::Stopped(Excess::Processor) => Kind::Slow,
            Ending::Stopped(Excess::Sleep) => Kind::Asleep,
            Ending::Stopped(Excess::Starvation) => Kind::Starved,
            Ending::Stopped(Excess::Memory) => Kind::Memory,
        };
        let kept = if matches!(ran.ending, Ending::Exited(_)) { got.len() } else { KEPT_WHEN_STOPPED };
        let (got, detail) =
            (got.chars().take(kept).collect(), detail(&kind, &ran, &input, self.stress.limits));
        let failure = Failure {
            detail,
            input,
            expected,
            got,
            errors,
            times: ran.times,
            is_shrunk: false,
            kind,
            drafts,
        };
        Ok(Outcome::Failed(Box::new(failure)))
    }

    fn pass(&self, times: Times) -> Outcome {
        let mut slowest = self.slowest();
        *slowest = slowest.max(times.processor);
        Outcome::Passed
    }

    /// Runs side by side slow each other down, so one that took too long is tried again alone, and with time to show how
    /// far over the limit it is. Other failures stand.
    pub fn confirm(&self, mut failure: Box<Failure>) -> io::Result<Outcome> {
        if failure.verdict() != Verdict::TimeLimit {
            return Ok(Outcome::Failed(failure));
        }
        for _ in 0..TRIES {
            match self.judge(failure.drafts, Bounds::of(self.stress.limits).stretched(NEAR), &|| false)? {
                Outcome::Failed(again) if again.kind == Kind::Starved => failure = again,
                Outcome::Failed(again) if again.kind == Kind::NearMiss && again.times.is_starved() => {
                    failure = again
                }
                outcome => return Ok(outcome),
            }
        }
        match failure.kind {
            Kind::NearMiss => Ok(self.pass(failure.times)),
            _ => Err(io::Error::other(format!(
                "this machine is too busy to time a solution: {}",
                failure.detail
            ))),
        }
    }

    /// The reference's answer, if it has one.
    fn ask(
        &self,
        reference: &Solution,
        input: &str,
        is_moot: &dyn Fn() -> bool,
    ) -> io::Result<Option<String>> {
        if input.len() >= self.beyond_reference.load(SeqCst) {
            return Ok(None);
        }
        let Limits { seconds, megabytes } = reference.allowance(self.stress.problem.limits);
        let bounds = Bounds::of(Limits { seconds, megabytes: megabytes.max(REFERENCE_MEGABYTES) })
            .scaled(REFERENCE_FACTOR);
        let ran = reference.run(input, bounds, self.stress.interrupted, is_moot)?;
        let (output, errors) = (String::from_utf8_lossy(&ran.output), reference.errors_of(&ran));
        let fault = match ran.ending {
            Ending::Exited(status) if status.success() && !output.trim().is_empty() => {
                return Ok(Some(output.into()));
            }
            Ending::Exited(status) if status.code() == Some(REFUSAL) => return Ok(None),
            Ending::Dropped => return Ok(None),
            Ending::Exited(status) if status.success() => "it prints nothing".into(),
            Ending::Exited(status) if !symptoms::lacks_memory(&errors) => symptoms::of_crash(status, &errors),
            Ending::TooTalkative => "it prints without end".into(),
            Ending::Stopped(Excess::Sleep) => "it sleeps, or waits for something".into(),
            Ending::Exited(_) | Ending::Stopped(_) => {
                self.beyond_reference.fetch_min(input.len(), SeqCst);
                return Ok(None);
            }
        };
        let [input, errors] = [input, &errors].map(|text| text.chars().take(SHOWN).collect::<String>());
        Err(io::Error::other(
            format!("the reference fails: {fault}. The input begins:\n{input}\n{errors}").trim_end(),
        ))
    }
}

fn detail(kind: &Kind, ran: &Ran, input: &str, limits: Limits) -> String {
    let Times { processor, clock, .. } = ran.times;
    let times = format!("{processor:.2} s of processor time and {clock:.2} s by the clock");
    let limit = format!("the limit is {} s", limits.seconds);
    match kind {
        Kind::Wrong(symptom) | Kind::Crash(symptom) => match ran.ending {
            Ending::Exited(status) if status.success() => "its output is not right".into(),
            Ending::Exited(status) => format!("it ended with {status}"),
            _ => symptom.clone(),
        },
        Kind::Slow if is_small(input) => format!(
            "it was stopped after {times}; {limit}. On so small an input that suggests a loop that never ends, such as \
             one that reads on after the input does"
        ),
        Kind::Slow => format!("it is too slow, and was stopped after {times}; {limit}"),
        Kind::NearMiss => format!(
            "it took {times}; {limit}. That is a near miss: judges' machines differ, so it may pass there, and \
             --time-limit allows it more here"
        ),
        Kind::Asleep => format!(
            "it was stopped after {times}. It is not slow: it sleeps, or waits for something such as input from the keyboard"
        ),
        Kind::Starved => format!("a run got only {times}"),
        Kind::Memory if matches!(ran.ending, Ending::Exited(_)) => "it ran out of memory".into(),
        Kind::Memory => format!("it used more than {} MB", limits.megabytes),
    }
}
