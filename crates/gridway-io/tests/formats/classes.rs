//! Classes, on every kind of map.

use std::error::Error;

use gridway_io::{Classes, Reader, Values};
use png::{BitDepth, ColorType};

use crate::binary::png;
use crate::{notes, read};

fn reader(classes: &str) -> Reader {
    Reader::new().classes(classes.parse().unwrap())
}

#[test]
fn numbers_ranges_and_the_rest_have_meanings() {
    let reader = reader("-1=floor,2=start,7=goal,8=fire,1..5=0.5,4..=wall,nodata=9,*=blocked");
    for text in ["-1,2,7,8,1,5,6,0,nan", "[[-1, 2, 7, 8, 1, 5, 6, 0, nan]]"] {
        assert_eq!(read(&reader, text), "1 S G F 0.5 0.5 # X 9");
    }
    assert_eq!(read(&reader, "2.#7\n0156"), "S 1 # G/X 0.5 0.5 #");
    let grey = png(3, 1, ColorType::Grayscale, BitDepth::Eight, &[2, 5, 7]);
    assert_eq!(read(&reader, grey), "S 0.5 G");
    assert_eq!(read(&reader.base_cost(3.0), "-1,1"), "3 0.5");
}

#[test]
fn a_number_in_no_class_is_never_guessed() {
    assert!(read(&reader("11=wall"), "11,12").contains("12 at (0, 1)"));
    assert_eq!(read(&reader("11=wall").values(Values::Cost), "11,12"), "# 12");
    assert!(notes(&reader("3=wall,*=2"), "11,12").contains("none of the numbers"));
}

#[test]
fn colours_have_meanings() {
    let pixels = [[255, 255, 255], [0x28, 0x78, 0xff], [0, 255, 0], [10, 10, 10]];
    let plan = png(4, 1, ColorType::Rgb, BitDepth::Eight, pixels.as_flattened());
    assert_eq!(read(&reader("#fff=2,#2878FF=3,#00ff00=4,*=blocked"), &plan), "2 3 4 X");
    assert_eq!(read(&reader("#2878ff=3"), &plan), "1 3 1 #");
    assert!(notes(&reader("#2878ff=3"), &plan).contains("3 of 4 pixels"));
}

#[test]
fn wrong_classes_are_refused() {
    for (list, words) in [
        ("1", "VALUE=MEANING"),
        ("one=wall", "\"one\""),
        ("1=lava", "\"lava\""),
        ("1=-2", "from 0"),
        ("5..1=wall", "empty"),
        ("1=wall,1.0=floor", "two meanings"),
        ("#12345=wall", "colour"),
    ] {
        assert!(list.parse::<Classes>().unwrap_err().to_string().contains(words), "{list}");
    }
}

#[test]
fn a_table_of_classes_reads_like_the_list() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let from_table = |text: &str| {
        std::fs::write(&file, text).unwrap();
        Reader::new().read_classes(&file).map_err(|error| error.to_string())
    };
    for text in [
        "11,blocked\n20..29,0.5\n#2878ff,3\n*,floor",
        "Land cover\nclass;cost\n11;blocked\n20-29;0,5\n#2878ff;3\n*;floor\n",
        "# from the survey\n11 blocked\n20..29 0.5\n#2878ff 3\n* floor",
        "value\tcost\tname\n11\tBlocked\tWater\n20..29\t0.5\tRoads\n#2878ff\t3\tFord\n*\tfloor\tOther",
        "11 = blocked\n20..29 = 0.5\n#2878ff = 3\n* = floor",
        "11=blocked,20..29=0.5,#2878ff=3,*=floor",
    ] {
        assert_eq!(
            from_table(text),
            Ok("11=blocked,20..29=0.5,#2878ff=3,*=floor".parse().unwrap()),
            "{text}"
        );
    }
    for (text, words) in [
        ("0,10,5\n10,20,7", "three"),
        ("1O,wall\n2,floor", "line 1"),
        ("1,2\n3", "line 2"),
        ("a,b", "no classes"),
    ] {
        assert!(from_table(text).unwrap_err().contains(words), "{text}");
    }
}

#[test]
fn an_error_gives_its_source() {
    let error = Reader::new().read_classes("no such file").unwrap_err();
    let source = error.source().unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert_eq!(source.kind(), std::io::ErrorKind::NotFound);
}
