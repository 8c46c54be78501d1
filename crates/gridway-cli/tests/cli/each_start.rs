//! `route --each-start`

use serde_json::{Value, json};

use crate::support::{Folder, gridway};

const MAP: &str = "F.......\n########\n....#.#.\n";
const COMMAND: &str = "route map --from houses.csv --to refuges.csv --each-start --depart 2";

/// With a house that gets out, one that is too late, one that is safe, one that is shut in, and one on a wall.
fn village() -> Folder {
    Folder::with(&[
        ("map", MAP),
        ("houses.csv", "name,row,col\n\"Mill, Old\",0,4\n=late(),0,1\nsafe,2,0\nshut,2,5\nwall,1,0\n"),
        ("refuges.csv", "id,row,col\n10,0,7\n20,2,3\n"),
    ])
}

#[test]
fn every_start_has_a_row_with_its_route_or_its_reason() {
    let folder = village();
    let printed = folder
        .gridway(&format!("{COMMAND} -o routes.csv"), "")
        .notes(&["not floor", "3 of 5 starts have no route"]);
    let table = r#"start_id,goal_id,from,to,cost,steps,breaches,length,slack,leave_by,note
"Mill, Old",10,"0,4","0,7",3,3,0,3,2,4,
'=late(),,"0,1",,,,,,,1,no route: the hazard cuts off every way that is not begun before 1
safe,20,"2,0","2,3",3,3,0,3,inf,inf,
shut,,"2,5",,,,,,,-inf,"no route: walls close every way; 1 breach would get through; try --breaches 1, or --nearest to get as close as possible"
wall,,"1,0",,,,,,,,"error: the start (1, 0) is a wall; choose a floor cell, or let --snap DISTANCE reach one"
"#;
    assert_eq!(folder.read("routes.csv"), table);
    assert_eq!(printed.lines().nth(1), Some("Mill, Old\t10\t0,4\t0,7\t3\t3\t0\t3\t2\t4\t"));
    assert!(folder.gridway(&format!("{COMMAND} --no-explain"), "").done().contains("-inf\tno route\n"));
}

#[test]
fn json_and_the_layer_tell_any_time_from_no_way_out() {
    let folder = village();
    let printed = folder.gridway(&format!("{COMMAND} --json -o routes.geojson"), "").done();
    let layer: Value = folder.read("routes.geojson").parse().unwrap();
    let (features, lines) = (layer["features"].as_array().unwrap(), Vec::from_iter(printed.lines()));
    let expected = [
        ("Mill, Old", Some(10), Some(4.0), false),
        ("=late()", None, Some(1.0), false),
        ("safe", Some(20), None, true),
        ("shut", None, None, false),
        ("wall", None, None, false),
    ];
    assert_eq!([features.len(), lines.len()], [expected.len(); 2]);
    for ((feature, line), (start, goal, leave_by, any_time)) in features.iter().zip(lines).zip(expected) {
        assert_eq!(feature["geometry"].is_null(), goal.is_none());
        for facts in [&feature["properties"], &line.parse().unwrap()] {
            let keys = ["start_id", "goal_id", "any_time", "found"];
            assert_eq!(json!(keys.map(|key| &facts[key])), json!([start, goal, any_time, goal.is_some()]));
            assert_eq!((facts["leave_by"].as_f64(), facts["note"].is_null()), (leave_by, goal.is_some()));
            assert_eq!([facts["cost"].as_f64(), facts["length"].as_f64()], [goal.map(|_| 3.0); 2]);
        }
    }
}

#[test]
fn each_route_is_that_of_its_start_alone() {
    let flags =
        "examples/warehouse.txt --moves 16 --fire-moves 8 --fire-pace 3 --breaches 1 --depart 4 --json";
    let starts = ["2,3", "1,1", "13,1", "1,30", "13,20", "1,12"];
    let printed =
        gridway(&format!("route {flags} --each-start --from {}", starts.join(" --from ")), "").done();
    assert_eq!(printed.lines().count(), starts.len());
    for (start, line) in starts.into_iter().zip(printed.lines()) {
        let (alone, line) =
            (gridway(&format!("route {flags} --from {start}"), "").json(), line.parse::<Value>().unwrap());
        let cost = |route: &Value| route["cost"].as_f64().map(|cost| (cost * 1e9).round());
        assert_eq!((cost(&line), &line["steps"]), (cost(&alone), &alone["steps"]), "{start}");
    }
}

#[test]
fn marks_are_numbered_and_the_status_says_whether_any_has_a_route() {
    let printed = gridway("route - --each-start", "S#\n#S\n").notes(&[]);
    assert_eq!(printed.lines().nth(2), Some("2\tedge\t1,1\t1,1\t1\t1\t0\t1\t"));
    let folder = Folder::with(&[]);
    let none = folder.gridway(
        "route - --each-start --from 0,0 --from 9,9 --draw a.png --draw a.html --draw a.gif",
        ".#G\n",
    );
    assert!(none.status == 1 && none.err.contains("2 of 2 starts"), "{none:?}");
    assert_eq!(folder.names(), ["a.gif", "a.html", "a.png"]);
    assert!(gridway("route - --each-start --verbose", "S.G\n").err.starts_with("plan: "));
    gridway("route - --each-start --play", "S.G\n").fails_with(&["--play"]);
    village().gridway(&format!("{COMMAND} -o houses.csv"), "").fails_with(&["one of the inputs"]);
}
