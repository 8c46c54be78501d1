//! Routes as CSV and GeoJSON, with the storeys, links and waits that only the whole job knows of.

use std::io::{self, Write};

use gridway::{Cell, Route};
use gridway_io::{RouteLayer, tidy};
use serde::Serializer;
use serde_json::{Value, json};

use crate::job::Job;
use crate::storeys::Storeys;

/// A line for each cell of each route. A column is there only if the job has a use for it.
pub fn write_csv(job: &Job, routes: &[Route], out: &mut dyn Write) -> io::Result<()> {
    let (has_waypoints, has_links) =
        (routes.iter().any(|route| !route.waypoints().is_empty()), job.has_links());
    let columns = [
        (true, "route,step"),
        (job.storeys.building().is_some(), ",storey"),
        (true, ",row,col,breach"),
        (job.placement().is_some(), ",x,y"),
        (has_waypoints, ",waypoint"),
        (has_links, ",link"),
        (job.query.may_wait(), ",time,wait"),
    ];
    writeln!(out, "{}", String::from_iter(columns.iter().filter(|column| column.0).map(|column| column.1)))?;
    for (number, route) in routes.iter().enumerate() {
        let [mut breached, mut waypoints] =
            [route.breached(), route.waypoints()].map(|cells| cells.iter().peekable());
        let mut waits = route.waits().iter().peekable();
        for (index, (cell, time)) in route.path().iter().zip(route.times()).enumerate() {
            let is_breach = breached.next_if_eq(&cell).is_some();
            write!(out, "{number},{index},{},{}", job.storeys.spot(*cell).bare(), u8::from(is_breach))?;
            if let Some((x, y)) = job.storeys.center(*cell) {
                write!(out, ",{},{}", tidy(x), tidy(y))?;
            }
            let switches = [
                has_waypoints.then(|| waypoints.next_if_eq(&cell).is_some()),
                has_links.then(|| route.links().binary_search(&index).is_ok()),
            ];
            switches.into_iter().flatten().try_for_each(|is_on| write!(out, ",{}", u8::from(is_on)))?;
            if job.query.may_wait() {
                write!(out, ",{time},{}", waits.next_if(|wait| wait.0 == index).map_or(0.0, |wait| wait.1))?;
            }
            writeln!(out)?;
        }
    }
    Ok(())
}

pub fn write_geojson(job: &Job, routes: &[Route], out: &mut dyn Write) -> io::Result<()> {
    let lines = Lines::new(job);
    lines.begin(out)?;
    routes
        .iter()
        .enumerate()
        .try_for_each(|(index, route)| lines.write(index, Some(route), json!({}), out))?;
    lines.end(out)
}

/// One layer of GeoJSON, a route at a time. In a building, the third coordinate of a point is its storey.
pub struct Lines<'a> {
    job: &'a Job,
    layer: RouteLayer,
}

impl<'a> Lines<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self { job, layer: RouteLayer::new(job.placement(), job.storeys.ground().shape.0) }
    }

    pub fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        self.layer.begin(out)
    }

    /// The feature at `index` in the layer. The route's totals join the `properties`, which must be an object.
    pub fn write(
        &self,
        index: usize,
        route: Option<&Route>,
        mut properties: Value,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Some(route) = route else { return self.layer.write(index, None, properties, out) };
        if self.job.has_links() {
            properties["links"] = route.links().into();
        }
        if self.job.query.may_wait() {
            properties["waits"] = json!(route.waits());
        }
        if self.job.storeys.building().is_none() {
            return self.layer.write(index, Some(route), properties, out);
        }
        out.write_all(if index > 0 { b"," } else { b"" })?;
        write_in_building(&self.job.storeys, route, properties, out)
    }

    pub fn end(&self, out: &mut dyn Write) -> io::Result<()> {
        self.layer.end(out)
    }
}

fn write_in_building(
    storeys: &Storeys,
    route: &Route,
    mut properties: Value,
    out: &mut dyn Write,
) -> io::Result<()> {
    let point = |&cell: &Cell| {
        let spot = storeys.spot(cell);
        // Without coordinates, the storeys lie on storey 0 row for row, and its bottom left corner is the origin.
        let plain = (spot.at.1 as f64 + 0.5, storeys.ground().shape.0 as f64 - spot.at.0 as f64 - 0.5);
        let (x, y) = storeys.center(cell).unwrap_or(plain);
        (tidy(x), tidy(y), spot.storey)
    };
    let totals = [
        ("cost", Some(json!(route.cost()))),
        ("steps", Some(json!(route.steps()))),
        ("breaches", Some(json!(route.breaches()))),
        ("slack", Some(json!(route.slack()))),
        ("gap", (!route.reached()).then(|| json!(route.gap()))),
        (
            "waypoints",
            route.waypoints().first().map(|_| json!(Vec::from_iter(route.waypoints().iter().map(point)))),
        ),
    ];
    for (name, total) in totals.into_iter().filter_map(|(name, total)| Some((name, total?))) {
        properties[name] = total;
    }
    write!(out, r#"{{"geometry":{{"coordinates":"#)?;
    // A line needs two points, even for a route of no steps.
    let again = route.path().first().filter(|_| route.path().len() == 1);
    serde_json::Serializer::new(&mut *out).collect_seq(route.path().iter().chain(again).map(point))?;
    write!(out, r#","type":"LineString"}},"properties":{properties},"type":"Feature"}}"#)
}
