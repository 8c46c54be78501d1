//! Routes as CSV and GeoJSON.

use std::io::{self, Write};

use gridway::{Cell, Query, Route};
use serde::Serializer;
use serde_json::{Value, json};

use crate::placement::tidy;
use crate::{Layout, Placement};

/// Writes a line for each cell of each route: `route,step,row,col,breach`, then `x,y` with a placement, and
/// `waypoint`, `link` and `time,wait` if any route has waypoints, takes a link, or waits.
///
/// # Errors
/// If `out` fails.
pub fn write_routes_csv(
    routes: &[Route],
    placement: Option<&Placement>,
    out: &mut dyn Write,
) -> io::Result<()> {
    RouteWriter::for_routes(routes, placement, 0).write_csv(routes, out)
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
    RouteWriter::for_routes(routes, placement, rows).write_geojson(routes, out)
}

/// For the command: the same in a building too, and GeoJSON a route at a time.
#[doc(hidden)]
pub struct RouteWriter<'a> {
    layout: Layout<'a>,
    /// For storeys that have no coordinates. They lie on storey 0, row for row.
    plain: Placement,
    has_links: bool,
    has_waits: bool,
}

impl<'a> RouteWriter<'a> {
    /// The columns and properties depend on the query, and not on what its routes turn out to use.
    pub fn new(layout: Layout<'a>, query: &Query) -> Self {
        let plain = Placement::plain(layout.storeys[0].shape.0);
        Self { layout, plain, has_links: !query.links().is_empty(), has_waits: query.may_wait() }
    }

    fn for_routes(routes: &[Route], placement: Option<&'a Placement>, rows: usize) -> Self {
        Self {
            layout: Layout::map((rows, 0), placement),
            plain: Placement::plain(rows),
            has_links: routes.iter().any(|route| !route.links().is_empty()),
            has_waits: routes.iter().any(|route| !route.waits().is_empty()),
        }
    }

    fn placement(&self, storey: Option<usize>) -> &Placement {
        self.layout.storeys[storey.unwrap_or(0)].placement.unwrap_or(&self.plain)
    }

    fn center(&self, cell: Cell) -> [f64; 2] {
        let (storey, cell) = self.layout.position(cell);
        <[f64; 2]>::from(self.placement(storey).center(cell)).map(tidy)
    }

    /// In a building, the third coordinate is the storey.
    fn point(&self, cell: Cell) -> Value {
        let [x, y] = self.center(cell);
        self.layout.position(cell).0.map_or_else(|| json!([x, y]), |storey| json!([x, y, storey]))
    }

    pub fn write_csv(&self, routes: &[Route], out: &mut dyn Write) -> io::Result<()> {
        let is_placed = self.layout.storeys[0].placement.is_some();
        let has_waypoints = routes.iter().any(|route| !route.waypoints().is_empty());
        let columns = [
            (true, "route,step"),
            (self.layout.has_storeys(), ",storey"),
            (true, ",row,col,breach"),
            (is_placed, ",x,y"),
            (has_waypoints, ",waypoint"),
            (self.has_links, ",link"),
            (self.has_waits, ",time,wait"),
        ];
        let header: String = columns.iter().filter(|column| column.0).map(|column| column.1).collect();
        writeln!(out, "{header}")?;
        for (number, route) in routes.iter().enumerate() {
            let mut breached = route.breached().iter().peekable();
            let mut waypoints = route.waypoints().iter().peekable();
            let mut waits = route.waits().iter().peekable();
            for (index, (cell, time)) in route.path().iter().zip(route.times()).enumerate() {
                let (storey, (row, col)) = self.layout.position(*cell);
                write!(out, "{number},{index}")?;
                if let Some(storey) = storey {
                    write!(out, ",{storey}")?;
                }
                write!(out, ",{row},{col},{}", u8::from(breached.next_if_eq(&cell).is_some()))?;
                if is_placed {
                    let [x, y] = self.center(*cell);
                    write!(out, ",{x},{y}")?;
                }
                if has_waypoints {
                    write!(out, ",{}", u8::from(waypoints.next_if_eq(&cell).is_some()))?;
                }
                if self.has_links {
                    write!(out, ",{}", u8::from(route.links().binary_search(&index).is_ok()))?;
                }
                if self.has_waits {
                    let wait = waits.next_if(|wait| wait.0 == index).map_or(0.0, |wait| wait.1);
                    write!(out, ",{time},{wait}")?;
                }
                writeln!(out)?;
            }
        }
        Ok(())
    }

    pub fn write_geojson(&self, routes: &[Route], out: &mut dyn Write) -> io::Result<()> {
        self.begin(out)?;
        for (index, route) in routes.iter().enumerate() {
            self.write(index, Some(route), json!({}), out)?;
        }
        self.end(out)
    }

    /// Opens a layer of GeoJSON.
    pub fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{{")?;
        let ground = self.placement(None);
        let name = match ground.epsg() {
            // This is what GeoJSON means if it says nothing.
            Some(4326) => None,
            Some(code) => Some(format!("urn:ogc:def:crs:EPSG::{code}")),
            None => ground.wkt().map(String::from),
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
        serde_json::Serializer::new(&mut *out).collect_seq(cells.map(|&cell| self.point(cell)))?;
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
            properties["waypoints"] = route.waypoints().iter().map(|&cell| self.point(cell)).collect();
        }
        if self.has_links {
            properties["links"] = route.links().into();
        }
        if self.has_waits {
            properties["waits"] = json!(route.waits());
        }
    }
}
