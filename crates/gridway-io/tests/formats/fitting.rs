//! Layers and masks that cover more or less than their map.

use gridway::Kind;
use gridway_io::{Coverage, Reader};

use crate::saved;

/// A grid with cells of 10, whose top left cell is at `(top, left)` of a lattice that has rows going south.
fn grid((top, left): (i32, i32), (rows, cols): (i32, i32), value_at: impl Fn(i32, i32) -> i32) -> String {
    let (x, y) = (10 * left, -10 * (top + rows));
    let cells = (top..top + rows).flat_map(|row| (left..left + cols).map(move |col| (row, col)));
    let values: Vec<String> = cells.map(|(row, col)| value_at(row, col).to_string()).collect();
    format!("ncols {cols}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}\ncellsize 10\n{}\n", values.join(" "))
}

#[test]
fn each_cell_keeps_its_place_however_the_two_overlap() {
    let (mut random, folder, reader) =
        (fastrand::Rng::with_seed(1), tempfile::tempdir().unwrap(), Reader::new());
    let cells = || (0..3).flat_map(|row| (0..4).map(move |col| (row, col)));
    for _ in 0..500 {
        let (first, shape) = ((random.i32(-3..4), random.i32(-3..5)), (random.i32(1..8), random.i32(1..9)));
        let covers =
            |(row, col)| (0..shape.0).contains(&(row - first.0)) && (0..shape.1).contains(&(col - first.1));
        let mut file = reader.parse_map(grid((0, 0), (3, 4), |_, _| 2).as_bytes()).unwrap();
        let path = saved(&folder, "layer.asc", grid(first, shape, |row, col| 100 * row + col));

        let whole = reader.read_layer_for(&path, &mut file, Coverage::Whole);
        assert_eq!(whole.is_ok(), cells().all(covers));
        let layer = reader.read_layer_for(&path, &mut file, Coverage::Partial);
        if !cells().any(covers) {
            assert!(layer.unwrap_err().to_string().contains("do not overlap"));
            continue;
        }
        assert!(whole.err().is_none_or(|error| error.to_string().contains("would call it safe")));
        let layer = layer.unwrap();
        let expected = cells().map(|cell| covers(cell).then_some(f64::from(100 * cell.0 + cell.1)));
        assert!(layer.values.iter().map(|&value| (!value.is_nan()).then_some(value)).eq(expected));
        assert_eq!(layer.notes.is_empty(), (first, shape) == ((0, 0), (3, 4)));
        assert_eq!(layer.placement.unwrap().transform(), file.placement.as_ref().unwrap().transform());

        let is_wall = |row: i32, col: i32| (row + 2 * col).rem_euclid(3) == 0;
        let mask = reader.parse_map(grid(first, shape, |row, col| is_wall(row, col).into()).as_bytes());
        file.keep_out(&mask.unwrap()).unwrap();
        for (row, col) in cells() {
            let is_kept_out = file.map.grid.kind((row as usize, col as usize)) == Some(Kind::Blocked);
            assert_eq!(is_kept_out, covers((row, col)) && is_wall(row, col));
        }
    }
}

#[test]
fn another_lattice_is_refused_with_the_command_that_mends_it() {
    let (folder, reader, map) = (tempfile::tempdir().unwrap(), Reader::new(), grid((0, 0), (3, 4), |_, _| 2));
    let mut file = reader.parse_map(map.as_bytes()).unwrap();
    for layer in [map.replace("xllcorner 0", "xllcorner 5"), map.replace("cellsize 10", "cellsize 15")] {
        let error = reader.read_layer_for(saved(&folder, "layer.asc", layer), &mut file, Coverage::Partial);
        let message = error.unwrap_err().to_string();
        assert!(
            message.contains("layer.asc") && message.contains("gdalwarp -te 0 -30 40 0 -ts 4 3"),
            "{message}"
        );
    }
    let larger = saved(&folder, "layer.asc", grid((0, 0), (4, 4), |_, _| 2));
    assert!(
        reader.read_layer(larger, (3, 4)).unwrap_err().to_string().contains("4 x 4 but the map is 3 x 4")
    );
}
