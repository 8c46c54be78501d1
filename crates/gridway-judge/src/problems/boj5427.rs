//! BOJ 5427: BOJ 4179 with many cases in an input, other symbols, and the width first.

use gridway::Symbol::{Fire, Floor, Start, Wall};

use crate::layout::{Cases, Heading, Layout, Rows};
use crate::{Limits, Problem};

pub const PROBLEM: Problem = Problem {
    id: "boj5427",
    title: "escape a spreading fire, many cases, width first",
    limits: Limits { seconds: 1.0, megabytes: 256 },
    cases: Cases::Counted,
    layout: Layout::Rows(Rows {
        heading: Heading::ColsRows,
        sides: 1..=1000,
        symbols: &[(b'.', Floor), (b'#', Wall), (b'@', Start), (b'*', Fire)],
    }),
    query: |case| case.fleeing().goal_edge(),
    answer: |asked| asked.total_or(0.0, "IMPOSSIBLE"),
    accepts: None,
};
