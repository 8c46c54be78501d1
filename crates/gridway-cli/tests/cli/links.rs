//! Links, stairs and one-way cells on one map.

use serde_json::{Value, json};

use crate::support::{Folder, esri_grid, gridway};

const SPLIT: &str = "S.X.G\n";

#[test]
fn a_link_goes_one_way_and_stairs_go_both() {
    let route = gridway("route - --link 0,1,0,3:5 --json", SPLIT).json();
    assert_eq!([&route["cost"], &route["steps"], &route["length"]], [7, 3, 2]);
    assert_eq!((&route["links"], &route["waits"]), (&json!([1]), &Value::Null));
    assert_eq!(gridway("route - --link 0,3,0,1 --json", SPLIT).json()["found"], false);
    assert!(
        gridway("route - --stairs 0,3,0,1", SPLIT)
            .done()
            .contains("Takes the stairs from (0, 1) to (0, 3).\n")
    );
    let both = gridway("route - --stairs 0,3,0,1:2 --link 0,1,0,3", SPLIT).done();
    assert!(both.contains("Takes a link from (0, 1) to (0, 3).\n"), "{both}");
    assert_eq!(gridway("route --size 1,2 --link 0,1,0,0 --json", "").json()["links"], json!([]));
}

#[test]
fn every_command_takes_links_from_a_file() {
    let folder = Folder::with(&[
        ("map", SPLIT),
        ("links.csv", "from_row,from_col,to_row,to_col,cost\n0,1,0,3,5\n"),
        ("pairs", "0,0,0,4\n0,4,0,0\n"),
        // A word that reads as a value is one.
        ("0,1,0,3", "nonsense"),
    ]);
    let out = |command: &str| folder.gridway(command, "").notes(&[]);
    assert_eq!(
        out("matrix map --from 0,0 --from 0,4 --to 0,0 --to 0,4 --link links.csv -o -"),
        "start_id,1,2\n1,0,7\n2,inf,0\n"
    );
    assert!(
        out("batch map pairs --stairs links.csv").ends_with("0,0\t0,4\t7\t3\t0\t\n0,4\t0,0\t7\t3\t0\t\n")
    );
    assert!(out("route map --each-start --link 0,1,0,3").ends_with("1\t1\t0,0\t0,4\t3\t3\t0\t2\t\n"));
    assert_eq!(out("field map --kind to-goal --link links.csv -o - --next next.csv"), "7,6,inf,1,0\n");
    assert_eq!(folder.read("next.csv"), "1,17,-1,1,0\n");
    folder.gridway("route map --link links.csv -o links.csv", "").fails_with(&["one of the inputs"]);
    folder.gridway("field map --kind clearance --link links.csv -o -", "").notes(&["--link has no effect"]);
}

#[test]
fn a_link_has_no_length_and_no_heading_on_the_ground() {
    let folder = Folder::with(&[("map.asc", &esri_grid((0.0, 0.0), 10.0, "0 0 1 0\n0 0 1 0\n"))]);
    let flags = "route map.asc --from 0,0 --to 0,3 --avoid 1,0,1,1 --link-xy 15,15,35,5 --cell-size map";
    let route = folder.gridway(&format!("{flags} --waypoints --json -o route.csv"), "").json();
    assert_eq!([&route["map_length"], &route["length"]], [20, 20]);
    let headings: Vec<f64> = (0..4).map(|index| route["poses"][index]["heading"].as_f64().unwrap()).collect();
    assert_eq!(headings, [0.0, 0.0, 90f64.to_radians(), 90f64.to_radians()]);
    assert!(folder.read("route.csv").starts_with(
        "route,step,row,col,breach,x,y,waypoint,link\n0,0,0,0,0,5,15,1,0\n0,1,0,1,0,15,15,1,1\n"
    ));
    folder.gridway(&format!("{flags} -o route.geojson"), "").done();
    assert!(folder.read("route.geojson").contains(r#""links":[1]"#));
}

#[test]
fn marked_one_way_cells_keep_the_ways_that_a_layer_allows_too() {
    let folder = Folder::with(&[("map", "S<G\n"), ("west.csv", "15,4,15\n"), ("any.csv", "15,,15\n")]);
    let cause =
        |flags: &str| folder.gridway(&format!("route map --json {flags}"), "").json()["cause"].clone();
    assert_eq!(cause("--legend <=west"), "directions");
    assert_eq!(cause("--legend <=west --directions any.csv"), "directions");
    assert_eq!(cause("--legend <=east+west --directions any.csv"), Value::Null);
    assert_eq!(cause("--legend <=east+west --directions west.csv"), "directions");
    assert!(folder.gridway("route map --legend <=west", "").out.contains("one-way cells close every way"));
}

#[test]
fn bad_links_and_directions() {
    let folder = Folder::with(&[("map", SPLIT), ("ways.csv", "15,16,15,1,1\n"), ("far.csv", "0,1,0,9\n")]);
    for (flags, parts) in [
        ("--link 0,1,0", &["ROW,COL,ROW,COL", "nor is there a file"][..]),
        ("--link 0,1,0,9", &["(0, 9)", "outside"]),
        ("--stairs 0,1,0,3:-1", &["cost of the link from (0, 1) to (0, 3)"]),
        ("--link 0,1,0,3:nan", &["not a finite number"]),
        ("--link 0,0,1,0,0,3", &["--link", "only with --storey"]),
        ("--stairs-xy 1,1,2,2", &["--stairs-xy needs a map with coordinates"]),
        ("--stairs far.csv", &["far.csv: line 1"]),
        ("--directions ways.csv", &["ways.csv", "16 at (0, 1)"]),
        ("--directions ways.csv --directions ways.csv", &["--directions is given 2 times"]),
        ("--stairs-cost -1", &["--stairs-cost must be 0 or more"]),
        ("--legend ~=sideways", &["\"sideways\" is not"]),
    ] {
        folder.gridway(&format!("route map {flags}"), "").fails_with(parts);
    }
    gridway("route - --stairs-cost 2", "SHG\n")
        .notes(&["lead nowhere without --storey", "--stairs-cost has no effect"]);
}
