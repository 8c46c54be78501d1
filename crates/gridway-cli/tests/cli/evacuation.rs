//! GDAL opens the results of the guide to an evacuation, and finds them where the houses and refuges are.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, is_installed, root, tool};

/// Half a cell of the guide's map, in degrees of longitude.
const HALF_A_CELL: f64 = 1.1e-4;

/// A folder in which the guide's commands have been run.
fn results() -> Folder {
    let folder = Folder::with(&[]);
    for entry in fs::read_dir(root().join("examples/valley")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
    }
    let guide = fs::read_to_string(root().join("docs/guides/evacuation.md")).unwrap();
    for command in guide.lines().filter_map(|line| line.strip_prefix("$ gridway ")) {
        folder.gridway(command, "").done();
    }
    folder
}

fn features(text: &str) -> Vec<Value> {
    text.parse::<Value>().unwrap()["features"].as_array().unwrap().clone()
}

fn value_at(folder: &Folder, raster: &str, place: &Value) -> f64 {
    let point = &place["geometry"]["coordinates"];
    tool(folder, &format!("gdallocationinfo -valonly -wgs84 {raster} {} {}", point[0], point[1]), &[])
        .trim()
        .parse()
        .unwrap()
}

#[test]
fn gdal_opens_each_result_in_the_right_place() {
    if !is_installed("gdalinfo") {
        return;
    }
    let folder = results();
    let position = |raster: &str| {
        let facts: Value = tool(&folder, "gdalinfo -json", &[raster]).parse().unwrap();
        (facts["size"].clone(), facts["geoTransform"].clone(), facts["wgs84Extent"].clone())
    };
    for raster in ["leave-by.tif", "next.tif", "refuge.tif", "walk.tif", "quickest.tif"] {
        assert_eq!(position(raster), position("cover.tif"), "{raster}");
        assert!(tool(&folder, "gdalinfo", &[raster]).contains(r#"ID["EPSG",32611]]"#), "{raster}");
    }
    let refuges = features(&folder.read("refuges.geojson"));
    for refuge in &refuges {
        assert_eq!(value_at(&folder, "quickest.tif", refuge), refuge["properties"]["id"].as_f64().unwrap());
        assert_eq!(["walk.tif", "next.tif"].map(|raster| value_at(&folder, raster, refuge)), [0.0; 2]);
    }

    let houses = features(&folder.read("houses.geojson"));
    let layer = tool(&folder, "ogrinfo -so -al routes.geojson", &[]);
    for fact in ["Geometry: Line String", "Feature Count: 7", "leave_by: Real", "goal_id: Integer"] {
        assert!(layer.contains(fact), "{layer}");
    }
    let routes =
        features(&tool(&folder, "ogr2ogr -f GeoJSON -t_srs EPSG:4326 /vsistdout/ routes.geojson", &[]));
    assert_eq!(routes.iter().filter(|route| route["geometry"].is_null()).count(), 1);
    let is_at = |point: &Value, place: &Value| {
        let apart = |axis: usize| {
            point[axis].as_f64().unwrap() - place["geometry"]["coordinates"][axis].as_f64().unwrap()
        };
        apart(0).hypot(apart(1)) < HALF_A_CELL
    };
    for (route, house) in routes.iter().zip(&houses) {
        let facts = &route["properties"];
        assert_eq!(facts["start_id"], house["properties"]["id"]);
        // The guide writes this number where any time will do.
        let leave_by = if facts["any_time"] == true { 9999.0 } else { facts["leave_by"].as_f64().unwrap() };
        assert!((value_at(&folder, "leave-by.tif", house) - leave_by).abs() < 1e-6, "{facts}");
        assert!(
            refuges
                .iter()
                .any(|refuge| refuge["properties"]["id"] == value_at(&folder, "refuge.tif", house) as i64)
        );
        if let Some(line) = route["geometry"]["coordinates"].as_array() {
            let refuge =
                refuges.iter().find(|refuge| refuge["properties"]["id"] == facts["goal_id"]).unwrap();
            assert!(is_at(&line[0], house) && is_at(line.last().unwrap(), refuge), "{facts}");
        }
    }
}
