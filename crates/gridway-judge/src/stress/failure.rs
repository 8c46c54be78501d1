//! What is known of an input on which a solution fails.

use super::timing::Times;
use crate::layout::Draft;

/// An input of up to this many bytes takes any sound solution next to no time.
const SMALL_INPUT: usize = 1000;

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

/// Failures of one kind likely have one cause.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Kind {
    /// With what is wrong.
    Wrong(String),
    /// With how and where it ended.
    Crash(String),
    /// It was stopped for its processor time.
    Slow,
    /// It gave the right answer, but somewhat late.
    NearMiss,
    Asleep,
    /// It got too little of a processor to be judged.
    Starved,
    Memory,
}

impl Kind {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Wrong(_) => Verdict::WrongAnswer,
            Self::Crash(_) => Verdict::Crash,
            Self::Slow | Self::NearMiss | Self::Asleep | Self::Starved => Verdict::TimeLimit,
            Self::Memory => Verdict::MemoryLimit,
        }
    }
}

/// An input on which a solution fails.
pub struct Failure {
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
    /// How long it ran.
    pub times: Times,
    /// False if shrinking ran out of time.
    pub is_shrunk: bool,
    pub(super) kind: Kind,
    pub(super) drafts: Vec<Draft>,
}

impl Failure {
    /// How it fails.
    pub fn verdict(&self) -> Verdict {
        self.kind.verdict()
    }

    /// What is wrong with a wrong answer, or where a crash happened.
    pub fn symptom(&self) -> Option<&str> {
        match &self.kind {
            Kind::Wrong(symptom) | Kind::Crash(symptom) => Some(symptom),
            _ => None,
        }
    }
}

pub(super) fn is_small(input: &str) -> bool {
    input.len() <= SMALL_INPUT
}
