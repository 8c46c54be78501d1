//! BOJ 2206: the cells on the shortest route from corner to corner, breaking one wall at most.

use gridway::Symbol::{Floor, Wall};

use crate::layout::{Cases, Heading, Layout, Rows};
use crate::{Limits, Problem};

pub const PROBLEM: Problem = Problem {
    id: "boj2206",
    title: "cross the map, breaking one wall at most",
    limits: Limits { seconds: 2.0, megabytes: 192 },
    cases: Cases::One,
    layout: Layout::Rows(Rows {
        heading: Heading::RowsCols,
        sides: 1..=1000,
        symbols: &[(b'0', Floor), (b'1', Wall)],
    }),
    query: |case| case.across().breaches(1),
    answer: |asked| asked.total_or(1.0, "-1"),
    accepts: None,
};
