//! The flags that say where the map is and how to read it.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gridway::{Grid, Map, Zone};
use gridway_io::{Decimal, Header, Reader, Values};

use super::values::{self, one_of};
use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "The map")]
pub struct MapArgs {
    /// A map file, or - for standard input
    #[arg(required_unless_present = "size", help_heading = None::<&str>)]
    pub map: Option<PathBuf>,
    /// Use an all-floor map of this size instead of a file
    #[arg(long, value_name = "ROWS,COLS", value_parser = values::size, conflicts_with_all = ["values", "header"])]
    pub size: Option<(usize, usize)>,
    /// What a map of numbers means: non-zero is a wall, non-zero is floor, or a cost
    #[arg(long, value_parser = one_of(&[("walls", Values::Walls), ("floor", Values::Floor), ("cost", Values::Cost)]))]
    values: Option<Values>,
    /// Whether the map begins with a header line, and a column of row names too, where it could be either
    #[arg(long, value_parser = one_of(&[("yes", Header::Yes), ("no", Header::No), ("indexed", Header::Indexed)]))]
    header: Option<Header>,
    /// The decimal mark of tables, where it could be either
    #[arg(long, value_parser = one_of(&[("point", Decimal::Point), ("comma", Decimal::Comma)]))]
    decimal: Option<Decimal>,
    /// The cost of the cells that are given no other
    #[arg(long, value_name = "X", default_value = "1", value_parser = values::number, allow_negative_numbers = true)]
    base_cost: f64,
    /// A layer of costs, of the map's shape; no-data blocks a cell
    #[arg(long, value_name = "FILE")]
    pub cost: Option<PathBuf>,
    /// A rectangle with a cost, or blocked; where zones overlap the worst wins (repeatable)
    #[arg(long, value_name = "R,C,R,C:COST|blocked", value_parser = values::zone)]
    zone: Vec<(Zone, f64)>,
    /// Stop with an error rather than use more memory than this
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = values::bytes)]
    pub max_memory: usize,
}

impl MapArgs {
    pub fn reader(&self) -> Reader {
        let reader = self.values.into_iter().fold(Reader::new().base_cost(self.base_cost), Reader::values);
        let reader = self.header.into_iter().fold(reader, Reader::header);
        self.decimal.into_iter().fold(reader, Reader::decimal)
    }

    pub fn load(&self) -> Result<Map> {
        let mut map = match (&self.map, self.size) {
            (Some(path), size) => {
                ensure!(size.is_none(), "give a map or --size, not both");
                let file = self.reader().read_map(path)?;
                file.notes.iter().for_each(|note| output::note(note));
                file.map
            }
            (None, size) => {
                let (rows, cols) = size.unwrap_or_default();
                let mut grid = Grid::new(rows, cols)?;
                grid.fill_cost(self.base_cost)?;
                grid.into()
            }
        };
        if let Some(path) = &self.cost {
            let layer = self.reader().read_layer(path, map.grid.shape())?;
            map.grid.set_costs(layer.shape, &layer.values).with_context(|| path.display().to_string())?;
        }
        self.check_room_for_zones(map.grid.shape())?;
        map.grid.add_zones(&self.zone.iter().map(|(zone, _)| *zone).collect::<Vec<_>>())?;
        Ok(map)
    }

    /// One zone can give every cell of a huge map a cost of its own to store.
    fn check_room_for_zones(&self, (rows, cols): (usize, usize)) -> Result<()> {
        let costs = self
            .zone
            .iter()
            .map(|(_, cost)| *cost)
            .filter(|cost| cost.is_finite() && *cost != self.base_cost);
        let bits = |cost: f64| match cost {
            0.0 | 1.0 => 1,
            _ if cost.fract() == 0.0 && cost < 256.0 => 8,
            _ => 64,
        };
        let needed =
            costs.map(|cost| bits(cost).max(bits(self.base_cost))).max().unwrap_or(0) * (rows * cols / 8);
        ensure!(
            needed <= self.max_memory,
            "the zones' costs need {} MiB, more than the memory limit; raise it with --max-memory",
            needed >> 20
        );
        Ok(())
    }
}
