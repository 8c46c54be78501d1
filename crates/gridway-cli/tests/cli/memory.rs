//! `--max-memory` holds for the whole process, within a quarter.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{BINARY, Folder, Ran};

const LIMIT_KIB: usize = 40 << 10;

/// Runs the command under the limit, with the file `in` as its input if there is one, and checks its peak.
#[track_caller]
fn within_limit(folder: &Folder, arguments: &str) -> Ran {
    let create = |name| File::create(folder.path(name)).unwrap();
    let mut child = Command::new(BINARY)
        .current_dir(folder.path(""))
        .args(format!("{arguments} --max-memory {LIMIT_KIB}K").split_whitespace())
        .stdin(File::open(folder.path("in")).map_or(Stdio::null(), Stdio::from))
        .stdout(create("out"))
        .stderr(create("err"))
        .spawn()
        .unwrap();
    // The peak that waiting reports would include this process's own, which the child inherits.
    let mut peak = 0;
    let status = loop {
        let facts = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        if let Some(line) = facts.lines().find(|line| line.starts_with("VmHWM:"))
            && facts.starts_with("Name:\tgridway\n")
        {
            peak = line.split_whitespace().nth(1).unwrap().parse().unwrap();
        }
        match child.try_wait().unwrap() {
            Some(status) => break status.code().unwrap_or(-1),
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    };
    assert!(peak <= LIMIT_KIB + LIMIT_KIB / 4, "{arguments} took {peak} KiB");
    Ran { status, out: folder.read("out"), err: folder.read("err") }
}

fn rows(row: &str, count: usize) -> String {
    format!("{row}\n").repeat(count)
}

/// One corridor of about 300,000 cells, from the top left to row 600.
fn snake() -> String {
    let (open, wall) = (".".repeat(1000), "#".repeat(999));
    format!("{open}\n{wall}.\n{open}\n.{wall}\n").repeat(150) + &open
}

#[test]
fn a_batch_streams_its_rows_from_a_file_or_a_pipe() {
    let folder = Folder::with(&[("in", &rows("0,0,0,1\n0,0,x,1", 200_000))]);
    for source in ["in", "-"] {
        let out = within_limit(&folder, &format!("batch --size 2,2 {source}")).done();
        assert_eq!(out.lines().count(), 1 + 400_000);
        assert!(out.lines().last().unwrap().contains("line 400000, column 3"));
    }
}

#[test]
fn storeys_and_closures_count() {
    let folder = Folder::with(&[("wide", &rows(&".".repeat(4000), 1))]);
    // Each storey is small, but the one grid has the rows of the first and the columns of the second.
    let building =
        "route --size 4000,1 --storey wide --from 1,0,0 --to 0,0,0 --stairs 0,5,0,1,0,5 --no-explain";
    within_limit(&folder, &format!("{building} --zone 1,0,1,1,0,1:0.1")).fails_with(&["the building needs"]);
    within_limit(&folder, &format!("{building} --fire-pace 1 --fire-pace 2")).fails_with(&["--max-memory"]);
    let tide = "route --size 1000,1000 --from 0,0 --to 0,3 --json --closed 0,1";
    assert_eq!(within_limit(&folder, &format!("{tide},300,300@0:9")).json()["steps"], 11);
    within_limit(&folder, &format!("{tide},999,999@0:9")).fails_with(&["--closed needs"]);
}

#[test]
fn a_batch_streams_long_paths_in_order() {
    let queries: String = (0..24).map(|col| format!("0,{col},600,0\n")).collect();
    let folder = Folder::with(&[("map", &snake()), ("in", &queries)]);
    let out = within_limit(&folder, "batch map in --json --paths --threads 2").done();
    assert_eq!(out.lines().count(), 24);
    for (col, line) in out.lines().enumerate() {
        assert!(
            line.contains(&format!(r#""path":[[0,{col}],"#))
                && line.contains(r#""breached":[],"#)
                && line.ends_with('}')
        );
    }
}

#[test]
fn fields_are_written_without_a_copy() {
    let folder = Folder::with(&[]);
    for name in ["a.csv", "a.npy", "a.asc", "a.tif"] {
        within_limit(
            &folder,
            &format!("field --size 2500,2500 --from 0,0 --within 9 --kind from-start -o {name}"),
        )
        .done();
        let layer = gridway_io::Reader::new().read_layer(folder.path(name), (2500, 2500)).unwrap();
        assert_eq!(layer.values.iter().filter(|value| value.is_finite()).count(), 55, "{name}");
    }
}

#[test]
fn routes_and_drawings_are_written_within_the_limit() {
    let folder = Folder::with(&[("snake", &snake())]);
    for arguments in [
        "route snake --from 0,0 --to 600,0 --json -o a.geojson",
        "route --size 1200,1200 --from 0,0 --to 9,9 --draw a.png",
        "route --size 960,960 --from 0,0 --to 0,3 --draw a.gif",
        "route --size 2200,2200 --draw a.html",
    ] {
        within_limit(&folder, arguments).done();
    }
    assert_eq!(folder.names(), ["a.geojson", "a.gif", "a.html", "a.png", "err", "out", "snake"]);
}

#[test]
fn a_page_with_no_route_does_without_a_would_be_route_that_cannot_fit() {
    let folder = Folder::with(&[]);
    for (side, has_attempt) in [(300, true), (1200, false)] {
        // Few cells are within reach, but the way round the zone takes a search of the whole map.
        let (last, near) = (side - 1, side - 9);
        let barriers = format!("--avoid 0,9,{last},9 --zone 9,{near},{last},{near}:blocked");
        let line = format!(
            "route --size {side},{side} {barriers} --moves 8 --turn-cost 1 --clock cost --draw a.html"
        );
        assert_eq!(within_limit(&folder, &line).status, 1);
        assert_eq!(folder.read("a.html").contains(r#""attempt":{"#), has_attempt);
    }
}

#[test]
fn a_map_that_cannot_fit_is_refused_before_it_is_built() {
    let folder = Folder::with(&[]);
    for arguments in [
        "route --size 40000,40000",
        "info --size 11000,11000 --zone 0,0,10999,10999:0 --zone 0,0,0,0:1",
        "info --size 11000,11000 --clearance 1",
        "route --size 11000,11000 --draw a.gif",
    ] {
        within_limit(&folder, arguments).fails_with(&["memory limit", "--max-memory"]);
    }
}

#[test]
fn a_file_that_cannot_fit_is_refused_as_it_is_read() {
    let npy_header =
        format!("{:<117}\n", "{'descr': '<f8', 'fortran_order': False, 'shape': (2000, 2000), }");
    let utf16 = rows(&".".repeat(4000), 4500).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, Vec<u8>); 10] = [
        ("info in", rows(&"123456789".repeat(400), 3000).into()),
        ("info in --base-cost 0.5", rows(&format!("2{}", ".".repeat(3000)), 3000).into()),
        ("info in", rows(".", 3_000_000).into()),
        ("info -", utf16),
        ("info in", rows(&format!("1{}1", ",".repeat(1000)), 1500).into()),
        ("info in --format csv", rows("1", 700_000).into()),
        ("info in", format!("[{}]", rows(&format!("'{}',", ".".repeat(1000)), 1500)).into()),
        ("info in", [&b"\x93NUMPY\x01\0\x76\0"[..], npy_header.as_bytes(), &vec![0; 32_000_000]].concat()),
        ("info --size 800,1000 --cost in", rows(&"1".repeat(1000), 800).into()),
        ("batch --size 2,2 in", ",".repeat(3_000_000).into()),
    ];
    let folder = Folder::with(&[]);
    for (arguments, contents) in files {
        fs::write(folder.path("in"), contents).unwrap();
        within_limit(&folder, arguments).fails_with(&["memory limit", "--max-memory"]);
    }
}

#[test]
fn marks_are_listed_without_a_copy() {
    let folder = Folder::with(&[("in", &rows(&"S".repeat(2000), 1600))]);
    assert!(within_limit(&folder, "info in --json").done().contains("[1599,1999]]"));
}

#[test]
fn many_places_fit_or_are_refused() {
    let feature =
        r#"{"type":"Feature","properties":{"name":"a"},"geometry":{"type":"Point","coordinates":[5,5]}}"#;
    let features =
        |count| format!(r#"{{"type":"FeatureCollection","features":[{}]}}"#, vec![feature; count].join(","));
    let values: Vec<String> = (0..500)
        .map(|row| Vec::from_iter((0..500).map(|col| (500 * row + col).to_string())).join(" "))
        .collect();
    let folder = Folder::with(&[
        ("some.geojson", &features(30_000)),
        ("many.geojson", &features(200_000)),
        ("some.csv", &format!("row,col\n{}", rows("5,5", 30_000))),
        ("many.csv", &format!("row,col\n{}", rows("5,5", 150_000))),
        (
            "many.asc",
            &format!("ncols 500\nnrows 500\nxllcorner 0\nyllcorner 0\ncellsize 1\n{}", values.join("\n")),
        ),
    ]);
    let to = |name: &str| within_limit(&folder, &format!("route --size 500,500 --from 0,0 --to {name}"));
    for name in ["some.geojson", "some.csv"] {
        assert!(to(name).done().contains("The goal is place"));
    }
    for name in ["many.geojson", "many.csv", "many.asc"] {
        to(name).fails_with(&[name, "--max-memory"]);
    }
}

/// A square of single-precision numbers from 1 to 2, as a NumPy file.
fn singles(side: usize) -> Vec<u8> {
    let header = format!(
        "{:<117}\n",
        format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({side}, {side}), }}")
    );
    let values = (0..side * side).flat_map(|index| (1.0 + (index % 61) as f32 / 64.0).to_le_bytes());
    b"\x93NUMPY\x01\0\x76\0".iter().copied().chain(header.bytes()).chain(values).collect()
}

#[test]
fn costs_and_heights_in_single_precision_take_half() {
    let folder = Folder::with(&[]);
    // The limit is 27 bytes a cell for the first, too few for double precision, and 20 for the second.
    fs::write(folder.path("fits.npy"), singles(1250)).unwrap();
    fs::write(folder.path("large.npy"), singles(1450)).unwrap();
    let run = |name: &str| {
        let flags = "--values cost --slope tobler --from 0,0 --kind from-start -o a.npy";
        within_limit(&folder, &format!("field {name} --elevation {name} {flags}"))
    };
    run("fits.npy").done();
    run("large.npy").fails_with(&["memory limit", "--max-memory"]);
}

#[test]
fn answers_for_many_starts_fit_or_are_refused() {
    let column: String = (0..300).map(|row| format!("{row},0\n")).collect();
    let folder = Folder::with(&[
        ("starts.csv", &column),
        ("snake", &snake()),
        ("far.csv", &rows("0,0", 40)),
        ("all", &rows(&"S".repeat(400), 400)),
        ("row", &"S".repeat(3000)),
    ]);
    for arguments in [
        "route --size 500,500 --from starts.csv --to 250,499 --fire 499,0@900 --each-start -o a.geojson --draw a.png",
        "matrix --size 500,500 --from starts.csv --to 0,499 --to 499,499 -o a.csv",
        "field --size 800,800 --to starts.csv --kind to-goal -o a.tif --next b.tif --allocation c.png",
    ] {
        within_limit(&folder, arguments).done();
    }
    for arguments in [
        "route snake --from far.csv --to 600,0 --each-start",
        "route all --each-start",
        "matrix row",
        "field all --kind from-start -o a.tif --allocation b.tif",
        "field --size 2000,2000 --to starts.csv --kind to-goal -o a.tif --allocation b.tif",
    ] {
        within_limit(&folder, arguments).fails_with(&["--max-memory"]);
    }
}
