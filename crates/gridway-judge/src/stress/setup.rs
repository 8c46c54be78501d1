//! What a stress test is given.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::solution::Solution;
use crate::problem::{Limits, Problem};

/// A stress test.
pub struct Stress<'a> {
    /// The problem.
    pub problem: &'a Problem,
    /// The program under test.
    pub solution: &'a Solution,
    /// A program that gives the right answers, in place of the engine.
    pub reference: Option<&'a Solution>,
    /// For each run.
    pub limits: Limits,
    /// The same seed gives the same inputs in the same order.
    pub seed: u64,
    /// How many small inputs to try; by default, as many as suit the problem and the language.
    pub small_inputs: Option<usize>,
    /// Whether to go on after a failure, for one of each kind.
    pub finds_all: bool,
    /// How long shrinking a failure may take.
    pub shrink_time: Duration,
    /// Once set, everything stops with [`std::io::ErrorKind::Interrupted`].
    pub interrupted: &'a AtomicBool,
}
