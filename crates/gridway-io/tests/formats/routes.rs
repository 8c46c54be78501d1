//! Routes as the crate writes them.

use gridway::{Closure, Grid, Link, Query};
use gridway_io::{write_geojson, write_routes_csv};
use serde_json::{Value, json};

/// The CSV, and the first feature of the GeoJSON.
fn written(query: &Query) -> (String, Value) {
    let routes = [Grid::new(1, 4).unwrap().route(query).unwrap().unwrap()];
    let (mut csv, mut geojson) = (Vec::new(), Vec::new());
    write_routes_csv(&routes, None, &mut csv).unwrap();
    write_geojson(&routes, None, 1, &mut geojson).unwrap();
    (
        String::from_utf8(csv).unwrap(),
        serde_json::from_slice::<Value>(&geojson).unwrap()["features"][0].take(),
    )
}

#[test]
fn a_plain_route() {
    let (csv, feature) = written(&Query::between((0, 0), (0, 1)));
    assert_eq!(csv, "route,step,row,col,breach\n0,0,0,0,0\n0,1,0,1,0\n");
    assert_eq!(feature["geometry"]["coordinates"], json!([[0.5, 0.5], [1.5, 0.5]]));
    assert_eq!(feature["properties"], json!({"cost": 1.0, "steps": 1, "breaches": 0, "slack": null}));
}

#[test]
fn links_and_waits_are_not_lost() {
    let query = Query::between((0, 0), (0, 3)).link([Link::new((0, 0), (0, 3))]);
    let (csv, feature) = written(&query.closed([Closure::new((0, 3), 0.0, 5.0)]));
    assert_eq!(csv, "route,step,row,col,breach,link,time,wait\n0,0,0,0,0,1,0,4\n0,1,0,3,0,0,5,0\n");
    assert_eq!(feature["properties"]["links"], json!([0]));
    assert_eq!(feature["properties"]["waits"], json!([[0, 4.0]]));
}
