//! BOJ 4179: the steps to leave a maze before a fire that spreads as fast.

use gridway::Symbol::{Fire, Floor, Start, Wall};

use crate::layout::{Cases, Heading, Layout, Rows};
use crate::{Limits, Problem};

pub const PROBLEM: Problem = Problem {
    id: "boj4179",
    title: "escape a spreading fire",
    limits: Limits { seconds: 1.0, megabytes: 256 },
    cases: Cases::One,
    layout: Layout::Rows(Rows {
        heading: Heading::RowsCols,
        sides: 1..=1000,
        symbols: &[(b'.', Floor), (b'#', Wall), (b'J', Start), (b'F', Fire)],
    }),
    query: |case| case.fleeing().goal_edge(),
    answer: |asked| asked.total_or(0.0, "IMPOSSIBLE"),
    accepts: None,
};
