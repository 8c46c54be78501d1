//! A grid after edits is as one made that way.

use gridway::{FieldKind, Grid, Kind, Map, Minimize, Moves, Query, Searcher, Zone};

use crate::check::{plan, walk};
use crate::fields::compare;
use crate::generate::Maker;
use crate::seeds::{assert_covered, seeds};
use crate::{limits, naive};

#[test]
fn a_query_is_not_disturbed_by_earlier_ones_or_by_edits() {
    let (mut searcher, mut labelled) = (Searcher::new(), 0);
    for seed in seeds(400) {
        let mut maker = if seed % 2 == 0 {
            Maker::any(seed, 80).everything()
        } else {
            Maker::new(seed, 200).maybe(Maker::diagonals)
        };
        let (mut grid, query) = (maker.case.grid(), maker.case.query());
        for _ in 0..6 {
            let case = &maker.case;
            let expected = naive::least(case, &naive::tradeoffs(case));
            let first = searcher.route(&grid, &query).unwrap();
            assert_eq!(first.as_ref().map(|route| walk(case, route)), expected, "seed {seed}\n{case}");
            assert_eq!(searcher.route(&grid, &query).unwrap(), first, "seed {seed}\n{case}");
            labelled += usize::from(plan(&searcher) == "components");

            let (cell, cost) =
                (maker.cell(), maker.pick(&[None, None, None, Some(0.0), Some(1.0), Some(7.0), Some(0.5)]));
            let (kind, symbol) = maker.pick(&[
                (Kind::Floor, b'.'),
                (Kind::Floor, b'.'),
                (Kind::Wall, b'#'),
                (Kind::Blocked, b'X'),
            ]);
            let case = &mut maker.case;
            if let Some(cost) = cost {
                case.costs[cell.0][cell.1] = cost;
                grid.set_cost(cell, cost).unwrap();
            } else if !case.starts.contains(&cell) && case.fires.iter().all(|fire| fire.0 != cell) {
                let before = std::mem::replace(&mut case.kinds[cell.0][cell.1], symbol);
                if !limits::is_valid(case) {
                    case.kinds[cell.0][cell.1] = before;
                } else if let Err(error) = grid.set_kind(cell, kind) {
                    // A cell without a height stays blocked.
                    assert!(error.to_string().contains("has no height"), "seed {seed}: {error}");
                    case.kinds[cell.0][cell.1] = before;
                }
            }
        }
    }
    assert_covered!(labelled > 100);
}

/// The fire stays the same, so a searcher is tempted to keep its arrival times.
#[test]
fn a_kept_searcher_sees_each_querys_own_stairs_and_closures() {
    let (mut searcher, mut found) = (Searcher::new(), 0);
    for seed in seeds(100) {
        let mut maker = Maker::new(seed, 40).budget(&[0, 1]).fires().timing().maybe(Maker::limits);
        maker.case.layer = None;
        let grid = maker.case.grid();
        for _ in 0..5 {
            (maker.case.passages, maker.case.schedule) = Default::default();
            maker = maker.maybe(Maker::passages).maybe(Maker::waiting);
            let case = &maker.case;
            let totals = searcher.route(&grid, &case.query()).unwrap().map(|route| walk(case, &route));
            assert_eq!(totals, naive::least(case, &naive::tradeoffs(case)), "seed {seed}\n{case}");
            let field = searcher.field(&grid, &case.query(), FieldKind::FromStart).unwrap();
            compare(&field, &naive::from_start(case), seed, case);
            found += usize::from(totals.is_some());
        }
    }
    assert_covered!(found > 50, "{found}");
}

/// The path itself must be the same, so a repaired table is as good as a new one.
#[test]
fn tables_are_repaired_around_edits() {
    let mut searcher = Searcher::new();
    for seed in seeds(250) {
        let mut maker = Maker::new(seed, if seed % 5 == 0 { 5000 } else { 500 }).maybe(Maker::few_dear);
        maker = if seed % 4 == 0 { maker } else { maker.diagonals() };
        let mut grid = maker.case.grid();
        let base = maker.case.costs.iter().flatten().copied().fold(f64::INFINITY, f64::min);
        for round in 0..12 {
            let (start, goal) = (maker.cell(), maker.cell());
            (maker.case.starts, maker.case.goals) = (vec![start], vec![goal]);
            maker.case.kinds[start.0][start.1] = b'.';
            grid.set_kind(start, Kind::Floor).unwrap();
            let (case, query) = (&maker.case, maker.case.query());
            let route = searcher.route(&grid, &query).unwrap();
            let fresh = case.grid().route(&query).unwrap();
            assert_eq!(
                route.as_ref().map(|route| walk(case, route)),
                fresh.as_ref().map(|route| walk(case, route)),
                "seed {seed}\n{case}"
            );
            if case.costs.iter().flatten().all(|&cost| cost == base) {
                assert_eq!(route, fresh, "seed {seed}, round {round}\n{case}");
            }

            let cells: Vec<_> = (0..maker.pick(&[1, 1, 2, 5, 40])).map(|_| maker.cell()).collect();
            if seed % 2 == 0 && maker.random.u8(..3) == 0 {
                let cost = maker.pick(&[base, base, 2.625, 11.0, 0.5]);
                cells.iter().for_each(|&(row, col)| maker.case.costs[row][col] = cost);
                grid.paint_cost(cells, cost).unwrap();
            } else {
                let (kind, symbol) =
                    maker.pick(&[(Kind::Floor, b'.'), (Kind::Wall, b'#'), (Kind::Blocked, b'X')]);
                cells.iter().for_each(|&(row, col)| maker.case.kinds[row][col] = symbol);
                grid.paint_kind(cells, kind).unwrap();
            }
        }
    }
}

#[test]
fn painting_off_the_map_changes_nothing() {
    let mut grid = Grid::new(2, 2).unwrap();
    assert!(grid.paint_kind([(0, 0), (2, 0)], Kind::Wall).is_err());
    assert!(grid.paint_cost([(0, 0), (0, 2)], 3.0).is_err() && grid.paint_cost((0, 0), -1.0).is_err());
    assert_eq!((grid.kind((0, 0)), grid.cost((0, 0))), (Some(Kind::Floor), Some(1.0)));
}

/// Each of a few questions' answer, with its plan.
fn outcomes(grid: &Grid) -> Vec<(Option<f64>, String)> {
    let (rows, cols) = grid.shape();
    let across = Query::between((0, 0), (rows - 1, cols - 1));
    let queries =
        [across.clone(), across.clone().moves(Moves::Eight).breaches(1), across.minimize(Minimize::Steps)];
    let mut outcomes = Vec::new();
    for query in queries {
        let mut searcher = Searcher::new();
        outcomes.push((searcher.total(grid, &query).unwrap(), plan(&searcher)));
        outcomes.push((searcher.route(grid, &query).unwrap().map(|route| route.cost()), plan(&searcher)));
    }
    outcomes
}

#[test]
fn a_cost_or_a_wall_that_is_gone_leaves_no_trace() {
    for seed in seeds(60) {
        let mut maker = Maker::new(seed, 1);
        let (rows, cols) = (maker.pick(&[3, 40, 90]), maker.pick(&[5, 64, 300]));
        let palette = [&[1.0][..], &[0.0, 1.0], &[1.0, 2.0, 9.0], &[0.5, 1.5]][seed as usize % 4];
        let costs: Vec<f64> = (0..rows * cols).map(|_| maker.pick(palette)).collect();
        let mut grid = Grid::new(rows, cols).unwrap();
        grid.set_costs((rows, cols), &costs).unwrap();
        let before = outcomes(&grid);
        for cost in [2.0, 0.0, 70.0, 0.3, 1e308] {
            let cell = (maker.random.usize(..rows), maker.random.usize(..cols));
            let old = grid.cost(cell).unwrap();
            grid.set_cost(cell, cost).unwrap();
            grid.set_kind(cell, Kind::Wall).unwrap();
            if seed % 3 == 0 {
                grid.add_zones(&[Zone::new(cell, cell, old)]).unwrap();
            } else {
                grid.set_cost(cell, old).unwrap();
            }
            grid.set_kind(cell, Kind::Floor).unwrap();
            assert_eq!(outcomes(&grid), before, "seed {seed}, after a cost of {cost}");
        }
    }
}

#[test]
fn a_blocked_cells_cost_counts_only_once_it_is_opened() {
    let block: [fn(&mut Grid); 4] = [
        |grid| grid.set_kind((0, 1), Kind::Blocked).unwrap(),
        |grid| grid.add_zones(&[Zone::blocked((0, 1), (0, 1))]).unwrap(),
        |grid| grid.keep_out((0, 1)).unwrap(),
        |grid| {
            let costs: Vec<f64> = (0..6).map(|index| grid.cost((index / 3, index % 3)).unwrap()).collect();
            grid.set_kind((0, 1), Kind::Blocked).unwrap();
            grid.set_costs((2, 3), &costs).unwrap();
        },
    ];
    let query = Query::between((0, 0), (0, 2));
    for (rows, block) in
        [["...", "..."], ["...", ".2."]].into_iter().flat_map(|rows| block.map(|block| (rows, block)))
    {
        let mut plain = Map::from_rows(rows).unwrap().grid;
        plain.set_kind((0, 1), Kind::Blocked).unwrap();
        for cost in [64.0, 1e308] {
            let mut grid = Map::from_rows(rows).unwrap().grid;
            grid.set_cost((0, 1), cost).unwrap();
            block(&mut grid);
            assert_eq!(outcomes(&grid), outcomes(&plain));
            assert_eq!(grid.total(&query), plain.total(&query));
            grid.set_kind((0, 1), Kind::Floor).unwrap();
            assert_eq!((grid.cost((0, 1)), grid.route(&query).is_err()), (Some(cost), cost == 1e308));
        }
    }
}
