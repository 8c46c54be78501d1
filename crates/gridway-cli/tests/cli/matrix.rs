//! `gridway matrix`

use serde_json::json;

use crate::support::{Folder, gridway};

fn towns() -> Folder {
    Folder::with(&[
        ("towns.csv", "name,row,col\n@home,0,0\n\"a,b\",0,2\n7,0,4\n"),
        ("hill.csv", "0,1,1,1,1\n"),
    ])
}

#[test]
fn without_goals_the_starts_are_the_goals_too() {
    let folder = towns();
    let command = "matrix --size 1,5 --from towns.csv --zone 0,3,0,3:blocked --elevation hill.csv --slope langmuir \
                   --langmuir 0,6,0,0,0";
    let printed = "start_id\t'@home\ta,b\t7\n'@home\t0\t8\tinf\na,b\t2\t0\tinf\n7\tinf\tinf\t0\n";
    assert_eq!(folder.gridway(command, "").notes(&[]), printed);
    for name in ["m.tsv", "m.csv"] {
        assert_eq!(folder.gridway(&format!("{command} -o {name}"), "").notes(&[]), "");
    }
    assert_eq!(folder.read("m.tsv"), printed);
    assert_eq!(folder.read("m.csv"), printed.replace("a,b", "\"a,b\"").replace('\t', ","));
    assert_eq!(folder.gridway(&format!("{command} -o -"), "").done(), folder.read("m.csv"));
    let json = folder.gridway(&format!("{command} --json"), "").json();
    assert_eq!((&json["goal_ids"], &json["totals"][0]), (&json!(["@home", "a,b", 7]), &json!([0, 8, null])));
}

#[test]
fn goals_are_marks_flags_or_the_edge() {
    let matrix = |flags: &str| gridway(&format!("matrix - -o - {flags}"), "S.G\nS.G\n").notes(&[]);
    assert_eq!(matrix(""), "start_id,1,2\n1,2,3\n2,3,2\n");
    assert_eq!(matrix("--to edge"), "start_id,edge\n1,1\n2,1\n");
    assert_eq!(matrix("--from 0,0:10 --to 1,1 --moves 8"), format!("start_id,1\n1,{}\n", 10.0 + 2f64.sqrt()));
}

#[test]
fn a_bad_start_leaves_its_row_empty() {
    let ran = gridway("matrix - --from 0,1 --from 0,2 -o -", ".#.G\n");
    assert_eq!(ran.notes(&["start 1 is empty: the start (0, 1) is a wall"]), "start_id,1\n1,\n2,1\n");
}

#[test]
fn what_has_no_matrix_is_refused() {
    let folder = towns();
    for (flags, part) in [
        ("", "--from"),
        ("--from towns.csv --nearest", "leave out nearest"),
        ("--from towns.csv -o m.npy", ".csv .tsv"),
        ("--from towns.csv -o towns.csv", "one of the inputs"),
        ("--from towns.csv -o m.csv --json", "--json"),
    ] {
        folder.gridway(&format!("matrix --size 1,5 {flags}"), "").fails_with(&[part]);
    }
    folder
        .gridway("matrix --size 1,5 --from towns.csv --waypoints", "")
        .notes(&["--waypoints has no effect"]);
}
