//! BOJ 14442: BOJ 2206 with a budget of breaches in the input.

use gridway::Symbol::{Floor, Wall};

use crate::layout::{Cases, Heading, Layout, Rows};
use crate::{Limits, Problem};

pub const PROBLEM: Problem = Problem {
    id: "boj14442",
    title: "cross the map, breaking K walls at most",
    limits: Limits { seconds: 2.0, megabytes: 512 },
    cases: Cases::One,
    layout: Layout::Rows(Rows {
        heading: Heading::RowsColsBudget(10),
        sides: 1..=1000,
        symbols: &[(b'0', Floor), (b'1', Wall)],
    }),
    query: |case| case.across().breaches(case.budget),
    answer: |asked| asked.total_or(1.0, "-1"),
    accepts: None,
};
