//! The queries of `data/`, whose answers come from another naive solver, on every kernel that accepts them.

use std::collections::BTreeSet;

use gridway::{FieldKind, Route, Searcher};
use serde_json::Value;

use crate::case::{COMPASS, Case, Cell};
use crate::check::{from_every_kernel, walk};
use crate::ground::{GRASS, Pace};
use crate::naive;
use crate::passages::Passage;
use crate::seeds::{assert_covered, sample};

const TIME: &str = include_str!("../data/time.jsonl");

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Null is NaN.
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| value.as_str().map_or(f64::NAN, |text| text.parse().unwrap()))
}

fn rows(value: &Value) -> Vec<Vec<f64>> {
    list(value).iter().map(|row| list(row).iter().map(number).collect()).collect()
}

fn cell(value: &[Value]) -> Cell {
    (number(&value[0]) as usize, number(&value[1]) as usize)
}

fn paint_zones(case: &mut Case, zones: &[Value]) {
    for (row, col) in case.cells() {
        let covers = |zone: &&Value| {
            let (a, b) = (cell(list(zone)), cell(&list(zone)[2..]));
            (a.0.min(b.0)..=a.0.max(b.0)).contains(&row) && (a.1.min(b.1)..=a.1.max(b.1)).contains(&col)
        };
        let costs = zones.iter().filter(covers).map(|zone| zone[4].as_f64().unwrap_or(f64::INFINITY));
        match costs.reduce(f64::max) {
            Some(f64::INFINITY) => case.kinds[row][col] = b'X',
            Some(cost) => case.costs[row][col] = cost,
            None => {}
        }
    }
}

fn case_of(query: &Value) -> Case {
    let mut case = Case::new(list(&query["map"]).iter().map(|row| row.as_str().unwrap().into()).collect());
    let place = |value: &Value, words: &[&str]| words.iter().position(|word| value == word).unwrap();
    let cells = |value: &Value| list(value).iter().map(|each| cell(list(each))).collect();
    let costs = |value: &Value| {
        list(value).iter().map(|end| (cell(list(end)), end[2].as_f64().unwrap_or(0.0))).collect()
    };
    // The keys come in alphabetical order, which is also the order in which costs replace each other.
    for (key, value) in query.as_object().unwrap() {
        match &key[..] {
            "map" => {}
            "from" => (case.starts, case.traveller.start_costs) = (cells(value), costs(value)),
            "to" => {
                (case.edge, case.goals, case.traveller.goal_costs) =
                    (value == "edge", cells(value), costs(value))
            }
            "avoid" => case.traveller.limits.get_or_insert_default().avoid = cells(value),
            "body" => {
                case.traveller.overhang = number(value) as usize - 1;
                case.traveller.limits.get_or_insert_default();
            }
            "turn_cost" => case.traveller.turn_cost = number(value),
            "facing" => case.traveller.facing = Some(place(value, &COMPASS)),
            "nearest" => case.traveller.nearest = value == true,
            "base_cost" => case.costs.iter_mut().for_each(|row| row.fill(number(value))),
            "cost" => case.costs = rows(value),
            "zone" => paint_zones(&mut case, list(value)),
            "breaches" => case.budget = Some(value.as_u64().map_or(usize::MAX, |budget| budget as usize)),
            "breach_cost" => case.breach_cost = number(value),
            "minimize" => case.objective = place(value, &["cost", "steps", "breaches"]),
            "moves" => (case.eight, case.ground.knights) = (value != 4, value == 16),
            "elevation" => case.ground.heights = Some(rows(value)),
            "slope" if value == "tobler" => case.ground.pace = Pace::Tobler,
            "slope" => case.ground.pace = Pace::Langmuir(GRASS),
            "max_climb" => case.ground.max_climb = Some(number(value)),
            "max_drop" => case.ground.max_drop = Some(number(value)),
            "fire_moves" => case.ground.fire_diagonals = value == 8,
            "depart" => case.ground.depart = number(value),
            "cell_size" if value.is_array() => {
                (case.cell_size, case.ground.cell_height) = (number(&value[0]), Some(number(&value[1])))
            }
            "diagonal" => case.diagonal = number(value),
            "corners" => case.floors_beside = place(value, &["always", "one", "never"]),
            "pricing" => case.average = value == "average",
            "cell_size" => case.cell_size = number(value),
            "fire" => {
                case.fires = list(value).iter().map(|fire| (cell(list(fire)), number(&fire[2]))).collect()
            }
            "fire_pace" => case.pace = number(value),
            "arrival" => case.layer = Some(rows(value)),
            "margin" => case.margin = number(value),
            "shelter" => case.shelter = value == true,
            "clock" => case.cost_clock = value == "cost",
            "link" | "stairs" => case.passages.links.extend(list(value).iter().map(|link| Passage {
                from: cell(list(link)),
                to: cell(&list(link)[2..]),
                cost: number(&link[4]),
                is_stairs: key == "stairs",
            })),
            "directions" => {
                let whole = |row: Vec<f64>| row.into_iter().map(|ways| ways as u8).collect();
                case.passages.directions = Some(rows(value).into_iter().map(whole).collect())
            }
            "closed" => {
                let closure = |each: &Value| (cell(list(each)), number(&each[2]), number(&each[3]));
                case.schedule.closures = list(value).iter().map(closure).collect()
            }
            "period" => case.schedule.period = Some(number(value)),
            "hazard_duration" => case.schedule.duration = Some(number(value)),
            _ => panic!("{key} is not known"),
        }
    }
    case
}

/// The answers were rounded to nine decimals.
fn agree(found: &[f64], expected: &[f64]) -> bool {
    found.len() == expected.len()
        && found.iter().zip(expected).all(|(a, b)| a == b || (a - b).abs() < 1e-9 + 1e-14 * a.abs())
}

/// Returns the plans that it took.
fn check(line: &str, searcher: &mut Searcher) -> Vec<String> {
    let record: Value = line.parse().unwrap();
    let (case, expected) = (&case_of(&record["query"]), &record["expect"]);
    let (grid, query, mut plans) = (case.grid(), case.query(), Vec::new());
    let mut compare = |wanted: &[f64], ask: &dyn Fn(&mut Searcher) -> Result<Vec<f64>, gridway::Error>| {
        for (plan, found) in from_every_kernel(searcher, ask) {
            assert!(agree(&found, wanted), "{plan} gave {found:?}, not {wanted:?}, for {line}");
            plans.push(plan);
        }
    };
    let totals = |route: &Route| {
        walk(case, route);
        assert_eq!(route.reached(), expected["reached"] != false, "{line}");
        [route.cost(), route.steps() as f64, route.breaches() as f64]
    };
    let best: Vec<f64> =
        ["cost", "steps", "breaches"].iter().filter_map(|key| expected[key].as_f64()).collect();
    assert_eq!(expected["found"], !best.is_empty());
    compare(&best, &|searcher| Ok(searcher.route(&grid, &query)?.iter().flat_map(totals).collect()));
    compare(best.get(case.objective..=case.objective).unwrap_or(&[]), &|searcher| {
        Ok(Vec::from_iter(searcher.total(&grid, &query)?))
    });
    // None are recorded for a route that falls short.
    if expected["reached"] != false {
        compare(&rows(&expected["tradeoffs"]).concat(), &|searcher| {
            Ok(searcher.tradeoffs(&grid, &query)?.iter().flat_map(totals).collect())
        });
    }
    if let Some(without_hazard) = expected["without_hazard"].as_bool() {
        compare(
            &[without_hazard.into(), expected["breaches_needed"].as_f64().unwrap_or(-1.0)],
            &|searcher| {
                let why = searcher.explain(&grid, &query)?;
                Ok(vec![why.without_hazard.into(), why.breaches_needed.map_or(-1.0, |needed| needed as f64)])
            },
        );
    }
    let fields = [
        ("from_start", FieldKind::FromStart),
        ("to_goal", FieldKind::ToGoal),
        ("leave_by", FieldKind::LeaveBy),
    ];
    for (key, kind) in fields.into_iter().filter(|(key, _)| expected[key].is_array()) {
        compare(&rows(&expected[key]).concat(), &|searcher| {
            Ok(searcher.field(&grid, &query, kind)?.iter().collect())
        });
    }
    plans
}

#[test]
fn the_two_naive_solvers_agree_on_links_and_waiting() {
    let numbers = |(cost, steps, breaches): naive::Totals| [cost.float(), steps as f64, breaches as f64];
    for line in sample(TIME.lines()) {
        let record: Value = line.parse().unwrap();
        let (case, expected) = (&case_of(&record["query"]), &record["expect"]);
        let front: Vec<f64> = naive::tradeoffs(case).into_iter().flat_map(numbers).collect();
        let is_short = expected["reached"] == false;
        assert!(is_short || agree(&front, &rows(&expected["tradeoffs"]).concat()), "{front:?} for {line}");
        for (key, field) in [
            ("from_start", naive::from_start as fn(&Case) -> Vec<f64>),
            ("to_goal", naive::to_goal),
            ("leave_by", naive::leave_by),
        ] {
            let wanted = rows(&expected[key]).concat();
            assert!(wanted.is_empty() || agree(&field(case), &wanted), "{key} {:?} for {line}", field(case));
        }
    }
}

#[test]
fn every_kernel_gives_the_recorded_answers() {
    let files = [
        include_str!("../data/model.jsonl"),
        include_str!("../data/ties.jsonl"),
        include_str!("../data/traveller.jsonl"),
        include_str!("../data/terrain.jsonl"),
        TIME,
    ];
    let lines = files.into_iter().flat_map(str::lines);
    assert_eq!(lines.clone().count(), 1800);
    let mut searcher = Searcher::new();
    let plans: BTreeSet<String> = sample(lines).flat_map(|line| check(line, &mut searcher)).collect();
    let ran: BTreeSet<&str> = plans.iter().flat_map(|plan| plan.split(" + ")).collect();
    // These maps are too small for a window, or to use up a large budget. No allocation is recorded, nor a route
    // that is delayed by closures alone.
    let idle: Vec<_> = Searcher::kernels().filter(|name| !ran.contains(name)).collect();
    assert_covered!(idle == ["window", "lagrangian", "wait-or-avoid", "owners", "one-by-one"], "{idle:?}");
}
