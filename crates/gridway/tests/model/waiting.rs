//! Closures, hazards that pass and waiting: on larger maps, for very long times, and when they are wrong.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridway::{Cause, Clock, Closure, Error, FieldKind, Grid, Kind, Minimize, Query, Searcher};

use crate::case::Case;
use crate::check::{answers, plan, routes, walk};
use crate::fields::compare;
use crate::generate::Maker;
use crate::links::inland_with_links;
use crate::naive;
use crate::seeds::{assert_covered, seeds};

const BY_BEELINE: &str = "it searches the intervals in which cells are safe";
const BY_TOTALS: &str = "steered by the totals that are left";

#[test]
fn waiting_with_few_other_rules() {
    routes(1200, &["safe-intervals", "unhindered"], |seed| {
        let maker =
            Maker::any(seed, 20).maybe(Maker::ends).budget(&[0, 0, 1, usize::MAX]).maybe(Maker::objective);
        let maker = maker.maybe(Maker::any_costs).maybe(|maker| maker.maybe(Maker::fires).timing());
        let maker = maker.maybe(|maker| maker.maybe(Maker::knights).maybe(Maker::turns));
        maker.maybe(Maker::passages).waiting().answers()
    });
}

#[test]
fn gates_in_series_and_the_ways_round_them() {
    routes(300, &[BY_BEELINE, BY_TOTALS], |seed| {
        let mut maker = Maker::yards(seed, 1.0).budget(&[0, 0, 0, 1]).maybe(Maker::objective);
        maker.case.cost_clock = maker.random.bool();
        maker.case.schedule.period = maker.pick(&[None, None, None, Some(17.0)]);
        maker = maker.maybe(Maker::diagonals).maybe(|maker| maker.maybe(Maker::links).costs(&[1.0, 2.0]));
        // The larger the map, the longer the search goes on by the beeline alone.
        if seed % 3 == 0 { maker.padded(120) } else { maker.end_costs() }
    });
}

#[test]
fn waiting_for_a_few_closures_or_going_round_them() {
    let events = ["wait-or-avoid + ", "waits elsewhere may be better"];
    routes(800, &events, |seed| {
        let maker = match seed % 4 {
            0 => Maker::yards(seed, 1.0),
            1 => Maker::new(seed, 1).across_walls((4, 9), 20).patrols(),
            _ => Maker::any(seed, 40).maybe(Maker::ends).waiting(),
        };
        let mut maker = maker.budget(&[0]);
        let price = maker.pick(&[1.0, 1.0, 0.0, 0.1, 3.0]);
        maker.case.costs.iter_mut().for_each(|row| row.fill(price));
        // A period may be a fraction only under the clock of cost.
        maker.case.cost_clock |= seed % 3 == 0;
        maker.case.objective = maker.random.usize(..2);
        if seed % 5 == 0 { maker.links_among(3, &[price], Maker::cell) } else { maker }
    });
}

#[test]
fn ties_after_a_wait_over_varied_costs() {
    routes(300, &["and then breaks the ties"], |seed| {
        let mut maker = Maker::yards(seed, 1.0).budget(&[0, 0, 0, 1]).maybe(Maker::diagonals);
        let palette = maker.pick(&[&[1.0, 2.0, 3.0, 5.0][..], &[0.0, 0.1, 0.2, 0.3]]);
        maker = maker.costs(palette).maybe(|maker| maker.maybe(Maker::links).maybe(Maker::turns).end_costs());
        maker.case.cost_clock = seed % 2 == 0;
        maker.case.objective = usize::from(!maker.case.cost_clock);
        maker
    });
}

#[test]
fn fields_past_gates_and_patrols() {
    let (mut searcher, mut plans) = (Searcher::new(), BTreeSet::new());
    for seed in seeds(600) {
        let maker = match seed % 3 {
            0 => Maker::yards(seed, 1.0),
            1 => Maker::new(seed, 1).across_walls((7, 12), 12).patrols(),
            _ => Maker::any(seed, 80).ends().closures_within(5),
        };
        let mut maker = maker.budget(&[0, 0, usize::MAX]).maybe(Maker::objective).maybe(Maker::any_costs);
        maker = maker.maybe(Maker::diagonals).maybe(|maker| maker.maybe(Maker::fires).passages());
        maker.case.cost_clock = maker.random.bool();
        let (case, grid, expected) = (&maker.case, maker.case.grid(), naive::from_start(&maker.case));
        let ask = |searcher: &mut Searcher| searcher.field(&grid, &case.query(), FieldKind::FromStart);
        for (plan, field) in answers(&mut searcher, (seed, case), ask) {
            compare(&field, &expected, seed, case);
            plans.insert(plan);
        }
    }
    for kernel in ["undelayed", "open-and-closable", "safe-intervals"] {
        assert_covered!(
            plans.iter().any(|plan| plan.contains(kernel)),
            "{kernel} never ran, only {plans:#?}"
        );
    }
}

#[test]
fn every_rule_in_the_corner_of_a_large_map() {
    routes(120, &[BY_BEELINE, "window + "], |seed| {
        let maker = Maker::any(seed, if seed % 3 == 0 { 64 } else { 25 }).everything().maybe(Maker::passages);
        let maker = if maker.case.schedule.allows_waiting() { maker } else { maker.waiting() };
        maker.padded(150)
    });
}

#[test]
fn patrols() {
    routes(150, &[BY_BEELINE, BY_TOTALS], |seed| {
        let mut maker = Maker::new(seed, 1).across_walls((7, 12), 12).maybe(Maker::diagonals).patrols();
        (maker.case.cost_clock, maker.case.objective) = (maker.random.bool(), maker.random.usize(..2));
        if seed % 3 == 0 { maker.padded(120) } else { maker.answers() }
    });
}

/// To keep out of harm's way, the traveller goes to and fro between walls, and takes a breach each time.
#[test]
fn a_budget_can_run_out_though_it_is_larger_than_the_map() {
    let mut case = Case::new(vec![b".##.".to_vec()]);
    (case.starts, case.goals) = (vec![(0, 0)], vec![(0, 3)]);
    case.schedule.closures = vec![((0, 0), 1.0, f64::INFINITY), ((0, 3), 0.0, 41.0)];
    let closed_in_turn = |time: usize| ((0, 1 + time % 2), time as f64, time as f64 + 1.0);
    case.schedule.closures.extend((1..=40).map(closed_in_turn));
    for (budget, cost_clock) in
        [7, 39, 40, 1000].into_iter().flat_map(|budget| [(budget, false), (budget, true)])
    {
        (case.budget, case.cost_clock) = (Some(budget), cost_clock);
        let (grid, query, mut searcher) = (case.grid(), case.query(), Searcher::new());
        let breaches = searcher.route(&grid, &query).unwrap().map(|route| walk(&case, &route).2);
        assert_eq!(breaches, (budget >= 40).then_some(40), "{budget}");
        assert_eq!(searcher.explain(&grid, &query).unwrap().breaches_needed, Some(40));
        let field = searcher.field(&grid, &query, FieldKind::FromStart).unwrap();
        compare(&field, &naive::from_start(&case), 0, &case);
    }
}

#[test]
fn closures_in_a_window() {
    routes(16, &["window + "], |seed| {
        let mut maker =
            if seed % 4 == 0 { inland_with_links(seed) } else { Maker::inland(seed) }.budget(&[0]);
        // Ticks over all of this ground would take long.
        maker.case.cost_clock = true;
        if seed % 8 == 7 {
            let for_ever = |&goal| (goal, f64::NEG_INFINITY, f64::INFINITY);
            maker.case.schedule.closures.extend(maker.case.goals.iter().map(for_ever));
        }
        maker.closures_within(6)
    });
}

#[test]
fn waits_of_millions_and_billions_are_exact() {
    let (mut searcher, mut long) = (Searcher::new(), 0);
    for seed in seeds(150) {
        let unit = [1e6, 2.5e7][seed as usize % 2];
        let mut case = Maker::yards(seed, unit).budget(&[0, 0, 1]).case;
        case.cost_clock = true;
        let (grid, expected) = (case.grid(), naive::least(&case, &naive::tradeoffs(&case)));
        let route = searcher.route(&grid, &case.query()).unwrap();
        assert_eq!(route.map(|route| walk(&case, &route)), expected, "seed {seed}\n{case}");

        // Every move costs 1, so the clock of steps reads the same.
        let (arrivals, earliest) = (naive::from_start(&case), expected.map(|totals| totals.0.float()));
        (case.cost_clock, case.objective) = (false, 1);
        let route = searcher.route(&grid, &case.query()).unwrap();
        assert_eq!(route.map(|route| walk(&case, &route).1 as f64), earliest, "seed {seed}\n{case}");
        let field = searcher.field(&grid, &case.query(), FieldKind::FromStart).unwrap();
        assert!(field.iter().eq(arrivals), "seed {seed}\n{case}");
        long += usize::from(earliest > Some(unit));
    }
    assert_covered!(long > 15, "{long}");
}

const SIDE: usize = 300;

/// A hall that is parted by a wall, whose one gate is shut until a time.
fn hall(until: f64) -> (Grid, Query) {
    let mut grid = Grid::new(SIDE, SIDE).unwrap();
    grid.paint_kind((1..SIDE).map(|row| (row, SIDE / 2)).collect::<Vec<_>>(), Kind::Wall).unwrap();
    let gate = Closure::new((0, SIDE / 2), 0.0, until);
    (grid, Query::between((SIDE - 1, 0), (SIDE - 1, SIDE - 1)).closed([gate]))
}

#[test]
fn a_long_wait_takes_no_more_work_than_a_short_one() {
    for (clock, minimize) in [(Clock::Steps, Minimize::Steps), (Clock::Cost, Minimize::Cost)] {
        let work = [1e3, 1e6, 1e9].map(|until| {
            let (mut searcher, reports) = (Searcher::new(), Arc::new(AtomicUsize::new(0)));
            let count = Arc::clone(&reports);
            searcher.on_progress(move |_| {
                count.fetch_add(1, Ordering::Relaxed);
                ControlFlow::Continue(())
            });
            let (grid, query) = hall(until);
            let query = query.clock(clock).minimize(minimize);
            let arrival = until + (SIDE - 1 + SIDE / 2 - 1) as f64;
            assert_eq!(searcher.route(&grid, &query).unwrap().unwrap().times().last(), Some(arrival));
            let field = searcher.field(&grid, &query, FieldKind::FromStart).unwrap();
            assert_eq!(field.get((SIDE - 1, SIDE - 1)), Some(arrival));
            reports.load(Ordering::Relaxed)
        });
        assert!(work[0] > 0 && work[1] <= work[0] && work[2] <= work[0], "{work:?}");
    }
}

#[test]
fn a_search_with_waits_can_be_cancelled_and_keeps_to_the_memory_limit() {
    let (grid, query) = hall(1000.0);
    let mut searcher = Searcher::new();
    searcher.on_progress(|_| ControlFlow::Break(()));
    for kernel in ["open-and-closable", "safe-intervals"] {
        let others: Vec<_> = Searcher::kernels().filter(|&name| name != kernel).collect();
        searcher.ban_kernels(&others);
        assert_eq!(searcher.field(&grid, &query, FieldKind::FromStart).map(drop), Err(Error::Cancelled));
        assert_eq!(plan(&searcher), kernel);
    }
    searcher.ban_kernels(&[]);

    let corridor = Grid::new(1, 3).unwrap();
    assert_eq!(searcher.route(&corridor, &to_and_fro(1e9)), Err(Error::Cancelled));
    let error = Searcher::with_max_memory(1 << 20).route(&corridor, &to_and_fro(1e9)).unwrap_err();
    assert!(matches!(error, Error::Memory { .. }), "{error}");
}

/// Two cells close in turn, so the traveller must go to and fro until the hazard leaves the third.
fn to_and_fro(duration: f64) -> Query {
    let in_turn = [Closure::new((0, 0), 1.0, 2.0), Closure::new((0, 1), 0.0, 1.0)];
    let query = Query::between((0, 0), (0, 2)).closed(in_turn).period(2.0);
    query.arrival((1, 3), vec![f64::NAN, f64::NAN, 0.0]).hazard_duration(duration)
}

#[test]
fn closures_repeat_many_times_before_a_hazard_passes() {
    let route = Grid::new(1, 3).unwrap().route(&to_and_fro(100_000.0)).unwrap().unwrap();
    assert_eq!((route.steps(), route.cost(), route.waits()), (100_000, 100_000.0, &[][..]));
}

#[test]
fn closures_are_named_as_the_cause() {
    let (grid, query) = (Grid::new(1, 3).unwrap(), || Query::between((0, 0), (0, 2)));
    let shut = |cell, from, until| query().closed([Closure::new(cell, from, until)]);
    for (query, cause) in [
        (shut((0, 1), 0.0, 9.0), None),
        (shut((0, 1), 0.0, 9.0).period(9.0), Some(Cause::Closed)),
        (shut((0, 0), 0.0, 1.0), Some(Cause::Closed)),
        (shut((0, 2), 2.0, f64::INFINITY).shelter(true), Some(Cause::Closed)),
        (shut((0, 2), 3.0, f64::INFINITY).margin(1.0), Some(Cause::Margin)),
        (shut((0, 1), 0.0, 9.0).fire_at((0, 0), 5.0), Some(Cause::Closed)),
        (shut((0, 1), 0.0, 9.0).fire((0, 2)), Some(Cause::Hazard)),
    ] {
        let why = Searcher::new().explain(&grid, &query).unwrap();
        assert_eq!((why.cause, why.without_hazard), (cause, true), "{query:?}");
    }
}

#[test]
fn bad_times_are_refused_by_name() {
    let (grid, query) = (Grid::new(2, 3).unwrap(), || Query::between((0, 0), (1, 2)));
    let shut = |from, until| query().closed([Closure::new((1, 2), from, until)]);
    let burning = || query().fire((1, 0));
    for (query, words) in [
        (query().closed([Closure::new((2, 0), 0.0, 1.0)]), "closed cell (2, 0) is outside"),
        (query().closed([Closure::new((usize::MAX, usize::MAX), 0.0, 1.0)]), "outside"),
        (shut(2.0, 1.0), "closure of (1, 2)"),
        (shut(f64::NAN, 1.0).period(3.0), "closure of (1, 2)"),
        (shut(0.0, f64::NAN), "closure of (1, 2)"),
        (shut(0.0, 1.0).period(0.0), "period"),
        (shut(0.0, 1.0).period(-2.0), "period"),
        (shut(0.0, 1.0).period(f64::NAN), "period"),
        (shut(0.0, 1.0).period(f64::INFINITY), "period"),
        (shut(0.0, 1.0).period(2.5), "must be whole"),
        (burning().hazard_duration(-1.0), "duration"),
        (burning().hazard_duration(f64::NAN), "duration"),
        (burning().hazard_duration_layer((3, 2), vec![1.0; 6]), "swapped"),
        (burning().hazard_duration_layer((2, 3), vec![1.0; 5]), "duration"),
        (
            burning().hazard_duration_layer((2, 3), vec![1.0, -1.0, 1.0, 1.0, 1.0, 1.0]),
            "at (0, 1) is negative",
        ),
    ] {
        let mut searcher = Searcher::new();
        for error in [
            searcher.route(&grid, &query).unwrap_err(),
            searcher.explain(&grid, &query).unwrap_err(),
            searcher.field(&grid, &query, FieldKind::FromStart).unwrap_err(),
            searcher.each_start(&grid, &query).unwrap_err(),
        ] {
            assert!(error.to_string().contains(words), "{error}");
        }
    }
    for query in [shut(0.0, 1.0), query().hazard_duration(1.0)] {
        let mut searcher = Searcher::new();
        for kind in [FieldKind::ToGoal, FieldKind::LeaveBy] {
            assert!(
                searcher.field(&grid, &query, kind).is_err()
                    && searcher.allocation(&grid, &query, kind).is_err()
            );
        }
        assert!(searcher.flow(&grid, &query).is_err() && searcher.leave_by_flow(&grid, &query).is_err());
    }
    assert!(grid.field(&shut(0.0, 1.0), FieldKind::Through).is_err());
}

/// Each has a route, so "no route" would be a wrong answer.
#[test]
fn extreme_times_give_the_right_arrival_or_an_error() {
    let grid = Grid::new(1, 3).unwrap();
    let shut = |from, until| Query::between((0, 0), (0, 2)).closed([Closure::new((0, 1), from, until)]);
    let by_cost = |from, until| shut(from, until).clock(Clock::Cost);
    for (query, arrival) in [
        (shut(0.0, 5e9), 5e9 + 1.0),
        (shut(0.0, 1e15), 1e15 + 1.0),
        (shut(-1e300, 5.0), 6.0),
        (shut(0.0, 5.0).period(1e300), 6.0),
        (shut(0.0, 5.0).period(1e15), 6.0),
        (shut(1e15, 1e15 + 5.0).period(10.0), 6.0),
        (shut(1e15, 1e15 + 5.0).depart(1e15), 1e15 + 6.0),
        (shut(0.0, 5.0).period(10.0).depart(1e15), 1e15 + 6.0),
        (shut(0.0, 5.0).depart(-1e300), -1e300),
        (by_cost(0.0, 1e300), 1e300),
        (by_cost(-f64::MAX, f64::MAX), f64::MAX),
        (by_cost(0.0, 5.0).period(1e300), 6.0),
        (by_cost(0.0, 5.5).period(1e13), 6.5),
    ] {
        match grid.route(&query) {
            Ok(route) => assert_eq!(route.and_then(|route| route.times().last()), Some(arrival), "{query:?}"),
            Err(error) => assert!(!matches!(error, Error::Memory { .. }), "{error}"),
        }
    }
}
