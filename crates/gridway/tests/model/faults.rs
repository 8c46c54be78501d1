//! Faults that users of other libraries have reported.

use gridway::{Error, FieldKind, Grid, Map, Minimize, Moves, Query, Searcher, Zone};

use crate::case::Case;
use crate::check::{is_close, walk};
use crate::generate::Maker;
use crate::seeds::{assert_covered, seeds};

#[test]
fn scaling_all_costs_scales_the_cost_and_changes_nothing_else() {
    for seed in seeds(300) {
        let mut case =
            Maker::new(seed, 300).ends().budget(&[0, 2]).costs(&[1.0, 2.0, 3.0]).maybe(Maker::root_two).case;
        let (plain, costs) = (case.grid().route(&case.query()).unwrap(), case.costs.clone());
        for scale in [1e-9, 0.1, 1.0 / 3.0, 7.0, 1e12] {
            case.costs = costs.iter().map(|row| row.iter().map(|cost| cost * scale).collect()).collect();
            let scaled = case.grid().route(&case.query()).unwrap();
            assert_eq!(scaled.is_some(), plain.is_some());
            if let Some((plain, scaled)) = plain.as_ref().zip(scaled) {
                assert!(is_close(plain.cost() * scale, scaled.cost()), "seed {seed}, times {scale}");
                assert_eq!(
                    (plain.steps(), plain.breaches()),
                    (scaled.steps(), scaled.breaches()),
                    "seed {seed}, times {scale}"
                );
            }
        }
    }
}

#[test]
fn the_unit_of_time_does_not_decide_a_tie() {
    let (corridor, race) = (Grid::new(1, 106).unwrap(), Query::between((0, 0), (0, 55)).fire((0, 105)));
    assert_eq!(corridor.route(&race.fire_pace(1.1)).unwrap(), None);
    for seed in seeds(1500) {
        let maker = Maker::new(seed, 60).budget(&[0, 0, 1]).maybe(Maker::diagonals);
        let mut case = maker.maybe(|maker| maker.costs(&[1.0, 2.0, 3.0])).fires().timing().case;
        (case.cost_clock, case.layer) = (true, None);
        let outcome = |case: &Case, within: f64| {
            let (grid, query) = (case.grid(), case.query());
            let range = grid.field(&query.clone().within(within), FieldKind::FromStart).unwrap();
            let leave_by = grid.field(&query, FieldKind::LeaveBy).unwrap();
            (
                grid.route(&query).unwrap().map(|route| (route.steps(), route.breaches())),
                range.iter().map(f64::is_finite).collect::<Vec<_>>(),
                leave_by.iter().map(|latest| latest > 0.0).collect::<Vec<_>>(),
            )
        };
        let (plain, unit) = (outcome(&case, 6.0), [0.1, 0.7, 1.1, 1e-9, 1e-290][seed as usize % 5]);
        case.costs.iter_mut().flatten().for_each(|cost| *cost *= unit);
        case.fires.iter_mut().for_each(|(_, ignition)| *ignition *= unit);
        (case.pace, case.margin) = (case.pace * unit, case.margin * unit);
        assert_eq!(outcome(&case, 6.0 * unit), plain, "seed {seed}\n{case}");
    }
}

#[test]
fn large_whole_times_stay_apart() {
    let (grid, now) = (Grid::new(1, 1).unwrap(), 2f64.powi(50));
    let query = Query::between((0, 0), (0, 0)).margin(now);
    let is_safe = |arrival: f64| grid.route(&query.clone().arrival((1, 1), vec![arrival])).unwrap().is_some();
    assert_eq!((is_safe(now), is_safe(now + 1.0)), (false, true));
}

#[test]
fn a_long_way_round_wins_over_costs_below_one() {
    let mut grid = Grid::new(900, 900).unwrap();
    let lanes = [((0, 0), (400, 0)), ((400, 0), (400, 9)), ((400, 9), (0, 9))];
    grid.add_zones(&lanes.map(|(from, to)| Zone::new(from, to, 1.0 / 1024.0))).unwrap();
    assert_eq!(grid.route(&Query::between((0, 0), (0, 9))).unwrap().unwrap().cost(), 809.0 / 1024.0);
}

#[test]
fn whole_totals_are_exact_up_to_2_to_the_53() {
    for large in [2f64.powi(24), 2f64.powi(53) - 8.0] {
        let mut grid = Grid::new(2, 3).unwrap();
        grid.set_costs((2, 3), &[0.0, large + 3.0, 1.0, 1.0, large, 1.0]).unwrap();
        let query = Query::between((0, 0), (0, 2));
        assert_eq!(
            grid.route(&query).unwrap().map(|route| (route.cost(), route.steps())),
            Some((large + 3.0, 4))
        );
        assert_eq!(grid.total(&query).unwrap(), Some(large + 3.0));
        assert_eq!(grid.field(&query, FieldKind::FromStart).unwrap().get((0, 2)), Some(large + 3.0));
    }
}

#[test]
fn no_route_gives_no_partial_path() {
    let grid = Map::from_rows(["..X..", ".2X.."]).unwrap().grid;
    for moves in [Moves::Four, Moves::Eight] {
        let query = Query::between((0, 0), (1, 4)).moves(moves).any_breaches();
        assert_eq!(grid.route(&query), Ok(None));
        assert_eq!(Searcher::new().tradeoffs(&grid, &query), Ok(Vec::new()));
    }
}

#[test]
fn there_is_no_cap_on_steps_or_breaches() {
    let row = [&b"."[..], &b"#.".repeat(100_000)].concat();
    let mut grid = Map::from_rows([row]).unwrap().grid;
    let query = Query::between((0, 0), (0, 200_000));
    for _ in ["uniform", "priced"] {
        for query in [query.clone().breaches(100_000), query.clone().minimize(Minimize::Breaches)] {
            let route = grid.route(&query).unwrap().unwrap();
            assert_eq!((route.steps(), route.breaches()), (200_000, 100_000));
        }
        assert_eq!(grid.total(&query.clone().breaches(99_999)), Ok(None));
        grid.set_cost((0, 4), 2.5).unwrap();
    }
}

#[test]
fn rows_come_before_columns() {
    let mut grid = Grid::new(2, 5).unwrap();
    assert_eq!(grid.route(&Query::between((1, 3), (1, 4))).unwrap().unwrap().path(), [(1, 3), (1, 4)]);
    assert!(matches!(grid.route(&Query::between((0, 0), (4, 1))), Err(Error::Outside { cell: (4, 1), .. })));
    assert!(grid.set_costs((5, 2), &[1.0; 10]).unwrap_err().to_string().contains("swapped"));
}

#[test]
fn equal_routes_come_back_straight() {
    let mut grid = Grid::new(9, 30).unwrap();
    for _ in ["uniform", "priced"] {
        let route =
            grid.route(&Query::between((4, 2), (4, 25)).moves(Moves::Eight).diagonal(1.0)).unwrap().unwrap();
        assert!(route.path().iter().all(|cell| cell.0 == 4), "{route:?}");
        grid.set_cost((0, 0), 3.0).unwrap();
    }
}

#[test]
fn the_memory_limit_is_an_error_and_never_a_wrong_answer() {
    let (mut refused, mut answered) = (0, 0);
    for seed in seeds(300) {
        let case = Maker::any(seed, 2000).everything().budget(&[0, 2]).case;
        let (grid, query) = (case.grid(), case.query());
        let totals = |route: Option<gridway::Route>| route.map(|route| walk(&case, &route));
        let mut searcher = Searcher::with_max_memory(1 << (12 + seed % 8));
        match searcher.route(&grid, &query) {
            Ok(route) => {
                assert_eq!(totals(route), totals(grid.route(&query).unwrap()), "seed {seed}");
                answered += 1;
            }
            Err(error) => {
                assert!(matches!(error, Error::Memory { needed, limit, .. } if needed > limit), "{error}");
                refused += 1;
            }
        }
    }
    assert_covered!(refused > 30 && answered > 30);
}

#[test]
fn a_huge_budget_takes_no_memory_up_front() {
    let case = Maker::new(3, 40_000).costs(&[1.0, 4.0]).case;
    let (grid, mut searcher) = (case.grid(), Searcher::with_max_memory(8 << 20));
    let unlimited = grid.total(&case.query().any_breaches()).unwrap();
    for budget in [5000, usize::MAX - 1] {
        assert_eq!(
            searcher.route(&grid, &case.query().breaches(budget)).unwrap().map(|route| route.cost()),
            unlimited
        );
    }
}
