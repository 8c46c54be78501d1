//! `gridway route` on text maps.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{BINARY, gridway, run, saved_forms};

#[test]
fn json_has_the_documented_form() {
    let expected = r#"{"format":1,"found":true,"cost":3,"steps":3,"breaches":0,"slack":1,"path":[[1,1],[2,1],[3,1]],"exits":true,"breached":[],"length":3}"#;
    for form in saved_forms("4 4\n####\n#JF#\n#..#\n#..#\n")
        .into_iter()
        .chain([b"# # # #\n# j f #\n# . . #\n# . . #".into()])
    {
        assert_eq!(gridway("route - --json", &form).done().trim_end(), expected, "{form:?}");
    }
}

#[test]
fn the_summary_draws_route_breach_and_fire() {
    let printed = gridway("route - --breaches 1", "S.#.G\n#####\nF.3.X\n").done();
    let expected = "Route from (0, 0) to (0, 4): cost 4, 4 steps, 1 breach.\n\nS>B>G\n#####\nF~~~X\n\
        S start  G goal  > route  B breach  F fire  ~ burning at time 4  X blocked\n";
    assert_eq!(printed, expected);
    assert_eq!(gridway("route --size 70,300", "").done().lines().count(), 1);
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let has_colour = |variables: &[(&str, &str)]| {
        let mut command = Command::new(BINARY);
        command.args(["route", "--size", "2,2"]).env_clear().envs(variables.iter().copied());
        run(&mut command, "").done().contains('\x1b')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn default_endpoints() {
    assert_eq!(gridway("route --size 2,5 --json", "").json()["path"][5], json!([1, 4]));
    assert_eq!(gridway("route --size 5,9 --from 2,4 --json", "").json()["steps"], 3);
    assert_eq!(gridway("route - --from 0,1 --to 0,2 --json", "S..G").json()["path"], json!([[0, 1], [0, 2]]));
    gridway("route -", "..G").fails_with(&["no start", "--from"]);
}

#[test]
fn zones_take_the_worst_and_are_cut_to_the_map() {
    let zones = "--zone 0,3,0,1:5 --zone 0,2,9,2:7 --zone 0,0,0,3:0";
    assert_eq!(gridway(&format!("route --size 1,5 {zones} --json"), "").json()["cost"], 18);
    assert_eq!(
        gridway("route --size 1,5 --zone 0,2,0,2:blocked --zone 0,0,0,4:1 --json", "").json()["found"],
        false
    );
    assert_eq!(gridway("route --size 1,5 --zone -1,-1,0,2:5 --json", "").json()["cost"], 12);
    gridway("route --size 1,5 --zone 1,0,2,2:1", "").fails_with(&["zone", "outside"]);
}

#[test]
fn digits_are_walls_or_costs() {
    let ran = gridway("route - --json", "010\n000\n");
    assert!(ran.err.contains("--values"), "{ran:?}");
    assert_eq!(ran.json()["steps"], 3);
    assert_eq!(gridway("route - --json --values cost", "011\n110\n").json()["cost"], 2);
    assert_eq!(gridway("route - --json --values floor", "101\n").json()["found"], false);
    assert_eq!(gridway("route - --json --base-cost 2", "S.7G\n").json()["cost"], 11);
}

#[test]
fn a_first_line_that_could_be_a_size_or_a_row() {
    gridway("route -", "2 2\n1 3\n1 1\n").fails_with(&["line 1", "--header"]);
    assert_eq!(gridway("route - --json --header yes", "2 2\n1 3\n1 1\n").json()["steps"], 2);
    assert_eq!(gridway("route - --json --header no", "2 2\n1 3\n1 1\n").json()["steps"], 3);
}

#[test]
fn bad_maps_and_queries() {
    for (flags, map, parts) in [
        ("", " \n", &["no map"][..]),
        ("", "...\n.?.\n", &["line 2, column 2", "'?'"]),
        ("", "...\n\n..\n", &["line 3, column 3", "2 cells", "has 3"]),
        ("", "3 4\n....\n....\n", &["line 1", "3 rows of 4", "2 rows"]),
        ("", "#..\n", &["start (0, 0) is a wall"]),
        ("--from 0,3", "...\n", &["start (0, 3) is outside", "1 rows and 3 columns"]),
        ("--from 1", "...\n", &["ROW,COL"]),
        ("--from 0,0 --to edge --to 0,1", "...\n", &["not both"]),
        ("--base-cost -1", "...\n", &["base cost"]),
    ] {
        gridway(&format!("route - {flags}"), map).fails_with(parts);
    }
    gridway("route --size 0,4", "").fails_with(&["empty"]);
    gridway("route --size 99999,99999", "").fails_with(&["2^31"]);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let mut command = Command::new(BINARY);
    command.args(["route", "--size", "1,90000", "--json"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
