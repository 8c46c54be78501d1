//! The planner's choices and its report, and reading a query back.

use gridway::{Clock, FieldKind, Grid, Map, Minimize, Moves, Query, Searcher};

use crate::check::plan;

#[test]
fn common_queries_get_the_fast_kernels() {
    let grid = Map::from_rows(["..#..", ".....", "....."]).unwrap().grid;
    let priced = Map::from_rows(["..#..", ".2...", "....."]).unwrap().grid;
    let across = Query::between((0, 0), (0, 4));
    for (grid, query, for_total, for_route) in [
        (&grid, across.clone().breaches(1), "one-cost + hadlock", "one-cost + hadlock"),
        (&grid, across.clone().moves(Moves::Eight), "jump-points", "jump-points"),
        (&grid, across.clone().goal_edge(), "one-cost + wavefront", "one-cost + wavefront"),
        (
            &grid,
            across.clone().fire_at((2, 0), 9.0),
            "deadlines + arrival + one-cost + wavefront",
            "unhindered + scanline",
        ),
        (
            &grid,
            across.clone().fire((2, 0)),
            "lockstep",
            "scanline + arrival + deadlines + one-cost + wavefront",
        ),
        (&grid, across.clone(), "scanline", "scanline"),
        (&grid, Query::between((1, 0), (2, 4)), "direct", "direct"),
        (&priced, Query::between((0, 4), (2, 0)), "direct", "direct"),
        (&priced, Query::between((0, 4), (1, 1)), "dial", "a-star"),
        (&priced, across.clone().minimize(Minimize::Steps), "scanline", "deepening + backward-dijkstra"),
    ] {
        let mut searcher = Searcher::new();
        searcher.total(grid, &query).unwrap();
        assert_eq!(plan(&searcher), for_total);
        searcher.route(grid, &query).unwrap();
        assert_eq!(plan(&searcher), for_route);
    }
}

#[test]
fn the_report_says_why_and_a_rule_that_nothing_supports_is_refused_by_name() {
    let (grid, mut searcher) = (Grid::new(3, 3).unwrap(), Searcher::new());
    let query = Query::new().start((0, 0)).goal_edge().moves(Moves::Eight);
    searcher.route(&grid, &query).unwrap();
    let report = searcher.last_plan();
    for (kernel, words) in
        [("one-cost", "does not support 8 moves"), ("jump-points", "support the goal edge")]
    {
        assert!(report.lines().any(|line| line.contains(kernel) && line.ends_with(words)), "{report}");
    }
    searcher.ban_kernels(&["a-star", "late-a-star", "label-setting"]);
    assert!(searcher.route(&grid, &query).unwrap_err().to_string().contains("the goal edge, 8 moves"));
}

#[test]
fn a_query_reads_back() {
    let query = Query::between((0, 1), (2, 3)).minimize(Minimize::Breaches).fire_at((1, 1), 2.0).fire((0, 0));
    assert_eq!((query.starts(), query.goals(), query.exits()), (&(0, 1).into(), &(2, 3).into(), false));
    assert_eq!((query.rules().breaches, query.rules().budget()), (None, usize::MAX));
    assert_eq!(query.hazard().fires().map(|(_, ignition)| ignition).collect::<Vec<_>>(), [2.0, 0.0]);
    assert_eq!((query.hazard().fire_cells(), query.hazard().arrival()), ([(0, 0), (1, 1)].into(), None));
}

#[test]
fn missing_ends_have_defaults() {
    let ends = |query: Query| {
        let query = query.or_default_ends((4, 5));
        (query.starts().iter().next(), query.goals().iter().next(), query.exits())
    };
    assert_eq!(ends(Query::new()), (Some((0, 0)), Some((3, 4)), false));
    assert_eq!(ends(Query::new().start((1, 1))), (Some((1, 1)), None, true));
    assert_eq!(ends(Query::new().goal((1, 1))), (None, Some((1, 1)), false));
}

#[test]
fn a_layer_in_real_time_needs_a_chosen_clock() {
    let grid = Grid::new(1, 2).unwrap();
    let query = Query::between((0, 0), (0, 1)).arrival((1, 2), vec![5.0, 5.0]).arrival_in_real_time();
    assert!(grid.route(&query).unwrap_err().to_string().contains("clock"));
    assert!(
        grid.field(&query, FieldKind::LeaveBy).is_err() && grid.field(&query, FieldKind::FromStart).is_err()
    );
    assert_eq!(grid.field(&query, FieldKind::Arrival).unwrap().get((0, 1)), Some(5.0));
    assert_eq!(grid.total(&query.clock(Clock::Steps)), Ok(Some(1.0)));
}
