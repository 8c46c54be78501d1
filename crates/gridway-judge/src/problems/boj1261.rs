//! BOJ 1261: the fewest walls to break from corner to corner. The width comes first.

use gridway::Minimize;
use gridway::Symbol::{Floor, Wall};

use crate::layout::{Cases, Heading, Layout, Rows};
use crate::{Limits, Problem};

pub const PROBLEM: Problem = Problem {
    id: "boj1261",
    title: "cross the map, breaking the fewest walls",
    limits: Limits { seconds: 1.0, megabytes: 128 },
    cases: Cases::One,
    layout: Layout::Rows(Rows {
        heading: Heading::ColsRows,
        sides: 1..=100,
        symbols: &[(b'0', Floor), (b'1', Wall)],
    }),
    query: |case| case.across().minimize(Minimize::Breaches),
    answer: |asked| asked.total_or(0.0, "-1"),
    accepts: None,
};
