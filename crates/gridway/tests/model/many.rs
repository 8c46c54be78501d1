//! Allocations, matrices and a route for each start, against the naive solver on each end alone.

use std::collections::BTreeSet;

use gridway::{Error, FieldKind, Grid, Place, Query, Searcher};

use crate::case::{Case, Cell, cost_of};
use crate::check::{answers, is_close, is_same_sum, plan, walk};
use crate::fields::compare;
use crate::generate::Maker;
use crate::seeds::{assert_covered, seeds};
use crate::{limits, naive};

/// The cells of a place, and its cost.
type End = (Vec<Cell>, f64);

/// A case with several ends, which are grouped into places of one or two cells.
fn crowded(seed: u64) -> (Case, [Vec<End>; 2]) {
    let mut maker = Maker::any(seed, 30);
    for _ in 0..maker.pick(&[1, 6, 9]) {
        let (start, goal) = (maker.floor(), maker.cell());
        maker.case.starts.push(start);
        maker.case.goals.extend(maker.random.bool().then_some(goal));
    }
    let maker = if seed.is_multiple_of(3) {
        maker.maybe(Maker::any_costs).maybe(Maker::terrain).maybe(Maker::passages)
    } else {
        maker.everything()
    };
    let mut case = maker.case;
    let places = |cells: &[Cell], costs: &[(Cell, f64)]| {
        let pairs = cells.chunks(1 + seed as usize % 4 / 3);
        pairs.map(|cells| (cells.to_vec(), cost_of(cells[0], costs))).collect::<Vec<End>>()
    };
    let ends =
        [places(&case.starts, &case.traveller.start_costs), places(&case.goals, &case.traveller.goal_costs)];
    (case.traveller.start_costs, case.traveller.goal_costs) = (priced(&ends[0]), priced(&ends[1]));
    (case, ends)
}

fn priced(ends: &[End]) -> Vec<(Cell, f64)> {
    ends.iter().flat_map(|(cells, cost)| cells.iter().map(|&cell| (cell, *cost))).collect()
}

fn listed(case: &Case, ends: &[Vec<End>; 2]) -> Query {
    let [starts, goals] =
        ends.clone().map(|ends| ends.into_iter().map(|(cells, cost)| Place::new(cells).with_cost(cost)));
    let query = case.query().start_places(starts);
    if case.edge { query } else { query.goal_places(goals) }
}

fn from_one(case: &Case, start: &End) -> Case {
    let mut own = Case { starts: start.0.clone(), ..case.clone() };
    own.traveller.start_costs = priced(std::slice::from_ref(start));
    own
}

fn to_one(case: &Case, goal: &End) -> Case {
    let mut own = Case { goals: goal.0.clone(), ..case.clone() };
    own.traveller.goal_costs = priced(std::slice::from_ref(goal));
    own
}

fn snapped(case: &Case) -> Case {
    case.traveller.limits.as_ref().map_or(case.clone(), |limits| limits::snapped(case, limits))
}

/// The field of one place, on the map and under the hazard as all the ends together leave them.
fn field_of_one(case: &Case, end: &End, kind: FieldKind) -> Vec<f64> {
    let mut all = limits::applied(case).into_owned();
    if kind == FieldKind::FromStart {
        let own = snapped(&from_one(case, end));
        (all.starts, all.traveller.start_costs) = (own.starts, own.traveller.start_costs);
        return naive::from_start(&all);
    }
    let own = snapped(&to_one(case, end));
    all.sheltered = Some(std::mem::replace(&mut all.goals, own.goals));
    all.traveller.goal_costs = own.traveller.goal_costs;
    if kind == FieldKind::ToGoal { naive::to_goal(&all) } else { naive::leave_by(&all) }
}

#[test]
fn each_cell_goes_to_the_first_end_that_gives_its_value() {
    let (mut searcher, mut plans, mut later) = (Searcher::new(), BTreeSet::new(), 0);
    for seed in seeds(450) {
        let kind = [FieldKind::FromStart, FieldKind::ToGoal, FieldKind::LeaveBy][seed as usize / 3 % 3];
        let (mut case, ends) = crowded(seed);
        case = match kind {
            FieldKind::ToGoal => case.without_hazard(),
            FieldKind::LeaveBy => case.without_waiting(),
            _ => case,
        };
        let edge = vec![(Vec::new(), 0.0)];
        let (places, none) = match kind {
            FieldKind::FromStart => (&ends[0], f64::INFINITY),
            FieldKind::ToGoal => (if case.edge { &edge } else { &ends[1] }, f64::INFINITY),
            _ => (if case.edge { &edge } else { &ends[1] }, f64::NEG_INFINITY),
        };
        let fields: Vec<Vec<f64>> = places.iter().map(|end| field_of_one(&case, end, kind)).collect();
        let better = if kind == FieldKind::LeaveBy { f64::max } else { f64::min };
        let best: Vec<f64> =
            (0..fields[0].len()).map(|at| fields.iter().map(|own| own[at]).fold(none, better)).collect();
        let (grid, query) = (case.grid(), listed(&case, &ends));
        for (plan, found) in
            answers(&mut searcher, (seed, &case), |searcher| searcher.allocation(&grid, &query, kind))
        {
            compare(found.field(), &best, seed, &case);
            for (at, cell) in case.cells().enumerate() {
                let owner = fields.iter().position(|own| best[at] != none && is_close(own[at], best[at]));
                assert_eq!(found.get(cell), owner, "seed {seed}: {plan} at {cell:?}\n{case}");
                later += usize::from(owner > Some(0));
            }
            plans.extend(plan.split(" + ").map(String::from));
        }
    }
    assert_covered!(
        later > 2000 && ["owners", "one-by-one", "departures"].iter().all(|&name| plans.contains(name))
    );
}

#[test]
fn a_matrix_holds_the_total_of_each_pair() {
    let (mut searcher, mut found) = (Searcher::new(), 0);
    for seed in seeds(400) {
        let (mut case, ends) = crowded(seed);
        case.traveller.nearest = false;
        let matrix = searcher.matrix(&case.grid(), &listed(&case, &ends)).unwrap();
        assert_eq!(matrix.len(), ends[0].len());
        for (start, row) in ends[0].iter().zip(matrix) {
            let own = from_one(&case, start);
            let pairs =
                if case.edge { vec![own] } else { ends[1].iter().map(|goal| to_one(&own, goal)).collect() };
            if !pairs.iter().all(limits::is_valid) {
                assert!(matches!(row, Err(Error::NotFloor { .. })), "seed {seed}\n{case}");
                continue;
            }
            let row = row.unwrap();
            assert_eq!(row.len(), pairs.len());
            for (pair, total) in pairs.iter().zip(row) {
                let best = naive::least(pair, &naive::tradeoffs(pair));
                let wanted = best.map_or(f64::INFINITY, |totals| naive::minimized(pair, totals));
                assert!(is_same_sum(total, wanted), "seed {seed}: {total}, not {wanted}\n{pair}");
                found += usize::from(best.is_some());
            }
        }
    }
    assert_covered!(found > 1000);
}

#[test]
fn each_start_gets_the_route_that_it_would_alone() {
    let (mut searcher, mut found) = (Searcher::new(), 0);
    for seed in seeds(400) {
        let (case, ends) = crowded(seed);
        let trips = searcher.each_start(&case.grid(), &listed(&case, &ends)).unwrap();
        assert_eq!(trips.len(), ends[0].len());
        let mut times = (Vec::new(), Vec::new());
        for (start, trip) in ends[0].iter().zip(trips) {
            let own = &from_one(&case, start);
            if !limits::is_valid(own) {
                assert!(matches!(trip, Err(Error::NotFloor { .. })), "seed {seed}\n{own}");
                continue;
            }
            let (trip, applied) = (trip.unwrap(), limits::applied(own));
            let totals = trip.route.as_ref().map(|route| walk(own, route));
            assert_eq!(totals, naive::least(own, &naive::tradeoffs(own)), "seed {seed}\n{own}");
            let reached = trip.route.as_ref().filter(|route| route.reached());
            assert_eq!(trip.goal.is_some(), reached.is_some());
            if let Some((route, goal)) = reached.zip(trip.goal).filter(|_| !case.edge) {
                let (last, goal) = (route.path()[route.path().len() - 1], &ends[1][goal]);
                assert!(snapped(&to_one(own, goal)).goals.contains(&last), "seed {seed}\n{own}");
                assert_eq!(goal.1, cost_of(last, &applied.traveller.goal_costs));
                found += 1;
            }
            let has_hazard = !case.fires.is_empty() || case.layer.is_some();
            assert_eq!(trip.leave_by.is_some(), has_hazard && !case.schedule.allows_waiting());
            if let Some(time) = trip.leave_by {
                // Most starts find the same map.
                if times.0 != applied.kinds {
                    times = (applied.kinds.clone(), naive::leave_by(own));
                }
                let cells = trip.route.map_or(applied.starts.clone(), |route| vec![route.path()[0]]);
                let latest = cells.iter().map(|cell| times.1[cell.0 * case.cols() + cell.1]).reduce(f64::max);
                assert!(is_close(time, latest.unwrap()), "seed {seed}: {time}, not {latest:?}\n{own}");
            }
        }
    }
    assert_covered!(found > 400);
}

#[test]
fn a_bad_start_spoils_only_its_own_answer() {
    let (grid, mut searcher) = (Grid::new(2, 2).unwrap(), Searcher::new());
    let query = Query::new().start_places([(9, 9), (0, 0)].map(Place::new)).goal([(0, 1), (1, 1)]);
    let matrix = searcher.matrix(&grid, &query).unwrap();
    assert!(matches!(matrix[0], Err(Error::Outside { .. })) && matrix[1] == Ok(vec![1.0, 2.0]));
    let trips = searcher.each_start(&grid, &query).unwrap();
    assert!(trips[0].is_err() && trips[1].as_ref().is_ok_and(|trip| trip.goal == Some(0)));
    assert!(searcher.matrix(&grid, &query.clone().nearest(true)).is_err());
    assert!(searcher.each_start(&grid, &query.clone().goal((5, 5))).is_err());
    assert!(searcher.allocation(&grid, &query, FieldKind::Arrival).is_err());
}

#[test]
fn many_short_searches_can_be_stopped() {
    let (grid, mut searcher) = (Grid::new(3, 3).unwrap(), Searcher::new());
    searcher.on_progress(|_| std::ops::ControlFlow::Break(()));
    // A start that is avoided shares no search.
    let query = Query::new().start_places(vec![Place::new((0, 0)); 50_000]).goal((2, 2)).avoid((0, 0));
    assert_eq!(searcher.matrix(&grid, &query), Err(Error::Cancelled));
    assert_eq!(searcher.each_start(&grid, &query), Err(Error::Cancelled));
}

#[test]
fn the_plan_says_what_the_threads_ran() {
    let (grid, mut searcher) = (Grid::new(3, 3).unwrap(), Searcher::new());
    let query = Query::new().start([(0, 0), (0, 1), (0, 2), (1, 0)]).goal([(2, 1), (2, 2)]).cell_size(0.1);
    searcher.matrix(&grid, &query).unwrap();
    assert_eq!(plan(&searcher), "wavefront");
}
