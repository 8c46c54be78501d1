//! Slopes, knight's moves, oblong cells and uneven fires: on large maps, in their own answers, and when they are wrong.

use gridway::{Cause, CellSize, FieldKind, Grid, Kind, Moves, Preset, Query, Searcher, Slope};

use crate::check::{is_close, plan, routes};
use crate::exact::Exact;
use crate::fields::{check_through, compare, follow, without_hazard};
use crate::generate::Maker;
use crate::seeds::{assert_covered, seeds};
use crate::{limits, naive};

#[test]
fn terrain_with_few_other_rules() {
    let kernels = ["dijkstra", "deepening", "label-setting", "earliest-arrival"];
    routes(900, &kernels, |seed| {
        let maker = Maker::new(seed, if seed % 15 == 0 { 500 } else { 80 }).maybe(Maker::ends);
        let maker = maker.budget(&[0, 0, 0, 2]).maybe(Maker::objective).maybe(Maker::any_costs);
        maker.maybe(Maker::diagonals).maybe(|maker| maker.fires().maybe(Maker::timing)).terrain().answers()
    });
}

#[test]
fn terrain_far_from_every_side_of_a_large_map() {
    routes(20, &["window + "], |seed| {
        let maker = if seed % 4 == 0 { Maker::inland(seed).by_the_edge() } else { Maker::inland(seed) };
        let mut maker = maker.budget(&[0]).maybe(Maker::diagonals).hills().maybe(Maker::oblong).weather();
        // With steps too, the naive solver would have countless labels to keep.
        maker.case.cost_clock = true;
        for (row, col) in maker.case.cells() {
            let (start, kind) = (maker.case.starts[0], &mut maker.case.kinds[row][col]);
            let is_far = row.abs_diff(start.0).max(col.abs_diff(start.1)) > 12;
            *kind = if is_far && *kind == b'.' { b'o' } else { *kind };
        }
        maker
    });
}

#[test]
fn a_range_over_terrain_is_searched_in_a_window() {
    let (mut searcher, mut windowed) = (Searcher::new(), 0);
    for seed in seeds(16) {
        let case = Maker::inland(seed).maybe(Maker::diagonals).hills().maybe(Maker::oblong).weather().case;
        let (grid, query) = (case.grid(), case.query().within(9.0));
        let field = searcher.field(&grid, &query, FieldKind::FromStart).unwrap();
        windowed += usize::from(plan(&searcher).contains("window"));
        searcher.ban_kernels(&["window"]);
        let whole: Vec<f64> = searcher.field(&grid, &query, FieldKind::FromStart).unwrap().iter().collect();
        searcher.ban_kernels(&[]);
        compare(&field, &whole, seed, &case);
    }
    assert_covered!(windowed > 5, "{windowed}");
}

#[test]
fn through_is_the_way_to_a_cell_and_the_way_on() {
    let (mut searcher, mut finite) = (Searcher::new(), 0);
    for seed in seeds(500) {
        let mut case = without_hazard(Maker::any(seed, 25).everything().budget(&[0, usize::MAX]));
        case.traveller.turn_cost = 0.0;
        finite += check_through(&mut searcher, seed, &case);
    }
    assert_covered!(finite > 1000);
}

#[test]
fn next_moves_are_safe_for_whoever_leaves_in_time() {
    let (mut searcher, mut followed) = (Searcher::new(), 0);
    for seed in seeds(800) {
        let mut case =
            Maker::any(seed, 30).fires().everything().budget(&[0, usize::MAX]).case.without_waiting();
        case.traveller.turn_cost = 0.0;
        if !limits::is_valid(&case) {
            continue;
        }
        let flow = searcher.leave_by_flow(&case.grid(), &case.query()).unwrap();
        let mut case = naive::from_anywhere(&case);
        case.ground.depart = 0.0;
        compare(flow.totals(), &naive::leave_by(&case), seed, &case);
        let arrival = naive::arrival(&case);
        for start in case.cells().filter(|&cell| case.is_floor(cell)) {
            let expected = flow.totals().get(start).unwrap();
            assert_eq!(flow.next(start).is_some(), expected > f64::NEG_INFINITY, "seed {seed}\n{case}");
            if expected == f64::NEG_INFINITY {
                continue;
            }
            let (mut totals, mut latest) = (naive::AT_START, arrival[start.0][start.1]);
            for step in follow(&flow, start, seed, &case) {
                totals = step.taken(&case, totals, None).0;
                latest = latest.min(step.deadline(&arrival) - naive::time(&case, totals));
            }
            let latest = (latest - Exact::of(case.margin)).float();
            let is_in_time = is_close(latest, expected) || (latest - expected).abs() < 1e-12;
            assert!(is_in_time, "seed {seed}: {start:?}\n{case}");
            followed += 1;
        }
    }
    assert_covered!(followed > 2000);
}

fn ramp(heights: &[f64]) -> Grid {
    let mut grid = Grid::new(1, heights.len()).unwrap();
    grid.set_elevation((1, heights.len()), heights).unwrap();
    grid
}

#[test]
fn a_slope_that_equals_its_limit_on_paper_is_allowed() {
    let (grid, up) = (ramp(&[1000.1, 1000.4]), Query::between((0, 0), (0, 1)));
    assert!(grid.route(&up.clone().max_climb(0.3)).unwrap().is_some());
    assert!(grid.route(&up.clone().cell_size(0.3).max_slope(45.0)).unwrap().is_some());
    assert!(grid.route(&up.clone().max_climb(0.299_999_9)).unwrap().is_none());
    assert!(grid.route(&up.max_drop(0.0)).unwrap().is_some());
}

#[test]
fn steep_ground_is_named_as_the_cause_and_stops_the_nearest_route() {
    let (grid, query) = (ramp(&[0.0, 0.0, 5.0, 5.0]), Query::between((0, 0), (0, 3)).max_slope(30.0));
    assert_eq!(Searcher::new().explain(&grid, &query).unwrap().cause, Some(Cause::Slope));
    assert_eq!(
        Searcher::new().explain(&grid, &query.clone().avoid((0, 1))).unwrap().cause,
        Some(Cause::Slope)
    );
    let level = query.clone().max_slope(80.0).avoid((0, 1));
    assert_eq!(Searcher::new().explain(&grid, &level).unwrap().cause, Some(Cause::Avoid));
    assert_eq!(grid.route(&query.nearest(true)).unwrap().unwrap().path(), [(0, 0), (0, 1)]);
}

#[test]
fn no_data_blocks_a_cell_for_good() {
    let mut grid = ramp(&[1.5, f64::NAN, 2.0]);
    assert_eq!(
        (grid.kind((0, 1)), grid.elevation((0, 1)), grid.elevation((0, 0))),
        (Some(Kind::Blocked), None, Some(1.5))
    );
    assert!(grid.set_kind((0, 1), Kind::Floor).unwrap_err().to_string().contains("has no height"));
    assert_eq!(grid.total(&Query::between((0, 0), (0, 2))), Ok(None));
}

#[test]
fn single_precision_costs_widen_when_an_edit_needs_it() {
    let mut grid = Grid::new(1, 3).unwrap();
    grid.set_costs((1, 3), &[0.5, 300.0, 1.25]).unwrap();
    for cost in [2.5, 0.1] {
        grid.set_cost((0, 1), cost).unwrap();
        assert_eq!(grid.total(&Query::between((0, 0), (0, 2))), Ok(Some(cost + 1.25)));
    }
}

#[test]
fn a_kept_searcher_sees_new_heights_and_new_corners_for_the_fire() {
    let (mut grid, mut searcher) = (Grid::new(2, 2).unwrap(), Searcher::new());
    let query = Query::between((0, 0), (0, 1)).avoid((1, 1)).slope(Slope::Langmuir);
    for (height, total) in [(0.0, 1.72), (1.0, 7.72)] {
        grid.set_elevation((2, 2), &[0.0, height, 0.0, 0.0]).unwrap();
        assert!(is_close(searcher.total(&grid, &query).unwrap().unwrap(), total));
    }
    let race = Query::between((0, 0), (0, 0)).fire((1, 1)).fire_moves(Moves::Eight);
    for diagonal in [1.0, 1.5] {
        let route = searcher.route(&grid, &race.clone().diagonal(diagonal)).unwrap();
        assert_eq!(route.unwrap().slack(), Some(diagonal));
    }
}

#[test]
fn presets_measure_by_the_grid_and_give_way_to_later_rules() {
    let mut grid = Grid::new(2, 2).unwrap();
    grid.set_resolution((3.0, 4.0)).unwrap();
    let length = |grid: &Grid, query: &Query| grid.route(query).unwrap().unwrap().length();
    let [gis, robot] =
        [Preset::Gis, Preset::Robot].map(|preset| Query::between((0, 0), (1, 1)).preset(preset));
    assert_eq!([length(&grid, &gis), length(&grid, &gis.clone().moves(Moves::Four))], [5.0, 7.0]);
    grid.set_ground(|row| (60.0 * row + 30.0, 80.0)).unwrap();
    assert_eq!([length(&grid, &gis), length(&grid, &robot)], [100.0, 5.0]);
}

#[test]
fn bad_terrain_is_refused_by_name() {
    let (grid, query) = (ramp(&[0.0, 900.0]), || Query::between((0, 0), (0, 1)));
    let table = |rows: &[(f64, f64)]| query().slope(Slope::Table(rows.into()));
    for (query, words) in [
        (query().slope(Slope::Tobler), "so steep"),
        (query().langmuir([0.72, 6.0, 4.0, -2.0, -0.2125]), "negative price"),
        (query().langmuir([0.72, 6.0, 2.0, 2.0, -0.2125]), "negative price"),
        (query().langmuir([0.72, -1.0, 2.0, -2.0, f64::NAN]), "negative price"),
        (table(&[]), "two rows or more"),
        (table(&[(5.0, 1.0), (9.0, 2.0)]), "level ground"),
        (table(&[(0.0, 1.0), (0.0, 2.0)]), "twice"),
        (table(&[(0.0, 1.0), (95.0, 2.0)]), "-90 to 90"),
        (table(&[(0.0, 1.0), (9.0, -1.0)]), "factor -1"),
        (query().max_climb(-1.0), "greatest climb"),
        (query().max_drop(f64::NAN), "greatest drop"),
        (query().max_slope(91.0), "0 to 90"),
        (query().cell_size_from(CellSize::Sides(1.0, 0.0)), "cell size"),
        (query().depart(f64::INFINITY), "departure"),
        (query().fire_moves(Moves::Sixteen), "not 16"),
        (query().fire_pace_layer((1, 2), vec![1.0, -1.0]), "at (0, 1) is negative"),
        (query().fire_pace_layer((2, 1), vec![1.0, 1.0]), "swapped"),
        (
            query().fire((0, 1)).fire_pace_layer((1, 2), vec![1.0; 2]).arrival_in_real_time(),
            "choose the clock",
        ),
    ] {
        let error = grid.route(&query).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(grid.route(&query().slope(Slope::Tobler).max_slope(40.0)).unwrap().is_none());
    let level = Grid::new(1, 2).unwrap();
    assert!(level.route(&query().max_drop(1.0)).unwrap_err().to_string().contains("elevation"));
    for query in [query().fire((0, 1)), query().turn_cost(1.0), query().breaches(1)] {
        assert!(
            level.field(&query, FieldKind::Through).unwrap_err().to_string().contains("no through field")
        );
    }
}
