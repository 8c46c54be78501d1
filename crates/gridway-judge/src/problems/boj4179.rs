//! BOJ 4179: the steps to leave a maze before a fire that spreads as fast.

use gridway::Symbol::{Fire, Floor, Start, Wall};

use crate::Problem;
use crate::layout::{Layout, Rows};

pub const PROBLEM: Problem = Problem {
    id: "boj4179",
    title: "escape a spreading fire",
    layout: Layout::Rows(Rows { symbols: &[(b'.', Floor), (b'#', Wall), (b'J', Start), (b'F', Fire)] }),
    query: |case| case.fleeing().goal_edge(),
    answer: |asked| asked.total_or(0.0, "IMPOSSIBLE"),
};
