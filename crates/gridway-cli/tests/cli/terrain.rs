//! Heights, slopes, knight's moves, and the hazard's paces.

use serde_json::json;

use crate::support::{Folder, esri_grid, gridway};

fn hill() -> Folder {
    Folder::with(&[
        ("hill.csv", "0,10,10\n"),
        ("both.csv", "degrees,factor\n-45,1\n0,2\n45,4\n"),
        ("up.csv", "0,2\n45,4\n"),
        ("tobler", "-45,9\n45,9\n"),
        ("bad.csv", "0,1\n10,steep\n"),
        ("dem.asc", &esri_grid((0.0, 0.0), 10.0, "-5 5 5\n-9999 5 5\n")),
        ("wide.asc", &esri_grid((-10.0, 0.0), 10.0, "7 0 10\n7 0 10\n")),
    ])
}

const ON_THE_HILL: &str = "route --size 1,3 --elevation hill.csv --cell-size 10";

#[test]
fn slopes_are_priced_and_limited() {
    let (folder, tobler) = (hill(), |slope: f64| 6.0 * (3.5 * (slope + 0.05).abs()).exp());
    for (flags, cost) in [
        // A file of this name is there too.
        ("--slope tobler", tobler(1.0) + tobler(0.0)),
        ("--slope ./tobler", 180.0),
        ("--slope langmuir", 20.0 + 14.4 + 60.0),
        ("--slope langmuir --langmuir 1,2,0,-3,-0.5 --from 0,2 --to 0,0", 20.0 + 20.0 + 30.0),
        ("--slope both.csv", 60.0),
        ("--slope both.csv --from 0,2 --to 0,0", 30.0),
        ("--max-drop 0", 20.0),
    ] {
        let route = folder.gridway(&format!("{ON_THE_HILL} --json {flags}"), "");
        assert_eq!(route.err, "", "{flags}");
        assert!((route.json()["cost"].as_f64().unwrap() - cost).abs() < 1e-9, "{flags}");
    }
    for flags in ["--max-climb 9", "--max-slope 44", "--slope up.csv --from 0,2 --to 0,0"] {
        assert_eq!(folder.gridway(&format!("{ON_THE_HILL} --json {flags}"), "").json()["cause"], "slope");
    }
}

#[test]
fn slopes_that_cannot_be_used_are_refused() {
    let folder = hill();
    gridway("route --size 1,3 --slope tobler", "").fails_with(&["--elevation FILE"]);
    let cases: [(&str, &[&str]); 7] = [
        ("--slope naismith", &["tobler or langmuir", "nor is there a file"]),
        ("--slope bad.csv", &["bad.csv", "line 2"]),
        ("--slope langmuir --langmuir 1,2,3", &["A,B,C,D,E"]),
        ("--slope langmuir --langmuir 1,-2,0,0,0", &["negative price"]),
        ("--slope both.csv -o both.csv", &["one of the inputs"]),
        ("--slope tobler -o hill.csv", &["one of the inputs"]),
        ("--slope - --cost -", &["standard input"]),
    ];
    for (flags, parts) in cases {
        folder.gridway(&format!("{ON_THE_HILL} {flags}"), "").fails_with(parts);
    }
    folder.gridway("route --size 2,3 --elevation hill.csv", "").fails_with(&["hill.csv", "1 x 3"]);
}

#[test]
fn an_elevation_is_fitted_to_the_map_and_may_be_the_map() {
    let folder = hill();
    let info = |flags: &str| folder.gridway(&format!("info --json {flags}"), "").json();
    for flags in ["dem.asc --elevation ./dem.asc", "--size 2,3 --elevation dem.asc"] {
        let facts = info(flags);
        assert_eq!([&facts["cost_range"], &facts["height_range"]], [&json!([1, 1]), &json!([-5, 5])]);
        assert_eq!((&facts["counts"]["blocked"], &facts["transform"][1]), (&json!(1), &json!(10)));
    }
    assert_eq!(info("wide.asc --elevation wide.asc --values cost")["cost_range"], json!([0, 10]));
    let words = folder.gridway("info dem.asc --classes *=floor --elevation wide.asc", "").notes(&["no-data"]);
    assert!(words.contains("3 floor") && words.contains("heights      from 0 to 10"), "{words}");
    folder
        .gridway("info --size 1,2 --elevation -", "4,-32768\n")
        .notes(&["holds -32768, which is read as a height"]);
}

#[test]
fn a_layer_of_paces_spreads_the_fire() {
    let folder = Folder::with(&[
        ("paces.csv", "1,2,5,,1\n"),
        ("2", "9,9,9,9,9\n"),
        ("map.asc", &esri_grid((0.0, 0.0), 1.0, "2 2 2\n")),
        ("short.asc", &esri_grid((0.0, 0.0), 1.0, "2 2\n")),
    ]);
    let arrival = |pace: &str| {
        folder.gridway(&format!("field --size 1,5 --fire 0,0 --kind arrival -o - --fire-pace {pace}"), "")
    };
    assert_eq!(arrival("paces.csv").notes(&[]), "0,2,7,inf,inf\n");
    assert_eq!(arrival("2").notes(&[]), "0,2,4,6,8\n");
    arrival("fast").fails_with(&["not a finite number", "nor is there a file"]);
    let route = |flags: &str| folder.gridway(&format!("route map.asc --from 0,1 --fire 0,0 {flags}"), "");
    route("--fire-pace short.asc").fails_with(&["short.asc", "would call it safe"]);
    route("--fire-pace short.asc --no-hazard").notes(&["--fire-pace has no effect"]);
    route("--fire-pace map.asc").fails_with(&["pace layer", "--clock cost"]);
    assert_eq!(route("--fire-pace map.asc --clock steps --json").json()["slack"], 2);
}

#[test]
fn flags_that_change_nothing_or_mislead_get_a_note() {
    let folder = hill();
    let cases: [(&str, &[&str]); 10] = [
        ("--elevation hill.csv", &["--elevation has no effect on prices"]),
        ("--elevation hill.csv --slope up.csv --cell-size 10", &["no move may go downhill"]),
        ("--elevation hill.csv --slope tobler --langmuir 1,1,0,0,0", &["without --slope langmuir"]),
        (
            "--fire-moves 8 --depart 3",
            &["--fire-moves has no effect without a fire", "--depart has no effect"],
        ),
        ("--fire 0,0@9 --corners one", &["--corners has no effect"]),
        ("--fire 0,0@9 --corners one --diagonal 1 --fire-moves 8", &[]),
        ("--fire 0,0@9 --moves 8", &["on diagonals it is slower"]),
        ("--fire 0,0@9 --moves 16", &["on diagonals it is slower"]),
        ("--fire 0,0@9 --moves 8 --fire-moves 4", &[]),
        ("--fire 0,0@9 --moves 8 --no-hazard", &[]),
    ];
    for (flags, notes) in cases {
        folder.gridway(&format!("route --size 1,3 {flags}"), "").notes(notes);
    }
    let field =
        |flags: &str| folder.gridway(&format!("field --size 1,3 --fire 0,0 --to 0,2 -o - {flags}"), "");
    field("--kind leave-by --depart 1").notes(&["--depart has no effect on this field"]);
    field("--kind arrival --elevation hill.csv --slope tobler")
        .notes(&["--slope has no effect on this field"]);
}

#[test]
fn knights_moves_are_drawn_joined_and_measured_straight() {
    let drawn = gridway("route --size 3,5 --moves 16", "").done();
    assert!(drawn.contains("S....\n.-\\..\n...-G\n"), "{drawn}");
    let folder = Folder::with(&[("map.asc", &esri_grid((0.0, 0.0), 1.0, "2 2\n2 2\n2 2\n"))]);
    let route = folder.gridway("route map.asc --moves 16 --json", "").json();
    assert_eq!(route["path"], json!([[0, 0], [2, 1]]));
    assert!((route["map_length"].as_f64().unwrap() - 5f64.sqrt()).abs() < 1e-12);
    assert_eq!(route["poses"][0]["heading"], (-2f64).atan2(1.0));
}

#[test]
fn the_drawn_fire_is_where_it_is_when_a_late_route_ends() {
    for clock in ["steps", "cost"] {
        let drawn = gridway(&format!("route - --depart 3 --clock {clock}"), "F.......S.G\n").done();
        assert!(
            drawn.contains("Slack 5") && drawn.contains("F~~~~~..S>G") && drawn.contains("at time 5"),
            "{drawn}"
        );
    }
}
