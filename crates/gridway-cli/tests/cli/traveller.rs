//! The traveller's flags, and what is printed for them.

use std::f64::consts::{FRAC_PI_2, PI};

use serde_json::{Value, json};

use crate::support::{Folder, gridway};

const ROOMS: &str = "...#...\n...#...\n.......\n...#..X\n...#...\n";
const PLACED: &str = "ncols 3\nnrows 3\nxllcorner 10\nyllcorner 20\ncellsize 0.5\n0 0 0\n0 0 0\n0 0 0\n";

#[test]
fn no_route_names_its_cause_and_a_flag_that_helps() {
    for (flags, cause, words, flag) in [
        ("--to 3,6", "blocked", "the goal is itself blocked", "--snap"),
        ("--to 0,3", "walls", "the goal is a wall", "--breaches 1"),
        ("--to 1,2 --clearance 1", "clearance", "the goal is within the clearance", "--clearance"),
        ("--to 1,5 --body 2", "body", "too narrow for this body", "--body"),
        ("--to 1,5 --avoid 0,2,9,2", "avoid", "the cells to avoid", "--avoid"),
        ("--to 1,5 --fire 2,3@5 --margin 1", "margin", "the margin, not the fire", "--margin"),
    ] {
        let ran = gridway(&format!("route - --from 1,0 {flags}"), ROOMS);
        assert!(
            ran.status == 1 && [words, flag, "--nearest"].iter().all(|part| ran.out.contains(part)),
            "{ran:?}"
        );
        assert_eq!(gridway(&format!("route - --from 1,0 {flags} --json"), ROOMS).json()["cause"], cause);
        let ran = gridway(&format!("route - --from 1,0 {flags} --nearest"), ROOMS).done();
        assert!(ran.contains("No goal can be reached"), "{ran}");
    }
}

#[test]
fn advice_that_cannot_help_is_not_given() {
    for (flags, said, unsaid) in [
        ("--to 1,5 --fire 1,0", "no start is safe", "--nearest"),
        ("--to 4,0 --avoid 4,1 --clearance 1", "clearance of a cell to avoid", "--snap"),
        ("--to 3,6 --snap 0.9", "a larger --snap", "snapped"),
        ("--to 3,6 --snap 1 --avoid 2,3", "The goal (3, 6) was snapped to (2, 6)", "--snap"),
    ] {
        let ran = gridway(&format!("route - --from 1,0 {flags}"), ROOMS);
        assert!(ran.out.contains(said) && !ran.out.contains(unsaid), "{ran:?}");
    }
    let missing = gridway("route - --from 1,0 --to 3,6 --snap 1 --avoid 2,3 --json", ROOMS).json();
    assert_eq!((missing.get("snapped_start"), &missing["snapped_goal"]), (None, &json!([3, 6])));
}

#[test]
fn results_come_in_the_maps_coordinates() {
    let folder = Folder::with(&[("map.asc", PLACED)]);
    let flags = "--from-xy 11.2,20.2:3 --to 0,0:4 --avoid-xy 10.2,20.2,10.7,20.7 --cell-size map --waypoints";
    let route = folder.gridway(&format!("route map.asc {flags} --json -o out.csv"), "").json();
    assert_eq!([&route["cost"], &route["length"], &route["map_length"]], [9, 2, 2]);
    assert_eq!(route["waypoints"], json!([[2, 2], [0, 2], [0, 0]]));
    let poses = [(11.25, 20.25, FRAC_PI_2), (11.25, 21.25, PI), (10.25, 21.25, PI)];
    assert_eq!(
        route["poses"],
        poses.iter().map(|(x, y, heading)| json!({"x": x, "y": y, "heading": heading})).collect::<Value>()
    );
    let table = folder.read("out.csv");
    assert!(table.starts_with(
        "route,step,row,col,breach,x,y,waypoint\n0,0,2,2,0,11.25,20.25,1\n0,1,1,2,0,11.25,20.75,0"
    ));
    let field = folder.gridway("field map.asc --kind clearance --avoid 0,0,2,0 -o -", "").done();
    assert_eq!(field, "0,0.25,0.75\n".repeat(3));
    let dearer =
        folder.gridway("route map.asc --from 0,1 --to 2,1 --avoid 0,0,2,0 --inflate 0.5:1 --json", "").json();
    assert_eq!(dearer["cost"], 3);
}

#[test]
fn each_pair_of_a_batch_has_its_own_exemptions() {
    let folder = Folder::with(&[("map", ".....\n"), ("pairs", "0,0,0,2\n0,0,0,4\n0,9,0,0\n0,2,0,4\n")]);
    let table = folder.gridway("batch map pairs --avoid 0,0 --avoid 0,2 --avoid 0,4 --nearest", "").done();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.iter().map(|row| row[3]).collect::<Vec<_>>(), ["2", "1", "", "2"]);
    assert!(
        rows[1][5].contains("(0, 1) is the nearest, 3 cells away") && rows[2][5].starts_with("error"),
        "{table}"
    );
}

#[test]
fn the_terminal_shows_limits_the_body_and_waypoints() {
    let drawn =
        gridway("route - --from 0,0 --to edge --body 2 --avoid 2,3 --snap 1", "#...\n#...\n#...\n").done();
    assert!(
        drawn.contains("(0, 0) was snapped to (0, 1)") && drawn.contains("#So.\n#oo.\n#..:\n"),
        "{drawn}"
    );
    let drawn = gridway("route - --waypoints", "S..\n##.\n##G\n").done();
    assert!(drawn.contains("3 waypoints: (0, 0) (0, 2) (2, 2)") && drawn.contains("S>*\n"), "{drawn}");
}

#[test]
fn bad_values_are_errors_and_idle_ones_get_a_note() {
    for (flags, words) in [
        ("--avoid 5,0", "outside the map"),
        ("--avoid 1,2,3", "ROW,COL,ROW,COL"),
        ("--avoid-xy 1,2", "coordinates"),
        ("--body 0", "body"),
        ("--body 1.5", "whole number"),
        ("--inflate 2", "RADIUS:COST"),
        ("--inflate -1:2", "radius of inflate"),
        ("--from 0,0:-1 --to 1,1", "cost of the start"),
        ("--from 0,0 --to edge:2", "edge or ROW,COL"),
        ("--from 0,0 --nearest", "--to ROW,COL"),
        ("--from 0,2 --body 2", "--snap"),
        ("--from 0,2 --body 9 --snap 99", "line of sight"),
        ("--facing up", "ne"),
    ] {
        gridway(&format!("route - {flags}"), ROOMS).fails_with(&[words]);
    }
    let folder = Folder::with(&[]);
    folder
        .gridway("field - --kind to-goal --to 0,0 --turn-cost 1 -o a.csv --next b.csv", ROOMS)
        .fails_with(&["turn cost"]);
    for (flags, note) in [("--facing n", "without --turn-cost"), ("--clearance 0.22", "it is in cells")] {
        assert!(gridway(&format!("route - {flags}"), ROOMS).err.contains(note), "{flags}");
    }
}
