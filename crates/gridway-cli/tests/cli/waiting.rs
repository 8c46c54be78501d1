//! Closures, hazards that pass, and waiting.

use serde_json::{Value, json};

use crate::support::{Folder, esri_grid, gridway};

fn corridor(flags: &str) -> Value {
    gridway(&format!("route --size 1,4 --json {flags}"), "").json()
}

#[test]
fn waits_and_times_are_there_whenever_waiting_is_possible() {
    let route = corridor("--closed 0,1,0,2@-inf:1000000 --depart 10");
    assert_eq!([&route["cost"], &route["steps"]], [3, 999_992]);
    assert_eq!(route["waits"], json!([[0, 999_989]]));
    assert_eq!(route["times"], json!([10, 1_000_000, 1_000_001, 1_000_002]));
    let route = corridor("--closed 0,1@5:inf");
    assert_eq!(
        [&route["waits"], &route["times"], &route["slack"]],
        [&json!([]), &json!([0, 1, 2, 3]), &json!(4)]
    );
    assert_eq!(corridor("--closed 0,1@0:2.5 --clock cost")["waits"], json!([[0, 1.5]]));
    assert_eq!(corridor("--closed 0,1@-10:-7 --period 10")["steps"], 5);
}

#[test]
fn no_hazard_takes_all_of_it_away() {
    let flags = "--fire 0,1 --closed 0,2@0:inf --period 2.5 --hazard-duration 3 --no-hazard";
    assert_eq!(corridor(flags), corridor(""));
    let field = gridway(&format!("field --size 1,4 --to 0,3 --kind to-goal -o - {flags}"), "");
    assert_eq!(field.notes(&["--hazard-duration has no effect", "--period has no effect"]), "3,2,1,0\n");
}

#[test]
fn the_words_and_the_files_tell_of_waits() {
    let folder =
        Folder::with(&[("closed.csv", "row,col,from,until\n0,1,0,4\n0,2,9,inf\n"), ("pairs", "0,0,0,2\n")]);
    let out = |command: &str| {
        folder.gridway(&format!("{command} --size 1,3 --closed closed.csv --margin 1"), "").notes(&[])
    };
    let words = out("route -o route.csv --draw page.html");
    assert!(
        words.contains("a closure comes closest at (0, 2).\nWaits 3 at (0, 0), from time 0 to 3.\n"),
        "{words}"
    );
    assert_eq!(
        folder.read("route.csv"),
        "route,step,row,col,breach,time,wait\n0,0,0,0,0,0,3\n0,1,0,1,0,4,0\n0,2,0,2,0,5,0\n"
    );
    assert!(out("tradeoffs").contains("slack"));
    assert!(
        out("route --each-start")
            .starts_with("start_id\tgoal_id\tfrom\tto\tcost\tsteps\tbreaches\tlength\tslack\tnote\n")
    );
    assert_eq!(out("matrix --from 0,0 --to 0,2 --minimize steps -o -"), "start_id,1\n1,5\n");
    assert_eq!(out("field --from 0,0 --kind from-start --minimize steps -o -"), "0,4,5\n");
    let [short, long] =
        ["", "--paths"].map(|flag| out(&format!("batch pairs --json {flag}")).parse::<Value>().unwrap());
    assert_eq!(
        [&short["waits"], &short["times"], &long["times"]],
        [&json!([[0, 3]]), &Value::Null, &json!([0, 4, 5])]
    );
}

#[test]
fn a_hazard_passes_after_a_number_or_a_layer() {
    let folder = Folder::with(&[
        ("map.asc", &esri_grid((0.0, 0.0), 10.0, "0 0 0\n")),
        ("arrival.csv", "inf,1,inf\n"),
        ("stay.csv", "0,6,0\n"),
        ("ever.csv", "0,,0\n"),
        ("stay.asc", &esri_grid((0.0, 0.0), 10.0, "0 6 0\n")),
    ]);
    let run =
        |flags: &str| folder.gridway(&format!("route map.asc --json --arrival arrival.csv {flags}"), "");
    assert_eq!(run("--hazard-duration 4 --draw page.html").json()["steps"], 6);
    assert_eq!(run("--hazard-duration stay.csv").json()["steps"], 8);
    assert_eq!(run("--hazard-duration ever.csv").json()["found"], false);
    assert_eq!(run("--hazard-duration 4 --closed-xy 15,5@5:9").json()["steps"], 10);
    assert_eq!(run("--hazard-duration 4 --each-start").json().get("leave_by"), None);
    run("--hazard-duration stay.asc").fails_with(&["--clock"]);
}

#[test]
fn no_route_names_the_closures() {
    let ran = gridway("route --size 1,3 --closed 0,1@0:inf", "");
    assert!(ran.status == 1 && ran.out.contains("the closures cut off every way"), "{ran:?}");
    assert!(
        gridway("route --size 1,3 --closed 0,1@2:inf --margin 2", "")
            .out
            .contains("the margin, not the closures,")
    );
    let route = corridor("--closed 0,1@0:inf");
    assert_eq!([&route["cause"], &route["without_hazard"]], [&json!("closed"), &json!(true)]);
}

#[test]
fn bad_closures() {
    for (command, parts) in [
        ("route --closed 0,1", &["@FROM:UNTIL"][..]),
        ("route --closed 0,1@nan:3", &["\"nan\" is not a time"]),
        ("route --closed 0,1@5:3", &["closure of (0, 1)", "the earlier first"]),
        ("route --closed 0,9@0:3", &["--closed (0, 9) is outside the map"]),
        ("route --closed 0,1@0:3 --period 2.5", &["period", "whole"]),
        ("route --closed 0,1@0:3 --period 0", &["period"]),
        ("route --fire 0,1 --hazard-duration -1", &["duration"]),
        ("route --fire 0,1 --hazard-duration 1 --hazard-duration 2", &["--hazard-duration is given 2 times"]),
        ("field --to 0,0 --kind to-goal -o - --closed 0,1@0:3", &["no to-goal field", "--no-hazard"]),
        ("field --to 0,0 --kind leave-by -o - --fire 0,2 --hazard-duration 3", &["no leave-by field"]),
    ] {
        gridway(&format!("{command} --size 1,3"), "").fails_with(parts);
    }
    gridway("route --size 9000,9000 --closed 0,0,8999,8999@0:1", "")
        .fails_with(&["--closed needs", "--max-memory"]);
}
