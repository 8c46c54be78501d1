//! Tables of slopes.

use gridway_io::Reader;

use crate::saved;

fn slopes(text: &str) -> Result<Vec<(f64, f64)>, String> {
    let folder = tempfile::tempdir().unwrap();
    Reader::new().read_slope_table(saved(&folder, "slopes.csv", text)).map_err(|error| error.to_string())
}

#[test]
fn a_table_is_read_as_people_save_it() {
    for text in [
        "-10,1.5\n0,1\n20,3\n",
        "20 3\n0 1\n-10 1.5",
        "Walking\n\nslope (deg);factor\r\n-10;1,5\r\n0;1\r\n20;3\r\n",
        "factor,degrees\n1.5,-10\n1,0\n3,20\n",
        ",a,b\n0,-10,1.5\n1,0,1\n2,20,3\n",
        "# degrees factor\n-10°\t1.5\tdownhill\n0°\t1\tflat\n20°\t3\tsteep\n",
    ] {
        assert_eq!(slopes(text), Ok(vec![(-10.0, 1.5), (0.0, 1.0), (20.0, 3.0)]), "{text}");
    }
}

#[test]
fn a_mistake_is_reported_in_its_place() {
    for (text, part) in [
        ("-1O,2\n0,1\n5,2\n", "line 1, column 1"),
        ("0,1\n100,2\n", "from -90 to 90"),
        ("0,1\n10,-1\n", "line 2, column 2"),
        ("0,1\n10,2\n0,3\n", "line 3: 0 degrees has a factor already, on line 1"),
        ("0,-10,2\n1,0,1\n", "more than two numbers"),
        ("slope %,factor\n0,1\n10,2\n", "in degrees"),
        ("slope,speed\n0,5\n10,3\n", "1 / speed"),
        ("degrees,factor\n0,1\n", "two rows"),
    ] {
        let message = slopes(text).unwrap_err();
        assert!(message.contains(part), "{message}");
    }
}
