//! Routes with a turn cost, against the plain A* with headings.

use gridway::{Cell, Grid, Moves, Query, Searcher};

use crate::baselines::headings::{AStar, TURN_COST};
use crate::baselines::plain::Costs;
use crate::table::{Table, Timing, assert_same_lengths};

pub fn routes(table: &mut Table, grid: &Grid, pairs: &[(Cell, Cell)], moves: Moves) -> Timing {
    let (costs, mut plain, mut searcher) = (Costs::new(grid), AStar::default(), Searcher::new());
    let mut theirs = |ends| match moves {
        Moves::Eight => plain.route::<8>(&costs, ends),
        _ => plain.route::<4>(&costs, ends),
    };
    let query = |(start, goal)| Query::between(start, goal).moves(moves).turn_cost(TURN_COST);
    let mut ours = |ends| searcher.route(grid, &query(ends)).unwrap().map(|route| route.cost());
    let times = table.race_by(
        || {
            pairs
                .iter()
                .map(|&ends| std::hint::black_box(theirs(ends)).map(|(cost, _)| cost))
                .collect::<Vec<_>>()
        },
        || pairs.iter().map(|&ends| ours(ends)).collect(),
        assert_same_lengths,
    );
    Timing::each_of(times, pairs.len())
}
