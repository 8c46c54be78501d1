//! Trade-offs and explanations against the naive solver.

use gridway::{Cause, Searcher};

use crate::case::Case;
use crate::check::{answers, walk};
use crate::generate::Maker;
use crate::naive;
use crate::seeds::{assert_covered, seeds};

fn mixed(seed: u64) -> Case {
    match seed % 10 {
        0 => Maker::any(seed, 250).everything(),
        1 | 2 => Maker::new(seed, 300)
            .ends()
            .budget(&[2, 6, usize::MAX])
            .objective()
            .maybe(|maker| maker.fires().timing()),
        3 | 4 => Maker::new(seed, 60).budget(&[0, 2]).costs(&[0.1, 0.2, 0.3]).maybe(Maker::root_two),
        5 if seed % 20 == 5 => Maker::quarry(seed).budget(&[3, 14]).maybe(Maker::diagonals).fires().timing(),
        _ => Maker::any(seed, 40).everything(),
    }
    .case
}

/// Returns how many there are.
pub fn check_tradeoffs(searcher: &mut Searcher, seed: u64, case: &Case) -> usize {
    let (grid, query, expected) = (case.grid(), case.query(), naive::tradeoffs(case));
    for (plan, routes) in answers(searcher, (seed, case), |searcher| searcher.tradeoffs(&grid, &query)) {
        let found: Vec<_> = routes.iter().map(|route| walk(case, route)).collect();
        assert_eq!(found, expected, "seed {seed}: {plan}\n{case}");
    }
    expected.len()
}

pub fn check_explanation(searcher: &mut Searcher, seed: u64, mut case: Case) {
    let found = searcher.explain(&case.grid(), &case.query()).unwrap();
    case.traveller.nearest = false;
    let safe = naive::tradeoffs(&case.clone().without_hazard());
    let unlimited = naive::tradeoffs(&Case { budget: Some(usize::MAX), ..case.clone() });
    let expected = (!safe.is_empty(), unlimited.iter().map(|totals| totals.2).min());
    assert_eq!((found.without_hazard, found.breaches_needed), expected, "seed {seed}\n{case}");
    let has_route = |case: &Case| !naive::tradeoffs(case).is_empty();
    assert_eq!(found.cause.is_none(), has_route(&case), "seed {seed}\n{case}");
    let is_the_margin = found.cause.is_some() && has_route(&Case { margin: 0.0, ..case.clone() });
    assert_eq!(found.cause == Some(Cause::Margin), is_the_margin, "seed {seed}\n{case}");
    let mut open = case.clone();
    open.schedule.closures.clear();
    let is_a_closure = found.cause.is_some() && !is_the_margin && has_route(&open);
    assert_eq!(found.cause == Some(Cause::Closed), is_a_closure, "seed {seed}\n{case}");
    let is_the_hazard = found.cause.is_some() && found.without_hazard && !is_the_margin && !is_a_closure;
    assert_eq!(found.cause == Some(Cause::Hazard), is_the_hazard, "seed {seed}\n{case}");
    // Limits are named before one-way cells.
    if case.traveller.limits.is_none() && !case.kinds.concat().contains(&b'o') {
        let mut two_way = case.clone().without_hazard();
        two_way.passages.directions = None;
        let is_one_way = !found.without_hazard && has_route(&two_way);
        assert_eq!(found.cause == Some(Cause::Directions), is_one_way, "seed {seed}\n{case}");
    }
}

#[test]
fn tradeoffs() {
    let mut searcher = Searcher::new();
    let widest = seeds(2500).map(|seed| check_tradeoffs(&mut searcher, seed, &mixed(seed))).max();
    assert_covered!(widest > Some(10));
}

#[test]
fn explanations() {
    let mut searcher = Searcher::new();
    for seed in seeds(2000) {
        check_explanation(&mut searcher, seed, mixed(seed));
    }
}
