//! Where a map lies in the world.

use std::fmt;

use gridway::Cell;

use crate::system::{Likeness, System};

/// A point within this share of a cell from a line between cells is on it.
const ON_THE_LINE: f64 = 1e-6;

/// How cells correspond to a map's own coordinates, such as metres east and north.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    transform: [f64; 6],
    /// The lower left point as an ESRI grid gave it, and for each axis whether that is a cell's centre.
    pub(crate) anchor: Option<[(f64, bool); 2]>,
    pub(crate) system: Option<System>,
}

impl Placement {
    /// From six numbers in GDAL's order: the top left corner of the cell `(row, col)` is at
    /// `x = t[0] + col * t[1] + row * t[2]` and `y = t[3] + col * t[4] + row * t[5]`.
    /// `None` if they are not finite or give cells no area.
    pub fn new(transform: [f64; 6]) -> Option<Self> {
        let area = transform[1] * transform[5] - transform[2] * transform[4];
        let is_valid = transform.iter().all(|number| number.is_finite()) && area.is_normal();
        is_valid.then_some(Self { transform, anchor: None, system: None })
    }

    /// For the doors: the same cells in the system that `text` names, as well-known text or as `EPSG:CODE`. `None` if
    /// it names none.
    #[doc(hidden)]
    pub fn in_system(self, text: &str) -> Option<Self> {
        let system = match text.strip_prefix("EPSG:") {
            Some(code) => Some(System::of_code(code.parse().ok()?)?),
            None => System::of_wkt(text).ok()?,
        };
        Some(Self { system, ..self })
    }

    /// For a map that has no coordinates: cells of size 1, with the bottom left corner at the origin.
    pub(crate) fn plain(rows: usize) -> Self {
        Self { transform: [0.0, 1.0, 0.0, rows as f64, 0.0, -1.0], anchor: None, system: None }
    }

    /// The six numbers of [`Self::new`].
    pub fn transform(&self) -> [f64; 6] {
        self.transform
    }

    pub(crate) fn point(&self, row: f64, col: f64) -> (f64, f64) {
        let t = self.transform;
        (t[0] + col * t[1] + row * t[2], t[3] + col * t[4] + row * t[5])
    }

    /// The inverse of [`Self::point`]: the row and the column, with their fractions.
    pub(crate) fn position(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let t = self.transform;
        let (east, north, area) = (x - t[0], y - t[3], t[1] * t[5] - t[2] * t[4]);
        ((north * t[1] - east * t[4]) / area, (east * t[5] - north * t[2]) / area)
    }

    /// The same lattice, counted from another cell.
    pub(crate) fn starting_at(&self, row: f64, col: f64) -> Self {
        let mut transform = self.transform;
        (transform[0], transform[3]) = self.point(row, col);
        Self { transform, anchor: None, system: self.system.clone() }
    }

    /// The `(x, y)` of a cell's centre.
    pub fn center(&self, (row, col): Cell) -> (f64, f64) {
        self.point(row as f64 + 0.5, col as f64 + 0.5)
    }

    /// The cell that holds `(x, y)` on a map of the given rows and columns. A point on a line between cells
    /// belongs to the cell east or north of it, or on the map's border to the cell inside.
    pub fn cell_at(&self, point: (f64, f64), (rows, cols): (usize, usize)) -> Option<Cell> {
        let index = |position: f64, len: usize, rises: bool| {
            // Division leaves a point on a line a hair to one side of it.
            let position =
                if (position - position.round()).abs() < ON_THE_LINE { position.round() } else { position };
            let index = if rises { position.floor() } else { position.ceil() - 1.0 };
            (0.0..=len as f64).contains(&position).then(|| (index as usize).min(len.saturating_sub(1)))
        };
        let (row, col) = self.position(point);
        index(row, rows, self.transform[5] > 0.0).zip(index(col, cols, true))
    }

    /// For each of a line's cells, the x and y of its centre and the heading to the next: in radians, anticlockwise
    /// from the x axis, as ROS's yaw is. The last keeps the heading before it, and one alone has NaN.
    pub fn poses<'a>(&'a self, cells: &'a [Cell]) -> impl Iterator<Item = [f64; 3]> + 'a {
        cells.iter().enumerate().map(|(index, &cell)| {
            let next = (index + 1).min(cells.len() - 1);
            let heading = next.checked_sub(1).map_or(f64::NAN, |from| {
                let (x, y) = self.offset(cells[from], cells[next]);
                // Adding zero turns -0 into 0, so that due west is always pi.
                (y + 0.0).atan2(x)
            });
            let (x, y) = self.center(cell);
            [x, y, heading]
        })
    }

    /// The length of the line through the cells' centres, in the map's units.
    pub fn length_of(&self, cells: &[Cell]) -> f64 {
        let offsets = cells.windows(2).map(|pair| self.offset(pair[0], pair[1]));
        tidy(offsets.map(|(x, y)| x.hypot(y)).fold(0.0, |sum, length| sum + length))
    }

    fn offset(&self, from: Cell, to: Cell) -> (f64, f64) {
        let (t, down, right) = (self.transform, to.0 as f64 - from.0 as f64, to.1 as f64 - from.1 as f64);
        (right * t[1] + down * t[2], right * t[4] + down * t[5])
    }

    /// A cell's width and height.
    pub fn cell_size(&self) -> (f64, f64) {
        (self.transform[1].hypot(self.transform[4]), self.transform[2].hypot(self.transform[5]))
    }

    /// The EPSG code of the coordinate system, if the file gave one or defines a system that has one.
    pub fn epsg(&self) -> Option<u32> {
        self.system.as_ref()?.epsg
    }

    /// The coordinate system as well-known text, if it is known. It may have no EPSG code.
    pub fn wkt(&self) -> Option<&str> {
        self.system.as_ref()?.wkt.as_deref()
    }

    /// The contents of the `.prj` file that goes beside an ESRI ASCII grid, if the system can be written so.
    pub fn prj(&self) -> Option<String> {
        self.system.as_ref()?.prj()
    }

    /// For the command: whether the file named a coordinate system, even one that is not understood.
    #[doc(hidden)]
    pub fn has_system(&self) -> bool {
        self.system.is_some()
    }

    /// For the command: whether a GeoTIFF can hold the coordinate system.
    #[doc(hidden)]
    pub fn fits_geotiff(&self) -> bool {
        self.system.as_ref().is_some_and(|system| system.keys().is_some())
    }

    /// Whether the coordinates are known to be degrees, in which cells are not square on the ground.
    pub fn is_geographic(&self) -> bool {
        self.system.as_ref().is_some_and(|system| system.is_geographic)
    }

    /// For the doors: on a map of latitude and longitude that is not turned, the width and height in metres of a
    /// cell whose centre is at this `row`, where 0 is the centre of the first. Both are positive and finite.
    #[doc(hidden)]
    pub fn ground_sides(&self, row: f64) -> Option<(f64, f64)> {
        self.ground_sides_by_row().map(|sides_at| sides_at(row))
    }

    /// The same for any number of rows, with the system parsed once.
    pub(crate) fn ground_sides_by_row(&self) -> Option<impl Fn(f64) -> (f64, f64)> {
        let is_upright = self.transform[2] == 0.0 && self.transform[4] == 0.0;
        let system = self.system.as_ref().filter(|system| system.is_geographic && is_upright)?;
        let at_latitude = system.ground_sides(self.cell_size());
        Some(move |row: f64| at_latitude(self.point(row + 0.5, 0.0).1))
    }

    /// For the doors: on a Mercator or Web Mercator map of these rows and columns, how many times too long the
    /// lengths are at its middle.
    #[doc(hidden)]
    pub fn mercator_scale(&self, (rows, cols): (usize, usize)) -> Option<f64> {
        self.system.as_ref()?.mercator_scale(self.point(rows as f64 / 2.0, cols as f64 / 2.0).1)
    }

    /// For the doors: how many metres a unit of a projected map is, if that is known.
    #[doc(hidden)]
    pub fn metres_a_unit(&self) -> Option<f64> {
        self.system.as_ref()?.metres_a_unit()
    }

    /// Whether both put every cell of a map of this shape in the same place, to a hundredth of a cell, and their
    /// coordinate systems are not known to differ.
    pub fn lines_up_with(&self, other: &Self, shape: (usize, usize)) -> bool {
        self.has_corners_of(other, shape) && !matches!(self.compare_systems(other), Likeness::Different(_))
    }

    pub(crate) fn has_corners_of(&self, other: &Self, (rows, cols): (usize, usize)) -> bool {
        let tolerance = 0.01 * self.cell_size().0.min(self.cell_size().1);
        let agree = |(row, col): (usize, usize)| {
            let (a, b) = (self.point(row as f64, col as f64), other.point(row as f64, col as f64));
            (a.0 - b.0).hypot(a.1 - b.1) <= tolerance
        };
        [(0, 0), (rows, 0), (0, cols)].into_iter().all(agree)
    }

    /// A placement that has no system agrees with any.
    pub(crate) fn compare_systems(&self, other: &Self) -> Likeness {
        self.system
            .as_ref()
            .zip(other.system.as_ref())
            .map_or(Likeness::Same, |(own, theirs)| own.compare(theirs))
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (t, (width, height)) = (self.transform, self.cell_size());
        let [x, y, width, height, turn] =
            [t[0], t[3], width, height, t[4].atan2(t[1]).to_degrees()].map(tidy);
        write!(f, "top left corner at ({x}, {y}), cells of {width} x {height}")?;
        if turn != 0.0 {
            write!(f, ", turned by {turn} degrees")?;
        }
        self.system.as_ref().map_or(Ok(()), |system| write!(f, ", {system}"))
    }
}

/// Drops the last digits, which only show how a coordinate was rounded.
#[doc(hidden)]
pub fn tidy(coordinate: f64) -> f64 {
    format!("{coordinate:.13e}").parse().unwrap_or(coordinate)
}
