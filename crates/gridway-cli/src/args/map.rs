//! The flags that say where the map is and how to read it.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{Grid, Map, Zone};
use gridway_io::{Reader, Values};

use super::values::{self, one_of};
use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "The map")]
pub struct MapArgs {
    /// A map file, or - for standard input
    #[arg(required_unless_present = "size", help_heading = None::<&str>)]
    map: Option<PathBuf>,
    /// Use an all-floor map of this size instead of a file
    #[arg(long, value_name = "ROWS,COLS", value_parser = values::size, conflicts_with_all = ["map", "values", "header"])]
    size: Option<(usize, usize)>,
    /// What a map of numbers means: non-zero is a wall, non-zero is floor, or a cost
    #[arg(long, value_parser = one_of(&[("walls", Values::Walls), ("floor", Values::Floor), ("cost", Values::Cost)]))]
    values: Option<Values>,
    /// Whether the first line is a header rather than a row, where it could be either
    #[arg(long, value_parser = one_of(&[("yes", true), ("no", false)]))]
    header: Option<bool>,
    /// The cost of the cells that are given no other
    #[arg(long, value_name = "X", default_value = "1", value_parser = values::number, allow_negative_numbers = true)]
    base_cost: f64,
    /// A rectangle with a cost, or blocked; where zones overlap the worst wins (repeatable)
    #[arg(long, value_name = "R,C,R,C:COST|blocked", value_parser = values::zone)]
    zone: Vec<Zone>,
}

impl MapArgs {
    pub fn load(&self) -> Result<Map> {
        let mut map = match &self.map {
            Some(path) => {
                let reader = Reader::new().base_cost(self.base_cost);
                let reader = self.values.into_iter().fold(reader, Reader::values);
                let file = self.header.into_iter().fold(reader, Reader::header).read_map(path)?;
                file.notes.iter().for_each(|note| output::note(note));
                file.map
            }
            None => {
                let (rows, cols) = self.size.unwrap_or_default();
                let mut grid = Grid::new(rows, cols)?;
                grid.fill_cost(self.base_cost)?;
                grid.into()
            }
        };
        map.grid.add_zones(&self.zone)?;
        Ok(map)
    }
}
