//! Pictures, arrays and rasters.

use gridway_io::{Format, Layer, Reader, write_layer};
use png::{BitDepth, ColorType};

use crate::{assert_refused, read};

pub fn png(cols: u32, rows: u32, colour: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, cols, rows);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn npy(header: &str, data: &[u8]) -> Vec<u8> {
    [b"\x93NUMPY\x01\x00", &(header.len() as u16 + 1).to_le_bytes()[..], header.as_bytes(), b"\n", data]
        .concat()
}

#[test]
fn pictures_have_their_ends_marked() {
    let marked = png(
        4,
        1,
        ColorType::Rgba,
        BitDepth::Eight,
        &[0, 255, 0, 255, 20, 20, 20, 255, 0, 0, 0, 0, 255, 0, 0, 255],
    );
    assert_eq!(read(&Reader::new(), marked), "S # 1 G");
    let maze = png(5, 3, ColorType::Grayscale, BitDepth::One, &[0b1010_0000, 0b1011_0000, 0b1001_0000]);
    assert_eq!(read(&Reader::new(), maze), "X # S # #/X # 1 1 #/X # # G #");
    assert_eq!(read(&Reader::new(), "P2 # two cells\n2 1 9\n4 5"), "# 1");
}

#[test]
fn pictures_as_layers_keep_their_stored_values() {
    for (bytes, expected) in [
        (b"P5 2 1 9\n\x03\x09".to_vec(), [3.0, 9.0]),
        (png(2, 1, ColorType::Grayscale, BitDepth::Sixteen, &[1, 2, 0, 7]), [258.0, 7.0]),
        (png(2, 1, ColorType::Grayscale, BitDepth::Two, &[0b1011_0000]), [2.0, 3.0]),
    ] {
        assert_eq!(Reader::new().parse_layer(&bytes, (1, 2)).unwrap().values, expected);
    }
}

#[test]
fn arrays_in_any_order() {
    let data = [0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 1, 0];
    assert_eq!(
        read(&Reader::new(), npy("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3)}", &data)),
        "2 4 6/3 5 256"
    );
    assert_eq!(
        read(&Reader::new(), npy("{'descr': '|b1', 'fortran_order': False, 'shape': (1, 2)}", &[0, 1])),
        "1 #"
    );
    assert_refused(npy("{'descr': '|O', 'fortran_order': False, 'shape': (1, 1)}", &[0; 9]), &["objects"]);
    assert_refused(
        npy("{'descr': '|u1', 'fortran_order': False, 'shape': (2,)}", &[0, 1]),
        &["two dimensions"],
    );
    assert_refused(
        npy("{'descr': '<f8', 'fortran_order': False, 'shape': (40000, 40000)}", &[0; 8]),
        &["only 8 bytes"],
    );
}

#[test]
fn what_is_written_is_read_back() {
    let layer = Layer::from_fn((2, 3), |(row, col)| {
        [[f64::INFINITY, -9999.0, 0.1], [1e300, -2.5, f64::NEG_INFINITY]][row][col]
    });
    for format in [Format::Csv, Format::Tsv, Format::Npy, Format::EsriAscii, Format::GeoTiff] {
        let mut bytes = Vec::new();
        write_layer(&layer, format, f64::NEG_INFINITY, &mut bytes).unwrap();
        let values = Reader::new().parse_layer(&bytes, (2, 3)).unwrap().values;
        assert_eq!(
            values.into_iter().map(|value| value.max(f64::NEG_INFINITY)).collect::<Vec<_>>(),
            layer.values,
            "{format:?}"
        );
    }
}

#[test]
fn pictures_that_would_expand_too_far_are_refused() {
    let blank = png(8000, 2000, ColorType::Grayscale, BitDepth::One, &vec![0; 2_000_000]);
    assert!(read(&Reader::new().max_memory(16 << 20), &blank).contains("--max-memory"));
    assert_refused(&blank[..100], &["2000 x 8000", "100 bytes"]);
    assert_refused("P5 40000 40000 255\nabc", &["only 3 bytes"]);
    assert_refused(b"\xff\xd8\xff\xe0", &["JPEG"]);
}
