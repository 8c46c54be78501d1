//! BOJ 3055: the steps to a den, ahead of water that never enters it.

use gridway::Symbol::{Fire, Floor, Goal, Start, Wall};

use crate::layout::{Cases, Heading, Layout, Rows};
use crate::{Limits, Problem};

pub const PROBLEM: Problem = Problem {
    id: "boj3055",
    title: "reach a den before a flood",
    limits: Limits { seconds: 1.0, megabytes: 128 },
    cases: Cases::One,
    layout: Layout::Rows(Rows {
        heading: Heading::RowsCols,
        sides: 1..=50,
        symbols: &[(b'.', Floor), (b'X', Wall), (b'S', Start), (b'D', Goal), (b'*', Fire)],
    }),
    query: |case| case.fleeing().goal(case.map.goals.clone()).shelter(true),
    answer: |asked| asked.total_or(0.0, "KAKTUS"),
    accepts: None,
};
