//! Places from files, and layers that do not have the map's extent.

use serde_json::json;

use crate::support::{Folder, saved_forms};

const MAP: &str = "ncols 5\nnrows 3\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -1\n\
    2 2 2 2 2\n2 2 2 2 2\n2 2 2 2 -1\n";
const HOUSES: &str = "name,x,y,cost\nMill,105,225,0\nGone,0,0,0\nBarn,125,205,1\n";
/// It covers the last column of the map, and one more.
const REFUGES: &str = "ncols 2\nnrows 3\nxllcorner 140\nyllcorner 200\ncellsize 10\n7 7\n0 0\n7 9\n";
/// It crosses the map from top to bottom, through the corners of cells.
const FENCE: &str = r#"{"type": "LineString", "coordinates": [[110, 230], [140, 200]]}"#;

fn folder() -> Folder {
    Folder::with(&[
        ("map.asc", MAP),
        ("houses.csv", HOUSES),
        ("refuges.asc", REFUGES),
        ("fence.geojson", FENCE),
    ])
}

#[test]
fn a_route_joins_places_and_says_which() {
    let folder = folder();
    let ran = folder.gridway("route map.asc --from houses.csv --to refuges.asc", "");
    for note in
        ["houses.csv: left out 1 place off the map: \"Gone\"", "is cut to the map", "1 cell is not floor"]
    {
        assert!(ran.err.contains(note), "{ran:?}");
    }
    assert!(ran.done().starts_with("Route from (0, 0) to (0, 4): cost 8, 4 steps, 0 breaches.\nThe start is place Mill.\nThe goal is place 7.\n"));
    for form in saved_forms(HOUSES) {
        let route = folder.gridway("route map.asc --from=-:10 --to 2,3 --json", form).json();
        assert_eq!((&route["cost"], &route["path"][0]), (&json!(13), &json!([2, 2])));
    }
}

#[test]
fn a_place_without_an_id_goes_by_its_number_among_all_that_were_given() {
    let folder = folder();
    let goal = |from: &str| {
        let flags = format!("route map.asc --from {from} --to-xy 145,225 --to 0,0 --to - --to 2,0");
        folder.gridway(&flags, "9,9\n1,2\n").done().lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(
        ["0,0", "1,2", "2,0", "0,4"].map(goal),
        [1, 3, 4, 5].map(|id| format!("The goal is place {id}."))
    );
}

#[test]
fn a_line_is_a_barrier_to_every_move() {
    let folder = folder();
    for flag in ["--avoid", "--keep-out"] {
        let flags = format!(
            "route map.asc --from 2,0 --to 0,4 --moves 8 --corners always --json {flag} fence.geojson"
        );
        assert_eq!(folder.gridway(&flags, "").json()["found"], false, "{flag}");
    }
}

#[test]
fn fires_ignite_at_their_own_times() {
    let folder = Folder::with(&[("fires@1.csv", "row,col,time\n0,0,0\n0,4,2\n")]);
    let arrival = |fire: &str| {
        folder.gridway(&format!("field --size 1,5 --fire {fire} --kind arrival -o -"), "").done()
    };
    assert_eq!([arrival("fires@1.csv"), arrival("fires@1.csv@10")], ["0,1,2,3,2\n", "10,11,12,13,12\n"]);
}

#[test]
fn a_word_that_reads_as_a_value_is_no_file() {
    let folder = Folder::with(&[("0,1", "row,col\n0,2\n"), ("edge", "row,col\n0,2\n")]);
    assert_eq!(
        folder.gridway("route --size 1,4 --from 0,1 --to edge --json", "").json()["path"],
        json!([[0, 1]])
    );
    for flag in ["--from", "--to", "--fire", "--avoid"] {
        folder
            .gridway(&format!("route --size 5,5 {flag} 3;4"), "")
            .fails_with(&["ROW,COL", "nor is there a file"]);
    }
    folder.gridway("route --size 1,4 --from ./0,1:x", "").fails_with(&["not a finite number"]);
    folder.gridway("route --size 1,4 --from ./0,1:-1", "").fails_with(&["0 or more"]);
    folder.gridway("route --size 1,4 --to ./edge --to edge", "").fails_with(&["not both"]);
    folder.gridway("route - --to -", "...").fails_with(&["standard input"]);
}

#[test]
fn files_of_places_are_not_written_over() {
    let folder = folder();
    for flags in
        ["--from houses.csv:1", "--to houses.csv", "--fire houses.csv --no-hazard", "--avoid houses.csv"]
    {
        folder
            .gridway(&format!("route map.asc {flags} -o houses.csv"), "")
            .fails_with(&["one of the inputs"]);
    }
    folder
        .gridway("route map.asc --keep-out fence.geojson -o fence.geojson", "")
        .fails_with(&["one of the inputs"]);
}

#[test]
fn only_a_hazard_must_cover_the_whole_map() {
    let folder = folder();
    let ran = folder.gridway("field map.asc --cost refuges.asc --from 0,4 --kind from-start -o -", "");
    assert!(ran.err.contains(
        "refuges.asc: the layer is cut to the map, and covers only rows 0 to 2 and columns 4 to 4"
    ));
    assert!(ran.done().starts_with("inf,inf,inf,inf,0\ninf,inf,inf,inf,0\n"));
    for flag in ["--arrival", "--fire"] {
        let ran = folder.gridway(&format!("route map.asc {flag} refuges.asc --clock cost"), "");
        ran.fails_with(&["refuges.asc", "would call it safe", "-srcwin 4 0 1 3"]);
    }
}
