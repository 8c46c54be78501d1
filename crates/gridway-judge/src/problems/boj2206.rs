//! BOJ 2206: the cells on the shortest route from corner to corner, breaking one wall at most.

use gridway::Symbol::{Floor, Wall};

use crate::Problem;
use crate::layout::{Layout, Rows};

pub const PROBLEM: Problem = Problem {
    id: "boj2206",
    title: "cross the map, breaking one wall at most",
    layout: Layout::Rows(Rows { symbols: &[(b'0', Floor), (b'1', Wall)] }),
    query: |case| case.across().breaches(1),
    answer: |asked| asked.total_or(1.0, "-1"),
};
