//! `gridway field`

use crate::support::{Folder, gridway};

#[test]
fn each_kind_as_csv() {
    let field = |flags: &str| gridway(&format!("field - -o - {flags}"), "S#G\n...\n..F\n").done();
    assert_eq!(field("--kind arrival --fire-pace 0.5"), "2,inf,1\n1.5,1,0.5\n1,0.5,0\n");
    assert_eq!(field("--kind from-start"), "0,inf,inf\n1,inf,inf\ninf,inf,inf\n");
    assert_eq!(field("--kind from-start --no-hazard --within 2"), "0,inf,inf\n1,2,inf\n2,inf,inf\n");
    assert_eq!(field("--kind to-goal --no-hazard --breaches 1"), "2,inf,0\n3,2,1\n4,3,2\n");
    assert_eq!(field("--kind leave-by --shelter"), "-2,-inf,inf\n-1,0,1\n-2,-1,0\n");
}

#[test]
fn next_moves() {
    let folder = Folder::with(&[("map.txt", ".#G\n...\n")]);
    folder.gridway("field map.txt --kind to-goal -o left.tsv --next next.csv", "").done();
    assert_eq!(
        (folder.read("left.tsv"), folder.read("next.csv")),
        ("4\tinf\t0\n3\t2\t1\n".into(), "3,-1,0\n1,1,7\n".into())
    );
    folder
        .gridway("field map.txt --kind to-goal -o a.csv --next b.csv --breaches 1", "")
        .fails_with(&["budget of 0"]);
    folder
        .gridway("field map.txt --kind to-goal -o a.csv --next missing/b.csv", "")
        .fails_with(&["missing/b.csv"]);
    assert_eq!(folder.names(), ["left.tsv", "map.txt", "next.csv"]);
}

#[test]
fn a_field_checks_only_the_endpoints_it_uses() {
    assert_eq!(gridway("field - --kind arrival -o -", "#F").done(), "inf,0\n");
    assert_eq!(gridway("field - --kind to-goal --from 0,0 -o -", "#G").done(), "inf,0\n");
    assert_eq!(gridway("field - --kind from-start --to 9,9 -o -", "S.").done(), "0,1\n");
    gridway("field - --kind from-start -o -", ".G").fails_with(&["--from"]);
    gridway("field - --kind leave-by -o -", "S.").fails_with(&["--to"]);
    gridway("field - --kind to-goal -o -", "F.G").fails_with(&["leave-by"]);
    gridway("field - --kind arrival --within 2 -o -", "F.G").fails_with(&["within"]);
}

#[test]
fn an_input_is_never_written_over() {
    let folder = Folder::with(&[("map.csv", "2,3\n4,5\n")]);
    folder
        .gridway("field map.csv --kind to-goal --to 0,0 -o ./map.csv", "")
        .fails_with(&["one of the inputs"]);
    folder
        .gridway("field map.csv --kind to-goal --to 0,0 -o a.csv --next ./a.csv", "")
        .fails_with(&["one file"]);
    folder.gridway("field map.csv --kind to-goal --to 0,0 -o a.doc", "").fails_with(&[".csv"]);
    assert_eq!((folder.names(), folder.read("map.csv")), (vec!["map.csv".into()], "2,3\n4,5\n".into()));
}
