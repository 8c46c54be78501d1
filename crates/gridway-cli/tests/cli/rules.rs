//! Every flag of a query has its effect, and a missing route has its reason.

use crate::support::{Folder, gridway};

#[test]
fn every_flag_changes_the_answer() {
    let folder =
        Folder::with(&[("cost.csv", "1,1,1,1\n1,1,1,1\n1,1,1,8\n"), ("arrival.csv", ",,,\n,,,\n,,,9\n")]);
    let map = "S#4.\n.#..\n...G\n";
    let answer = |flags: &str| {
        let route = folder.gridway(&format!("route - --json {flags}"), map).json();
        ["cost", "steps", "breaches", "slack"].map(|key| route[key].to_string()).join(" ")
    };
    for (before, flag, expected) in [
        ("", "--from 2,2", "1 1 0 null"),
        ("", "--to 0,3", "7 7 0 null"),
        ("--to 1,2", "--breaches 1", "3 3 1 null"),
        ("--to 1,2 --breaches any", "--breach-cost 0.5", "3.5 3 1 null"),
        ("--to 1,2 --breaches any --breach-cost 9", "--minimize steps", "12 3 1 null"),
        ("--to 1,2 --breaches any", "--minimize breaches", "5 5 0 null"),
        ("--diagonal 1.5 --corners one", "--moves 8", "4.5 4 0 null"),
        ("--moves 8 --corners one", "--diagonal 1", "4 4 0 null"),
        ("--moves 8 --diagonal 1", "--corners always", "4 4 0 null"),
        ("", "--cost cost.csv", "12 5 0 null"),
        ("", "--base-cost 3", "15 5 0 null"),
        ("--cost cost.csv", "--pricing average", "8.5 5 0 null"),
        ("", "--cell-size 0.5", "2.5 5 0 null"),
        ("", "--zone 2,0,2,1:3", "9 5 0 null"),
        ("", "--fire 0,3@7", "5 5 0 4"),
        ("--fire 0,3", "--fire-pace 4", "5 5 0 3"),
        ("", "--arrival arrival.csv", "5 5 0 4"),
        ("--fire 0,3", "--no-hazard", "5 5 0 null"),
        ("--arrival arrival.csv", "--margin 4", "null null null null"),
        ("--arrival arrival.csv", "--shelter", "5 5 0 null"),
        ("--arrival arrival.csv --cell-size 0.5", "--clock cost", "2.5 5 0 6.5"),
    ] {
        assert_eq!(answer(&format!("{before} {flag}")), expected, "{before} {flag}");
        assert_ne!(answer(before), expected, "{flag} has no effect");
    }
    assert!(gridway("route --size 2,2 --corners one", "").err.contains("no effect"));
}

#[test]
fn a_missing_route_is_explained() {
    for (map, reason) in [
        ("S#.#G", "walls close every way; 2 breaches would get through."),
        ("S#G\n.#.\n...\n.F.", "the fire cuts off every way; 1 breach would get through."),
        ("S.FG", "the fire cuts off every way, and no number of breaches would get through safely."),
        ("SXG", "walls or blocked cells close every way, and no number"),
    ] {
        for command in ["route", "tradeoffs"] {
            let ran = gridway(&format!("{command} - --shelter"), map);
            assert!(ran.status == 1 && ran.out.contains(reason), "{ran:?}");
        }
    }
}

#[test]
fn the_memory_limit_is_an_error_but_explaining_is_optional() {
    gridway("tradeoffs --size 2000,2000 --zone 5,5,9,9:2 --max-memory 8M", "")
        .fails_with(&["8.0 MiB", "--max-memory"]);
    gridway("route --size 40000,40000 --zone 5,5,9,9:2.5", "").fails_with(&["--max-memory"]);
    let ran =
        gridway("route - --json --moves 8 --max-memory 2M", format!(".#{}\n", ".".repeat(600)).repeat(600));
    assert_eq!((ran.status, ran.out.trim()), (1, r#"{"format":1,"found":false}"#));
}

#[test]
fn explaining_can_be_skipped() {
    for (arguments, expected) in [
        ("route - --json", r#"{"format":1,"found":false}"#),
        ("tradeoffs - --json", r#"{"format":1,"routes":[]}"#),
        ("route -", "No route from (0, 0) to (0, 2)."),
    ] {
        let ran = gridway(&format!("{arguments} --no-explain"), ".#.");
        assert_eq!((ran.status, ran.out.lines().next()), (1, Some(expected)));
    }
}

#[test]
fn tradeoffs_are_a_table() {
    let expected = "2 trade-offs from (0, 0) to (0, 2):\n        cost     steps  breaches\n           2         2         1\n           4         4         0\n";
    assert_eq!(gridway("tradeoffs - --breaches 3", "S#G\n...").done(), expected);
}

#[test]
fn verbose_says_what_ran_and_why_and_leaves_the_result_alone() {
    let folder = Folder::with(&[("map", "S.#G\n.2..\n"), ("pairs", "0,0,0,3\n0,3,0,0\n")]);
    for (command, ran) in [
        ("route map --json", "scanline + a-star"),
        ("tradeoffs map", "label-setting + dial + backward-dijkstra"),
        ("field map --kind from-start -o -", "dial"),
        ("batch map pairs", "scanline + a-star"),
    ] {
        let (quiet, verbose) =
            (folder.gridway(command, ""), folder.gridway(&format!("{command} --verbose"), ""));
        assert_eq!((&quiet.out, &quiet.err[..]), (&verbose.out, ""));
        assert!(verbose.err.starts_with(&format!("plan: {ran}\n")), "{verbose:?}");
        assert!(verbose.err.contains("does not support varied costs"), "{verbose:?}");
        assert_eq!(verbose.err.matches("plan: ").count(), 1);
    }
}
