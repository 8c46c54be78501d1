//! Timing, and the table of ratios.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// The sides take turns for as long as this many of them last.
const TURNS: u32 = 30;
const FEWEST_RUNS: u32 = 3;
/// One run of more seconds than this is enough.
const SLOW_RUN: f64 = 0.25;

/// The best times of the baseline and of gridway, in seconds.
pub type Times = (f64, f64);

pub struct Table<'a> {
    filters: &'a [String],
    /// How long each side's turn lasts.
    patience: Duration,
    pub compared: usize,
}

impl<'a> Table<'a> {
    pub fn new(filters: &'a [String]) -> Self {
        Self { filters, patience: Duration::from_millis(30), compared: 0 }
    }

    #[cfg(test)]
    pub fn untimed() -> Self {
        Self { patience: Duration::ZERO, ..Self::new(&[]) }
    }

    /// Times both sides, which must agree.
    pub fn race<T: PartialEq + Debug>(
        &mut self,
        baseline: impl FnMut() -> T,
        ours: impl FnMut() -> T,
    ) -> Times {
        self.race_by(baseline, ours, |theirs, ours| assert_eq!(theirs, ours, "the two sides disagree"))
    }

    pub fn race_by<A, B>(
        &mut self,
        mut baseline: impl FnMut() -> A,
        mut ours: impl FnMut() -> B,
        check: impl Fn(A, B),
    ) -> Times {
        let (began, mut best) = (Instant::now(), (f64::INFINITY, f64::INFINITY));
        // The sides take turns, so that a slow spell of the machine does not fall on one alone.
        loop {
            let ((their_time, theirs), (our_time, ours)) =
                (self.best_time(&mut baseline), self.best_time(&mut ours));
            check(theirs, ours);
            best = (best.0.min(their_time), best.1.min(our_time));
            if began.elapsed() >= TURNS * self.patience {
                self.compared += 1;
                return best;
            }
        }
    }

    /// The best of at least three runs, or one that takes over a quarter of a second.
    fn best_time<T>(&self, mut work: impl FnMut() -> T) -> (f64, T) {
        let (began, mut best, mut runs) = (Instant::now(), f64::INFINITY, 0);
        loop {
            let start = Instant::now();
            let result = black_box(work());
            best = best.min(start.elapsed().as_secs_f64());
            runs += 1;
            if began.elapsed() >= self.patience && (runs >= FEWEST_RUNS || best > SLOW_RUN) {
                return (best, result);
            }
        }
    }

    /// Prints a job's ratio for each of `cases`, with both times, and their geometric mean.
    pub fn job(&mut self, name: &str, cases: &[&str], mut measure: impl FnMut(&mut Self, &str) -> Times) {
        if !self.filters.is_empty() && !self.filters.iter().any(|filter| name.contains(filter)) {
            return;
        }
        println!("\n{name}");
        let mut logarithms = 0.0;
        for case in cases {
            let (theirs, ours) = measure(self, case);
            logarithms += (theirs / ours).ln();
            println!(
                "  {case:16}{:11.4} ms  gridway{:10.4} ms{:9.1}x",
                theirs * 1e3,
                ours * 1e3,
                theirs / ours
            );
        }
        println!("  {:52}{:9.1}x", "geometric mean", (logarithms / cases.len() as f64).exp());
    }
}
