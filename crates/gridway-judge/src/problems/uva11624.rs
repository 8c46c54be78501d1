//! UVa 11624: BOJ 4179 with many cases in an input. The judge states no memory limit.

use gridway::Symbol::{Fire, Floor, Start, Wall};

use crate::layout::{Cases, Heading, Layout, Rows};
use crate::{Limits, Problem};

pub const PROBLEM: Problem = Problem {
    id: "uva11624",
    title: "escape a spreading fire, many cases",
    limits: Limits { seconds: 1.0, megabytes: 256 },
    cases: Cases::Counted,
    layout: Layout::Rows(Rows {
        heading: Heading::RowsCols,
        sides: 1..=1000,
        symbols: &[(b'.', Floor), (b'#', Wall), (b'J', Start), (b'F', Fire)],
    }),
    query: |case| case.fleeing().goal_edge(),
    answer: |asked| asked.total_or(0.0, "IMPOSSIBLE"),
    accepts: None,
};
