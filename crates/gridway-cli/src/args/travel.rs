//! The flags for moving and its price, and what they need of the map.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use gridway::{CellSize, Query, Slope};
use gridway_io::Placement;

use super::loading::Loading;
use super::rules::{RuleArgs, Travel};
use crate::output;

impl RuleArgs<Travel> {
    pub fn slope_table(&self) -> Option<&PathBuf> {
        self.files().next()
    }

    /// A query with these rules, for a map that has its layers, as one of those may give it coordinates.
    pub fn query(&self, loading: &mut Loading) -> Result<Query> {
        let query = self.apply(Query::new());
        self.check_cell_size(query.rules().cell_size, loading.files[0].placement.as_ref())?;
        let Some(path) = self.slope_table() else { return Ok(query) };
        let table = loading.slope_table(path)?;
        if table.first().is_some_and(|&(degrees, _)| degrees == 0.0) {
            output::note(&format!(
                "{}: the table has no negative degrees, so no move may go downhill; add rows for descents",
                path.display()
            ));
        }
        Ok(query.slope(Slope::Table(table.into())))
    }

    fn check_cell_size(&self, size: CellSize, placement: Option<&Placement>) -> Result<()> {
        let (word, preset) = match size {
            CellSize::Map => ("map", "robot"),
            CellSize::Ground => ("ground", "gis"),
            _ => return Ok(()),
        };
        let (flag, remedy) = match self.has("cell_size") {
            true => (format!("--cell-size {word}"), "give a number instead"),
            false => (format!("--preset {preset}"), "add --cell-size with the length of a cell, or 1"),
        };
        let Some(placement) = placement else { bail!("{flag} needs a map with coordinates; {remedy}") };
        ensure!(
            size != CellSize::Ground || !placement.is_geographic() || placement.ground_sides(0.0).is_some(),
            "{flag} measures a map of latitude and longitude row by row, but this one is turned; make it \
             upright with gdalwarp, or give --cell-size W,H in metres"
        );
        Ok(())
    }
}
