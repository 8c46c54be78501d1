//! What a field can say besides its values: whose each cell is, and the next move. Also corridors.

use crate::support::{Folder, gridway};

/// The allocation of a row of five cells to the goals in a table.
fn allocate(table: &str, flags: &str, notes: &[&str]) -> String {
    let folder = Folder::with(&[("goals.csv", table)]);
    let command =
        format!("field --size 1,5 --kind to-goal --to goals.csv -o field.csv --allocation - {flags}");
    folder.gridway(&command, "").notes(notes)
}

#[test]
fn a_cell_gets_its_goals_id_or_else_its_place_in_the_order_given() {
    assert_eq!(allocate("id,row,col\n70,0,4\n-2.5,0,0\n", "", &[]), "-2.5,-2.5,70,70,70\n");
    assert_eq!(allocate("row,col\n0,4\n", "--to 0,0 --zone 0,3,0,3:blocked", &[]), "2,2,2,0,1\n");
    let notes = ["off the map", "a raster can hold: 2 is Mill, 3 is 2"];
    assert_eq!(allocate("id,row,col\nFar,9,9\nMill,0,4\n2,0,0\n", "", &notes), "3,3,2,2,2\n");
    assert_eq!(allocate("id,row,col\n0,0,0\n1,0,4\n", "", &["0 would mean none"]), "1,1,1,2,2\n");
    assert_eq!(allocate("id,row,col\n2,0,0\n", "--to 0,4", &["share an id, such as 2"]), "2,2,2,2,2\n");
    let exact = allocate("id,row,col\n16777217,0,0\n", "--dtype float32", &["this is float64"]);
    assert!(exact.starts_with("16777217,"));
}

#[test]
fn marks_and_the_edge_are_allocated_too() {
    let folder = Folder::with(&[]);
    let allocate = |flags: &str| {
        folder.gridway(&format!("field - -o a.csv --allocation - {flags}"), "S..S#.\n").notes(&[])
    };
    assert_eq!(allocate("--kind from-start"), "1,1,2,2,0,0\n");
    assert_eq!(allocate("--kind to-goal --to edge"), "1,1,1,1,0,1\n");
}

#[test]
fn a_leave_by_field_has_next_moves_and_an_allocation_at_once() {
    let folder = Folder::with(&[]);
    let command = "field - --kind leave-by -o - --next next.csv --allocation goal.csv";
    assert_eq!(folder.gridway(command, "G.F..G\n").notes(&[]), "2,1,0,1,2,3\n");
    assert_eq!(folder.read("goal.csv"), "1,1,1,2,2,2\n");
    let next = folder.read("next.csv");
    assert!(next.starts_with("0,5,") && next.ends_with(",1,1,0\n"), "{next}");
}

#[test]
fn knights_moves_are_numbered_clockwise_after_the_others() {
    let folder = Folder::with(&[]);
    let next =
        folder.gridway("field --size 5,5 --to 2,2 --moves 16 --kind to-goal -o a.csv --next -", "").done();
    assert_eq!(next, "2,10,3,11,4\n9,2,3,4,12\n1,1,0,5,5\n16,8,7,6,13\n8,15,7,14,6\n");
}

#[test]
fn a_corridor_is_the_best_total_through_each_cell() {
    let through = |flags: &str| gridway(&format!("field - --kind through -o - {flags}"), "S.G.\n..#.\n");
    assert_eq!(through("").notes(&[]), "2,2,2,4\n4,4,inf,6\n");
    assert_eq!(through("--within 2").done(), "2,2,2,inf\ninf,inf,inf,inf\n");
    through("--fire 1,0").fails_with(&["a hazard", "through"]);
}

#[test]
fn a_refusal_leaves_no_file() {
    let folder = Folder::with(&[]);
    for (flags, part) in [
        ("--kind arrival --allocation b.tif", "--allocation goes with"),
        ("--kind through --allocation b.tif", "--allocation goes with"),
        ("--kind from-start --next b.tif", "--next goes with"),
        ("--kind to-goal --allocation a.csv", "two results"),
        ("--kind to-goal --allocation b.gif", "must end in"),
        ("--kind to-goal --next b.csv --allocation missing/c.csv", "missing"),
    ] {
        folder.gridway(&format!("field - -o a.csv {flags}"), "S.G\n").fails_with(&[part]);
    }
    assert_eq!(folder.names(), [""; 0]);
}
