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

/// Lengths that differ by less than this agree; the sides round differently.
const TOLERANCE: f64 = 1e-3;
/// First queries are timed on so many of a job's queries.
const FIRST_QUERIES: usize = 6;

pub struct Timing {
    pub warm: Times,
    /// For one query with no tables and no scratch memory yet.
    pub first: Option<Times>,
}

impl Timing {
    pub fn each_of((theirs, ours): Times, queries: usize) -> Self {
        (theirs / queries as f64, ours / queries as f64).into()
    }
}

impl From<Times> for Timing {
    fn from(warm: Times) -> Self {
        Self { warm, first: None }
    }
}

pub fn assert_same_lengths(theirs: Vec<Option<f64>>, ours: Vec<Option<f64>>) {
    let agree =
        |(a, b): (&Option<f64>, &Option<f64>)| (a.unwrap_or(-1.0) - b.unwrap_or(-1.0)).abs() < TOLERANCE;
    assert!(theirs.len() == ours.len() && theirs.iter().zip(&ours).all(agree), "{theirs:?} against {ours:?}");
}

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

    /// The mean time of `work` on some of `queries`, each at its best of a few runs. `prepare` is not timed.
    pub fn mean_time<Q: Copy, S, T>(
        &self,
        queries: &[Q],
        prepare: impl Fn() -> S,
        work: impl Fn(&S, Q) -> T,
    ) -> f64 {
        let time = |query: Q| {
            let state = prepare();
            let start = Instant::now();
            black_box(work(&state, query));
            start.elapsed().as_secs_f64()
        };
        let some = queries.iter().step_by(queries.len().div_ceil(FIRST_QUERIES).max(1));
        let best = |&query: &Q| (0..FEWEST_RUNS).map(|_| time(query)).fold(f64::INFINITY, f64::min);
        some.clone().map(best).sum::<f64>() / some.count() as f64
    }

    pub fn wants(&self, job: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| job.contains(filter))
    }

    /// Prints a job's ratio for each of `cases`, with both times, and their geometric mean.
    pub fn job<T: Into<Timing>>(
        &mut self,
        name: &str,
        cases: &[&str],
        mut measure: impl FnMut(&mut Self, &str) -> T,
    ) {
        let cases: Vec<_> = cases.iter().filter(|case| self.wants(name) || self.wants(case)).collect();
        if cases.is_empty() {
            return;
        }
        println!("\n{name}");
        let timings: Vec<Timing> = cases
            .iter()
            .map(|case| {
                let timing = measure(self, case).into();
                let first =
                    timing.first.map_or(String::new(), |first| format!("    first query{}", columns(first)));
                println!("  {case:34}{}{first}", columns(timing.warm));
                timing
            })
            .collect();
        let first = timings.iter().map(|timing| timing.first).collect::<Option<Vec<_>>>();
        let first = first.map_or(String::new(), |first| format!("{:60.1}x", mean_ratio(first)));
        println!(
            "  {:70}{:9.1}x{first}",
            "geometric mean",
            mean_ratio(timings.iter().map(|timing| timing.warm).collect())
        );
    }
}

fn columns((theirs, ours): Times) -> String {
    format!("{:11.4} ms  gridway{:10.4} ms{:9.1}x", theirs * 1e3, ours * 1e3, theirs / ours)
}

fn mean_ratio(times: Vec<Times>) -> f64 {
    (times.iter().map(|(theirs, ours)| (theirs / ours).ln()).sum::<f64>() / times.len() as f64).exp()
}
