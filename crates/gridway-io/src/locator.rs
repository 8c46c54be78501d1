//! Finds where on a map the points of a file lie, whatever their coordinate system.

use gridway::Cell;

use crate::error::Result;
use crate::placement::tidy;
use crate::system::{Conversion, Likeness, System};
use crate::{Error, Placement};

pub(crate) type Point = (f64, f64);

const WGS_84: u32 = 4326;
/// In cells. Beyond this, a position keeps too few digits to say where a line from it crosses the map.
const FARTHEST: f64 = 1e12;

pub(crate) struct Locator {
    placement: Placement,
    shape: (usize, usize),
    conversion: Option<Conversion>,
    /// What may be added to an x. There is more than 0 only on a map that reaches beyond 180 degrees.
    pub turns: Vec<f64>,
}

impl Locator {
    /// For points in the map's own coordinates.
    pub fn own(placement: &Placement, shape: (usize, usize)) -> Self {
        let mut turns = vec![0.0];
        if placement.is_geographic() {
            let sides = [0, shape.1].map(|col| placement.point(0.0, col as f64).0);
            turns.extend(
                sides.into_iter().filter(|side| side.abs() > 180.0).map(|side| 360f64.copysign(side)),
            );
            turns.dedup();
        }
        Self { placement: placement.clone(), shape, conversion: None, turns }
    }

    pub fn from_degrees(placement: &Placement, shape: (usize, usize)) -> Result<Self> {
        Self::from_code(WGS_84, placement, shape)
    }

    pub fn from_code(code: u32, placement: &Placement, shape: (usize, usize)) -> Result<Self> {
        match placement.epsg() == Some(code) {
            true => Ok(Self::own(placement, shape)),
            false => Self::from_system(System::of_code(code), &format!("EPSG:{code}"), placement, shape),
        }
    }

    /// `None` is a system that is not understood. On a map that has no system, points are taken as they are.
    pub fn from_system(
        system: Option<System>,
        name: &str,
        placement: &Placement,
        shape: (usize, usize),
    ) -> Result<Self> {
        let own = Self::own(placement, shape);
        let Some(target) = &placement.system else { return Ok(own) };
        if system.as_ref().is_some_and(|system| system.compare(target) == Likeness::Same) {
            return Ok(own);
        }
        match system.and_then(|system| system.conversion_to(target)) {
            None => Err(Error::new(format!(
                "its points cannot be brought from {name} into the map's system, which is {target}; convert the \
                 file with ogr2ogr -t_srs, or put it on the map's cells with gdal_rasterize"
            ))),
            conversion => Ok(Self { conversion, ..own }),
        }
    }

    /// What the user should know of how well the points are placed.
    pub fn note(&self) -> Option<String> {
        let note = "no shift is known between its datum and the map's, so its points may be out by a few hundred \
            metres; ogr2ogr -t_srs converts them exactly";
        self.conversion.as_ref().is_some_and(|conversion| conversion.lacks_shift).then(|| note.into())
    }

    fn converted(&self, point: Point) -> Option<Point> {
        self.conversion.as_ref().map_or(Some(point), |conversion| conversion.apply(point))
    }

    pub fn cell(&self, point: Point) -> Option<Cell> {
        let (x, y) = self.converted(point)?;
        self.turns.iter().find_map(|turn| self.placement.cell_at((x + turn, y), self.shape))
    }

    /// The row and the column with their fractions, also off the map, after one of the [`Self::turns`].
    pub fn position(&self, point: Point, turn: f64) -> Option<(f64, f64)> {
        let (x, y) = self.converted(point)?;
        Some(self.placement.position((x + turn, y)))
            .filter(|(row, col)| row.abs() < FARTHEST && col.abs() < FARTHEST)
    }

    /// Whether a point would be on the map as the map's own coordinates or as degrees. The texts say how this kind of
    /// file is marked as holding either.
    pub fn likeness(&self, point: Point, [as_own, as_degrees]: [&str; 2]) -> Option<String> {
        let is_on_map = |locator: Self| locator.cell(point).is_some();
        if is_on_map(Self::own(&self.placement, self.shape)) {
            return Some(format!("the numbers look like the map's own coordinates; {as_own}"));
        }
        let is_degrees = Self::from_degrees(&self.placement, self.shape).is_ok_and(is_on_map);
        is_degrees.then(|| format!("the numbers look like longitude and latitude; {as_degrees}"))
    }

    /// Says that a point is off the map, and why that may be.
    pub fn miss(&self, point @ (x, y): Point, marking: [&str; 2]) -> String {
        let swapped =
            self.cell((y, x)).map(|_| "the axes look swapped, as x or longitude comes first".into());
        let cause = swapped.or_else(|| self.likeness(point, marking)).unwrap_or_else(|| {
            let (rows, cols) = self.shape;
            format!(
                "the map has {rows} x {cols} cells and its {}; is this in another coordinate system?",
                self.placement
            )
        });
        format!("({}, {}) is off the map: {cause}", tidy(x), tidy(y))
    }
}
