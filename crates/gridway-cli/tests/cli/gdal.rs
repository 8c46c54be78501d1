//! Rasters and coordinate systems, against GDAL.

use std::fs;
use std::process::Command;

use gridway_io::{Reader, Role};
use serde_json::{Value, json};

use crate::support::{Folder, is_installed, run, tool};

type Shape = (usize, usize);

fn grid((rows, cols): Shape, values: &[f64]) -> String {
    let words: Vec<String> = values.iter().map(f64::to_string).collect();
    format!("ncols {cols}\nnrows {rows}\nxllcorner 10\nyllcorner 40\ncellsize 0.25\n{}\n", words.join(" "))
}

/// No-data is `None`.
fn ours(folder: &Folder, name: &str, band: usize, shape: Shape) -> Vec<Option<f64>> {
    let layer = Reader::new().band(band).read_layer(folder.path(name), shape).unwrap();
    layer.values.into_iter().map(|value| Some(value).filter(|value| !value.is_nan())).collect()
}

fn theirs(folder: &Folder, name: &str) -> Vec<Option<f64>> {
    let raw = |choice: &str| {
        tool(folder, &format!("gdal_translate -q -of ENVI -ot Float64 {choice} {name} raw"), &[]);
        let bytes = fs::read(folder.path("raw")).unwrap();
        bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect::<Vec<_>>()
    };
    raw("-b 1 -unscale")
        .into_iter()
        .zip(raw("-b mask,1"))
        .map(|(value, mask)| (mask > 0.0).then_some(value))
        .collect()
}

fn check_type(name: &str, (least, step): (f64, f64)) {
    let predictor = if name.starts_with("Float") { 3 } else { 2 };
    let codecs = ["NONE", "PACKBITS", "LZW", "DEFLATE", "ZSTD"].map(String::from).into_iter();
    let codecs =
        codecs.chain(["LZW", "DEFLATE", "ZSTD"].map(|codec| format!("{codec} -co PREDICTOR={predictor}")));
    let layouts = [
        ("-co BLOCKYSIZE=5", 1),
        ("-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=32", 1),
        ("-co BIGTIFF=YES -co ENDIANNESS=BIG -co TILED=YES -b mask -b 1 -co INTERLEAVE=PIXEL", 2),
        ("-co BLOCKYSIZE=7 -b mask -b mask -b 1 -co INTERLEAVE=BAND", 3),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for shape in [(37, 53), (32, 1)] {
        let values: Vec<f64> =
            (0..shape.0 * shape.1).map(|_| least + step * f64::from(random.u8(..))).collect();
        let folder = Folder::with(&[("in.asc", &grid(shape, &values))]);
        for (codec, (layout, band)) in
            codecs.clone().flat_map(|codec| layouts.map(|layout| (codec.clone(), layout)))
        {
            let line =
                format!("gdal_translate -q -oo DATATYPE=Float64 -ot {name} -co COMPRESS={codec} {layout}");
            // Some versions of GDAL cannot read back what they write so.
            let line = if line.contains("PREDICTOR=3") { line.replace("=BIG", "=LITTLE") } else { line };
            tool(&folder, &line, &["in.asc", "out.tif"]);
            assert!(
                ours(&folder, "out.tif", band, shape).into_iter().eq(values.iter().copied().map(Some)),
                "{line}"
            );
        }
    }
}

#[test]
fn every_type_codec_layout_and_size_is_read() {
    if !is_installed("gdal_translate") {
        return;
    }
    std::thread::scope(|scope| {
        for (name, range) in [
            ("Byte", (0.0, 1.0)),
            ("Int16", (-30_000.0, 233.0)),
            ("UInt16", (0.0, 257.0)),
            ("Int32", (-2e9, 15_000_001.0)),
            ("UInt32", (0.0, 16_000_001.0)),
            ("Float32", (-7.0, 0.125)),
            ("Float64", (-7.0, 0.1)),
        ] {
            scope.spawn(move || check_type(name, range));
        }
    });
}

#[test]
fn no_data_masks_and_scales_mean_what_they_do_to_gdal() {
    if !is_installed("gdal_translate") {
        return;
    }
    // Whole blocks of 0 are left out of a sparse file.
    let shape = (530, 515);
    let value = |index: usize| if index / 515 < 300 && index % 515 < 300 { 0.0 } else { (index % 7) as f64 };
    let folder = Folder::with(&[("in.asc", &grid(shape, &(0..530 * 515).map(value).collect::<Vec<_>>()))]);
    for (number, choice) in [
        "-of COG",
        "-of COG -a_nodata 0 -co SPARSE_OK=YES",
        "-co TILED=YES -co SPARSE_OK=YES -a_nodata 0 -ot Float32",
        "-co SPARSE_OK=YES -co TILED=YES -co COMPRESS=LZW",
        "-a_nodata 3 -a_scale 0.5 -a_offset 10",
        "-a_nodata 3 -a_scale 0.5 -a_offset 10 -co PROFILE=BASELINE",
        "-ot Float32 -scale 0 1 0 0.1 -a_nodata 0.1",
        "-ot Byte -mask 1 --config GDAL_TIFF_INTERNAL_MASK YES",
        "-ot Byte -mask 1 --config GDAL_TIFF_INTERNAL_MASK NO",
        "-ot Byte -mask 1 -of COG",
        "-ot Byte -b 1 -b 1 -co ALPHA=YES",
        "-ot Byte -co NBITS=3",
        "-ot UInt16 -co NBITS=11 -co COMPRESS=LZW",
        "-ot Float32 -co NBITS=16",
        "-ot Byte -scale 0 6 0 1 -co NBITS=1 -co COMPRESS=CCITTFAX4",
        "-ot Int64 -a_nodata 2",
    ]
    .iter()
    .enumerate()
    {
        let name = format!("{number}.tif");
        tool(&folder, &format!("gdal_translate -q {choice} in.asc {name}"), &[]);
        assert!(ours(&folder, &name, 1, shape) == theirs(&folder, &name), "{choice}");
    }
}

#[test]
fn world_files_place_a_raster_as_gdal_does() {
    if !is_installed("gdal_translate") {
        return;
    }
    let folder = Folder::with(&[("in.asc", &grid((2, 3), &[200.0; 6]))]);
    for (name, choice) in [
        ("a.tif", "-co TFW=YES -co PROFILE=BASELINE --config GDAL_PAM_ENABLED NO"),
        ("b.tif", "-co PROFILE=BASELINE"),
        ("c.png", "-co WORLDFILE=YES --config GDAL_PAM_ENABLED NO"),
        ("d.jpg", "-co WORLDFILE=YES"),
        ("e.bmp", "-co WORLDFILE=YES"),
        ("f.png", ""),
    ] {
        tool(&folder, &format!("gdal_translate -q -ot Byte {choice} in.asc {name}"), &[]);
        let placement = Reader::new().read_map(folder.path(name)).unwrap().placement.expect(name);
        assert_eq!(placement.transform(), [10.0, 0.25, 0.0, 40.5, 0.0, -0.25], "{name}");
    }
}

/// Where GDAL puts the point (10.125, 40.375) of a file, in longitude and latitude.
fn place_on_earth(folder: &Folder, name: &str) -> Vec<f64> {
    let point = if name.ends_with(".geojson") {
        let line = format!("ogr2ogr -f GeoJSON -t_srs OGC:CRS84 /vsistdout/ {name}");
        let json: Value = serde_json::from_str(&tool(folder, &line, &[])).unwrap();
        json["features"][0]["geometry"]["coordinates"][0].to_string().replace(['[', ',', ']'], " ")
    } else {
        let mut command = Command::new("gdaltransform");
        run(command.args(["-t_srs", "OGC:CRS84", name]).current_dir(folder.0.path()), "0.5 0.5").done()
    };
    point.split_whitespace().take(2).map(|number| number.parse().unwrap()).collect()
}

const SYSTEMS: [&str; 9] = [
    "EPSG:32611",
    "EPSG:4326",
    "EPSG:2227",
    "EPSG:3035",
    "EPSG:3857",
    "ESRI:54009",
    "+proj=aea +lat_0=23 +lon_0=-100 +lat_1=29.5 +lat_2=45.5 +datum=NAD83",
    "+proj=aea +lat_0=23 +lon_0=-70 +lat_1=29.5 +lat_2=45.5 +datum=NAD83",
    "+proj=tmerc +lon_0=13.3 +k=0.9999 +x_0=1000 +datum=WGS84 +units=us-ft",
];

#[test]
fn what_is_written_opens_in_the_right_place() {
    if !is_installed("gdal_translate") {
        return;
    }
    for system in SYSTEMS {
        let folder = Folder::with(&[("plain.asc", &grid((2, 3), &[2.0; 6]))]);
        for input in ["in.tif", "in.asc"] {
            tool(&folder, &format!("gdal_translate -q plain.asc {input} -a_srs"), &[system]);
        }
        let wanted = place_on_earth(&folder, "in.tif");
        for (input, output) in
            [("in.tif", "a.asc"), ("in.asc", "b.tif"), ("in.tif", "c.geojson"), ("in.asc", "d.geojson")]
        {
            let command = if output.ends_with("geojson") { "route" } else { "field --kind from-start" };
            let ran = folder.gridway(&format!("{command} {input} --from 0,0 --cell-size 1 -o {output}"), "");
            assert!(ran.status == 0 && ran.err.is_empty(), "{system}, {output}: {ran:?}");
            // Two of GDAL's programs may choose shifts between datums that differ by a metre.
            let found = place_on_earth(&folder, output);
            assert!(
                (found[0] - wanted[0]).hypot(found[1] - wanted[1]) < 2e-5,
                "{system}, {output}: {found:?}, {wanted:?}"
            );
        }
    }
}

#[test]
fn layers_must_be_in_the_system_of_the_map() {
    if !is_installed("gdal_translate") {
        return;
    }
    let folder = Folder::with(&[("plain.asc", &grid((2, 3), &[2.0; 6]))]);
    for (number, system) in SYSTEMS.iter().enumerate() {
        for extension in ["tif", "asc"] {
            tool(&folder, &format!("gdal_translate -q plain.asc {number}.{extension} -a_srs"), &[system]);
        }
    }
    for (map, layer) in (0..SYSTEMS.len()).flat_map(|map| (0..SYSTEMS.len()).map(move |layer| (map, layer))) {
        let ran = folder.gridway(&format!("route {map}.tif --cost {layer}.asc --cell-size 1"), "");
        if map == layer {
            assert!(ran.status == 0 && ran.err.is_empty(), "{}: {ran:?}", SYSTEMS[map]);
        } else {
            ran.fails_with(&["coordinate systems", "gdalwarp"]);
        }
    }
}

#[test]
fn what_will_open_in_the_wrong_place_says_why() {
    let folder = Folder::with(&[("plain.asc", &grid((2, 3), &[2.0; 6])), ("old.prj", "stale")]);
    for (arguments, words) in [
        ("route plain.asc -o a.geojson", "longitude and latitude"),
        ("route --size 2,2 -o a.geojson", "no coordinates"),
        ("field plain.asc --kind from-start --from 0,0 -o a.tif", "no coordinate system"),
        ("field plain.asc --kind from-start --from 0,0 -o old.asc", "old.prj"),
    ] {
        let ran = folder.gridway(arguments, "");
        assert!(ran.status == 0 && ran.err.contains(words), "{arguments}: {ran:?}");
    }
}

#[test]
fn a_leave_by_raster_has_statistics() {
    if !is_installed("gdal_translate") {
        return;
    }
    let folder = Folder::with(&[("map.txt", "F..#.\n...#G\n"), ("far.csv", "1,1e39")]);
    for name in ["a.tif", "a.asc"] {
        let field = format!("field map.txt --to 1,2 --to 1,4 --kind leave-by --dtype float32 -o {name}");
        assert!(folder.gridway(&field, "").err.contains("--any-time"));
        assert!(folder.gridway(&format!("{field} --any-time 1"), "").err.contains("cannot be told"));
        folder.gridway(&format!("{field} --any-time 99.5"), "").done();
        let facts = tool(&folder, "gdalinfo -stats", &[name]);
        assert!(facts.contains("Type=Float32") && facts.contains("Maximum=99.500"), "{facts}");
        assert!(name == "a.asc" || facts.contains("COMPRESSION=DEFLATE"), "{facts}");
    }
    let field = "field far.csv --kind from-start --from 0,0 --dtype float32 -o a.npy";
    folder.gridway(field, "").fails_with(&["too large", "float64"]);
    folder.gridway(&format!("{field} --within 5"), "").done();
    assert!(
        fs::read(folder.path("a.npy")).unwrap().ends_with(&[[0; 4], f32::INFINITY.to_ne_bytes()].concat())
    );
}

#[test]
fn a_point_in_degrees_lands_where_gdal_puts_it() {
    if !is_installed("gdaltransform") {
        return;
    }
    let far_systems = [
        ("EPSG:3035", "10.2 51.7"),
        ("EPSG:27700", "-1.5 52.9"),
        ("EPSG:2056", "8.1 46.9"),
        ("EPSG:3031", "40 -75"),
    ];
    let near_systems =
        SYSTEMS.into_iter().filter(|system| !system.contains("13.3")).map(|system| (system, "-120.4 37.2"));
    for (system, point) in near_systems.chain(far_systems).chain([(SYSTEMS[8], "14.1 48.3")]) {
        let mut command = Command::new("gdaltransform");
        let theirs = run(command.args(["-s_srs", "OGC:CRS84", "-t_srs", system]), point).done();
        let theirs: Vec<f64> = theirs.split_whitespace().map(|number| number.parse().unwrap()).collect();
        // The point is in the middle of three by three cells, each a few metres wide, as shifts between datums differ.
        let side = if system == "EPSG:4326" { 1e-7 } else { 8.0 };
        let (x, y) = (theirs[0] - 1.5 * side, theirs[1] - 1.5 * side);
        let map =
            format!("ncols 3\nnrows 3\nxllcorner {x}\nyllcorner {y}\ncellsize {side}\n{}", "2 ".repeat(9));
        let folder = Folder::with(&[("plain.asc", &map), ("point.csv", &format!("lon lat\n{point}\n"))]);
        for name in ["map.tif", "map.asc"] {
            tool(&folder, &format!("gdal_translate -q plain.asc {name} -a_srs"), &[system]);
            let ran =
                folder.gridway(&format!("route {name} --from point.csv --to 0,0 --json --cell-size 1"), "");
            assert!(ran.err.is_empty(), "{system}, {name}: {ran:?}");
            assert_eq!(ran.json()["path"][0], json!([1, 1]), "{system}, {name}");
        }
    }
}

#[test]
fn polygons_cover_what_gdal_rasterize_burns() {
    if !is_installed("gdal_rasterize") {
        return;
    }
    let mut random = fastrand::Rng::with_seed(1);
    // A ragged ring round a centre, in degrees.
    let mut ring = |(x, y): (f64, f64), radius: f64| {
        let corner = |step: u8| {
            let ((sin, cos), reach) =
                (f64::from(step).mul_add(0.3, 0.1).sin_cos(), radius * (0.5 + random.f64()));
            [x + reach * cos, y + reach * sin]
        };
        let mut ring: Vec<[f64; 2]> = (0..21).map(corner).collect();
        ring.push(ring[0]);
        ring
    };
    let features =
        [(3, (-117.0, 37.05)), (4, (-116.97, 37.07)), (8, (-116.94, 37.05))].map(|(id, centre)| {
            let geometry =
                json!({"type": "Polygon", "coordinates": [ring(centre, 0.01), ring(centre, 0.003)]});
            json!({"type": "Feature", "properties": {"zone_id": id}, "geometry": geometry})
        });
    let map = format!(
        "ncols 90\nnrows 70\nxllcorner 500000\nyllcorner 4100000\ncellsize 60\n{}",
        "0 ".repeat(6300)
    );
    let zones = json!({"type": "FeatureCollection", "features": features}).to_string();
    let folder = Folder::with(&[("plain.asc", &map), ("zones.geojson", &zones)]);
    tool(&folder, "gdal_translate -q plain.asc map.tif -a_srs EPSG:32611", &[]);
    let file = Reader::new().read_map(folder.path("map.tif")).unwrap();
    tool(&folder, "gdal_rasterize -q -a zone_id zones.geojson map.tif", &[]);
    tool(&folder, "ogr2ogr -t_srs EPSG:3857 web.geojson zones.geojson", &[]);
    let [burnt, degrees, web] = ["map.tif", "zones.geojson", "web.geojson"]
        .map(|name| Reader::new().read_places(folder.path(name), &file, Role::Avoid).unwrap().sites);
    assert!(burnt.len() == 3 && burnt == degrees && burnt == web);
}
