//! The traveller's rules: on the fast kernels, on large maps, through edits, and when they leave no route.

use gridway::{Cause, Error, FieldKind, Grid, Kind, Map, Moves, Query, Searcher};

use crate::case::{Case, Limits};
use crate::check::{is_close, plan, routes, walk};
use crate::generate::Maker;
use crate::seeds::{assert_covered, seeds};
use crate::{limits, naive};

/// A map with few enough walls for a large traveller.
fn roomy(seed: u64, cells: usize) -> Maker {
    let mut maker = Maker::new(seed, cells);
    let (shape, share) = ((maker.case.rows(), maker.case.cols()), maker.pick(&[0, 1, 3, 8]));
    maker = maker.across_walls(shape, share);
    maker.case.goals = vec![maker.cell()];
    maker
}

#[test]
fn limits_run_on_the_fast_kernels() {
    let kernels = ["direct", "scanline", "jump-points", "few-dear", "body + one-cost + wavefront", "hadlock"];
    routes(700, &kernels, |seed| {
        let maker = roomy(seed, if seed % 5 == 0 { 3000 } else { 300 }).budget(&[0, 0, 0, 1]);
        let maker = if seed % 4 == 0 { maker.ends() } else { maker };
        maker.maybe(Maker::diagonals).limits().answers()
    });
}

#[test]
fn turns_and_the_costs_of_ends() {
    routes(900, &["turns", "label-setting"], |seed| {
        let maker = if seed % 2 == 0 {
            roomy(seed, 150)
        } else {
            Maker::new(seed, if seed % 21 == 0 { 900 } else { 100 })
        };
        let mut maker = maker.maybe(Maker::ends).maybe(Maker::any_costs).maybe(Maker::diagonals);
        (maker.case.average, maker.case.cell_size) = (maker.random.bool(), maker.pick(&[1.0, 0.1, 3.0]));
        if seed % 5 == 0 { maker.end_costs() } else { maker.turns().maybe(Maker::end_costs) }
    });
}

#[test]
fn every_rule_far_from_every_side_of_a_large_map() {
    routes(24, &["window + "], |seed| {
        let maker = if seed % 4 == 0 { Maker::inland(seed).by_the_edge() } else { Maker::inland(seed) };
        maker
            .budget(&[0, 0, 1])
            .maybe(Maker::diagonals)
            .limits()
            .maybe(Maker::turns)
            .maybe(Maker::end_costs)
            .answers()
    });
}

#[test]
fn the_nearest_cell_on_wide_maps() {
    let (mut searcher, mut short) = (Searcher::new(), 0);
    for seed in seeds(300) {
        let mut maker = Maker::new(seed, 1200).budget(&[0, 0, 1, 3, usize::MAX]).maybe(Maker::diagonals);
        let (row, col) = maker.cell();
        maker.case.goals.extend((0..seed as usize % 4 * 12).map(|place| (row + place / 6, col + place % 6)));
        let (rows, cols) = (maker.case.rows(), maker.case.cols());
        maker.case.goals.retain(|goal| goal.0 < rows && goal.1 < cols);
        for (row, col) in maker.case.goals.clone().into_iter().filter(|_| seed % 3 > 0) {
            maker.case.kinds[row][col] = if maker.case.starts.contains(&(row, col)) { b'.' } else { b'X' };
        }
        maker.case.traveller.nearest = true;
        let (case, grid, query) = (&maker.case, maker.case.grid(), maker.case.query());
        let (route, expected) = (searcher.route(&grid, &query).unwrap().unwrap(), naive::tradeoffs(case));
        assert_eq!(Some(walk(case, &route)), naive::least(case, &expected), "seed {seed}\n{case}");
        short += usize::from(!route.reached());
    }
    assert_covered!(short > 150, "{short}");
}

/// Any radius and any shape of cell, which the exact solver cannot price.
#[test]
fn distances_clearances_and_inflated_costs_stay_true_through_edits() {
    let mut searcher = Searcher::new();
    for seed in seeds(120) {
        let mut maker = roomy(seed, 1500);
        if seed % 20 < 2 {
            maker = maker.across_walls([(700, 3), (2, 900)][seed as usize % 2], 0);
        }
        let mut limits = Limits {
            resolution: maker.pick(&[(1.0, 1.0), (0.05, 0.05), (1.0, 2.5), (0.3, 0.1)]),
            is_clearance_the_grids: seed % 3 == 0,
            ..Limits::default()
        };
        let radii: &[f64] = if seed % 20 < 2 { &[70.0, 270.0] } else { &[0.0, 0.7, 1.5, 2.5, 4.4, 9.0] };
        limits.clearance = maker.pick(radii) * limits.resolution.1;
        let (radius, cost) = (maker.pick(&[0.0, 2.0, 6.5]) * limits.resolution.0, 3.0);
        maker.case.traveller.limits = Some(limits.clone());
        let (mut case, mut grid) =
            (Case { starts: Vec::new(), goals: Vec::new(), ..maker.case.clone() }, maker.case.grid());
        for _ in 0..4 {
            let (cell, (kind, symbol)) =
                (maker.cell(), maker.pick(&[(Kind::Floor, b'.'), (Kind::Wall, b'#')]));
            let (priced, price) = (maker.cell(), maker.pick(&[1.0, 2.0]));
            (case.kinds[cell.0][cell.1], case.costs[priced.0][priced.1]) = (symbol, price);
            grid.set_kind(cell, kind).and(grid.set_cost(priced, price)).unwrap();
            limits.avoid = (0..maker.pick(&[1, 2])).map(|_| maker.cell()).collect();
            case.traveller.limits = Some(limits.clone());
            let (obstacles, mut plain) =
                (limits::avoiding(&case, &limits), limits::applied(&case).into_owned());
            let query = case.query().inflate(radius, cost);
            let field = searcher.field(&grid, &query, FieldKind::Clearance).unwrap();
            for (cell, found) in case.cells().zip(field.iter()) {
                let distance = limits::distance(&obstacles, cell, limits.resolution, found);
                assert!(
                    is_close(found, distance),
                    "seed {seed}: {found} at {cell:?}, not {distance}\n{case}"
                );
                plain.costs[cell.0][cell.1] +=
                    if distance < radius { cost * (1.0 - distance / radius) } else { 0.0 };
            }
            // From every third column, so that all the floor is seen, and what it costs.
            let goals: Vec<_> =
                case.cells().filter(|&cell| cell.1 % 3 == 0 && obstacles.is_floor(cell)).collect();
            if !goals.is_empty() {
                let found = searcher.field(&grid, &query.goal(&goals[..]), FieldKind::ToGoal).unwrap();
                let expected = plain.grid().field(&Query::new().goal(goals), FieldKind::ToGoal).unwrap();
                assert!(
                    found.iter().zip(expected.iter()).all(|(a, b)| is_close(a, b)),
                    "seed {seed}\n{case}"
                );
            }
        }
    }
}

/// Wide open spaces are measured in another way than narrow ones, and a map may change between them row by row.
#[test]
fn distances_among_few_obstacles() {
    for seed in seeds(60) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (rows, cols) = (random.usize(20..90), random.usize(20..200));
        let (width, height) = [(1.0, 1.0), (1.0, 2.5), (0.3, 0.1)][seed as usize % 3];
        let mut grid = Grid::new(rows, cols).unwrap();
        grid.set_resolution((width, height)).unwrap();
        let mut walls = Vec::new();
        for _ in 0..random.usize(1..30) {
            let (row, col) = (random.usize(..rows), random.usize(..cols));
            walls.extend((col..cols).take(random.usize(1..5)).map(|col| (row, col)));
        }
        walls.iter().for_each(|&wall| grid.set_kind(wall, Kind::Wall).unwrap());
        let field = grid.field(&Query::new(), FieldKind::Clearance).unwrap();
        let apart = |a: usize, b: usize| (a.abs_diff(b) as f64 - 0.5).max(0.0);
        for (index, found) in field.iter().enumerate() {
            let (row, col) = (index / cols, index % cols);
            let squares = walls
                .iter()
                .map(|wall| (apart(row, wall.0) * height).powi(2) + (apart(col, wall.1) * width).powi(2));
            let distance = squares.fold(f64::INFINITY, f64::min).sqrt();
            assert!(is_close(found, distance), "seed {seed}: {found} at {row},{col}, not {distance}");
        }
    }
}

/// The path itself must be the same, so a view that has caught up is as good as a new one.
#[test]
fn units_of_several_sizes_share_a_searcher_while_the_map_is_dug() {
    let (mut searcher, mut found) = (Searcher::new(), 0);
    for seed in seeds(40) {
        let mut maker = roomy(seed, 6000);
        maker.case.eight = seed % 2 == 0;
        let (mut grid, mut units): (_, Vec<_>) = (maker.case.grid(), (0..8).map(|_| maker.cell()).collect());
        grid.set_clearance([0.0, 0.0, 0.8][seed as usize % 3]).unwrap();
        for turn in 0..60 {
            let cells: Vec<_> = (0..maker.pick(&[0, 0, 1, 1, 2, 300])).map(|_| maker.cell()).collect();
            let kind = if cells.len() > 2 {
                Kind::Floor
            } else {
                maker.pick(&[Kind::Floor, Kind::Wall, Kind::Blocked])
            };
            // A copy that goes its own way must not be taken for the original.
            let mut copy = grid.clone();
            copy.set_kind(maker.cell(), Kind::Blocked).and(grid.paint_kind(cells, kind)).unwrap();
            units[turn % 7] = maker.cell();
            let query =
                Query::between(units[turn % 8], maker.cell()).avoid(&units[..]).nearest(true).snap(3.0);
            let query = query.body(maker.pick(&[1, 1, 2, 3])).clearance(maker.pick(&[0.0, 0.0, 1.2]));
            let query = query.moves(if maker.case.eight { Moves::Eight } else { Moves::Four });
            for grid in [&grid, &copy].into_iter().take(1 + usize::from(turn % 9 == 0)) {
                let route = searcher.route(grid, &query);
                assert_eq!(route, grid.route(&query), "seed {seed}, turn {turn}");
                found += usize::from(route.is_ok());
            }
        }
    }
    assert_covered!(found > 1000, "{found}");
}

#[test]
fn an_obstacle_that_is_added_later_is_kept_clear_of() {
    let mut grid = Grid::new(21, 41).unwrap();
    grid.set_resolution((0.05, 0.05)).and(grid.set_clearance(0.22)).unwrap();
    let query = Query::between((10, 0), (10, 40)).moves(Moves::Eight);
    assert_eq!(grid.total(&query), Ok(Some(40.0)));
    grid.set_kind((10, 20), Kind::Blocked).unwrap();
    let (route, field) =
        (grid.route(&query).unwrap().unwrap(), grid.field(&query, FieldKind::Clearance).unwrap());
    assert!(route.path().iter().all(|&cell| field.get(cell).unwrap() >= 0.22));
    assert_eq!((grid.kind((10, 16)), grid.kind((10, 15))), (Some(Kind::Blocked), Some(Kind::Floor)));
    grid.set_kind((10, 20), Kind::Floor).unwrap();
    assert_eq!((grid.total(&query), grid.kind((10, 16))), (Ok(Some(40.0)), Some(Kind::Floor)));
}

#[test]
fn no_route_names_its_cause() {
    let mut grid = Map::from_rows(["...#...", "...#...", ".......", "...#..X", "...#..."]).unwrap().grid;
    let (across, to) = (Query::between((1, 0), (1, 5)), |goal| Query::between((1, 0), goal));
    let cause =
        |grid: &Grid, query: Query| Searcher::new().explain(grid, &query).map(|why| (why.cause, why.at_goal));
    for (query, expected, at_goal) in [
        (across.clone(), None, false),
        (to((3, 6)), Some(Cause::Blocked), true),
        (to((0, 3)), Some(Cause::Walls), true),
        (to((1, 2)).clearance(1.0), Some(Cause::Clearance), true),
        (to((4, 0)).clearance(1.0).avoid((4, 1)), Some(Cause::Avoid), true),
        (to((4, 0)).body(2), Some(Cause::Body), true),
        (across.clone().body(2), Some(Cause::Body), false),
        (across.clone().body(2).avoid((0, 2)), Some(Cause::Body), false),
        (across.clone().clearance(1.0), Some(Cause::Clearance), false),
        (across.clone().body(2).clearance(1.0), Some(Cause::Clearance), false),
        (across.clone().avoid((2, 3)), Some(Cause::Avoid), false),
        (across.clone().fire_at((2, 3), 4.0), Some(Cause::Hazard), false),
        (across.clone().fire_at((2, 3), 5.0).margin(1.0), Some(Cause::Margin), false),
    ] {
        assert_eq!(cause(&grid, query.clone()), Ok((expected, at_goal)), "{query:?}");
    }
    grid.keep_out((2, 3)).unwrap();
    assert_eq!(cause(&grid, across.clone()), Ok((Some(Cause::KeepOut), false)));
    assert_eq!(cause(&grid, to((2, 3))), Ok((Some(Cause::KeepOut), true)));
    grid.set_kind((2, 3), Kind::Blocked).unwrap();
    assert_eq!(cause(&grid, across.clone().avoid((4, 0))), Ok((Some(Cause::Walls), false)));
    assert_eq!(cause(&grid, across.body(2)), Ok((Some(Cause::Blocked), false)));
}

#[test]
fn a_snapped_end_is_reported_and_never_passes_a_wall() {
    let grid = Map::from_rows(["..#....", "..#....", "..#...."]).unwrap().grid;
    let route = grid.route(&Query::between((1, 3), (0, 6)).clearance(1.0).snap(2.0)).unwrap().unwrap();
    assert_eq!((route.path()[0], route.snapped_start(), route.snapped_goal()), ((1, 4), Some((1, 3)), None));
    let route = grid.route(&Query::between((1, 6), (1, 2)).snap(1.0)).unwrap().unwrap();
    assert_eq!(
        (route.path()[route.steps()], route.snapped_goal(), route.reached()),
        ((1, 3), Some((1, 2)), true)
    );
    let shut_in = grid.route(&Query::between((1, 1), (0, 6)).clearance(1.6).snap(9.0));
    assert!(matches!(shut_in, Err(Error::NotFloor { cause: Cause::Clearance, .. })), "{shut_in:?}");
}

#[test]
fn bad_rules_are_refused_by_name() {
    let (grid, query) = (Grid::new(3, 3).unwrap(), Query::between((0, 0), (1, 1)));
    for (query, words) in [
        (query.clone().body(0), "body"),
        (query.clone().body(4), "no room for the body"),
        (query.clone().body(usize::MAX).avoid((2, 2)).snap(1e300), "no room for the body"),
        (query.clone().avoid((0, 2)).clearance(f64::MAX), "within the clearance"),
        (query.clone().avoid((3, 0)), "cell to avoid (3, 0) is outside"),
        (query.clone().clearance(-1.0), "clearance"),
        (query.clone().inflate(f64::NAN, 1.0), "radius of inflate"),
        (query.clone().inflate(1.0, 1e308), "overflow"),
        (query.clone().turn_cost(1e308), "overflow"),
        (query.clone().snap(f64::INFINITY), "snap"),
        (query.clone().goal_costs([((1, 1), -1.0)]), "cost of the goal (1, 1)"),
        (query.clone().start_costs([((0, 0), 1.0), ((0, 0), f64::NAN)]), "cost of the start (0, 0)"),
        (query.clone().goal_edge().nearest(true), "nearest"),
    ] {
        let error = grid.route(&query).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let mut searcher = Searcher::new();
    assert!(
        searcher.flow(&grid, &query.clone().turn_cost(1.0)).unwrap_err().to_string().contains("turn cost")
    );
    let field = searcher.field(&grid, &query.goal_edge().body(9), FieldKind::ToGoal).unwrap();
    assert_eq!((field.finite().count(), &plan(&searcher)[..4]), (0, "body"));
}
