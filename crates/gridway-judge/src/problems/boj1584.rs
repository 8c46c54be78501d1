//! BOJ 1584: the fewest harmful cells entered from (0, 0) to (500, 500), round the deadly ones.

use crate::Problem;
use crate::layout::Layout;

pub const PROBLEM: Problem = Problem {
    id: "boj1584",
    title: "cross harmful and deadly zones",
    layout: Layout::Zones { side: 501 },
    query: |case| case.across(),
    answer: |asked| asked.total_or(0.0, "-1"),
};
