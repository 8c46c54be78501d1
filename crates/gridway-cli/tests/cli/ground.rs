//! Cell sizes: lengths on latitude and longitude against a geodesic library, presets, and the notes on units.

use geographiclib_rs::{Geodesic, InverseGeodesic};
use serde_json::Value;

use crate::support::{Folder, esri_grid, gridway};

const WGS_84: &str = r#"GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]"#;
const WEB_MERCATOR: &str = r#"PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Mercator_Auxiliary_Sphere"],UNIT["Meter",1.0]]"#;

fn level(corner: (f64, f64), cell_size: f64, side: usize) -> String {
    esri_grid(corner, cell_size, &format!("{}\n", "2 ".repeat(side)).repeat(side))
}

fn maps() -> Folder {
    Folder::with(&[
        ("metres.asc", &level((500.0, 900.0), 30.0, 3)),
        ("units.asc", &level((0.0, 0.0), 1.0, 3)),
        ("degrees.asc", &level((10.0, 60.0), 0.001, 3)),
        ("degrees.prj", WGS_84),
        ("unnamed.asc", &level((10.0, 60.0), 0.001, 3)),
        ("web.asc", &level((0.0, 8_399_692.89), 30.0, 3)),
        ("web.prj", WEB_MERCATOR),
        ("flat.csv", "5,5,5\n5,5,5\n5,5,5\n"),
        ("gap.csv", "5,nan,5\n5,5,5\n5,5,5\n"),
        ("feet.asc", &level((0.0, 0.0), 100.0, 3)),
        (
            "feet.prj",
            &WEB_MERCATOR
                .replace("Mercator_Auxiliary_Sphere", "Sinusoidal")
                .replace(r#""Meter",1.0"#, r#""Foot",0.3048"#),
        ),
        ("short.asc", &level((500.0, 900.0), 20.0, 2)),
        ("coarse.asc", &level((490.0, 890.0), 50.0, 3)),
        (
            "fire.geojson",
            r#"{"type":"Feature","properties":{"Time":9},"geometry":{"type":"Point","coordinates":[585,915]}}"#,
        ),
    ])
}

#[test]
fn lengths_on_latitude_and_longitude_are_those_of_geodesics() {
    let geodesic = |from: &Value, to: &Value| -> f64 {
        let [x, y, other_x, other_y] =
            [&from["x"], &from["y"], &to["x"], &to["y"]].map(|at| at.as_f64().unwrap());
        Geodesic::wgs84().inverse(y, x, other_y, other_x)
    };
    for (latitude, moves) in [-0.2, 35.0, -62.0, 84.0].into_iter().flat_map(|at| [(at, 8), (at, 16)]) {
        let folder = Folder::with(&[("map.asc", &level((170.0, latitude), 0.01, 41)), ("map.prj", WGS_84)]);
        // A route can go straight along a row, a column and a diagonal, and by knight's moves to the next two.
        for (goal, moves_needed) in
            [("0,40", 4), ("40,0", 4), ("40,40", 8), ("20,40", 16), ("40,20", 16), ("7,33", 99)]
        {
            let flags = format!("--from 0,0 --to {goal} --preset gis --moves {moves} --json");
            let route = folder.gridway(&format!("route map.asc {flags}"), "").json();
            let (poses, length) = (route["poses"].as_array().unwrap(), route["length"].as_f64().unwrap());
            let is_near = |metres: f64| (length / metres - 1.0).abs() < 1e-3;
            assert!(
                is_near(poses.windows(2).map(|pair| geodesic(&pair[0], &pair[1])).sum()),
                "{latitude} {flags}"
            );
            assert!(is_near(route["cost"].as_f64().unwrap() / 2.0), "{latitude} {flags}");
            let straight = geodesic(&poses[0], poses.last().unwrap());
            assert!(
                length > straight * 0.999 && (moves < moves_needed || is_near(straight)),
                "{latitude} {flags}"
            );
        }
    }
    let words = maps().gridway("route degrees.asc --from 0,0 --to 2,0 --cell-size ground", "").notes(&[]);
    assert!(words.contains("Length 222.82") && words.contains(" metres."), "{words}");
}

#[test]
fn a_cell_has_a_width_and_a_height() {
    let cost = |flags: &str| gridway(&format!("route --size 2,3 --json {flags}"), "").json()["cost"].clone();
    assert_eq!([cost("--cell-size 3,4"), cost("--cell-size 3,4 --moves 8")], [10, 8]);
    for bad in ["1,2,3", "wide", "3,"] {
        gridway(&format!("route --size 2,3 --cell-size {bad}"), "").fails_with(&["X|W,H|map|ground"]);
    }
    gridway("route --size 2,3 --cell-size 3,0", "").fails_with(&["cell size"]);
}

#[test]
fn flags_win_over_a_preset_and_a_scenario_does_not() {
    let folder = Folder::with(&[
        ("map.asc", &esri_grid((0.0, 0.0), 10.0, "2 -9999\n8 4\n")),
        ("one.scen", "version 1\n0 m 2 2 0 0 1 1 1\n"),
    ]);
    let diagonal = 2f64.sqrt();
    for (flags, cost) in [
        ("--preset gis", 30.0 * diagonal),
        ("--pricing enter --preset gis", 40.0 * diagonal),
        ("--preset gis --cell-size 1", 3.0 * diagonal),
        ("--preset gis --moves 4", 110.0),
        ("--preset robot", 120.0),
    ] {
        for command in ["route map.asc", "batch map.asc one.scen"] {
            let found = folder.gridway(&format!("{command} --json {flags}"), "").json();
            assert!((found["cost"].as_f64().unwrap() - cost).abs() < 1e-9, "{command} {flags}: {found}");
        }
    }
}

#[test]
fn a_size_that_the_map_cannot_give_is_refused_by_the_flag_that_asked() {
    for flag in ["--preset gis", "--preset robot", "--cell-size map", "--cell-size ground"] {
        gridway(&format!("route --size 2,2 {flag}"), "")
            .fails_with(&[&format!("{flag} needs a map with coordinates")]);
    }
    gridway("route --size 2,2 --preset gis --cell-size map", "").fails_with(&["--cell-size map needs"]);
    gridway("route --size 2,2 --preset gis --cell-size 1", "").notes(&[]);
    let folder = Folder::with(&[
        ("turned.pgm", "P2 2 2 255 255 255 255 255\n"),
        ("turned.wld", "0.001\n0.0002\n0.0002\n-0.001\n10\n60\n"),
        ("turned.prj", WGS_84),
    ]);
    folder.gridway("route turned.pgm --preset gis", "").fails_with(&["--preset gis", "turned", "gdalwarp"]);
    folder.gridway("route turned.pgm --preset gis --cell-size 56,111", "").done();
}

#[test]
fn units_that_may_surprise_get_a_note() {
    let (folder, slopes) = (maps(), "--elevation flat.csv --slope tobler");
    let cases: &[(&str, &[&str])] = &[
        ("route metres.asc", &["costs count cells, not the map's units;"]),
        ("route degrees.asc", &["costs count cells, not metres"]),
        ("matrix metres.asc --from 0,0", &["costs count cells"]),
        ("field metres.asc --to 0,0 --kind leave-by --fire 2,2 --clock cost -o -", &["costs count cells"]),
        ("field metres.asc --to 0,0 --kind leave-by --fire 2,2 -o -", &[]),
        ("field metres.asc --kind arrival --fire 2,2 -o -", &[]),
        ("route metres.asc --minimize steps", &[]),
        ("route metres.asc --cell-size 1", &[]),
        ("route metres.asc --preset gis", &[]),
        ("route units.asc", &[]),
        (&format!("route metres.asc --minimize steps {slopes}"), &["slopes take each cell to be 1 wide"]),
        ("route degrees.asc --cell-size map", &["not lengths; --cell-size ground"]),
        ("route degrees.asc --preset robot", &["degrees, which are not lengths"]),
        (&format!("route degrees.asc --cell-size map {slopes}"), &["far too steep"]),
        (&format!("route degrees.asc --cell-size 0.001 {slopes}"), &["far too steep"]),
        (&format!("route degrees.asc --cell-size 56,111 {slopes}"), &[]),
        ("route unnamed.asc --preset gis", &["if that is in degrees"]),
        ("route web.asc --preset gis", &["2 times the true ones; --cell-size 15,15"]),
        ("route web.asc", &["costs count cells", "Mercator"]),
        ("route web.asc --cell-size 15", &[]),
        (
            &format!("route feet.asc --preset gis {slopes}"),
            &["--cell-size 30.48,30.48 and heights in metres"],
        ),
        ("route feet.asc --preset gis", &[]),
        ("route degrees.asc --preset gis --inflate 50:3", &["--inflate 50 is in degrees"]),
        (
            "route metres.asc --cell-size ground --to 0,1 --from 0,0 --fire 2,2",
            &["races the traveller's steps"],
        ),
        ("route metres.asc --cell-size ground --to 0,1 --from 0,0 --fire 2,2 --clock steps", &[]),
        (
            "field metres.asc --elevation gap.csv --kind arrival --fire 2,2 -o -",
            &["such as (0, 1), are blocked"],
        ),
        ("field metres.asc --kind arrival --fire fire.geojson -o -", &["the property time is not read"]),
    ];
    for (command, notes) in cases {
        folder.gridway(command, "").notes(notes);
    }
    folder.gridway("batch metres.asc -", "0,0,1,1\n").notes(&["costs count cells"]);
}

#[test]
fn advice_on_another_lattice_neither_pads_a_hazard_nor_terraces_heights() {
    let error = |flags: &str| maps().gridway(&format!("route metres.asc --clock cost {flags}"), "").err;
    let short = error("--arrival short.asc");
    assert!(short.contains("does not cover the whole map") && !short.contains("gdalwarp"), "{short}");
    assert!(error("--arrival coarse.asc").contains("first make sure that the layer covers the whole map"));
    assert!(error("--elevation coarse.asc").contains("-r bilinear"));
}
