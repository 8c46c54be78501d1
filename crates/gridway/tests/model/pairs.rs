//! Every two rules together, and no others, so that the fastest kernel that takes both is tried. Each question gets the
//! naive solver's answer, or is refused by name.

use std::fmt::Debug;

use gridway::{Error, FieldKind, KEYWORDS, Searcher};

use crate::case::Case;
use crate::generate::Maker;
use crate::generate::single_rules::RULES;
use crate::seeds::seeds;
use crate::{check, fields, fronts, naive};

const CASES_A_PAIR: usize = 2;
/// The only two rules that a route cannot have together.
const AT_ODDS: [&str; 2] = ["goal edge", "nearest"];

fn pairs() -> Vec<[&'static str; 2]> {
    let mut pairs = Vec::new();
    for (index, first) in RULES.iter().enumerate() {
        pairs.extend(RULES[index + 1..].iter().map(|second| [first.name, second.name]));
    }
    pairs.retain(|&pair| pair != AT_ODDS);
    // A run of a part of the cases then still meets every rule.
    fastrand::Rng::with_seed(0).shuffle(&mut pairs);
    pairs
}

fn count(pairs: &[[&str; 2]]) -> u64 {
    (CASES_A_PAIR * pairs.len()) as u64
}

fn of_pair(pairs: &[[&str; 2]], seed: u64) -> Maker {
    Maker::only(&pairs[seed as usize % pairs.len()], seed)
}

fn cases() -> impl Iterator<Item = (u64, Maker)> {
    let pairs = pairs();
    seeds(count(&pairs)).map(move |seed| (seed, of_pair(&pairs, seed)))
}

/// Whether a question has a rule that it cannot take. If so, its error must name one of those.
#[track_caller]
fn is_refused<T: Debug>(case: &Case, rules: &[(bool, &str)], ask: impl FnOnce() -> Result<T, Error>) -> bool {
    let names: Vec<&str> = rules.iter().filter(|(is_there, _)| *is_there).map(|(_, name)| *name).collect();
    if !names.is_empty() {
        let error = ask().unwrap_err().to_string();
        assert!(names.iter().any(|name| error.contains(name)), "{error:?} names none of {names:?}\n{case}");
    }
    !names.is_empty()
}

fn has_hazard(case: &Case) -> (bool, &'static str) {
    (!case.fires.is_empty() || case.layer.is_some(), "hazard")
}

fn has_closures(case: &Case) -> (bool, &'static str) {
    (!case.schedule.closures.is_empty(), "closure")
}

fn has_duration(case: &Case) -> (bool, &'static str) {
    (case.schedule.duration.is_some() || case.schedule.durations.is_some(), "a hazard that passes")
}

#[test]
fn every_keyword_is_among_the_rules() {
    // A preset only sets others, and `within` goes with the fields of every pair.
    for keyword in KEYWORDS.iter().filter(|keyword| !["preset", "within"].contains(&keyword.name)) {
        let is_listed = RULES.iter().any(|rule| rule.name.split(' ').next() == Some(keyword.name));
        assert!(is_listed, "add {} to single_rules.rs", keyword.name);
    }
}

#[test]
fn every_rule_changes_some_answer() {
    let answer = |names: &[&str], seed| {
        let case = Maker::only(names, seed).case;
        let waypoints = case.grid().route(&case.query()).unwrap().map(|route| route.waypoints().len());
        (naive::tradeoffs(&case), naive::from_start(&case), waypoints)
    };
    // Heights are only what the rules of slope need.
    for rule in RULES.iter().filter(|rule| rule.name != "elevation") {
        assert!((0..200).any(|seed| answer(&[rule.name], seed) != answer(rule.needs, seed)), "{}", rule.name);
    }
}

#[test]
fn two_rules_at_odds_are_refused_by_name() {
    let case = Maker::only(&AT_ODDS, 0).case;
    let error = case.grid().route(&case.query()).unwrap_err().to_string();
    assert!(error.contains("edge") && error.contains("nearest"), "{error}");
}

#[test]
fn routes_and_totals() {
    let pairs = pairs();
    check::routes(count(&pairs), &["wavefront", "jump-points", "dial"], |seed| of_pair(&pairs, seed));
}

#[test]
fn tradeoffs_and_explanations() {
    let mut searcher = Searcher::new();
    for (seed, Maker { case, .. }) in cases() {
        fronts::check_tradeoffs(&mut searcher, seed, &case);
        fronts::check_explanation(&mut searcher, seed, case);
    }
}

#[test]
fn fields_from_the_starts() {
    let mut searcher = Searcher::new();
    for (seed, mut maker) in cases() {
        for within in [f64::INFINITY, maker.pick(&[2.0, 7.5])] {
            fields::check_from_start(&mut searcher, seed, &maker.case, within);
        }
    }
}

#[test]
fn fields_towards_the_goals() {
    let mut searcher = Searcher::new();
    for (seed, mut maker) in cases() {
        let within = maker.pick(&[f64::INFINITY, f64::INFINITY, 2.0, 7.5]);
        let (case, grid, query) = (&maker.case, maker.case.grid(), maker.case.query());
        let field = |kind| grid.field(&query, kind);

        let threats = [has_hazard(case), has_closures(case), has_duration(case)];
        if !is_refused(case, &threats, || field(FieldKind::ToGoal)) {
            fields::check_to_goal(&mut searcher, seed, case, within);
        }
        if !is_refused(case, &[has_closures(case), has_duration(case)], || field(FieldKind::LeaveBy)) {
            fields::check_leave_by(&mut searcher, seed, case);
        }
        let turns = (case.traveller.turn_cost > 0.0, "turn cost");
        let budget = (![0, usize::MAX].contains(&case.allowance()), "budget");
        if !is_refused(case, &[&threats[..], &[turns, budget]].concat(), || field(FieldKind::Through)) {
            fields::check_through(&mut searcher, seed, case);
        }
    }
}
