//! `gridway batch`

use serde_json::{Value, json};

use crate::corpus::Corpus;
use crate::support::{Folder, gridway, saved_forms};

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn published_scenarios() {
    let Some(corpus) = Corpus::open("published_scenarios") else { return };
    let mut checked = 0;
    for scenario in corpus.files("movingai", "scen") {
        let ran = gridway(
            &format!("batch {} {} --json", scenario.with_extension("").display(), scenario.display()),
            "",
        );
        let count = ran.out.lines().count();
        assert!(
            count > 100 && ran.err.contains(&format!("matched {count} of {count} ")),
            "{scenario:?}: {}",
            ran.err
        );
        checked += count;
    }
    corpus.checked(checked);
}

#[test]
fn a_scenario_has_x_first_and_eight_moves() {
    let map = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n..T.\r\n..@W\r\n";
    let scenario =
        "version 1\n0\ta b.map\t4\t2\t0\t0\t1\t1\t1.41421\n\n0 m 4 2 0 0 3 0 0\n0 m 4 2 0 0 1 0 2.00\n";
    let folder = Folder::with(&[("a.map", map), ("a.scen", scenario), ("b.scen", "0 m 2 4 0 0 1 0 1\n")]);
    let ran = folder.gridway("batch a.map a.scen --json", "");
    assert!(ran.err.contains("matched 2 of 3"), "{ran:?}");
    assert_eq!(
        objects(&ran.done()).iter().map(|row| row["matches"] == true).collect::<Vec<_>>(),
        [true, true, false]
    );
    folder.gridway("batch a.map b.scen", "").fails_with(&["b.scen: line 1", "4 rows and 2 columns"]);
}

#[test]
fn bad_rows_do_not_stop_the_batch() {
    let folder =
        Folder::with(&[("q.csv", "r1,c1,r2,c2\n0,0,0,1\n0,2,0,0\n0,0,0,3\n0,0,x,1\n0,0\n0,1,0,0\n")]);
    let rows = objects(&folder.gridway("batch - q.csv --json", "..#.").done());
    let errors: Vec<_> = rows.iter().map(|row| row["error"].is_string()).collect();
    assert_eq!(errors, [false, true, false, true, true, false]);
    assert_eq!(
        (&rows[5]["cost"], rows[5].get("path"), rows[2].get("breaches_needed")),
        (&1.into(), None, None)
    );
    let rows = objects(&folder.gridway("batch - q.csv --json --paths --explain", "..#.").done());
    assert_eq!(
        (rows[0]["path"].to_string(), &rows[2]["breaches_needed"]),
        ("[[0,0],[0,1]]".into(), &1.into())
    );
    assert_eq!(folder.gridway("batch - q.csv", "..#.").done().lines().nth(1), Some("0,0\t0,1\t1\t1\t0\t"));
    assert!(folder.gridway("batch - q.csv", "..#.").err.contains("3 of 6 rows could not be answered"));
    folder.gridway("batch - q.csv --diagonal 3", "..#.").fails_with(&["diagonal"]);
    for header in
        ["x1,y1,x2,y2", "startX,startY,goalX,goalY", "c1,r1,c2,r2", "start_row,goal_row,start_col,goal_col"]
    {
        gridway("batch --size 2,2 -", format!("{header}\n0,0,0,1\n")).fails_with(&["row,col,row,col"]);
    }
}

#[test]
fn answers_keep_their_order_on_any_number_of_threads() {
    let queries: String = (0..3000).map(|index| format!("0,0,{},{}\n", index % 60, index / 60)).collect();
    for threads in [1, 2, 7] {
        let rows =
            objects(&gridway(&format!("batch --size 60,50 - --json --threads {threads}"), &queries).done());
        assert!(
            rows.len() == 3000
                && rows.iter().enumerate().all(|(index, row)| row["steps"] == index % 60 + index / 60)
        );
    }
}

#[test]
fn a_fire_crosses_the_keep_out_mask_but_no_sheltered_goal() {
    let folder = Folder::with(&[
        ("map", "F#...\n.....\n"),
        ("mask", ".....\n.#...\n"),
        ("pairs", "0,4,1,2\n0,3,0,4\n"),
    ]);
    let slacks = |flags: &str| {
        let rows =
            objects(&folder.gridway(&format!("batch map pairs --json --keep-out mask {flags}"), "").done());
        rows.iter().map(|row| format!("{} {}", row["found"], row["slack"])).collect::<Vec<_>>()
    };
    assert_eq!(slacks(""), ["false null", "true 5"]);
    assert_eq!(slacks("--shelter"), ["true null", "true 5"]);
}

#[test]
fn a_long_list_is_read_alike_however_it_was_saved() {
    // Rows of several lengths, so that the blocks in which they are read end at every kind of place.
    let row = |index: usize| format!("0,0,0,{}{}\n", " ".repeat(index % 97), index % 11);
    let queries = format!("from,,to,\n{}", (0..9000).map(row).collect::<String>());
    let expected = gridway("batch --size 1,11 -", &queries).done();
    assert!(
        expected
            .lines()
            .skip(1)
            .zip(0..)
            .all(|(line, index)| line.starts_with(&format!("0,0\t0,{}\t", index % 11)))
    );
    assert_eq!(expected.lines().count(), 9001);
    for form in saved_forms(&queries) {
        assert!(gridway("batch --size 1,11 -", form).done() == expected);
    }
}

#[test]
fn what_is_wrong_with_a_whole_list_is_found_before_any_answer() {
    let scenario = "0 m 2 2 0 0 1 0 1\r\n".repeat(20_000) + "0 m 3 2 0 0 1 0 1\r\n";
    gridway("batch --size 2,2 -", scenario).fails_with(&["standard input: line 20001", "3 columns"]);
    gridway("batch --size 2,2 -", "1,2\n".repeat(50_000)).fails_with(&["line 1:", "4 numbers"]);
    gridway("batch --size 2,2 -", "").fails_with(&["empty"]);
    gridway("batch --size 2,2 -", "\n\nr1,c1,r2,c2\n").fails_with(&["no queries"]);
}

/// Two rows and four columns of 100 m, the third of them blocked, from 117 degrees west on the equator.
fn placed_map() -> Folder {
    let map =
        "ncols 4\nnrows 2\nxllcorner 500000\nyllcorner 0\ncellsize 100\nNODATA_value 9\n2 2 9 2\n2 2 9 2\n";
    Folder::with(&[("map.asc", map), ("map.prj", include_str!("../inputs/utm.prj"))])
}

#[test]
fn a_header_may_name_coordinates() {
    let folder = placed_map();
    for queries in [
        "id,from_x,from_y,to_x,to_y\n7,500050,150,500150,50\n",
        "x1;y1;x2;y2\n500050,5;150;500150;50\n",
        "x2,x1,y2,y1\n500150,500050,50,150\n",
        "Goal X,Goal Y,x,Start X,Start Y\n500150,50,0,500050,150\n",
        "y1,x1,y2,x2\n150,500050,50,500150\n",
        "lon1,lat1,lon2,lat2\n-116.9995,0.0013,-116.9986,0.0005\n",
        "from_lat,from_long,to_lat,to_long\n0.0013,-116.9995,0.0005,-116.9986\n",
    ] {
        let ran = folder.gridway("batch map.asc - --cell-size 1", queries);
        assert!(ran.err.is_empty() && ran.out.ends_with("\n0,0\t1,1\t4\t2\t0\t\n"), "{queries}: {ran:?}");
    }
    let as_cells = folder.gridway("batch map.asc -", "y1,x1,y2,x2\n0,0,1,1\n");
    assert!(
        as_cells.err.contains("read as rows and columns") && as_cells.out.contains("0,0\t1,1\t4"),
        "{as_cells:?}"
    );
    let refused = |queries: &str, part| folder.gridway("batch map.asc -", queries).fails_with(&[part]);
    refused("x1,y1,x2,y2\n150,500050,50,500150\n", "swapped");
    refused("x1,y1,x2,y2\n-116.9995,0.0013,-116.9986,0.0005\n", "from_lon,from_lat");
    refused("x1,y1,x2,y2,lon1,lat1,lon2,lat2\n1,1,1,1,1,1,1,1\n", "both x,y and lon,lat");
}

#[test]
fn a_file_of_answers_has_the_ids_of_the_rows() {
    let folder = placed_map();
    let queries =
        "id,x1,y1,x2,y2\n-7,500050,150,500150,150\n\"=A1,\"\"b\"\"\",500050,50,500350,50\n007,0,0,0,0\n";
    let written = |name: &str| {
        assert_eq!(folder.gridway(&format!("batch map.asc - -o {name}"), queries).done(), "");
        folder.read(name)
    };
    let table = written("a.csv");
    let expected = "id,from,to,cost,steps,breaches,note\n-7,\"0,0\",\"0,1\",2,1,0,\n\
        \"'=A1,\"\"b\"\"\",\"1,0\",\"1,3\",,,,no route\n007,,,,,,\"error: line 4: the start (0, 0) is off the map";
    assert!(table.starts_with(expected), "{table}");
    assert_eq!(folder.gridway("batch map.asc - -o -", queries).done(), table);
    assert_eq!(written("a.tsv").lines().nth(1), Some("-7\t0,0\t0,1\t2\t1\t0\t"));

    let ids = [json!(-7), json!("=A1,\"b\""), json!("007")];
    assert!(objects(&written("a.jsonl")).iter().map(|row| &row["id"]).eq(&ids));
    let layer: Value = written("a.geojson").parse().unwrap();
    let features = layer["features"].as_array().unwrap();
    assert!(features.iter().map(|feature| &feature["properties"]["id"]).eq(&ids));
    assert_eq!(features[0]["geometry"]["coordinates"], json!([[500050.0, 150.0], [500150.0, 150.0]]));
    assert_eq!((&features[0]["properties"]["cost"], &features[1]["geometry"]), (&json!(2.0), &Value::Null));
    assert_eq!(layer["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::32611");
}

#[test]
fn a_layer_of_many_routes_numbers_them_in_order() {
    let (folder, queries) = (Folder::with(&[]), "0,0,0,1\n".repeat(199) + "0,0,0,4999\n");
    folder.gridway("batch --size 1,5000 - -o a.geojson", queries).done();
    let layer: Value = folder.read("a.geojson").parse().unwrap();
    let features = layer["features"].as_array().unwrap();
    assert!(features.iter().map(|feature| feature["properties"]["id"].as_u64().unwrap()).eq(1..=200));
    assert_eq!(features[199]["geometry"]["coordinates"].as_array().unwrap().len(), 5000);
}

#[test]
fn a_batch_that_fails_writes_nothing() {
    let folder = Folder::with(&[("q.csv", "0,0,0,1\n"), ("old.csv", "old")]);
    for (flags, part) in [
        ("-o q.csv", "one of the inputs"),
        ("-o old.csv --diagonal 3", "diagonal"),
        ("-o old.csv --json", ".jsonl"),
        ("-o old.csv --paths", "--json"),
        ("-o a.txt", ".geojson"),
        ("-o gone/a.csv", "folder does not exist"),
    ] {
        folder.gridway(&format!("batch --size 2,2 q.csv {flags}"), "").fails_with(&[part]);
    }
    assert_eq!(
        (folder.names(), folder.read("old.csv")),
        (vec!["old.csv".into(), "q.csv".into()], "old".into())
    );
}
