//! Links and one-way cells: on each kernel that takes them, and when they are wrong.

use gridway::{Cause, FieldKind, Grid, Kind, Link, Map, Query, Searcher};

use crate::case::{Case, Cell};
use crate::check::{plan, routes, walk};
use crate::fields::{compare, follow};
use crate::generate::Maker;
use crate::naive;
use crate::passages::Passage;
use crate::seeds::{assert_covered, seeds};

/// A wide map or long corridors, with links of one step between cells of its floor.
fn with_steps(seed: u64) -> Maker {
    let mut maker = match seed % 8 {
        0 => Maker::new(seed, 9000).ends().maybe(Maker::fires),
        1..4 => Maker::new(seed, 1500).ends().maybe(Maker::fires),
        4 => Maker::building(seed, 4000).ends().maybe(Maker::fires),
        _ => Maker::streets(seed),
    };
    let floor: Vec<Cell> = maker.case.cells().filter(|&cell| maker.case.is_floor(cell)).collect();
    let count = maker.pick(&[1, 3, 10, 40, 200]);
    maker.links_among(count, &[1.0], |maker| maker.pick(&floor))
}

#[test]
fn routes_by_links_of_one_step() {
    routes(120, &["one-cost + wavefront", "one-cost + breadth-first", "legs"], with_steps);
}

#[test]
fn fields_and_fires_by_links_of_one_step() {
    let (mut searcher, mut taken) = (Searcher::new(), 0);
    for seed in seeds(120) {
        let case = with_steps(seed).case;
        let (grid, arrival) = (case.grid(), naive::arrival(&case));
        let expected: Vec<f64> = arrival.iter().flatten().map(|time| time.float()).collect();
        compare(&searcher.field(&grid, &case.query(), FieldKind::Arrival).unwrap(), &expected, seed, &case);

        let case = case.without_hazard();
        let field = searcher.field(&grid, &case.query(), FieldKind::FromStart).unwrap();
        assert_eq!(plan(&searcher), "wavefront", "seed {seed}");
        compare(&field, &naive::from_start(&case), seed, &case);

        // With every link turned round, the way back to the starts is as long.
        let mut back = Case { goals: case.starts.clone(), edge: false, ..case.clone() };
        back.passages.links.iter_mut().for_each(|link| (link.from, link.to) = (link.to, link.from));
        let expected: Vec<f64> = field.iter().collect();
        compare(&searcher.field(&grid, &back.query(), FieldKind::ToGoal).unwrap(), &expected, seed, &back);
        assert_eq!(plan(&searcher), "wavefront", "seed {seed}");
        let flow = searcher.flow(&grid, &back.query()).unwrap();
        compare(flow.totals(), &expected, seed, &back);
        for (cell, steps) in field.finite().step_by(1 + field.finite().count() / 12) {
            let moves = follow(&flow, cell, seed, &back);
            assert_eq!(moves.len() as f64, steps, "seed {seed}: from {cell:?}\n{back}");
            taken += moves.iter().filter(|step| step.is_link).count();
        }
    }
    assert_covered!(taken > 200, "{taken}");
}

#[test]
fn links_of_one_step_into_walls_and_out_of_them() {
    routes(400, &["one-cost + breadth-first"], |seed| {
        let mut maker = Maker::any(seed, 200).ends().budget(&[1, 2, 5, 61]).maybe(Maker::objective);
        let count = maker.pick(&[2, 6, 20]);
        maker.links_among(count, &[1.0], Maker::cell).maybe(|maker| maker.fires().timing())
    });
}

#[test]
fn legs_between_links() {
    let events = ["legs + ", "too many links", "too many legs", "begin in a wall"];
    routes(450, &events, |seed| {
        let maker =
            if seed % 3 == 0 { Maker::quarry(seed) } else { Maker::any(seed, 150).maybe(Maker::ends) };
        let mut maker = maker.budget(&[0, 0, 1, 3]).maybe(Maker::objective).maybe(Maker::any_costs);
        let count = maker.pick(&[1, 2, 2, 4, 4, 8, 8, 30, 30, 200]);
        maker = maker.maybe(Maker::diagonals).maybe(|maker| maker.maybe(Maker::turns).end_costs());
        maker.links_among(count, &[0.0, 0.1, 0.2, 1.0, 3.0], Maker::cell)
    });
}

#[test]
fn legs_that_share_a_budget() {
    routes(150, &["legs + ", "together are over the budget"], |seed| {
        let mut maker =
            Maker::new(seed, 1).across_walls((2, 11), 45).budget(&[1, 2, 3]).maybe(Maker::any_costs);
        maker.case.kinds.iter_mut().for_each(|row| row[4..7].copy_from_slice(b".X."));
        maker.case.passages.links.push(Passage { from: (0, 4), to: (1, 6), cost: 2.0, is_stairs: false });
        maker
    });
}

#[test]
fn one_way_cells() {
    routes(400, &["unopposed", "goes against a one-way cell", "exits"], |seed| {
        let maker = Maker::any(seed, 80).ends().budget(&[0, 0, 2]).maybe(Maker::diagonals);
        maker.maybe(Maker::limits).maybe(Maker::oblong).one_way().answers()
    });
}

/// Links near the ends of an inland map, around them, or far off, and perhaps a ferry by way of a distant island.
pub fn inland_with_links(seed: u64) -> Maker {
    let mut maker = Maker::inland(seed).budget(&[0, 0, 1]).maybe(Maker::diagonals);
    let (start, goal, reach) = (maker.case.starts[0], maker.case.goals[0], maker.pick(&[8, 33, 33]));
    let (count, costs) = (maker.pick(&[1, 4, 12]), maker.pick(&[&[1.0][..], &[0.0, 0.5, 2.0]]));
    maker = maker.links_among(count, costs, |maker| maker.near(start, reach));
    if maker.random.u8(..3) == 0 {
        maker.case.kinds[2][..3].fill(b'.');
        for (from, to) in [(maker.near(start, 1), (2, 0)), ((2, 2), maker.near(goal, 1))] {
            let is_stairs = maker.random.bool();
            maker.case.passages.links.push(Passage { from, to, cost: 1.0, is_stairs });
        }
        maker.case.fires.extend(maker.random.bool().then_some(((2, 1), 0.0)));
    }
    maker
}

#[test]
fn links_inside_a_window_outside_it_and_across_its_rim() {
    routes(24, &["window + ", "the rim of a rectangle"], |seed| {
        let maker = inland_with_links(seed);
        if seed % 4 == 0 { maker.one_way() } else { maker }
    });
}

#[test]
fn a_range_follows_links_out_of_its_window() {
    let (mut searcher, mut windowed) = (Searcher::new(), 0);
    for seed in seeds(16) {
        let case = inland_with_links(seed).case.without_hazard();
        let (grid, within) = (case.grid(), [3.0, 9.0][seed as usize % 2]);
        for kind in [FieldKind::FromStart, FieldKind::ToGoal] {
            let query = case.query().within(within);
            let field = searcher.field(&grid, &query, kind).unwrap();
            windowed += usize::from(plan(&searcher).contains("window"));
            searcher.ban_kernels(&["window"]);
            let whole = searcher.field(&grid, &query, kind).unwrap();
            searcher.ban_kernels(&[]);
            assert!(field.finite().eq(whole.finite()), "seed {seed}: {kind:?}\n{case}");
        }
    }
    assert_covered!(windowed > 8, "{windowed}");
}

/// The grid keeps its components, and each query brings other links.
#[test]
fn components_are_joined_by_each_querys_own_links() {
    let (mut searcher, mut cut_off, mut joined) = (Searcher::new(), 0, 0);
    for seed in seeds(40) {
        let mut maker = Maker::new(seed, 1).across_walls((7, 9), 55).maybe(Maker::diagonals);
        let mut grid = maker.case.grid();
        for _ in 0..30 {
            (maker.case.starts, maker.case.goals) = (vec![maker.floor()], vec![maker.cell()]);
            grid.set_kind(maker.case.starts[0], Kind::Floor).unwrap();
            let (row, col) = maker.cell();
            if (row, col) != maker.case.starts[0] {
                maker.case.kinds[row][col] = b'X';
                grid.set_kind((row, col), Kind::Blocked).unwrap();
            }
            maker.case.passages.links.clear();
            maker = maker.links().budget(&[0, 0, 0, 1]);
            let case = &maker.case;
            let totals = searcher.route(&grid, &case.query()).unwrap().map(|route| walk(case, &route));
            assert_eq!(totals, naive::least(case, &naive::tradeoffs(case)), "seed {seed}\n{case}");
            cut_off += usize::from(plan(&searcher) == "components");
            joined += usize::from(searcher.last_plan().contains("a start and a goal are connected"));
        }
    }
    assert_covered!(cut_off > 50 && joined > 50, "{cut_off}, {joined}");
}

#[test]
fn one_way_cells_are_named_as_the_cause() {
    let (grid, back) =
        (Map::from_rows(["...#."]).unwrap().grid, Query::new().directions((1, 5), &[15, 1, 15, 15, 15]));
    let cause = |query: &Query| Searcher::new().explain(&grid, query).unwrap().cause;
    let against = back.clone().start((0, 2)).goal((0, 0));
    assert_eq!(cause(&against), Some(Cause::Directions));
    assert_eq!(cause(&against.link([Link::new((0, 1), (0, 0))])), None);
    assert_eq!(cause(&back.start((0, 4)).goal((0, 0))), Some(Cause::Blocked));
}

#[test]
fn bad_links_and_directions_are_refused_by_name() {
    let (grid, query) = (Grid::new(2, 3).unwrap(), || Query::between((0, 0), (1, 2)).fire((1, 0)));
    let priced = |cost| query().link([Link::stairs((0, 0), (1, 1)).with_cost(cost)]);
    for (query, words) in [
        (query().link([Link::new((0, 0), (2, 0))]), "link (2, 0) is outside"),
        (query().link([Link::stairs((0, usize::MAX), (0, 0))]), "end of the stairs"),
        (priced(-1.0), "cost of the link from (0, 0) to (1, 1)"),
        (priced(f64::NAN), "cost of the link"),
        (priced(f64::INFINITY), "cost of the link"),
        (priced(f64::MAX), "overflow"),
        (query().directions((3, 2), &[1; 6]), "swapped"),
        (query().directions((2, 3), &[1; 5]), "directions"),
        (query().directions((usize::MAX, 2), &[]), "directions"),
        (query().directions((2, 3), &[15, 15, 15, 15, 16, 15]), "16 at (1, 1)"),
    ] {
        let mut searcher = Searcher::new();
        for error in [
            searcher.route(&grid, &query).unwrap_err(),
            searcher.route(&grid, &query.clone().snap(2.0).avoid((0, 1))).unwrap_err(),
            searcher.explain(&grid, &query).unwrap_err(),
            searcher.field(&grid, &query, FieldKind::LeaveBy).unwrap_err(),
            searcher.matrix(&grid, &query).unwrap_err(),
        ] {
            assert!(error.to_string().contains(words), "{error}");
        }
    }
    let outside = query().link([Link::stairs((1, 0), (9, 9))]);
    assert!(grid.field(&outside, FieldKind::Arrival).unwrap_err().to_string().contains("outside"));
}
