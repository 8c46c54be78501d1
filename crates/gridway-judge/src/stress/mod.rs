//! Finds an input on which a solution fails, and shrinks it. The solution runs with no sandbox.

mod family;
mod picture;
mod process;
mod setup;
mod shrink;
mod solution;
mod trial;
mod usage;

use std::io;
use std::time::{Duration, Instant};

use fastrand::Rng;

pub use self::picture::Picture;
pub use self::setup::Stress;
pub use self::solution::Solution;
use self::trial::Trials;
pub use self::trial::{Failure, Verdict};
use crate::generate::{self, Size};
use crate::layout::Layout;

/// However slow the language, this many small inputs are planned.
const FEWEST_SMALL_INPUTS: usize = 100;
/// A slow language gets at most this many times the usual patience.
const MOST_PATIENCE: usize = 5;

/// How a stress test ended.
pub struct Report {
    /// The inputs that passed.
    pub passed: usize,
    /// The first input that did not, shrunk.
    pub failure: Option<Failure>,
}

/// One kind of input, and how many of it to try.
struct Phase {
    size: Size,
    count: usize,
    /// Unless the count was asked for, a slow solution moves on after this long.
    patience: Option<Duration>,
}

impl Stress<'_> {
    fn phases(&self) -> [Phase; 4] {
        let families = generate::families(self.problem).len();
        let usual = if matches!(self.problem.layout, Layout::Zones { .. }) { 400 } else { 2000 };
        let small = self.small_inputs.unwrap_or((usual / self.solution.slowness()).max(FEWEST_SMALL_INPUTS));
        let patience = |seconds: f64| {
            let scale = self.solution.slowness().min(MOST_PATIENCE) as f64;
            self.small_inputs.is_none().then(|| Duration::from_secs_f64(seconds * scale))
        };
        [
            Phase { size: Size::Tiny, count: (small / 25).max(families), patience: None },
            Phase { size: Size::Small, count: small, patience: patience(3.0) },
            Phase { size: Size::Medium, count: (small / 6).max(families), patience: patience(1.5) },
            Phase { size: Size::Full, count: 2 * families, patience: None },
        ]
    }

    /// How many inputs there are to try.
    pub fn inputs(&self) -> usize {
        self.phases().iter().map(|phase| phase.count).sum()
    }

    /// Tries small inputs first, then the large ones. `tried` is called after each.
    ///
    /// # Errors
    /// If the solution cannot be started, or on an interruption.
    pub fn run(&self, tried: &(dyn Fn() + Sync)) -> io::Result<Report> {
        let (trials, families) = (Trials::new(self), generate::families(self.problem));
        let mut passed = 0;
        for (number, Phase { size, count, patience }) in (0..).zip(self.phases()) {
            let input = |index: usize| {
                let mut random =
                    Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ (number << 32 | index as u64));
                // Traps find the most, so every other small input is one, where there are any.
                let family = match families[families.len() - 1].0 {
                    trap @ "trap" if size == Size::Small && index % 2 == 1 => trap,
                    _ => families[index % families.len()].0,
                };
                tried();
                Some(generate::drafts(self.problem, family, size, &mut random))
            };
            let (index, failure) = trials.first_failure(
                count,
                input,
                None,
                patience.map(|patience| Instant::now() + patience),
            )?;
            passed += index;
            if let Some(failure) = failure {
                return Ok(Report { passed, failure: Some(shrink::shrink(&trials, failure)?) });
            }
        }
        Ok(Report { passed, failure: None })
    }
}
