//! Maps with coordinates, and what other tools make of the results.

use std::process::Command;

use serde_json::{Value, json};

use crate::corpus::Corpus;
use crate::support::{Folder, gridway, is_installed, root, run};

#[test]
fn every_published_map_loads_and_routes() {
    let Some(corpus) = Corpus::open("every_published_map_loads_and_routes") else { return };
    let mut checked = 0;
    let kinds = [
        ("images", "png"),
        ("ros", "yaml"),
        ("ros", "pgm"),
        ("raster", "asc"),
        ("raster", "tif"),
        ("movingai", "map"),
    ];
    for path in kinds.into_iter().flat_map(|(folder, extension)| corpus.files(folder, extension)) {
        let map = gridway_io::Reader::new().read_map(&path).unwrap().map;
        let (rows, cols) = map.grid.shape();
        let mut floor = (0..rows * cols)
            .map(|index| (index / cols, index % cols))
            .filter(|&cell| map.grid.kind(cell) == Some(gridway::Kind::Floor));
        let (row, col) =
            floor.find(|&(row, col)| map.grid.kind((row, col + 1)) == Some(gridway::Kind::Floor)).unwrap();
        let ends = if map.starts.is_empty() {
            format!("--from {row},{col} --to {row},{}", col + 1)
        } else {
            String::new()
        };
        assert_eq!(
            gridway(&format!("route {} --json {ends}", path.display()), "").json()["found"],
            true,
            "{path:?}"
        );
        checked += 1;
    }
    corpus.checked(checked);
}

fn wildfire() -> Folder {
    let read = |name| std::fs::read_to_string(root().join("examples/wildfire").join(name)).unwrap();
    Folder::with(&[("minutes.asc", &read("minutes.asc")), ("arrival.asc", &read("arrival.asc"))])
}

const LEAVE_BY: &str = "field minutes.asc --arrival arrival.asc --to-xy 500225,4100015 --kind leave-by";

#[test]
fn arrival_and_travel_times_become_a_leave_by_raster() {
    let folder = wildfire();
    folder.gridway(&format!("{LEAVE_BY} -o out.asc"), "").fails_with(&["--clock cost"]);
    folder.gridway(&format!("{LEAVE_BY} --clock cost -o out.asc"), "").done();
    let written = folder.read("out.asc");
    assert!(
        written.starts_with("ncols 8\nnrows 5\nxllcorner 500000\nyllcorner 4100000\ncellsize 30\n"),
        "{written}"
    );
    // On the road along the bottom a cell takes a minute, and each burns at least a minute after the last but one.
    assert_eq!(written.lines().last(), Some(" 35 36 38 40 43 47 51 inf"));
}

#[test]
fn gdal_reads_the_same_values_in_the_same_place() {
    if !is_installed("gdal_translate") {
        return;
    }
    let folder = wildfire();
    let tool =
        |line: &str| run(Command::new("sh").args(["-c", line]).current_dir(folder.path("")), "").done();
    tool(
        "gdal_translate -q -a_srs EPSG:32611 -mo AREA_OR_POINT=Point -co COMPRESS=DEFLATE -co TILED=YES minutes.asc minutes.tif",
    );
    let command = LEAVE_BY.replace("minutes.asc", "minutes.tif") + " --clock cost --margin 0.1";
    let expected: Vec<f64> = folder
        .gridway(&format!("{command} -o -"), "")
        .done()
        .trim()
        .split([',', '\n'])
        .map(|value| value.parse().unwrap())
        .collect();
    for name in ["out.tif", "out.asc"] {
        folder.gridway(&format!("{command} -o {name}"), "").done();
        assert!(
            tool(&format!("gdalinfo {name}"))
                .contains("Origin = (500000.000000000000000,4100150.000000000000000)"),
            "{name}"
        );
        tool(&format!("gdal_translate -q -of ENVI -ot Float64 {name} raw"));
        let bytes = std::fs::read(folder.path("raw")).unwrap();
        let values = bytes.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes));
        let values: Vec<f64> =
            values.map(|value| if value == f64::MIN { f64::NEG_INFINITY } else { value }).collect();
        assert_eq!(values, expected, "{name}");
    }
    assert!(tool("gdalinfo out.tif").contains("UTM zone 11N"));
    folder.gridway("route minutes.tif -o route.geojson", "").done();
    assert!(tool("ogrinfo -al route.geojson").contains("LINESTRING (500015 4100135,"));
}

#[test]
fn positions_and_lengths_in_map_units() {
    let folder = wildfire();
    let route = folder.gridway("route minutes.asc --from-xy 500001,4100001 --to-xy 500059,4100029 --cell-size map --json -o r.csv", "").json();
    assert_eq!((&route["cost"], &route["path"]), (&json!(30), &json!([[4, 0], [4, 1]])));
    assert_eq!(
        folder.read("r.csv"),
        "route,step,row,col,breach,x,y\n0,0,4,0,0,500015,4100015\n0,1,4,1,0,500045,4100015\n"
    );
    assert_eq!(
        folder.gridway("route minutes.asc --fire-xy 500001,4100149@0 --json -o r.geojson", "").json()["found"],
        false
    );
    assert_eq!(folder.read("r.geojson").parse::<Value>().unwrap()["features"], json!([]));
    folder.gridway("route minutes.asc --from-xy -5,3", "").fails_with(&["x from 500000 to 500240"]);
    gridway("route --size 2,2 --from-xy 1,1", "").fails_with(&["coordinates"]);
    std::fs::write(folder.path("moved.asc"), folder.read("arrival.asc").replace("xllcorner", "xllcenter"))
        .unwrap();
    folder.gridway("route minutes.asc --cost moved.asc", "").fails_with(&["moved.asc", "499985", "500000"]);
    let info = folder.gridway("info minutes.asc --json", "").json();
    assert_eq!(
        (&info["file_format"], &info["counts"]["blocked"], &info["cost_range"]),
        (&json!("asc"), &json!(2), &json!([1, 8]))
    );
}

#[test]
fn a_robot_keeps_clear_but_a_fire_does_not() {
    let map = ".......\n.......\n.......\n###.###\n...F...\n";
    let folder = Folder::with(&[
        ("map.txt", map),
        ("mask.txt", &map.replace('#', ".").replacen(".......", "...#...", 1)),
    ]);
    let route = |flags: &str| {
        folder.gridway(&format!("route map.txt --json --from 0,0 --to 0,6 --fire-pace 9 {flags}"), "").json()
    };
    assert_eq!((&route("")["steps"], &route("--keep-out mask.txt")["steps"]), (&json!(6), &json!(8)));
    assert_eq!(route("--clearance 1")["slack"], route("")["slack"]);
    assert_eq!(route("--keep-out mask.txt --clearance 2")["found"], false);
    folder.gridway("route map.txt --from 2,0 --clearance 1", "").fails_with(&["clearance"]);
}

#[test]
fn a_mask_keeps_the_robots_body_out_and_lends_its_coordinates() {
    let mask = "ncols 5\nnrows 3\nxllcorner 10\nyllcorner 0\ncellsize 2\n0 0 0 0 0\n0 0 1 0 0\n0 0 0 0 0\n";
    let folder = Folder::with(&[("mask.asc", mask)]);
    let info = folder.gridway("info --size 3,5 --keep-out mask.asc --clearance 2 --json", "").json();
    assert_eq!(info["counts"], json!({"floor": 6, "wall": 0, "blocked": 9}));
    let route = folder.gridway("route --size 3,5 --keep-out mask.asc --from-xy 11,3 --goal 1,4 --json", "");
    assert_eq!(route.json()["steps"], 6);
}

#[test]
fn formats_can_be_forced_and_mislabels_are_named() {
    let folder = Folder::with(&[("notes.png", "words"), ("empty.tif", "")]);
    folder.gridway("info notes.png", "").fails_with(&["notes.png: line 1, column 1", "not png"]);
    folder.gridway("info empty.tif", "").fails_with(&["empty.tif", "empty"]);
    gridway("info - --format png", "...").fails_with(&["PNG"]);
    assert_eq!(gridway("route - --json --format csv", "12\n34\n").json()["cost"], 34);
    assert_eq!(gridway("route - --json --legend ,==wall,o=floor,~=40", "o~o\n,=o\n").json()["cost"], 42);
}
