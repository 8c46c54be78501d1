//! Maps with coordinates.

use gridway::{Grid, Kind, Map};
use gridway_io::{Format, MapFile, Placement, Reader, write_layer};

use crate::show;

fn ros(settings: &str, reader: &Reader) -> Result<MapFile, gridway_io::Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("room.pgm"), "P2 4 1 255 0 205 254 30").unwrap();
    std::fs::write(
        folder.path().join("room.yaml"),
        format!("resolution: 0.5\noccupied_thresh: 0.65\n{settings}"),
    )
    .unwrap();
    reader.read_map(folder.path().join("room.yaml"))
}

#[test]
fn ros_maps_follow_nav2() {
    let usual = "image: room.pgm\norigin: [-1, 2, 0]\n";
    for (settings, unknown, expected) in [
        ("negate: 0\nfree_thresh: 0.196", Kind::Blocked, "# X 1 #"),
        ("negate: 0\nfree_thresh: 0.25", Kind::Blocked, "# 1 1 #"),
        ("negate: false\nfree_thresh: 0.196", Kind::Floor, "# 1 1 #"),
        ("negate: true\nfree_thresh: 0.1", Kind::Blocked, "1 # # X"),
        ("negate: 0\nfree_thresh: 0.35\nmode: RAW", Kind::Blocked, "1 X X 1"),
    ] {
        assert_eq!(
            show(&ros(&format!("{usual}{settings}"), &Reader::new().unknown(unknown)).unwrap()),
            expected
        );
    }
    let turned = ros(
        "image: room.pgm\norigin: [0, 0, 1.5707963267948966]\nnegate: 0\nfree_thresh: 0.2",
        &Reader::new(),
    );
    assert_eq!(turned.unwrap().placement.unwrap().cell_at((-0.25, 1.75), (1, 4)), Some((0, 3)));
    let missing = ros("image: gone.pgm\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2", &Reader::new())
        .unwrap_err()
        .to_string();
    assert!(missing.contains("room.yaml") && missing.contains("gone.pgm"), "{missing}");
}

#[test]
fn a_grid_keeps_its_place_through_every_format() {
    let text = "ncols 2\nnrows 2\nxllcenter 105\nyllcenter 205\ncellsize 10\nNODATA_value -9999.0\n 1 2\n 3 -9999.0\n";
    let layer = Reader::new().parse_layer(text.as_bytes(), (2, 2)).unwrap();
    let placement = layer.placement.as_ref().unwrap();
    assert_eq!(
        (placement.center((1, 0)), placement.transform()),
        ((105.0, 205.0), [100.0, 10.0, 0.0, 220.0, 0.0, -10.0])
    );
    let cells = [(100.0, 200.0), (110.0, 210.0), (120.0, 220.0), (99.0, 205.0)]
        .map(|point| placement.cell_at(point, (2, 2)));
    assert_eq!(cells, [Some((1, 0)), Some((0, 1)), Some((0, 1)), None]);
    let written = |format| {
        let mut bytes = Vec::new();
        write_layer(&layer, format, f64::INFINITY, &mut bytes).map(|()| bytes).unwrap()
    };
    assert_eq!(written(Format::EsriAscii), text.as_bytes());
    let mut file = Reader::new().parse_map(&written(Format::GeoTiff)).unwrap();
    assert_eq!(file.placement.as_ref().unwrap().transform(), placement.transform());
    let moved =
        file.align(Placement::new([105.0, 10.0, 0.0, 220.0, 0.0, -10.0]).as_ref()).unwrap_err().to_string();
    assert!(moved.contains("(105, 220)") && moved.contains("(100, 220)"), "{moved}");
}

#[test]
fn clearance_blocks_exactly_where_the_robot_would_overlap() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (rows, cols, radius) =
            (random.usize(1..14), random.usize(1..14), f64::from(random.u8(..20)) / 4.0);
        let cells: Vec<_> = (0..rows * cols).map(|index| (index / cols, index % cols)).collect();
        let walls: Vec<_> = cells.iter().copied().filter(|_| random.u8(..25) == 0).collect();
        let mut file = MapFile::from(Map::from(Grid::new(rows, cols).unwrap()));
        walls.iter().for_each(|&wall| file.map.grid.set_kind(wall, Kind::Wall).unwrap());
        file.placement = Placement::new([0.0, 1.0, 0.0, 0.0, 0.0, -2.0]);
        file.clearance(radius).unwrap();
        let gap = |a: usize, b: usize| (a.abs_diff(b) as f64 - 0.5).max(0.0);
        for cell in cells.into_iter().filter(|cell| !walls.contains(cell)) {
            let overlaps =
                walls.iter().any(|wall| (2.0 * gap(wall.0, cell.0)).hypot(gap(wall.1, cell.1)) < radius);
            assert_eq!(
                file.map.grid.kind(cell) == Some(Kind::Blocked),
                overlaps,
                "{cell:?}, radius {radius}, {walls:?}"
            );
        }
    }
}

#[test]
fn a_second_clearance_is_measured_from_the_first() {
    let mut file = MapFile::from(Map::from_rows(["#....."]).unwrap());
    file.clearance(1.0).and_then(|()| file.clearance(2.0)).unwrap();
    assert_eq!([3, 4].map(|col| file.map.grid.kind((0, col))), [Some(Kind::Blocked), Some(Kind::Floor)]);
}
