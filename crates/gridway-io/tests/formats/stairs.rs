//! Stairs and one-way cells on maps, and layers of directions.

use gridway::{Cell, Kind, Symbol};
use gridway_io::{Reader, parse_symbol};
use png::{BitDepth, ColorType};

use crate::binary::png;
use crate::{notes, read, saved};

#[track_caller]
fn marks(reader: &Reader, bytes: impl AsRef<[u8]>) -> (Vec<Cell>, Option<Vec<u8>>) {
    let map = reader.parse_map(bytes.as_ref()).unwrap().map;
    (map.stairs.iter().collect(), map.directions)
}

fn with_classes(classes: &str) -> Reader {
    Reader::new().classes(classes.parse().unwrap())
}

#[test]
fn words_name_the_symbols() {
    for (word, symbol) in [
        ("wall", Symbol::Wall),
        (" Stairs", Symbol::Stairs),
        ("west", Symbol::OneWay(4)),
        ("east + north", Symbol::OneWay(9)),
        ("south+south", Symbol::OneWay(2)),
        ("255", Symbol::Cost(255)),
    ] {
        assert_eq!(parse_symbol(word).unwrap(), symbol);
    }
    for word in ["", "east+", "east+wall", "256", "up"] {
        assert!(parse_symbol(word).unwrap_err().to_string().contains("east+north"), "{word}");
    }
}

#[test]
fn every_kind_of_map_can_mark_them() {
    let expected = (vec![(0, 0), (1, 2)], Some(vec![15, 9, 15, 15, 15, 15]));
    let arrows = Reader::new().legend('↗', Symbol::OneWay(9));
    for text in ["H↗.\n.#h\n", "H,↗,.\n.,#,h\n", "Ground floor\nH;↗;2.5\n1;#;H\n", "[\"H↗.\", \".#H\"]"]
    {
        assert_eq!(marks(&arrows, text), expected, "{text}");
    }
    let numbered = with_classes("7=stairs,8=east+north,0=wall,*=2.5");
    let esri = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n7 8 1\n1 0 7\n";
    let tiled = r#"{"orientation":"orthogonal","width":3,"height":2,
        "layers":[{"type":"tilelayer","name":"a","width":3,"height":2,"data":[7,8,1,1,0,7]}]}"#;
    for text in ["781\n10H\n", "7,8,1\n1,0,7\n", esri, tiled] {
        assert_eq!(marks(&numbered, text), expected, "{text}");
    }
    let (blue, yellow, white) = ([0, 0, 255], [255, 255, 0], [255; 3]);
    let pixels = [blue, yellow, white, white, [0; 3], blue];
    let picture = png(3, 2, ColorType::Rgb, BitDepth::Eight, pixels.as_flattened());
    assert_eq!(marks(&with_classes("#00f=stairs,#ff0=east+north"), picture), expected);
    assert!(read(&Reader::new().legend('>', Symbol::OneWay(255)), ">,.").contains("must be a sum of"));
}

#[test]
fn an_outline_keeps_stairs_and_takes_no_doors_for_ends() {
    let rows = [".........", ".###.###.", ".#.....#.", ".#.H.>.#.", ".#.....#.", ".###.###.", "....H...."];
    let level = |byte| match byte {
        b'#' => 0,
        b'H' => 200,
        b'>' => 210,
        _ => 255,
    };
    let levels: Vec<u8> = rows.concat().bytes().map(level).collect();
    let picture = png(9, 7, ColorType::Grayscale, BitDepth::Eight, &levels);
    let reader = with_classes("200=stairs,210=east").legend('>', Symbol::OneWay(1)).inside(true);
    for bytes in [rows.join("\n").into_bytes(), picture] {
        let map = reader.parse_map(&bytes).unwrap().map;
        assert_eq!(Vec::from_iter(map.stairs.iter()), [(3, 3), (6, 4)]);
        assert_eq!([(6, 4), (6, 0)].map(|cell| map.grid.kind(cell).unwrap()), [Kind::Floor, Kind::Blocked]);
        assert_eq!((map.starts.len(), map.directions.unwrap()[3 * 9 + 5]), (0, 1));
    }
}

#[test]
fn an_h_that_can_be_a_title_or_a_label_is_one() {
    for (text, map) in [
        ("H\n2,3\n4,5\n", "2 3/4 5"),
        ("h,h\n2,3\n4,5\n", "2 3/4 5"),
        ("w,h\n2,3\n4,5\n", "2 3/4 5"),
        ("h,2,3\ni,4,5\n", "2 3/4 5"),
        ("H H\n2 3\n4 5\n", "2 3/4 5"),
        ("H,,\nS,.,#\n.,.,G\n", "S 1 #/1 1 G"),
    ] {
        assert_eq!(read(&Reader::new(), text), map, "{text}");
    }
    let doubtful = "H,,\nS,.,#\n.,.,G\n";
    assert!(notes(&Reader::new(), doubtful).contains("--legend H=stairs"));
    assert_eq!(marks(&Reader::new().legend('H', Symbol::Stairs), doubtful).0, [(0, 0)]);
    assert_eq!(read(&Reader::new().legend('H', Symbol::Wall), "H,.\n.,H\n"), "# 1/1 #");
}

#[test]
fn a_class_may_be_named_stairs() {
    let folder = tempfile::tempdir().unwrap();
    let classes = Reader::new().read_classes(saved(&folder, "classes.csv", "5,2,stairs\n6,stairs,up\n"));
    let reader = Reader::new().classes(classes.unwrap());
    assert_eq!((&read(&reader, "5,6")[..], marks(&reader, "5,6").0), ("2 1", vec![(0, 1)]));
}

#[test]
fn one_way_cells_count_against_the_memory_limit() {
    let (row, rows) = (".".repeat(999) + "\n", 1000);
    let reader = Reader::new().legend('>', Symbol::OneWay(1)).max_memory(800_000);
    assert_eq!(marks(&reader, row.repeat(rows)), (Vec::new(), None));
    assert!(reader.parse_map(row.repeat(rows).replacen('.', ">", 1).as_bytes()).unwrap_err().is_memory());
}

#[test]
fn a_layer_gives_directions() {
    let directions = |text: &str| {
        Reader::new()
            .parse_layer(text.as_bytes(), (2, 2))
            .unwrap()
            .directions()
            .map_err(|error| error.to_string())
    };
    assert_eq!(directions("0,9\nNA,15\n"), Ok(vec![0, 9, 15, 15]));
    for value in ["16", "-1", "1.5", "-inf", "256"] {
        let message = directions(&format!("1,2\n{value},4\n")).unwrap_err();
        assert!(message.contains(&format!("{value} at (1, 0)")), "{message}");
    }
}
