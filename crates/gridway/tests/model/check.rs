//! Comparisons of the engine with the naive solver.

use std::collections::BTreeSet;

use gridway::{Error, Route, Searcher};

use crate::case::Case;
use crate::exact::Exact;
use crate::generate::Maker;
use crate::naive::{self, Heading, Move, Totals};
use crate::schedule::Dangers;
use crate::seeds::{assert_covered, seeds};
use crate::{ground, limits, patience, waypoints};

/// On larger maps the slowest kernels are tried on only some of the cases.
const SMALL_MAP: usize = 300;

/// Rows that take links, one-way cells or closures away, and so hide how the others deal with them.
const SCREENS: [&str; 3] = ["legs", "unopposed", "wait-or-avoid"];

/// For numbers that come from a subtraction, which magnifies rounding.
pub fn is_close(a: f64, b: f64) -> bool {
    a == b || a.is_finite() && (a - b).abs() <= 1e-11 * a.abs().min(b.abs())
}

/// For sums.
pub fn is_same_sum(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-14 * a.min(b)
}

/// The kernels that the last query ran, as `a + b`.
pub fn plan(searcher: &Searcher) -> String {
    searcher.last_plan().lines().next().unwrap_or("").to_owned()
}

/// The answer of every kernel that accepts a question, each with its plan, the planner's choice first.
pub fn from_every_kernel<T>(
    searcher: &mut Searcher,
    ask: impl Fn(&mut Searcher) -> Result<T, Error>,
) -> Vec<(String, T)> {
    let (mut answers, mut banned) = (Vec::new(), Vec::new());
    loop {
        match ask(searcher) {
            Ok(answer) => answers.push((plan(searcher), answer)),
            Err(error) => {
                assert!(!banned.is_empty() && error.to_string().starts_with("no search answers"), "{error}");
                searcher.ban_kernels(&[]);
                return answers;
            }
        }
        let plan = plan(searcher);
        let last = Searcher::kernels().find(|&name| plan.rsplit(" + ").next() == Some(name));
        banned.push(SCREENS.into_iter().find(|name| plan.contains(name)).or(last).unwrap());
        searcher.ban_kernels(&banned);
    }
}

/// The same where that is quick, and else the planner's choice, with the [`SCREENS`] and without.
pub fn answers<T>(
    searcher: &mut Searcher,
    (seed, case): (u64, &Case),
    ask: impl Fn(&mut Searcher) -> Result<T, Error>,
) -> Vec<(String, T)> {
    if case.rows() * case.cols() <= SMALL_MAP || seed % 11 == 0 {
        return from_every_kernel(searcher, ask);
    }
    let answer = ask(searcher).unwrap();
    let mut answers = vec![(plan(searcher), answer)];
    if SCREENS.iter().any(|name| answers[0].0.contains(name)) {
        searcher.ban_kernels(&SCREENS);
        let answer = ask(searcher).unwrap();
        answers.push((plan(searcher), answer));
        searcher.ban_kernels(&[]);
    }
    answers
}

/// The move out of a cell of the path, and the wait before it. Parallel links and waits of cost are told by the times.
fn move_out_of(
    (case, dangers): (&Case, &Dangers),
    (route, index): (&Route, usize),
    (totals, before): (Totals, Heading),
) -> (Move, Exact) {
    let (path, is_link) = (route.path(), route.links().contains(&index));
    let moves = naive::moves_between(case, path[index], path[index + 1], is_link);
    assert!(!moves.is_empty(), "illegal move to {:?} in {route:?}\n{case}", path[index + 1]);
    let waited = route.waits().iter().find(|wait| wait.0 == index).map_or(0.0, |wait| wait.1);
    if !(case.cost_clock && case.schedule.allows_waiting()) {
        assert!(waited.fract() == 0.0, "{route:?}\n{case}");
        return (moves[0], Exact::of(waited));
    }
    let entered = route.times().nth(index + 1).unwrap();
    let is_near = |exact: Exact, claimed: f64| {
        (exact.float() - claimed).abs() <= 1e-13 * (entered.abs() + case.ground.depart.abs())
    };
    for step in moves {
        let end = naive::time(case, step.taken(case, totals, before).0);
        let mut waits = patience::waits(case, dangers, step, end).into_iter();
        if let Some(wait) = waits.find(|&wait| is_near(wait, waited) && is_near(end + wait, entered)) {
            assert_eq!(wait == Exact::ZERO, waited == 0.0, "a wait is only rounding in {route:?}\n{case}");
            return (step, wait);
        }
    }
    panic!("no move and no wait fit the times after {index} in {route:?}\n{case}");
}

/// Walks a route move by move, checks all that it claims, and returns its totals.
pub fn walk(case: &Case, route: &Route) -> Totals {
    let case = &*limits::applied(case);
    let (dangers, path) = (&Dangers::of(case), route.path());
    assert!(case.starts.contains(&path[0]), "{route:?} does not begin at a start\n{case}");
    for indices in [route.links().to_vec(), route.waits().iter().map(|wait| wait.0).collect()] {
        let is_in_order = indices.is_sorted_by(|a, b| a < b) && indices.last() < Some(&(path.len() - 1));
        assert!(is_in_order, "{route:?}\n{case}");
    }
    assert!(
        route.waits().iter().all(|wait| wait.1 > 0.0 && case.schedule.allows_waiting()),
        "{route:?}\n{case}"
    );
    let (mut totals, mut slack) = (naive::at_start(case, path[0]), Exact::INFINITY);
    let (mut before, mut stays, mut length) = (case.traveller.facing, Vec::new(), 0.0);
    let mut needed = vec![path[0]];
    for ((index, &cell), time) in path.iter().enumerate().zip(route.times()) {
        let entered = naive::time(case, totals);
        let is_on_time = (time - entered.float()).abs() <= 1e-14 * (time.abs() + case.ground.depart.abs());
        assert!(is_on_time, "{route:?}\n{case}");
        for &cell in &needed {
            slack = slack.min(dangers.next_closing(cell, entered) - entered);
        }
        let mut left = entered;
        if index + 1 < path.len() {
            let (step, wait) = move_out_of((case, dangers), (route, index), (totals, before));
            (totals, before) = step.taken(case, totals, before);
            if case.cost_clock {
                totals.0 = totals.0 + wait;
            } else {
                totals.1 += wait.float() as usize;
            }
            (left, needed) = (entered + wait, patience::needed_by(step));
            length += if step.is_link { 0.0 } else { ground::length(case, cell, step.to) };
        }
        slack = slack.min(dangers.next_closing(cell, entered) - left);
        stays.push((entered, left));
    }
    if case.edge {
        length += ground::exit_length(case, path[path.len() - 1]).unwrap();
    }
    if route.reached() {
        totals = naive::finish(case, path[path.len() - 1], totals).expect("the route ends at a goal");
    } else {
        let (cells, gap) = naive::nearest(case);
        assert!(
            cells.contains(&path[path.len() - 1]) && route.gap() == (gap as f64).sqrt(),
            "{route:?}\n{case}"
        );
    }
    assert!(is_close(route.length(), length), "{route:?}\n{case}");
    assert_eq!(route.waypoints().is_empty(), !case.traveller.waypoints);
    if case.traveller.waypoints {
        waypoints::check(case, route, &stays, dangers);
    }
    let walls: Vec<_> = path.iter().copied().filter(|&cell| !case.is_floor(cell)).collect();
    let is_allowed = slack > Exact::of(case.margin) && walls.len() <= case.allowance();
    assert!(is_allowed, "{route:?} is not allowed\n{case}");
    // A slack is a difference of times, and has their rounding.
    let (claimed, rounding) = (route.slack().unwrap_or(f64::INFINITY), 1e-14 * totals.0.float());
    let is_near = case.cost_clock && (claimed - slack.float()).abs() <= rounding;
    assert!(is_near || is_close(claimed, slack.float()), "{slack:?}: {route:?}\n{case}");
    assert_eq!((route.breached(), route.exits()), (&walls[..], case.edge), "\n{case}");
    assert_eq!((route.steps(), route.breaches()), (totals.1, totals.2), "{route:?}\n{case}");
    assert!(is_same_sum(route.cost(), totals.0.float()), "{route:?}\n{case}");
    totals
}

/// A plan, its remarks, and each hand-over in it as `<why a kernel declined>, so <plan>`.
fn events(plan: &str, report: &str) -> Vec<String> {
    let mut events = vec![plan.to_owned()];
    for line in report.lines() {
        if let Some((_, reason)) = line.split_once(" declined: ") {
            events.push(format!("{reason}, so {plan}"));
        } else if line.contains(" ran: ") {
            events.push(line.to_owned());
        }
    }
    events
}

/// Checks routes and totals of `count` cases on one searcher, and that each of `kernels`, a part of one of the
/// [`events`], came up.
pub fn routes(count: u64, kernels: &[&str], make: impl Fn(u64) -> Maker) {
    let (mut searcher, mut plans, mut found) = (Searcher::new(), BTreeSet::new(), 0);
    for seed in seeds(count) {
        let case = &make(seed).case;
        let (grid, query) = (case.grid(), case.query());

        let expected = naive::least(case, &naive::tradeoffs(case));
        found += u64::from(expected.is_some());

        let wanted = expected.map(|totals| naive::minimized(case, totals));
        let ask = |searcher: &mut Searcher| Ok((searcher.total(&grid, &query)?, searcher.last_plan()));
        for (plan, (total, report)) in answers(&mut searcher, (seed, case), ask) {
            let agree = is_same_sum(total.unwrap_or(-1.0), wanted.unwrap_or(-1.0));
            assert!(agree, "seed {seed}: {plan} gave the total {total:?}, not {wanted:?}\n{case}");
            plans.extend(events(&plan, &report));
        }
        let ask = |searcher: &mut Searcher| Ok((searcher.route(&grid, &query)?, searcher.last_plan()));
        for (plan, (route, report)) in answers(&mut searcher, (seed, case), ask) {
            assert_eq!(route.map(|route| walk(case, &route)), expected, "seed {seed}: {plan}\n{case}");
            plans.extend(events(&plan, &report));
        }
    }
    assert_covered!(found > count / 5 && found < seeds(count).end, "{found} of {count} cases have a route");
    for kernel in kernels {
        assert_covered!(
            plans.iter().any(|plan| plan.contains(kernel)),
            "{kernel} never ran, only {plans:#?}"
        );
    }
}
