//! Places from GeoJSON: one for each feature.

use geojson::GeometryValue;

use super::collector::{Collector, Lack};
use super::list::{Places, Role};
use super::runs::{Position, Runs};
use super::table::TIME_NAMES;
use crate::column_words::squeezed;
use crate::error::Result;
use crate::formats::geojson::Document;
use crate::locator::{Locator, Point};
use crate::options::Options;
use crate::{Error, MapFile, Placement};

/// How to mark a file as holding the map's own coordinates, and degrees.
const MARKING: [&str; 2] =
    ["name their system in a crs member, as ogr2ogr -a_srs does", "remove the file's crs member"];

pub(crate) fn read_features(text: &str, file: &MapFile, role: Role, options: &Options) -> Result<Places> {
    let (document, shape) = (Document::parse(text, options)?, file.map.grid.shape());
    // Without coordinates, a map lies where its routes are written.
    let placement = file.placement.clone().unwrap_or_else(|| Placement::plain(shape.0));
    let locator = document.locator(&placement, shape)?;
    let mut collector = Collector::new(options.holding(document.bytes()));
    collector.options.admit_bytes(0)?;
    let mut unread = None;
    for index in 0..document.len() {
        let (id, geometry) =
            document.feature(index, |name| unread = unread.take().or_else(|| note_on_unread(name, role)))?;
        let runs = Runs::new(shape, &collector.options);
        let mut cover =
            Cover { locator: &locator, runs, index, first: None, is_area: false, is_broken: false };
        geometry.iter().try_for_each(|geometry| cover.add(geometry))?;
        let Cover { runs, first, is_area, is_broken, .. } = cover;
        let cells = runs.into_cells();
        match first {
            None => collector.skip(id, Lack::Position),
            Some(point) if is_broken || cells.is_empty() => {
                collector.skip(id, if is_broken { Lack::Projection } else { Lack::Map });
                if locator.cell(point).is_none() {
                    collector.explain_miss(|| locator.miss(point, MARKING));
                }
            }
            Some(_) => drop(collector.add(id, cells, is_area)?),
        }
    }
    collector.finish(&file.map.grid, role, locator.note().into_iter().chain(unread).collect())
}

/// A table's column of this name would be read. In GeoJSON it as often holds a price in money, or a date.
fn note_on_unread(property: &str, role: Role) -> Option<String> {
    let (names, suffix): (&[&str], _) = match role {
        Role::End(_) => (&["cost"], ":COST"),
        Role::Fire => (&TIME_NAMES, "@TIME"),
        Role::Avoid => return None,
    };
    let name = squeezed(property);
    names.contains(&&name[..]).then(|| {
        format!("the property {name} is not read; a column of that name in a CSV is, and FILE{suffix} gives one to all")
    })
}

/// The cells of one feature.
struct Cover<'a> {
    locator: &'a Locator,
    runs: Runs<'a>,
    index: usize,
    first: Option<Point>,
    is_area: bool,
    /// Whether a line or a ring has a point that cannot be brought into the map's system.
    is_broken: bool,
}

impl Cover<'_> {
    fn add(&mut self, geometry: &GeometryValue) -> Result<()> {
        match geometry {
            GeometryValue::Point { coordinates } => self.add_point(coordinates),
            GeometryValue::MultiPoint { coordinates } => {
                coordinates.iter().try_for_each(|point| self.add_point(point))
            }
            GeometryValue::LineString { coordinates } => self.add_line(coordinates),
            GeometryValue::MultiLineString { coordinates } => {
                coordinates.iter().try_for_each(|line| self.add_line(line))
            }
            GeometryValue::Polygon { coordinates } => self.add_polygon(coordinates),
            GeometryValue::MultiPolygon { coordinates } => {
                coordinates.iter().try_for_each(|rings| self.add_polygon(rings))
            }
            GeometryValue::GeometryCollection { geometries } => {
                geometries.iter().try_for_each(|part| self.add(&part.value))
            }
        }
    }

    fn point(&mut self, numbers: &geojson::Position) -> Result<Point> {
        let &[x, y, ..] = numbers.as_slice() else {
            return Err(Error::new(format!(
                "feature {} has a position of fewer than two numbers",
                self.index + 1
            )));
        };
        self.first.get_or_insert((x, y));
        Ok((x, y))
    }

    fn add_point(&mut self, numbers: &geojson::Position) -> Result<()> {
        if numbers.is_empty() {
            return Ok(());
        }
        let cell = self.locator.cell(self.point(numbers)?);
        cell.map_or(Ok(()), |cell| self.runs.add_cell(cell))
    }

    fn positions(&mut self, line: &[geojson::Position], turn: f64) -> Result<Vec<Position>> {
        self.is_area = true;
        let mut positions = Vec::with_capacity(line.len());
        for numbers in line {
            match self.locator.position(self.point(numbers)?, turn) {
                Some(position) => positions.push(position),
                None => self.is_broken = true,
            }
        }
        Ok(positions)
    }

    fn add_line(&mut self, line: &[geojson::Position]) -> Result<()> {
        for &turn in &self.locator.turns {
            let positions = self.positions(line, turn)?;
            self.runs.add_line(&positions)?;
        }
        Ok(())
    }

    fn add_polygon(&mut self, rings: &[Vec<geojson::Position>]) -> Result<()> {
        for &turn in &self.locator.turns {
            let rings = rings.iter().map(|ring| self.positions(ring, turn)).collect::<Result<Vec<_>>>()?;
            self.runs.add_polygon(&rings)?;
        }
        Ok(())
    }
}
