//! Layers and routes in the formats that other tools open.

use std::io::{self, Write};

use gridway::{Cell, Route};
use serde::Serializer;
use serde_json::{Value, json};

use crate::formats::{esri, geotiff, npy, table};
use crate::placement::tidy;
use crate::{CellValues, Format, Layer, Placement};

/// Writes a layer as CSV, TSV, `.npy`, an ESRI ASCII grid or GeoTIFF. The last two keep its placement, and
/// declare the value `missing` to be no-data.
///
/// # Errors
/// If `out` fails, the format cannot be written, or it cannot hold the layer's placement.
pub fn write_layer(layer: &Layer, format: Format, missing: f64, out: &mut dyn Write) -> io::Result<()> {
    if layer.values.is_empty() || Some(layer.values.len()) != layer.shape.0.checked_mul(layer.shape.1) {
        return Err(io::Error::other("the layer's values do not fill its shape"));
    }
    let value_at = &|(row, col): Cell| layer.values[row * layer.shape.1 + col];
    write_values(
        CellValues { shape: layer.shape, placement: layer.placement.as_ref(), value_at, is_single: false },
        format,
        missing,
        out,
    )
}

/// For the command: [`write_layer`] without a copy of the values.
#[doc(hidden)]
pub fn write_values(layer: CellValues, format: Format, missing: f64, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Csv => table::write(layer, ',', out),
        Format::Tsv => table::write(layer, '\t', out),
        Format::Npy => npy::write(layer, out),
        Format::EsriAscii => esri::write(layer, missing, out),
        Format::GeoTiff => geotiff::write(layer, missing, out),
        _ => Err(io::Error::other(format!("layers cannot be written as {}", format.name()))),
    }
}

fn position(placement: &Placement, cell: Cell) -> [f64; 2] {
    <[f64; 2]>::from(placement.center(cell)).map(tidy)
}

/// Writes a line for each cell of each route: `route,step,row,col,breach`, then `x,y` with a placement, and
/// `waypoint` if the routes have waypoints.
///
/// # Errors
/// If `out` fails.
pub fn write_routes_csv(
    routes: &[Route],
    placement: Option<&Placement>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let has_waypoints = routes.iter().any(|route| !route.waypoints().is_empty());
    let [position_names, waypoint_name] = [(placement.is_some(), ",x,y"), (has_waypoints, ",waypoint")]
        .map(|(is_there, names)| if is_there { names } else { "" });
    writeln!(out, "route,step,row,col,breach{position_names}{waypoint_name}")?;
    for (number, route) in routes.iter().enumerate() {
        let mut breached = route.breached().iter().peekable();
        let mut waypoints = route.waypoints().iter().peekable();
        for (step, cell) in route.path().iter().enumerate() {
            write!(
                out,
                "{number},{step},{},{},{}",
                cell.0,
                cell.1,
                u8::from(breached.next_if_eq(&cell).is_some())
            )?;
            if let Some([x, y]) = placement.map(|placement| position(placement, *cell)) {
                write!(out, ",{x},{y}")?;
            }
            if has_waypoints {
                write!(out, ",{}", u8::from(waypoints.next_if_eq(&cell).is_some()))?;
            }
            writeln!(out)?;
        }
    }
    Ok(())
}

/// Writes a line through the cells' centres for each route, with its totals, in the map's own coordinates.
/// Without a placement, cells have size 1 and the bottom left corner of the map's `rows` is the origin.
///
/// # Errors
/// If `out` fails.
pub fn write_geojson(
    routes: &[Route],
    placement: Option<&Placement>,
    rows: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let layer = RouteLayer::new(placement, rows);
    layer.begin(out)?;
    for (index, route) in routes.iter().enumerate() {
        layer.write(index, Some(route), json!({}), out)?;
    }
    layer.end(out)
}

/// For the command: [`write_geojson`], a route at a time.
#[doc(hidden)]
pub struct RouteLayer(Placement);

impl RouteLayer {
    pub fn new(placement: Option<&Placement>, rows: usize) -> Self {
        Self(placement.cloned().unwrap_or_else(|| Placement::plain(rows)))
    }

    pub fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{{")?;
        let name = match self.0.epsg() {
            // This is what GeoJSON means if it says nothing.
            Some(4326) => None,
            Some(code) => Some(format!("urn:ogc:def:crs:EPSG::{code}")),
            None => self.0.wkt().map(String::from),
        };
        if let Some(name) = name {
            let system = json!({"type": "name", "properties": {"name": name}});
            write!(out, r#""crs":{system},"#)?;
        }
        write!(out, r#""features":["#)
    }

    /// The feature at `index` in the layer. The route's totals join the `properties`, which must be an object.
    /// Without a route, it has no geometry.
    pub fn write(
        &self,
        index: usize,
        route: Option<&Route>,
        mut properties: Value,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        write!(out, r#"{}{{"geometry":"#, if index > 0 { "," } else { "" })?;
        match route {
            Some(route) => {
                self.write_line(route, out)?;
                self.add_totals(route, &mut properties);
            }
            None => write!(out, "null")?,
        }
        write!(out, r#","properties":{properties},"type":"Feature"}}"#)
    }

    pub fn end(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, r#"],"type":"FeatureCollection"}}"#)
    }

    /// The points go out one by one, as a tree of them would be ten times the size of the route.
    fn write_line(&self, route: &Route, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"coordinates":"#)?;
        // A line needs two points, even for a route of no steps.
        let cells = route.path().iter().cycle().take(route.path().len().max(2));
        serde_json::Serializer::new(&mut *out).collect_seq(cells.map(|&cell| position(&self.0, cell)))?;
        write!(out, r#","type":"LineString"}}"#)
    }

    fn add_totals(&self, route: &Route, properties: &mut Value) {
        properties["cost"] = route.cost().into();
        properties["steps"] = route.steps().into();
        properties["breaches"] = route.breaches().into();
        properties["slack"] = route.slack().into();
        if !route.reached() {
            properties["gap"] = route.gap().into();
        }
        if !route.waypoints().is_empty() {
            properties["waypoints"] =
                route.waypoints().iter().map(|&cell| json!(position(&self.0, cell))).collect();
        }
    }
}
