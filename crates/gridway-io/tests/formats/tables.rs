//! Text and tables as people save them.

use gridway::Symbol;
use gridway_io::{Decimal, Header, Reader, Values};

use crate::{assert_refused, read};

const SAVED: &[&str] = &[
    "2.5,3,inf\n1200,0,7\n",
    "\u{feff}2.5, 3, INF \r\n\r\n1200,\u{a0}0,7",
    "2.5\t3\t\n1200\t0\t7\n",
    "2.5 3 nan\n1.2e3   0 7\n",
    "2,5;3;\n1.200;0;7\n",
    "sep=;\n2,5;3;#N/A\n1 200;0;7\n",
    "\"2.5\",\"3\",\"\"\n\"1,200\",\"0\",\"7\"\n",
    "Costs of the site\n\n2.5,3,inf\n1200,0,7\n",
    "Costs of the site,,\n,,\n2.5,3,inf\n,,\n1200,0,7\n,,\n",
    "# made in 2026, by hand\n2.5,3,inf,\n1200,0,7,\n",
    ",0,1,2\n0,2.5,3,\n1,1200,0,7\n",
    "west,middle,east\n2.5,3,inf\n1200,0,7\n",
    "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",2.5,3,NA\n\"2\",1200,0,7\n",
    "2 3\n2.5 3 inf\n1200 0 7\n",
    "[[2.5, 3, null], [1200, 0, 7]]",
    "```csv\n2.5,3,inf\n1200,0,7\n```\n",
    "cost = np.array([[ 2.5  3.  inf]\n [1200.  0.  7.]], dtype=float)\n",
    "int cost[2][3] = {\n  {2.5, 3, NaN},\n  {1200, 0, 7},\n};",
    "NROWS 2\nncols 3\ncellsize 1\nyllcorner 0\nxllcorner 0\n2,5 3\n-9999 1200 0 7",
];

#[test]
fn every_form_gives_the_same_map_and_layer() {
    for text in SAVED {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            assert_eq!(read(&Reader::new(), bytes), "2.5 3 X/1200 0 7", "{text:?}");
            let layer =
                Reader::new().parse_layer(bytes, (2, 3)).unwrap_or_else(|error| panic!("{text:?}: {error}"));
            let values: Vec<f64> = layer.values.iter().map(|&value| value.min(f64::INFINITY)).collect();
            assert_eq!(values, [2.5, 3.0, f64::INFINITY, 1200.0, 0.0, 7.0], "{text:?}");
        }
    }
}

#[test]
fn a_layer_with_the_maps_shape_has_no_header() {
    let layer = |text: &str, shape| {
        format!("{:?}", Reader::new().parse_layer(text.as_bytes(), shape).unwrap().values)
    };
    assert_eq!(layer("0,1,2\n5,6,7\n", (2, 3)), "[0.0, 1.0, 2.0, 5.0, 6.0, 7.0]");
    assert_eq!(layer("0,1,2\n5,6,7\n", (1, 3)), "[5.0, 6.0, 7.0]");
    assert_eq!(layer(",\n1,0\n", (2, 2)), "[NaN, NaN, 1.0, 0.0]");
    assert_eq!(layer("1\n\n3\n", (3, 1)), "[1.0, NaN, 3.0]");
    assert_eq!(layer("01\n10\n", (2, 2)), "[0.0, 1.0, 1.0, 0.0]");
    let swapped = Reader::new().parse_layer(b"5,2\n3,4\n5,6\n", (2, 3)).unwrap_err().to_string();
    assert!(swapped.contains("3 x 2") && swapped.contains("2 x 3"), "{swapped}");
}

#[test]
fn what_is_ambiguous_names_the_flag_that_settles_it() {
    assert_refused("0,1,2\n5,6,7\n", &["line 1", "--header"]);
    assert_eq!(read(&Reader::new().header(Header::Yes), "0,1,2\n5,6,7\n"), "5 6 7");
    assert_eq!(read(&Reader::new().header(Header::No), "0,1,2\n5,6,7\n"), "0 1 2/5 6 7");
    assert_refused("id,left,right\n0,5,6\n1,7,8\n2,9,9\n", &["--header indexed"]);
    assert_eq!(
        read(&Reader::new().header(Header::Indexed), "id,left,right\n0,5,6\n1,7,8\n2,9,9\n"),
        "5 6/7 8/9 9"
    );
    assert_refused("2\t1,250\n3\t4\n", &["line 1, column 2", "--decimal"]);
    assert_eq!(read(&Reader::new().decimal(Decimal::Comma), "2\t1,250\n3\t4\n"), "2 1.25/3 4");
}

#[test]
fn symbols_in_tables_lists_and_legends() {
    for text in
        ["S,#,f\n.,4,G\n", "s\t#\tF\n\t4\tg\n", "[\"S#F\", \".4G\"]", "[['S', '#', 'F'], ['.', 4, 'G']]"]
    {
        assert_eq!(read(&Reader::new(), text), "S # F/1 4 G", "{text:?}");
    }
    assert_eq!(read(&Reader::new(), "0,1,inf\n"), "1 # X");
    assert!(Reader::new().parse_map(b"2,3,\n4,5,\n").unwrap().notes[0].contains("empty columns"));
    assert_eq!(read(&Reader::new(), "[[True, False]]"), "# 1");
    assert_eq!(read(&Reader::new().values(Values::Floor), "255,0\n"), "1 #");
    let reader =
        Reader::new().legend(' ', Symbol::Floor).legend('█', Symbol::Wall).legend('~', Symbol::Cost(20));
    assert_eq!(read(&reader, "█ █\n\n ~\n"), "# 1 #/1 1 1/1 20 1");
    assert_refused("###\n# #\n", &["line 2", "--legend ' =floor'"]);
}

#[test]
fn faults_name_their_place() {
    assert_refused("1,2,3\n4,5\n", &["line 2, column 3", "2 fields"]);
    assert_refused("7,2.5\n4,5,6\n", &["line 2, column 3", "3 fields"]);
    assert_refused("1,2o,3\n4,5,6\n", &["line 1, column 2", "\"2o\""]);
    assert_refused("#DIV/0!,2\n4,5\n", &["line 1, column 1"]);
    assert_refused("3,2\n4,-5\n", &["-5", "(1, 1)", "negative"]);
    assert_refused("[[0, 1],\n [0]]", &["line 2", "1 cells"]);
    assert_refused("[[0, 1], [0, 0]", &["ends before"]);
    assert_refused("[[0, 1, ..., 0]]", &["left out"]);
    assert_refused("type octile\nheight 2000000000\nwidth 3\nmap\n...\n", &["line 2", "2000000000"]);
    assert_refused(
        "ncols 40000\nnrows 40000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n",
        &["line 6", "2 values"],
    );
}

#[test]
fn nothing_is_dropped_in_silence() {
    for text in [
        ",,\n2,3,4\n",
        ",2,3\n,4,5\n",
        "2,3\n,\n4,5\n",
        ",1,2\n1,3,4\n2,5,6\n",
        "S #\n# #\n# G\n",
        "1.5\n2.5\n",
        "W,W,W\nS,.,G\n",
        "#DIV/0!,#DIV/0!\n4,5\n",
        "S01\n11G\n",
        "S,0,1\n1,1,G\n",
    ] {
        assert!(Reader::new().parse_map(text.as_bytes()).unwrap().notes.concat().contains("--"), "{text:?}");
    }
    assert_eq!(read(&Reader::new().header(Header::No), ",,\n,2,3\n"), "X X X/X 2 3");
    assert_eq!(read(&Reader::new(), "1,,3\n4,5,6\n"), "1 X 3/4 5 6");
    assert_refused("S  \n # \n  G\n", &["--legend"]);
    let tile_ids = Reader::new().legend('2', Symbol::Wall).legend('5', Symbol::Wall);
    for text in ["0,255\n0,0\n", "ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n2\n"] {
        assert!(tile_ids.parse_map(text.as_bytes()).unwrap().notes.concat().contains("--legend"), "{text:?}");
    }
    for (size, row) in [("2 3 1", "010"), ("2 3 1", "0 1 0"), ("2 4 10", "0100"), ("2 4 10", "0 1 0 0")] {
        let text = format!("{size}\n{row}\n{row}\n");
        assert_refused(&text, &["line 1", "--header yes --breaches 1"]);
        assert!(read(&Reader::new().header(Header::Yes), &text).starts_with("1 # 1"), "{text:?}");
    }
    assert_refused("S. #\n# .G\n", &["--legend"]);
    assert!(Reader::new().parse_layer(b"1,2,3\n4,5,6\n7,8,9\n", (2, 3)).is_err());
}
