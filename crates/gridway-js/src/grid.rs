//! Grids, from and to arrays.

use gridway::{Building, Kind, Legend, MapBuilder, Symbol, Zone};
use wasm_bindgen::prelude::*;

use crate::cells::{by_cell, cell, cells_in};
use crate::errors::{Result, choose, thrown};

/// In the order of their codes in arrays.
const KINDS: [(&str, Kind); 3] = [("floor", Kind::Floor), ("wall", Kind::Wall), ("blocked", Kind::Blocked)];

/// A map, or all the storeys of a building as one.
#[wasm_bindgen]
pub struct Grid(pub(crate) gridway::Grid);

#[wasm_bindgen]
impl Grid {
    /// Without `kinds`, all is floor.
    #[wasm_bindgen(constructor)]
    pub fn new(rows: usize, cols: usize, kinds: Option<Vec<u8>>) -> Result<Self> {
        let Some(kinds) = kinds.filter(|kinds| !kinds.is_empty()) else {
            return gridway::Grid::new(rows, cols).map(Self).map_err(thrown);
        };
        let legend =
            Legend::empty().with(&[0], Symbol::Floor).with(&[1], Symbol::Wall).with(&[2], Symbol::Blocked);
        let mut builder = MapBuilder::new(legend).expecting(rows, cols);
        kinds.chunks(cols).try_for_each(|row| builder.push_row(row)).map_err(thrown)?;
        Ok(Self(builder.finish().map_err(thrown)?.grid))
    }

    /// Each zone is two corners and a cost.
    pub fn price(&mut self, base_cost: f64, costs: Option<Vec<f64>>, zones: &[f64]) -> Result<()> {
        self.0.fill_cost(base_cost).map_err(thrown)?;
        if let Some(costs) = costs {
            self.0.set_costs(self.0.shape(), &costs).map_err(thrown)?;
        }
        let zone = |&[top, left, bottom, right, cost]: &[f64; 5]| {
            Zone::new(cell(top, left), cell(bottom, right), cost)
        };
        let zones: Vec<Zone> = zones.as_chunks().0.iter().map(zone).collect();
        self.0.add_zones(&zones).map_err(thrown)
    }

    #[wasm_bindgen(js_name = setElevation)]
    pub fn set_elevation(&mut self, heights: &[f64]) -> Result<()> {
        self.0.set_elevation(self.0.shape(), heights).map_err(thrown)
    }

    /// A cell's size in the map's units.
    #[wasm_bindgen(js_name = setResolution)]
    pub fn set_resolution(&mut self, width: f64, height: f64) -> Result<()> {
        self.0.set_resolution((width, height)).map_err(thrown)
    }

    #[wasm_bindgen(js_name = setKind)]
    pub fn set_kind(&mut self, cells: &[f64], kind: &str) -> Result<()> {
        let cells: gridway::Cells = cells_in(cells).collect();
        self.0.paint_kind(cells, choose("kind", kind, &KINDS)?).map_err(thrown)
    }

    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, cells: &[f64], cost: f64) -> Result<()> {
        let cells: gridway::Cells = cells_in(cells).collect();
        self.0.paint_cost(cells, cost).map_err(thrown)
    }

    /// 1 where a cell is of this kind.
    pub fn mask(&self, kind: &str) -> Result<Vec<u8>> {
        let kind = choose("kind", kind, &KINDS)?;
        by_cell(self.0.shape(), |cell| u8::from(self.0.kind(cell) == Some(kind)))
    }

    /// Infinity where blocked.
    pub fn costs(&self) -> Result<Vec<f64>> {
        let cost = |cell| self.0.cost(cell).filter(|_| self.0.kind(cell) != Some(Kind::Blocked));
        by_cell(self.0.shape(), |cell| cost(cell).unwrap_or(f64::INFINITY))
    }

    /// NaN where there is no height.
    pub fn elevation(&self) -> Result<Option<Vec<f64>>> {
        let heights = || by_cell(self.0.shape(), |cell| self.0.elevation(cell).unwrap_or(f64::NAN));
        self.0.has_elevation().then(heights).transpose()
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Takes the storeys, from the ground up. `tops` gets the row in which each begins.
    pub fn stack(storeys: Vec<Self>, tops: &mut [u32]) -> Result<Self> {
        let building = Building::new(storeys.iter().map(|storey| &storey.0)).map_err(thrown)?;
        for (storey, top) in tops.iter_mut().enumerate() {
            *top = building.cell((storey, 0, 0)).map_err(thrown)?.0 as u32;
        }
        Ok(Self(building.grid().clone()))
    }
}
