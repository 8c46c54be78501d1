//! Which inputs are tried, in which order, and when to stop.

use std::io;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::examiner::{Examiner, Outcome};
use super::failure::{Failure, Verdict};
use super::setup::Stress;
use super::shrink::{QUICK, shrink};
use super::trial::Trial;
use crate::error::Error;
use crate::generate::{self, Size};
use crate::layout::Draft;
use crate::promises::if_kept;

const USUAL_SMALL_INPUTS: usize = 2000;
/// A map that the input does not spell out may be large however small the input.
const USUAL_INPUTS_WITHOUT_MAP: usize = 400;
/// However slow the language, this many small inputs are planned.
const FEWEST_SMALL_INPUTS: usize = 100;
/// A slow language gets at most this many times the usual patience.
const MOST_PATIENCE: usize = 5;
/// No one mends more at once.
const MOST_FINDINGS: usize = 10;

/// How a stress test ended.
#[derive(Default)]
pub struct Report {
    /// The inputs that passed.
    pub passed: usize,
    /// The first failure, or the first of each kind.
    pub findings: Vec<Finding>,
    /// What makes the result less sure than it looks.
    pub notes: Vec<String>,
    tried: usize,
}

/// A failure, shrunk.
pub struct Finding {
    /// The place of the input that it came from, from 1.
    pub number: usize,
    /// The inputs that had passed before it.
    pub passed: usize,
    /// The input and what happened.
    pub failure: Failure,
}

/// One kind of input, and how many of it to try.
struct Phase {
    number: u64,
    size: Size,
    count: usize,
    /// Unless the count was asked for, a slow solution moves on after this long.
    patience: Option<Duration>,
}

impl Report {
    /// Whether a failure is of no kind that has been found. All ways to take too long are one here, as each costs the
    /// time limit to confirm.
    fn is_new(&self, failure: &Failure) -> bool {
        !(self.has_time_limit() && failure.verdict() == Verdict::TimeLimit)
            && self.findings.iter().all(|finding| finding.failure.kind != failure.kind)
    }

    fn has_time_limit(&self) -> bool {
        self.findings.iter().any(|finding| finding.failure.verdict() == Verdict::TimeLimit)
    }
}

impl Stress<'_> {
    fn phases(&self) -> [Phase; 4] {
        let families = generate::families(self.problem).len();
        let usual = if self.problem.generates_zones { USUAL_INPUTS_WITHOUT_MAP } else { USUAL_SMALL_INPUTS };
        let slowness =
            self.solution.slowness().max(self.reference.map_or(1, |reference| reference.slowness()));
        let small = self.small_inputs.unwrap_or((usual / slowness).max(FEWEST_SMALL_INPUTS));
        let patience = |seconds: f64| {
            let scale = slowness.min(MOST_PATIENCE) as f64;
            self.small_inputs.is_none().then(|| Duration::from_secs_f64(seconds * scale))
        };
        [
            Phase { number: 0, size: Size::Tiny, count: (small / 25).max(families), patience: None },
            Phase { number: 1, size: Size::Small, count: small, patience: patience(3.0) },
            Phase {
                number: 2,
                size: Size::Medium,
                count: (small / 6).max(families),
                patience: patience(1.5),
            },
            Phase { number: 3, size: Size::Full, count: 2 * families, patience: None },
        ]
    }

    /// How many inputs there are to try.
    pub fn inputs(&self) -> usize {
        self.phases().iter().map(|phase| phase.count).sum()
    }

    /// Tries small inputs first, then the large ones. `tried` is called after each.
    ///
    /// # Errors
    /// If the solution cannot be started, the reference or the problem file is at fault, or on an interruption.
    pub fn run(&self, tried: &(dyn Fn() + Sync)) -> io::Result<Report> {
        if self.reference.is_none() {
            self.problem.output().map_err(io::Error::other)?;
        }
        let (examiner, mut report) = (Examiner::new(self), Report::default());
        for phase in self.phases() {
            let passed = report.passed;
            self.run_phase(&phase, &examiner, &mut report, tried)?;
            if report.passed == passed
                && let Err(error) = self.input(&phase, 0)
            {
                report.notes.push(format!(
                    "no {} input was tried: {error}",
                    format!("{:?}", phase.size).to_lowercase()
                ));
            }
        }
        report.notes.extend(examiner.notes());
        if report.passed == 0 && report.findings.is_empty() {
            let cause = report.notes.last().map_or("the reference refused them all", String::as_str);
            return Err(io::Error::other(format!("there was no input to test with: {cause}")));
        }
        Ok(report)
    }

    fn input(&self, phase: &Phase, index: usize) -> Result<Vec<Draft>, Error> {
        let families = generate::families(self.problem);
        let mut random =
            Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ (phase.number << 32 | index as u64));
        // Traps find the most, so every other small input is one, where there are any.
        let family = match families[families.len() - 1].0 {
            trap @ "trap" if phase.size == Size::Small && index % 2 == 1 => trap,
            _ => families[index % families.len()].0,
        };
        generate::drafts(self.problem, family, phase.size, &mut random)
    }

    fn run_phase(
        &self,
        phase: &Phase,
        examiner: &Examiner,
        report: &mut Report,
        tried: &(dyn Fn() + Sync),
    ) -> io::Result<()> {
        let input = |index| {
            tried();
            if_kept(self.input(phase, index)).map_err(io::Error::other)
        };
        let (mut from, mut patience) = (0, phase.patience);
        while from < phase.count && report.findings.len() < if self.finds_all { MOST_FINDINGS } else { 1 } {
            let (began, is_quick) = (Instant::now(), report.has_time_limit() && phase.size != Size::Full);
            let trial = Trial {
                indices: from..phase.count,
                input: &input,
                is_wanted: &|failure| report.is_new(failure),
                bounds: examiner.usual_bounds().scaled(if is_quick { QUICK } else { 1.0 }),
                deadline: patience.map(|patience| began + patience),
                is_strict: false,
            };
            let result = trial.run(examiner)?;
            patience = patience.map(|patience| patience.saturating_sub(began.elapsed()));
            report.passed += result.passed;
            report.tried += result.end - from;
            let Some(failure) = result.failure else { break };
            (from, report.tried) = (result.end + 1, report.tried + 1);
            match examiner.confirm(failure)? {
                Outcome::Failed(failure) if report.is_new(&failure) => {
                    let failure = *shrink(examiner, failure)?;
                    report.findings.push(Finding { number: report.tried, passed: report.passed, failure });
                }
                Outcome::Passed => report.passed += 1,
                Outcome::Failed(_) | Outcome::Unjudged => {}
            }
        }
        Ok(())
    }
}
