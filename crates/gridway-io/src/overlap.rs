//! How a raster that shares the map's lattice of cells lies over the map.

use std::ops::Range;

use gridway::Cell;

use crate::error::Result;
use crate::placement::tidy;
use crate::system::Likeness;
use crate::{Error, Placement};

type Shape = (usize, usize);

pub(crate) struct Overlap {
    /// The rows and the columns of the map that the raster covers. Neither is empty.
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    /// The raster's own position of the first of those cells.
    first: Cell,
    /// The raster's placement once it has the map's shape.
    pub placement: Placement,
    map_shape: Shape,
    shape: Shape,
}

impl Overlap {
    /// Fails if the raster has another coordinate system or lattice, or no cell of the map.
    pub fn of((own, shape): (&Placement, Shape), (map, map_shape): (&Placement, Shape)) -> Result<Self> {
        let refusal = |cause: &str, advice: &str| {
            Error::new(format!("it has its {own}, but the map has its {map}; {cause}; {advice}"))
        };
        if let Likeness::Different(how) = map.compare_systems(own) {
            let cause = format!("the coordinate systems are not the same, as {how}");
            return Err(refusal(&cause, &warping(map, map_shape)));
        }
        let (down, right) = own.position(map.point(0.0, 0.0));
        let (down, right) = (down.round(), right.round());
        let covered = |offset: f64, len: usize, map_len: usize| {
            let on_map = |position: f64| (position - offset).clamp(0.0, map_len as f64) as usize;
            on_map(0.0)..on_map(len as f64)
        };
        let placement = own.starting_at(down, right);
        let (rows, cols) = (covered(down, shape.0, map_shape.0), covered(right, shape.1, map_shape.1));
        if !map.has_corners_of(&placement, map_shape) {
            return Err(refusal("their cells do not line up", &warping(map, map_shape)));
        }
        if rows.is_empty() || cols.is_empty() {
            let advice = "if it is the right file and in another coordinate system, gdalwarp -s_srs brings it \
                into the map's";
            return Err(refusal("they do not overlap", advice));
        }
        let first = (down.max(0.0) as usize, right.max(0.0) as usize);
        Ok(Self { rows, cols, first, placement, map_shape, shape })
    }

    /// The raster's own position of a cell of the map that it covers.
    pub fn source_of(&self, (row, col): Cell) -> Cell {
        (row - self.rows.start + self.first.0, col - self.cols.start + self.first.1)
    }

    pub fn falls_short(&self) -> bool {
        (self.rows.len(), self.cols.len()) != self.map_shape
    }

    pub fn reaches_beyond(&self) -> bool {
        (self.rows.len(), self.cols.len()) != self.shape
    }

    /// Such as `rows 0 to 3 and columns 2 to 5 of the map's 4 x 6`.
    pub fn part(&self) -> String {
        let Self { rows, cols, map_shape, .. } = self;
        let span = |range: &Range<usize>| format!("{} to {}", range.start, range.end - 1);
        format!(
            "rows {} and columns {} of the map's {} x {}",
            span(rows),
            span(cols),
            map_shape.0,
            map_shape.1
        )
    }

    /// What is done to the `raster`, unless it fits. `rest` says what becomes of the cells that it lacks.
    pub fn note(&self, raster: &str, rest: &str) -> Option<String> {
        let (rows, cols) = self.shape;
        match (self.reaches_beyond(), self.falls_short()) {
            (false, false) => None,
            (true, false) => {
                Some(format!("the {raster} is {rows} x {cols} and covers more than the map, so it is cut"))
            }
            (false, true) => Some(format!("the {raster} covers only {}; {rest}", self.part())),
            (true, true) => {
                Some(format!("the {raster} is cut to the map, and covers only {}; {rest}", self.part()))
            }
        }
    }
}

/// The command that puts a raster on the map's cells.
fn warping(map: &Placement, (rows, cols): Shape) -> String {
    let [_, width, row_skew, _, col_skew, height] = map.transform();
    if row_skew != 0.0 || col_skew != 0.0 || width < 0.0 || height > 0.0 {
        return "gdalwarp can bring both to one lattice that has north up".into();
    }
    let ((left, bottom), (right, top)) = (map.point(rows as f64, 0.0), map.point(0.0, cols as f64));
    let [left, bottom, right, top] = [left, bottom, right, top].map(tidy);
    let system = match map.epsg() {
        Some(code) => format!(" -t_srs EPSG:{code}"),
        None if map.has_system() => " -t_srs MAP_FILE".into(),
        None => String::new(),
    };
    format!(
        "bring it to the map's cells with: gdalwarp{system} -te {left} {bottom} {right} {top} -ts {cols} {rows} \
         -ot Float64 -dstnodata nan THIS_FILE aligned.tif; for heights add -r bilinear, or they become steps"
    )
}
