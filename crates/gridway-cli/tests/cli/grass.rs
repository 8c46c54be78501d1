//! Fields against those of GRASS GIS 8.2, which `tests/grass` holds.

use gridway_io::Reader;

use crate::support::{gridway, root};

const FOLDER: &str = "crates/gridway-cli/tests/grass";
const SHAPE: (usize, usize) = (12, 15);

#[test]
fn fields_equal_those_of_r_cost_and_r_walk() {
    let folder = tempfile::tempdir().unwrap();
    let (ours, other) = (folder.path().join("ours.tif"), folder.path().join("other.tif"));
    let walk = format!("--elevation {FOLDER}/elevation.asc --slope langmuir");
    for (name, starts, flags) in [
        ("rcost", "start", "--cell-size 1 -o".into()),
        ("rcost_k", "start", "--cell-size 1 --moves 16 -o".into()),
        ("rcost_3", "starts3", "--cell-size 1 -o".into()),
        ("rcost_3_nearest", "starts3", format!("--cell-size 1 -o {} --allocation", other.display())),
        ("rwalk", "start", format!("{walk} -o")),
        ("rwalk_k", "start", format!("{walk} --moves 16 -o")),
    ] {
        let command = format!(
            "field {FOLDER}/friction.asc --kind from-start --preset gis --from {FOLDER}/{starts}.asc"
        );
        gridway(&format!("{command} {flags} {}", ours.display()), "").done();
        let theirs = root().join(FOLDER).join(name).with_extension("asc");
        let [ours, theirs] =
            [&ours, &theirs].map(|path| Reader::new().read_layer(path, SHAPE).unwrap().values);
        for (index, (ours, theirs)) in ours.into_iter().zip(theirs).enumerate() {
            let are_both_none = ours.is_nan() && theirs.is_nan();
            assert!(
                are_both_none || (ours - theirs).abs() <= 1e-9 * theirs,
                "{name}, cell {index}: {ours}, {theirs}"
            );
        }
    }
}
