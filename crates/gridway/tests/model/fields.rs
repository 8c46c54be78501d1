//! Fields and next moves against the naive solver.

use std::collections::BTreeSet;

use gridway::{Field, FieldKind, Flow, Grid, Query, Searcher};

use crate::case::{Case, Cell};
use crate::check::{answers, is_close, is_same_sum, plan};
use crate::exact::Exact;
use crate::generate::Maker;
use crate::ground;
use crate::naive::{self, Move};
use crate::seeds::{assert_covered, seeds};

#[track_caller]
pub fn compare(field: &Field, expected: &[f64], seed: u64, case: &Case) {
    let mut copied = vec![f64::NAN; expected.len()];
    field.copy_to(&mut copied);
    assert_eq!(field.iter().collect::<Vec<_>>(), copied);
    let finite: Vec<_> =
        case.cells().zip(copied.iter().copied()).filter(|(_, value)| value.is_finite()).collect();
    assert_eq!(field.finite().collect::<Vec<_>>(), finite);
    for ((cell, &value), &wanted) in case.cells().zip(&copied).zip(expected) {
        assert!(is_close(value, wanted), "seed {seed}: {value} at {cell:?}, not {wanted}\n{case}");
    }
}

fn cut(values: &[f64], within: f64) -> Vec<f64> {
    values.iter().map(|&value| if value <= within { value } else { f64::INFINITY }).collect()
}

/// On uneven ground the naive solver's sums round too, maybe to just above a limit that they equal.
fn cut_on(case: &Case, values: &[f64], within: f64) -> Vec<f64> {
    let is_tied = |value| !case.ground.is_even() && is_same_sum(value, within);
    cut(&Vec::from_iter(values.iter().map(|&value| if is_tied(value) { within } else { value })), within)
}

pub fn without_hazard(maker: Maker) -> Case {
    maker.case.without_hazard()
}

/// The moves from a cell to a goal, without the one off the map, for a case whose limits have been applied.
pub fn follow(flow: &Flow, start: Cell, seed: u64, case: &Case) -> Vec<Move> {
    let (mut cell, mut moves) = (start, Vec::new());
    while let Some(way) = flow.next(cell).filter(|_| moves.len() <= case.rows() * case.cols()) {
        let is_last = match case.edge {
            true => ground::exits(case, cell).any(|exit| exit.0 == way),
            false => way == (0, 0) && case.goals.contains(&cell),
        };
        if is_last && !flow.is_link(cell) {
            return moves;
        }
        let next = (cell.0.wrapping_add_signed(way.0), cell.1.wrapping_add_signed(way.1));
        let Some(&step) = naive::moves_between(case, cell, next, flow.is_link(cell)).first() else { break };
        moves.push(step);
        cell = next;
    }
    panic!("seed {seed}: astray from {start:?} at {cell:?}\n{case}");
}

fn compare_all(
    searcher: &mut Searcher,
    (seed, case): (u64, &Case),
    (kind, query): (FieldKind, Query),
    expected: &[f64],
) {
    let grid = case.grid();
    for (_, field) in answers(searcher, (seed, case), |searcher| searcher.field(&grid, &query, kind)) {
        compare(&field, expected, seed, case);
    }
}

/// And the hazard's arrival.
pub fn check_from_start(searcher: &mut Searcher, seed: u64, case: &Case, within: f64) {
    let question = (FieldKind::FromStart, case.query().within(within));
    compare_all(searcher, (seed, case), question, &cut_on(case, &naive::from_start(case), within));
    let arrival: Vec<f64> = naive::arrival(case).iter().flatten().map(|time| time.float()).collect();
    compare(&searcher.field(&case.grid(), &case.query(), FieldKind::Arrival).unwrap(), &arrival, seed, case);
}

pub fn check_to_goal(searcher: &mut Searcher, seed: u64, case: &Case, within: f64) {
    let question = (FieldKind::ToGoal, case.query().within(within));
    compare_all(searcher, (seed, case), question, &cut_on(case, &naive::to_goal(case), within));
}

pub fn check_leave_by(searcher: &mut Searcher, seed: u64, case: &Case) {
    compare_all(searcher, (seed, case), (FieldKind::LeaveBy, case.query()), &naive::leave_by(case));
}

/// Returns how many cells a route can pass.
pub fn check_through(searcher: &mut Searcher, seed: u64, case: &Case) -> usize {
    let field = searcher.field(&case.grid(), &case.query(), FieldKind::Through).unwrap();
    let mut onwards = naive::from_anywhere(case);
    onwards.traveller.nearest = false;
    let through = |(cell, there): (_, f64)| {
        let from_here = Case { starts: vec![cell], ..onwards.clone() };
        let best = there.is_finite().then(|| naive::least(case, &naive::tradeoffs(&from_here))).flatten();
        there + best.map_or(f64::INFINITY, |totals| naive::minimized(case, totals))
    };
    let expected: Vec<f64> = case.cells().zip(naive::from_start(case)).map(through).collect();
    compare(&field, &expected, seed, case);
    field.finite().count()
}

#[test]
fn from_start_and_arrival() {
    let mut searcher = Searcher::new();
    for seed in seeds(2500) {
        let mut maker = match seed % 5 {
            0 => Maker::new(seed, 3000).ends().maybe(|maker| maker.fires().timing()),
            1 => Maker::any(seed, 200).everything(),
            2 => Maker::new(seed, 200).ends().any_costs(),
            _ => Maker::any(seed, 40).everything(),
        };
        let within = maker.pick(&[f64::INFINITY, f64::INFINITY, 0.0, 2.0, 7.5]);
        check_from_start(&mut searcher, seed, &maker.case, within);
    }
}

#[test]
fn fields_over_corridors_and_wide_maps() {
    let mut searcher = Searcher::new();
    for seed in seeds(300) {
        let maker = if seed % 10 == 0 { Maker::new(seed, 20_000).ends() } else { Maker::streets(seed) };
        let case = without_hazard(maker);
        let field = searcher.field(&case.grid(), &case.query(), FieldKind::FromStart).unwrap();
        compare(&field, &naive::from_start(&case), seed, &case);
    }
}

#[test]
fn a_wide_front_counts_past_two_bytes() {
    let grid = Grid::new(16, 70_000).unwrap();
    let field = grid.field(&Query::new().start((0, 0)), FieldKind::FromStart).unwrap();
    assert!(field.iter().eq((0..16).flat_map(|row| (row..row + 70_000).map(f64::from))));
}

#[test]
fn to_goal() {
    let mut searcher = Searcher::new();
    for seed in seeds(1200) {
        let mut maker = if seed % 4 == 0 {
            Maker::new(seed, 70).ends().maybe(Maker::any_costs)
        } else {
            Maker::any(seed, 25).everything()
        };
        let within = maker.pick(&[f64::INFINITY, f64::INFINITY, 0.0, 2.0, 7.5]);
        check_to_goal(&mut searcher, seed, &without_hazard(maker), within);
    }
}

#[test]
fn leave_by() {
    let mut searcher = Searcher::new();
    for seed in seeds(1200) {
        let case =
            Maker::any(seed, if seed % 10 == 0 { 150 } else { 30 }).everything().case.without_waiting();
        check_leave_by(&mut searcher, seed, &case);
    }
}

#[test]
fn next_moves_end_at_a_goal_for_the_total_in_the_field() {
    let (mut searcher, mut followed, mut plans) = (Searcher::new(), 0, BTreeSet::new());
    for seed in seeds(1000) {
        let mut case = without_hazard(match seed % 5 {
            0 => Maker::new(seed, 60).ends(),
            1 => Maker::new(seed, 60).ends().costs(&[0.0, 1.0, 1.0, 2.0, 3.0]),
            _ => Maker::any(seed, 30).everything().budget(&[0, usize::MAX]),
        });
        case.traveller.turn_cost = 0.0;
        let flow = searcher.flow(&case.grid(), &case.query()).unwrap();
        let case = naive::from_anywhere(&case);
        plans.insert(plan(&searcher));
        compare(flow.totals(), &naive::to_goal(&case), seed, &case);
        for start in case.cells().filter(|&cell| case.is_floor(cell)) {
            let expected = flow.totals().get(start).unwrap();
            assert_eq!(flow.next(start).is_some(), expected.is_finite(), "seed {seed}\n{case}");
            if !expected.is_finite() {
                continue;
            }
            let moves = follow(&flow, start, seed, &case);
            let totals = moves.iter().fold(naive::AT_START, |totals, step| step.taken(&case, totals, None).0);
            let last = moves.last().map_or(start, |step| step.to);
            let totals = naive::finish(&case, last, totals).unwrap();
            let total = naive::minimized(&case, totals);
            assert!(is_close(total, expected), "seed {seed}: {total} from {start:?}\n{case}");
            if case.objective == 0 {
                let from_here = Case { starts: vec![start], ..case.clone() };
                let best = naive::least(&case, &naive::tradeoffs(&from_here)).unwrap();
                assert_eq!(totals.1, best.1, "seed {seed}: {start:?}\n{case}");
                if case.edge && naive::cost(&case, last) > Exact::ZERO {
                    let taken = ground::exits(&case, last).find(|exit| Some(exit.0) == flow.next(last));
                    assert_eq!(
                        taken.map(|exit| exit.1),
                        ground::exit_length(&case, last),
                        "seed {seed}\n{case}"
                    );
                }
            }
            followed += 1;
        }
    }
    assert_covered!(followed > 1000 && plans.contains("exits + dijkstra"));
    let others = Vec::from_iter(plans.iter().filter(|plan| !plan.starts_with("exits")));
    assert_covered!(
        others == ["body + dijkstra", "body + wavefront", "dial", "dijkstra", "wavefront"],
        "{others:?}"
    );
}

#[test]
fn a_range_on_a_large_map_is_searched_in_a_window() {
    let (mut searcher, mut windowed) = (Searcher::new(), [0, 0]);
    for seed in seeds(40) {
        let maker = if seed % 2 == 0 { Maker::strip(seed) } else { Maker::inland(seed) };
        let mut maker = maker.budget(&[0, 0, 1, usize::MAX]).objective().any_costs();
        maker.case.objective %= 2;
        let within = maker.pick(&[3.0, 20.0, 90.0]);
        let (case, grid) = (&maker.case, maker.case.grid());
        let field = searcher.field(&grid, &case.query().within(within), FieldKind::FromStart).unwrap();
        windowed[seed as usize % 2] += usize::from(plan(&searcher).contains("window"));
        compare(&field, &cut(&naive::from_start(case), within), seed, case);

        let case = &without_hazard(maker);
        // Unlike the naive solver's, these sums may have rounded to just above the limit that they equal.
        let whole = searcher.field(&grid, &case.query(), FieldKind::ToGoal).unwrap();
        let whole: Vec<f64> =
            whole.iter().map(|sum| if is_same_sum(sum, within) { within } else { sum }).collect();
        let field = searcher.field(&grid, &case.query().within(within), FieldKind::ToGoal).unwrap();
        compare(&field, &cut(&whole, within), seed, case);
        if case.allowance() != 1 {
            let flow = searcher.flow(&grid, &case.query().within(within)).unwrap();
            let whole = searcher.flow(&grid, &case.query()).unwrap();
            assert!(field.finite().all(|(cell, _)| flow.next(cell) == whole.next(cell)), "seed {seed}");
        }
    }
    assert_covered!(
        windowed[0] + windowed[1] > 20 && windowed.iter().all(|&count| count > 5),
        "{windowed:?}"
    );
}
