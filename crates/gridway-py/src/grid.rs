//! Grids, to and from arrays.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use gridway::{Cell, Kind, Legend, Map, MapBuilder, Symbol, Zone};
use gridway_io::{MapFile, Placement};
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{by_cell, cell_array, cell_set, shape_of};
use crate::errors::{choose, file_error, raise};
use crate::runner;
use crate::storeys::Storeys;

/// In the order of their codes in arrays.
pub const KINDS: [(&str, Kind); 3] =
    [("floor", Kind::Floor), ("wall", Kind::Wall), ("blocked", Kind::Blocked)];

/// Stands in for a system of latitude and longitude that cannot be written down, as it does in measuring the ground.
const ANY_GEOGRAPHIC: &str = "EPSG:4326";

/// A search keeps the grid as it was when it began; an edit meanwhile works on a copy.
#[pyclass(frozen, module = "gridway._engine")]
pub struct Grid {
    cells: Mutex<Arc<gridway::Grid>>,
    pub placement: OnceLock<Placement>,
    /// Kept, as finding it takes longer than a short search.
    mercator_scale: OnceLock<Option<f64>>,
    /// If it is a building's. Its placement is then that of storey 0.
    pub storeys: Option<Storeys>,
}

impl From<gridway::Grid> for Grid {
    fn from(grid: gridway::Grid) -> Self {
        Self::sharing(Arc::new(grid))
    }
}

impl Grid {
    fn sharing(cells: Arc<gridway::Grid>) -> Self {
        Self {
            cells: Mutex::new(cells),
            placement: OnceLock::new(),
            mercator_scale: OnceLock::new(),
            storeys: None,
        }
    }

    pub fn place_as(&mut self, other: &Self) {
        (self.placement, self.mercator_scale) = (other.placement.clone(), other.mercator_scale().into());
    }

    /// A cell as its user would write it.
    pub fn name(&self, cell: Cell) -> String {
        self.storeys.as_ref().and_then(|storeys| storeys.name(cell)).unwrap_or_else(|| format!("{cell:?}"))
    }

    fn lock(&self) -> MutexGuard<'_, Arc<gridway::Grid>> {
        self.cells.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn snapshot(&self) -> Arc<gridway::Grid> {
        Arc::clone(&self.lock())
    }

    /// A copy in the form that readers take.
    pub fn to_map_file(&self) -> MapFile {
        let mut file = MapFile::from(Map::from(gridway::Grid::clone(&self.snapshot())));
        file.placement = self.placement.get().cloned();
        file
    }
}

/// A `system` is well-known text or `EPSG:CODE`.
fn placement(transform: [f64; 6], system: Option<&str>) -> PyResult<Placement> {
    let placement = Placement::new(transform).ok_or_else(|| {
        PyValueError::new_err("transform must be six finite numbers that give cells an area")
    })?;
    let Some(system) = system else { return Ok(placement) };
    placement.in_system(system).ok_or_else(|| {
        PyValueError::new_err(format!(
            "the coordinate system {system:.60} is neither well-known text nor a known EPSG code; write it anew, \
             for example with rioxarray's rio.write_crs"
        ))
    })
}

impl Drop for Grid {
    fn drop(&mut self) {
        runner::release(&self.lock());
    }
}

#[pymethods]
impl Grid {
    /// Arrays are in reading order.
    #[new]
    fn new(
        shape: (usize, usize),
        kinds: Option<PyReadonlyArray2<u8>>,
        base_cost: f64,
        cost: Option<PyReadonlyArray2<f64>>,
        zones: Vec<(Cell, Cell, f64)>,
    ) -> PyResult<Self> {
        let mut grid = match kinds.filter(|_| shape.0 > 0 && shape.1 > 0) {
            None => gridway::Grid::new(shape.0, shape.1).map_err(raise)?,
            Some(kinds) => {
                let legend = Legend::empty()
                    .with(&[0], Symbol::Floor)
                    .with(&[1], Symbol::Wall)
                    .with(&[2], Symbol::Blocked);
                let mut builder = MapBuilder::new(legend).expecting(shape.0, shape.1);
                kinds.as_slice()?.chunks(shape.1).try_for_each(|row| builder.push_row(row)).map_err(raise)?;
                builder.finish().map_err(raise)?.grid
            }
        };
        grid.fill_cost(base_cost).map_err(raise)?;
        if let Some(cost) = cost {
            grid.set_costs(shape, cost.as_slice()?).map_err(raise)?;
        }
        let zones: Vec<Zone> =
            zones.into_iter().map(|(corner, opposite, cost)| Zone::new(corner, opposite, cost)).collect();
        grid.add_zones(&zones).map_err(raise)?;
        Ok(grid.into())
    }

    /// The two share their cells until one is edited.
    fn copy(&self) -> Self {
        let mut copy = Self::sharing(self.snapshot());
        copy.place_as(self);
        copy
    }

    fn shape(&self) -> (usize, usize) {
        self.lock().shape()
    }

    fn kinds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let grid = self.snapshot();
        by_cell(py, grid.shape(), |cell| {
            KINDS.iter().position(|(_, kind)| grid.kind(cell) == Some(*kind)).unwrap_or(0) as u8
        })
    }

    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let grid = self.snapshot();
        by_cell(py, grid.shape(), |cell| grid.cost(cell).unwrap_or(0.0))
    }

    /// The floor that is kept out, and the floor that is only within the clearance.
    fn off_limits<'py>(&self, py: Python<'py>) -> [Bound<'py, PyArray2<i64>>; 2] {
        self.snapshot().off_limits().map(|cells| cell_array(py, cells.iter()))
    }

    fn clearance(&self) -> f64 {
        self.lock().clearance()
    }

    fn set_clearance(&self, radius: f64) -> PyResult<()> {
        Arc::make_mut(&mut self.lock()).set_clearance(radius).map_err(raise)
    }

    fn elevation<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<f64>>>> {
        let grid = self.snapshot();
        let heights = || by_cell(py, grid.shape(), |cell| grid.elevation(cell).unwrap_or(f64::NAN));
        grid.has_elevation().then(heights).transpose()
    }

    fn set_elevation(&self, heights: PyReadonlyArray2<f64>) -> PyResult<()> {
        Arc::make_mut(&mut self.lock()).set_elevation(shape_of(&heights), heights.as_slice()?).map_err(raise)
    }

    fn transform(&self) -> Option<[f64; 6]> {
        self.placement.get().map(Placement::transform)
    }

    /// The coordinate system as [`Self::place`] takes it.
    fn system(&self) -> Option<&str> {
        let placement = self.placement.get()?;
        placement.wkt().or(placement.is_geographic().then_some(ANY_GEOGRAPHIC))
    }

    /// Whether this system is not known to differ from the grid's.
    fn agrees_with(&self, system: &str) -> PyResult<bool> {
        let Some(own) = self.placement.get() else { return Ok(true) };
        Ok(own.lines_up_with(&placement(own.transform(), Some(system))?, self.shape()))
    }

    fn is_geographic(&self) -> bool {
        self.placement.get().is_some_and(Placement::is_geographic)
    }

    fn mercator_scale(&self) -> Option<f64> {
        let placement = self.placement.get()?;
        *self.mercator_scale.get_or_init(|| placement.mercator_scale(self.shape()))
    }

    /// For a new grid.
    fn place(&self, transform: [f64; 6], system: Option<&str>) -> PyResult<()> {
        let placement = placement(transform, system)?;
        let mut file = self.to_map_file();
        file.align(Some(&placement)).map_err(file_error)?;
        *self.lock() = Arc::new(file.map.grid);
        self.placement.get_or_init(|| placement);
        Ok(())
    }

    fn keep_out(&self, cells: &Bound<PyAny>) -> PyResult<()> {
        let cells = cell_set(cells)?;
        Arc::make_mut(&mut self.lock()).keep_out(cells).map_err(raise)
    }

    fn set_kind(&self, cells: &Bound<PyAny>, kind: &str) -> PyResult<()> {
        let (cells, kind) = (cell_set(cells)?, choose("kind", kind, &KINDS)?);
        Arc::make_mut(&mut self.lock()).paint_kind(cells, kind).map_err(raise)
    }

    fn set_cost(&self, cells: &Bound<PyAny>, cost: f64) -> PyResult<()> {
        let cells = cell_set(cells)?;
        Arc::make_mut(&mut self.lock()).paint_cost(cells, cost).map_err(raise)
    }
}
