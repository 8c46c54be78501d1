//! The JSON that the commands print, and their exit statuses.

use serde_json::{Value, json};

use super::listing::{self, Lines};
use crate::support::{Folder, Ran};

/// Commands, each with the objects that it prints. Those may gain keys.
const SCENARIOS: &[(&str, &[&str])] = &[
    (
        "route map --breaches 1 --fire-pace 2.5 --json",
        &[
            r#"{"format":1,"found":true,"cost":3,"steps":3,"breaches":1,"slack":2.5,"path":[[0,0],[0,1],[0,2],[1,2]],"exits":false,"breached":[[0,2]]}"#,
        ],
    ),
    ("route map --json", &[r#"{"format":1,"found":false,"without_hazard":false,"breaches_needed":1}"#]),
    (
        "tradeoffs map --breaches 1 --no-hazard --json",
        &[
            r#"{"format":1,"routes":[{"format":1,"found":true,"cost":3,"steps":3,"breaches":1,"slack":null,"path":[[0,0],[0,1],[0,2],[1,2]],"exits":false,"breached":[[0,2]]}]}"#,
        ],
    ),
    ("tradeoffs map --json", &[r#"{"format":1,"routes":[],"without_hazard":false,"breaches_needed":1}"#]),
    (
        "batch map pairs --json",
        &[
            r#"{"format":1,"found":true,"cost":1,"steps":1,"breaches":0,"slack":1,"exits":false,"breached":[]}"#,
            r#"{"format":1,"found":false}"#,
            r#"{"format":1,"found":false,"error":"the start (0, 2) is a wall; choose a floor cell"}"#,
        ],
    ),
    (
        "batch map pairs --json --paths --explain",
        &[
            r#"{"format":1,"found":true,"cost":1,"steps":1,"breaches":0,"slack":1,"path":[[0,0],[0,1]],"exits":false,"breached":[]}"#,
            r#"{"format":1,"found":false,"without_hazard":false,"breaches_needed":1}"#,
            r#"{"format":1,"found":false,"error":"the start (0, 2) is a wall; choose a floor cell"}"#,
        ],
    ),
    (
        "batch map scenario --json",
        &[
            r#"{"format":1,"found":true,"cost":1,"steps":1,"breaches":0,"slack":1,"exits":false,"breached":[],"published":1,"matches":true}"#,
            r#"{"format":1,"found":false,"error":"the start (0, 2) is a wall; choose a floor cell","published":1,"matches":false}"#,
        ],
    ),
    (
        "info map --json",
        &[
            r#"{"format":1,"file_format":"text","rows":2,"cols":3,"counts":{"floor":4,"wall":1,"blocked":1},"cost_range":[1,1],"starts":[[0,0]],"goals":[[1,2]],"fires":[[1,0]],"transform":null,"epsg":null}"#,
        ],
    ),
    (
        "stress boj2206 --json -- echo 7",
        &[
            r#"{"format":1,"verdict":"wrong-answer","input":"1 1\n0\n","expected":"1\n","got":"7\n","detail":"its output is not right","passed":0,"saved":["./boj2206-1.in","./boj2206-1.out"]}"#,
        ],
    ),
    ("info placed --json", &[r#"{"file_format":"asc","transform":[10,2,0,2,0,-2]}"#]),
    (
        "route placed --from 0,0 --to 0,1 --zone 0,0,0,0:blocked --snap 2 --nearest --waypoints --json",
        &[r#"{"length":0,"reached":true,"gap":0,"snapped_start":[0,0],"waypoints":[[0,1]]}"#],
    ),
    (
        "route placed --json",
        &[r#"{"map_length":2,"poses":[{"x":11,"y":1,"heading":0},{"x":13,"y":1,"heading":0}]}"#],
    ),
    ("batch map named --json", &[r#"{"found":true,"id":7}"#, r#"{"found":false,"id":"far"}"#]),
    ("info --size 1,2 --elevation placed --json", &[r#"{"height_range":[3,4]}"#]),
    (
        "route map --from 0,1 --from 1,2 --from 0,2 --to 0,0 --fire-pace 3 --each-start --json",
        &[
            r#"{"found":true,"cost":1,"start_id":1,"goal_id":1,"leave_by":2,"any_time":false,"note":null}"#,
            r#"{"found":false,"cause":"walls","start_id":2,"goal_id":null,"leave_by":null,"any_time":false}"#,
            r#"{"found":false,"error":"the start (0, 2) is a wall; choose a floor cell","start_id":3}"#,
        ],
    ),
    (
        "matrix map --from 0,1 --from 0,2 --to 0,0 --to 1,2 --no-hazard --json",
        &[
            r#"{"format":1,"start_ids":[1,2],"goal_ids":[1,2],"totals":[[1,null],null],"errors":[{"start_id":2,"error":"the start (0, 2) is a wall; choose a floor cell"}]}"#,
        ],
    ),
    (
        "route map --no-hazard --link 0,1,1,2:4 --json",
        &[r#"{"cost":5,"steps":2,"path":[[0,0],[0,1],[1,2]],"links":[1]}"#],
    ),
    (
        "route --size 1,2 --closed 0,1@0:3 --json",
        &[r#"{"cost":1,"steps":3,"path":[[0,0],[0,1]],"waits":[[0,2]],"times":[0,3]}"#],
    ),
    (
        "route landing --storey landing --from 1,0,0 --to 0,0,0 --json",
        &[r#"{"path":[[1,0,0],[1,0,1],[0,0,1],[0,0,0]],"links":[1]}"#],
    ),
    (
        "info landing --storey landing --legend .=east --json",
        &[r#"{"format":1,"flights":1,"storeys":[{"stairs":[[0,0,1]],"one_way":1},{"stairs":[[1,0,1]]}]}"#],
    ),
    ("route no-such-map --json", &[]),
];

fn run(command: &str) -> (Ran, Vec<Value>) {
    let folder = Folder::with(&[
        // No two routes tie, as which of them comes back is not promised.
        ("map", "S.#\nFXG\n"),
        ("landing", ".H\n"),
        ("named", "id,r1,c1,r2,c2\n7,0,0,0,1\nfar,0,0,1,2\n"),
        ("pairs", "0,0,0,1\n0,0,1,2\n0,2,0,0\n"),
        ("scenario", "0 m 3 2 0 0 1 0 1\n0 m 3 2 2 0 1 0 1\n"),
        ("placed", "ncols 2\nnrows 1\nxllcorner 10\nyllcorner 0\ncellsize 2\n3 4\n"),
    ]);
    let ran = folder.gridway(command, "");
    let objects = ran.out.lines().map(|line| line.parse().unwrap()).collect();
    (ran, objects)
}

/// Adds a line for `value` and for everything in it.
fn add_types(path: &str, value: &Value, lines: &mut Lines) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(elements) => {
            for element in elements {
                add_types(&format!("{path}[]"), element, lines);
            }
            "array"
        }
        Value::Object(members) => {
            for (key, member) in members {
                add_types(&format!("{path}.{key}"), member, lines);
            }
            "object"
        }
    };
    lines.insert(format!("{path}: {kind}"));
    if path.ends_with(".format") {
        lines.insert(format!("{path} = {value}"));
    }
}

/// Whether `printed` is `expected`, but for keys that it has besides.
fn holds(printed: &Value, expected: &Value) -> bool {
    match (printed, expected) {
        (Value::Object(printed), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| printed.get(key).is_some_and(|found| holds(found, value)))
        }
        (Value::Array(printed), Value::Array(expected)) => {
            printed.len() == expected.len() && printed.iter().zip(expected).all(|(a, b)| holds(a, b))
        }
        _ => printed == expected,
    }
}

#[test]
fn the_keys_and_exit_statuses() {
    let mut lines = Lines::new();
    for (command, _) in SCENARIOS {
        let (ran, objects) = run(command);
        lines.insert(format!("gridway {command}  exit status {}", ran.status));
        for (number, object) in (1..).zip(&objects) {
            add_types(&format!("gridway {command}  line{number}"), object, &mut lines);
        }
    }
    listing::expect("json.txt", &lines);
}

#[test]
fn the_values() {
    for (command, expected) in SCENARIOS {
        let (ran, objects) = run(command);
        let expected = expected.iter().map(|line| line.parse().unwrap()).collect();
        assert!(holds(&Value::Array(objects), &Value::Array(expected)), "{command}: {ran:?}");
    }
}

#[test]
fn a_key_may_be_added_but_not_changed() {
    let types = |value: &Value| {
        let mut lines = Lines::new();
        add_types("", value, &mut lines);
        lines
    };
    let released = json!({"format": 1, "routes": [{"cost": 3}]});
    let grown = json!({"format": 1, "routes": [{"cost": 3, "new": true}]});
    assert!(holds(&grown, &released) && types(&grown).is_superset(&types(&released)));
    for changed in [
        json!({"format": 2, "routes": [{"cost": 3}]}),
        json!({"format": 1, "routes": [{"cost": "3"}]}),
        json!({"format": 1, "routes": [{"total": 3}]}),
    ] {
        assert!(!holds(&changed, &released) && !types(&changed).is_superset(&types(&released)), "{changed}");
    }
}
