//! Storeys, laid out as one grid.

use std::sync::Arc;

use super::costs::Costs;
use super::map::Grid;
use super::relief::RowLengths;
use crate::base::cells::{Cell, Cells, Rectangle};
use crate::base::error::{Error, Fault, Result};
use crate::base::memory::filled;
use crate::base::shape::Shape;
use crate::base::storeys::Storeys;
use crate::base::window::Window;
use crate::query::links::Link;

/// A position in a [`Building`]: `(storey, row, col)`, each from 0.
pub type Position = (usize, usize, usize);

/// The blocked rows between two storeys. No move crosses one.
const GAP: usize = 1;
/// Two storeys' cells are of one size if they differ by less than this share, as files round them.
const SAME_SIZE: f64 = 1e-6;

/// Maps of any sizes, one above another, which only [links and stairs](Link) join.
///
/// It holds them as one [`grid`](Self::grid), on which every search runs. Positions go in through [`cell`](Self::cell)
/// and come out through [`position`](Self::position). The edge is that of storey 0; `snap` and `nearest` stay on the end's
/// own storey, and a clearance sees no other.
///
/// ```
/// use gridway::{Building, Grid, Link, Query};
///
/// let house = Building::new(&[Grid::new(3, 8)?, Grid::new(3, 4)?])?;
/// let stairs = Link::stairs(house.cell((0, 1, 1))?, house.cell((1, 1, 1))?).with_cost(4.0);
/// let query = Query::new().start(house.cell((1, 1, 3))?).goal_edge().link([stairs]);
/// let route = house.grid().route(&query)?.unwrap();
/// assert_eq!((route.cost(), house.position(route.path()[3])), (8.0, Some((0, 1, 1))));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Building {
    grid: Grid,
}

impl Building {
    /// From the ground up.
    ///
    /// # Errors
    /// If there is no storey, or they differ in the size of a cell, in their own clearance or in having an elevation.
    pub fn new<'a>(storeys: impl IntoIterator<Item = &'a Grid>) -> Result<Self, Error> {
        let storeys: Vec<&Grid> = storeys.into_iter().collect();
        let ground = *storeys.first().ok_or_else(|| Fault::invalid("a building needs a storey at least"))?;
        let (mut areas, mut top, mut cols) = (Vec::new(), 0, 0);
        for (number, storey) in storeys.iter().enumerate() {
            check_alike(ground, storey, number)?;
            areas.push(((top, 0), (top + storey.shape.rows - 1, storey.shape.cols - 1)));
            (top, cols) = (top + storey.shape.rows + GAP, cols.max(storey.shape.cols));
        }
        let shape = Shape::new(top - GAP, cols)?;
        let stack = |plane_of: fn(&Grid) -> &[u64]| stacked(shape, &storeys, &areas, plane_of);
        let (floor, wall) = (stack(Grid::open)?, stack(|storey| &storey.wall)?);
        let mut grid = Grid::from_planes(shape, floor, wall, Costs::uniform(ground.costs.range.least));
        grid.kept_out_count = storeys.iter().map(|storey| storey.kept_out_count).sum();
        if grid.keeps_out() {
            grid.kept_out = stack(|storey| &storey.kept_out)?;
        }
        (grid.resolution, grid.storeys) = (ground.resolution, Storeys::new(areas));
        let mut building = Self { grid };
        building.take_layers(&storeys)?;
        Ok(building)
    }

    fn take_layers(&mut self, storeys: &[&Grid]) -> Result<()> {
        let (ground, shape) = (storeys[0], self.grid.shape);
        let layer = |building: &Self, value_at: fn(&Grid, Cell) -> Option<f64>| {
            let mut values = filled(shape.cells(), f64::NAN)?;
            for (storey, ((top, _), _)) in storeys.iter().zip(building.grid.storeys.areas()) {
                for (row, col) in storey.shape.everything().flat_map(|span| span.cells()) {
                    values[(top + row) * shape.cols + col] = value_at(storey, (row, col)).unwrap_or(f64::NAN);
                }
            }
            Result::<_>::Ok(values)
        };
        if !storeys.iter().all(|storey| storey.costs.are_all(ground.costs.range.least)) {
            let costs = layer(self, Grid::cost)?;
            self.grid.set_costs(shape.pair(), &costs)?;
        }
        if ground.has_elevation() {
            let heights = layer(self, Grid::elevation)?;
            self.grid.set_elevation(shape.pair(), &heights)?;
        }
        let rows: Option<Vec<&RowLengths>> =
            storeys.iter().map(|storey| storey.relief.rows.as_deref()).collect();
        self.grid.relief.rows = rows.map(|rows| Arc::new(RowLengths::stacked(&rows, GAP)));
        if ground.clearance() > 0.0 { Ok(self.grid.set_clearance(ground.clearance())?) } else { Ok(()) }
    }

    /// All the storeys, for searches.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The same, for edits.
    pub fn grid_mut(&mut self) -> &mut Grid {
        &mut self.grid
    }

    /// Each storey's rows and columns, from the ground up.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + '_ {
        self.grid.storeys.areas().iter().map(|&area| shape_of(area).pair())
    }

    /// The cell of the [`grid`](Self::grid) for a position. Those of storey 0 keep their row and column.
    ///
    /// # Errors
    /// If the building has no such position.
    pub fn cell(&self, position @ (storey, row, col): Position) -> Result<Cell, Error> {
        let window = self.window(storey)?;
        if !window.shape.contains((row, col)) {
            let Shape { rows, cols } = window.shape;
            return Err(Fault::invalid(format!(
                "{position:?} is outside storey {storey}, which has {rows} rows and {cols} columns; positions are \
                 (storey, row, col), from 0"
            )).into());
        }
        Ok(window.to_map((row, col)))
    }

    /// The position of a cell of the [`grid`](Self::grid), or `None` if it lies on no storey.
    pub fn position(&self, cell: Cell) -> Option<Position> {
        self.grid.storeys.locate(cell).map(|(storey, (row, col))| (storey, row, col))
    }

    /// One layer for the [`grid`](Self::grid), from a sheet for each storey in reading order. Cells that lie on no storey
    /// get the value `between`, which should be the layer's no-data.
    ///
    /// # Errors
    /// If the sheets do not match the storeys in number and size.
    pub fn layer<T: Copy>(&self, sheets: &[impl AsRef<[T]>], between: T) -> Result<Vec<T>, Error> {
        let (areas, cols) = (self.grid.storeys.areas(), self.grid.shape.cols);
        if sheets.len() != areas.len() {
            let (needed, given) = (areas.len(), sheets.len());
            return Err(Fault::invalid(format!(
                "a layer needs a sheet for each of {needed} storeys, not {given}"
            ))
            .into());
        }
        let mut layer = filled(self.grid.shape.cells(), between)?;
        for (storey, (sheet, &area)) in sheets.iter().zip(areas).enumerate() {
            let (sheet, shape) = (sheet.as_ref(), shape_of(area));
            shape.check_layer(&format!("storey {storey}"), shape.pair(), sheet.len())?;
            for (row, values) in (area.0.0..).zip(sheet.chunks_exact(shape.cols)) {
                layer[row * cols..][..shape.cols].copy_from_slice(values);
            }
        }
        Ok(layer)
    }

    /// Stairs between the cells that are marked in the same row and column of one storey and the next. `marks` has each
    /// storey's, in its own positions. The marks that lead nowhere come back too.
    ///
    /// # Errors
    /// If the building has no position for a mark.
    pub fn marked_stairs(&self, marks: &[Cells]) -> Result<(Vec<Link>, Vec<Position>), Error> {
        let (mut stairs, mut unmatched) = (Vec::new(), Vec::new());
        for (storey, own) in marks.iter().enumerate() {
            for (row, col) in own.iter() {
                let is_marked_on =
                    |other: usize| marks.get(other).is_some_and(|marks| marks.contains((row, col)));
                let cell = self.cell((storey, row, col))?;
                if is_marked_on(storey + 1) {
                    stairs.push(Link::stairs(cell, self.cell((storey + 1, row, col))?));
                } else if !is_marked_on(storey.wrapping_sub(1)) {
                    unmatched.push((storey, row, col));
                }
            }
        }
        Ok((stairs, unmatched))
    }

    pub(crate) fn window(&self, storey: usize) -> Result<Window> {
        let areas = self.grid.storeys.areas();
        let Some(&area) = areas.get(storey) else {
            let top = areas.len().saturating_sub(1);
            return Err(Fault::invalid(format!("there is no storey {storey}; the storeys are 0 to {top}")));
        };
        Ok(Window { map: self.grid.shape, origin: area.0, shape: shape_of(area) })
    }
}

fn shape_of(((top, left), (bottom, right)): Rectangle) -> Shape {
    Shape { rows: bottom + 1 - top, cols: right + 1 - left }
}

fn check_alike(ground: &Grid, storey: &Grid, number: usize) -> Result<()> {
    let is_same = |a: f64, b: f64| (a / b - 1.0).abs() < SAME_SIZE;
    let (ours, theirs) = (storey.resolution, ground.resolution);
    let fault = if storey.storeys.are_any() {
        "is itself a building; give its storeys one by one".to_owned()
    } else if !(is_same(ours.0, theirs.0) && is_same(ours.1, theirs.1)) {
        format!(
            "has cells of {} x {}, but storey 0 of {} x {}; give all one size",
            ours.0, ours.1, theirs.0, theirs.1
        )
    } else if storey.relief.rows.is_some() != ground.relief.rows.is_some() {
        "and storey 0 are not both maps of latitude and longitude; give all the same coordinates".to_owned()
    } else if storey.has_elevation() != ground.has_elevation() {
        "and storey 0 do not both have an elevation; give one to every storey, or to none".to_owned()
    } else if storey.clearance() != ground.clearance() {
        "has another clearance than storey 0; give all the same".to_owned()
    } else {
        return Ok(());
    };
    Err(Fault::invalid(format!("storey {number} {fault}")))
}

/// A storey's plane may be empty.
fn stacked(
    shape: Shape,
    storeys: &[&Grid],
    areas: &[Rectangle],
    plane_of: fn(&Grid) -> &[u64],
) -> Result<Vec<u64>> {
    let mut plane = filled(shape.words(), 0)?;
    for (storey, ((top, _), _)) in storeys.iter().zip(areas) {
        for row in 0..storey.shape.rows {
            let words = plane_of(storey).get(storey.shape.row_words(row)).unwrap_or_default();
            plane[shape.row_words(top + row)][..words.len()].copy_from_slice(words);
        }
    }
    Ok(plane)
}
