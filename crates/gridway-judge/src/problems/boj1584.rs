//! BOJ 1584: the fewest harmful cells entered from (0, 0) to (500, 500), round the deadly ones.

use crate::layout::{Cases, Layout};
use crate::{Limits, Problem};

pub const PROBLEM: Problem = Problem {
    id: "boj1584",
    title: "cross harmful and deadly zones",
    limits: Limits { seconds: 2.0, megabytes: 128 },
    cases: Cases::One,
    layout: Layout::Zones { side: 501, most: 50 },
    query: |case| case.across(),
    answer: |asked| asked.total_or(0.0, "-1"),
    accepts: None,
};
