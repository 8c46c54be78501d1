//! BOJ 4485: the least cost from corner to corner, where the start is charged for too.

use gridway::Symbol::Cost;

use crate::layout::{Cases, Heading, Layout, Rows};
use crate::{Limits, Problem};

pub const PROBLEM: Problem = Problem {
    id: "boj4485",
    title: "cross a map of costs, many cases",
    limits: Limits { seconds: 1.0, megabytes: 256 },
    cases: Cases::UntilZero,
    layout: Layout::Rows(Rows {
        heading: Heading::Side,
        sides: 2..=125,
        symbols: &[
            (b'0', Cost(0)),
            (b'1', Cost(1)),
            (b'2', Cost(2)),
            (b'3', Cost(3)),
            (b'4', Cost(4)),
            (b'5', Cost(5)),
            (b'6', Cost(6)),
            (b'7', Cost(7)),
            (b'8', Cost(8)),
            (b'9', Cost(9)),
        ],
    }),
    query: |case| case.across(),
    answer: |asked| {
        let start = asked.case.map.grid.cost((0, 0)).unwrap_or(0.0);
        let total = asked.total_or(start, "-1")?;
        Ok(format!("Problem {}: {total}", asked.number))
    },
    accepts: None,
};
