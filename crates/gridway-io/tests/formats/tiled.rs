//! Maps of the Tiled editor.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use gridway_io::Reader;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{assert_refused, notes, read};

/// The second is flipped, and the last turned.
const TILES: [u32; 6] = [0, 0x8000_0012, 3, 300, 0, 0x6000_0003];

fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map {attributes}><tileset firstgid="1" source="gone.tsx"/>{layers}</map>"#
    )
}

fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2">{data}</layer>"#)
}

fn all_of(mut source: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let (plain, list) =
        (TILES.map(u32::to_le_bytes).concat(), TILES.map(|tile| tile.to_string()).join(",\n"));
    let json = |data: &str| format!(r#"{{"layers":[{{"type":"tilelayer","width":3,"height":2,{data}}}]}}"#);
    let tags =
        TILES.map(|tile| if tile == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{tile}"/>"#) });
    let mut texts = vec![
        tmx("", &layer("a", &format!(r#"<data encoding="csv">{list}</data>"#))),
        tmx(r#"orientation="isometric""#, &layer("a", &format!("<data>{}</data>", tags.concat()))),
        json(&format!(r#""data":[{list}]"#)),
    ];
    for (compression, packed) in [
        ("", plain.clone()),
        ("zlib", all_of(ZlibEncoder::new(&plain[..], Compression::default()))),
        ("gzip", all_of(GzEncoder::new(&plain[..], Compression::default()))),
        ("zstd", compress_to_vec(&plain[..], CompressionLevel::Fastest)),
    ] {
        let text = BASE64_STANDARD.encode(packed);
        let data = format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {text}\n </data>");
        texts.extend([
            tmx("", &layer("a", &data)),
            json(&format!(r#""compression":"{compression}","data":"{text}""#)),
        ]);
    }
    for text in texts {
        assert_eq!(read(&Reader::new(), &text), "1 # #/# 1 #", "{text}");
        assert_eq!(
            Reader::new().parse_layer(text.as_bytes(), (2, 3)).unwrap().values,
            [0., 18., 3., 300., 0., 3.]
        );
    }
}

#[test]
fn a_layer_is_picked_by_its_name_or_its_path() {
    let filled = |name, tiles| layer(name, &format!(r#"<data encoding="csv">{tiles}</data>"#));
    let group = |name, inside: String| format!(r#"<group name="{name}" offsetx="8">{inside}</group>"#);
    let layers = [
        filled("ground", "1,1,1,1,1,1"),
        group("day", filled("walls", "1,0,0,0,0,0") + &filled("doors", "0,1,0,0,0,0")),
        group("night", filled("walls", "0,0,1,0,0,0")),
    ];
    let text = tmx("", &layers.concat());
    assert_refused(&text, &["--layer", "\"ground\"", "\"night/walls\""]);
    assert_eq!(read(&Reader::new().layer("doors"), &text), "1 # 1/1 1 1");
    assert_eq!(read(&Reader::new().layer("night/walls"), &text), "1 1 #/1 1 1");
    assert!(read(&Reader::new().layer("walls"), &text).contains("several layers are called"));
    assert!(read(&Reader::new().layer("roof"), &text).contains("no layer"));
    assert!(notes(&Reader::new().layer("doors"), &text).contains("offset"));
}

#[test]
fn the_layers_of_an_infinite_map_line_up() {
    let chunk = |x, y, tiles| {
        format!(r#"<data encoding="csv"><chunk x="{x}" y="{y}" width="2" height="1">{tiles}</chunk></data>"#)
    };
    let text =
        tmx(r#"infinite="1""#, &(layer("a", &chunk(-2, -1, "0,5")) + &layer("b", &chunk(0, 0, "5,0"))));
    assert_eq!(read(&Reader::new().layer("a"), &text), "1 # 1 1/1 1 1 1");
    assert_eq!(read(&Reader::new().layer("b"), &text), "1 1 1 1/1 1 # 1");
    assert!(notes(&Reader::new().layer("b"), &text).contains("x = -2, y = -1"));
}

#[test]
fn what_is_no_square_grid_of_tiles_is_refused() {
    let csv = |tiles: &str| layer("a", &format!(r#"<data encoding="csv">{tiles}</data>"#));
    assert_refused(tmx(r#"orientation="hexagonal""#, &csv("0,0,0,0,0,0")), &["hexagonal"]);
    assert_refused(tmx("", &csv("0,0,0,0,0")), &["5 tiles", "6", "\"a\""]);
    assert_refused(tmx("", &csv("0,0,0,0,0,0,0")), &["more tiles"]);
    assert_refused(tmx("", &csv("0,0,x,0,0,0")), &["\"x\""]);
    assert_refused(
        tmx("", &layer("a", r#"<data encoding="base64" compression="zlib">AAAA</data>"#)),
        &["unpacked"],
    );
    assert_refused(tmx("", ""), &["no layer of tiles"]);
}
