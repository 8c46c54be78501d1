//! Comparisons of the engine with the naive solver.

use std::collections::BTreeSet;

use gridway::{Route, Searcher};

use crate::case::Case;
use crate::generate::{Maker, seeds};
use crate::naive::{self, Totals};

pub fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-11 * a.abs().min(b.abs())
}

pub fn same_totals(a: Totals, b: Totals) -> bool {
    is_close(a.0, b.0) && (a.1, a.2) == (b.1, b.2)
}

/// Walks a route move by move, checks all that it claims, and returns its totals.
pub fn walk(case: &Case, route: &Route) -> Totals {
    let (arrival, path) = (naive::arrival(case), route.path());
    assert!(case.starts.contains(&path[0]), "{route:?} does not begin at a start\n{case}");
    let (mut totals, mut slack) = ((0.0, 0, 0), f64::INFINITY);
    for ((index, &cell), time) in path.iter().enumerate().zip(route.times()) {
        if index > 0 {
            let price = naive::price(case, path[index - 1], cell);
            let (price, breaches) =
                price.unwrap_or_else(|| panic!("illegal move to {cell:?} in {route:?}\n{case}"));
            totals = (totals.0 + price, totals.1 + 1, totals.2 + breaches);
        }
        assert!(is_close(time, naive::time(case, totals)), "{route:?}\n{case}");
        slack = slack.min(arrival[cell.0][cell.1] - naive::time(case, totals));
    }
    let totals = naive::finish(case, path[path.len() - 1], totals).expect("the route ends at a goal");
    let walls: Vec<_> = path.iter().copied().filter(|&cell| !case.is_floor(cell)).collect();
    assert!(slack > case.margin && walls.len() <= case.allowance(), "{route:?} is not allowed\n{case}");
    assert!(is_close(route.slack().unwrap_or(f64::INFINITY), slack), "slack is {slack}: {route:?}\n{case}");
    assert_eq!((route.breached(), route.exits()), (&walls[..], case.edge), "\n{case}");
    assert!(same_totals((route.cost(), route.steps(), route.breaches()), totals), "{route:?}\n{case}");
    totals
}

/// Checks routes and totals of `count` cases on one searcher, and that each of `kernels` took part.
pub fn routes(count: u64, kernels: &[&str], make: impl Fn(u64) -> Maker) {
    let (mut searcher, mut plans, mut found) = (Searcher::new(), BTreeSet::new(), 0);
    for seed in seeds(count) {
        let case = make(seed).case;
        let (grid, query) = (case.grid(), case.query());
        let expected = naive::least(&case, &naive::tradeoffs(&case));
        found += u64::from(expected.is_some());

        let total = searcher.total(&grid, &query).unwrap();
        let (plan, wanted) = (searcher.last_plan(), expected.map(|totals| naive::minimized(&case, totals)));
        let agree = is_close(total.unwrap_or(-1.0), wanted.unwrap_or(-1.0));
        assert!(agree, "seed {seed}: {plan} gave the total {total:?}, not {wanted:?}\n{case}");
        plans.insert(plan);

        let totals = searcher.route(&grid, &query).unwrap().map(|route| walk(&case, &route));
        let (plan, none) = (searcher.last_plan(), (-1.0, 0, 0));
        let agree = same_totals(totals.unwrap_or(none), expected.unwrap_or(none));
        assert!(agree, "seed {seed}: {plan} gave the route {totals:?}, not {expected:?}\n{case}");
        plans.insert(plan);
    }
    assert!(found > count / 5 && found < seeds(count).end, "{found} of {count} cases have a route");
    for kernel in kernels {
        assert!(plans.iter().any(|plan| plan.contains(kernel)), "{kernel} never ran, only {plans:?}");
    }
}
