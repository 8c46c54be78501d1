//! The generated queries of the engine's `tests/data`, whose answers come from a naive solver.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::gridway;

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned).replace("null", "nan")
}

fn joined(values: &[Value]) -> String {
    values.iter().map(plain).collect::<Vec<_>>().join(",")
}

fn flags(query: &Value, folder: &Path) -> String {
    let mut flags = Vec::new();
    for (key, value) in query.as_object().unwrap() {
        let values = match (&key[..], value) {
            ("map", _) => continue,
            (_, Value::Bool(_)) => vec![String::new()],
            ("cell_size", Value::Array(sides)) => vec![joined(sides)],
            ("cost" | "arrival" | "elevation" | "fire_pace" | "slope" | "directions", Value::Array(_)) => {
                let path = folder.join(format!("{key}.csv"));
                fs::write(&path, list(value).iter().map(|row| joined(list(row)) + "\n").collect::<String>())
                    .unwrap();
                vec![path.display().to_string()]
            }
            ("fire", _) => {
                list(value).iter().map(|fire| format!("{}@{}", joined(&list(fire)[..2]), fire[2])).collect()
            }
            ("closed", _) => list(value)
                .iter()
                .map(|closure| {
                    format!("{}@{}:{}", joined(&list(closure)[..2]), closure[2], plain(&closure[3]))
                })
                .collect(),
            ("zone" | "link" | "stairs", _) => list(value)
                .iter()
                .map(|priced| format!("{}:{}", joined(&list(priced)[..4]), plain(&priced[4])))
                .collect(),
            ("from" | "to", Value::Array(ends)) => ends
                .iter()
                .map(|end| format!("{}:{}", joined(&list(end)[..2]), end[2].as_f64().unwrap_or(0.0)))
                .collect(),
            (_, Value::Array(cells)) => cells.iter().map(|cell| joined(list(cell))).collect(),
            _ => vec![plain(value)],
        };
        flags.extend(values.iter().map(|value| format!("--{} {value}", key.replace('_', "-"))));
    }
    flags.join(" ")
}

#[test]
fn the_model() {
    check(include_str!("../../../gridway/tests/data/model.jsonl"), 600, |found, recorded| found == recorded);
}

#[test]
fn ties() {
    check(include_str!("../../../gridway/tests/data/ties.jsonl"), 300, rounds_to);
}

#[test]
fn the_traveller() {
    check(include_str!("../../../gridway/tests/data/traveller.jsonl"), 300, rounds_to);
}

#[test]
fn terrain() {
    check(include_str!("../../../gridway/tests/data/terrain.jsonl"), 300, rounds_to);
}

#[test]
fn links_and_waiting() {
    check(include_str!("../../../gridway/tests/data/time.jsonl"), 300, rounds_to);
}

/// These answers are recorded to nine decimals, which for a total over cliffs is more digits than a sum keeps.
pub fn rounds_to(found: f64, recorded: f64) -> bool {
    found == recorded || (recorded.is_finite() && (found - recorded).abs() <= 5e-10 + 1e-12 * recorded.abs())
}

fn check(lines: &str, count: usize, agree: fn(f64, f64) -> bool) {
    let numbers = |rows: &Value| -> Vec<f64> {
        list(rows).iter().flat_map(list).map(|value| plain(value).parse().unwrap()).collect()
    };
    let compare = |found: Value, recorded: &Value, case: &Value| {
        let (found, recorded) = (numbers(&found), numbers(recorded));
        let are_same =
            found.len() == recorded.len() && found.iter().zip(&recorded).all(|(&a, &b)| agree(a, b));
        assert!(are_same, "{found:?} are not {recorded:?} in {case}");
    };
    let folder = tempfile::tempdir().unwrap();
    let cases: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(cases.len(), count);
    for case in &cases {
        let (expected, flags) = (&case["expect"], flags(&case["query"], folder.path()));
        let map = joined(list(&case["query"]["map"])).replace(',', "\n");
        let route = gridway(&format!("route - --json {flags}"), &map).json();
        // No reason is recorded where even the nearest cell has no route.
        let keys = ["found", "steps", "breaches", "without_hazard", "breaches_needed"];
        for &key in &keys[..if case["query"]["nearest"] == true { 3 } else { 5 }] {
            assert_eq!(route[key], expected[key], "{key} of {case}");
        }
        if route["found"] == true {
            compare(json!([[route["cost"]]]), &json!([[expected["cost"]]]), case);
        }

        let front: Value = gridway(&format!("tradeoffs - --json {flags}"), &map).out.parse().unwrap();
        let totals = list(&front["routes"])
            .iter()
            .map(|route| json!([route["cost"], route["steps"], route["breaches"]]));
        assert_eq!(route["reached"] == false, expected["reached"] == false, "{case}");
        // None are recorded for a route that falls short.
        if expected["reached"] != false {
            compare(totals.collect(), &expected["tradeoffs"], case);
        }

        for key in ["from_start", "to_goal", "leave_by"].into_iter().filter(|&key| expected[key].is_array()) {
            let field =
                gridway(&format!("field - --kind {} -o - {flags}", key.replace('_', "-")), &map).done();
            let field = field.lines().map(|line| line.split(',').collect::<Value>()).collect();
            compare(field, &expected[key], case);
        }
    }
}
