//! The flags that say where the map is and how to read it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridway::{Grid, Kind, Map, Symbol, Zone};
use gridway_io::{Decimal, Format, Header, Layer, MapFile, Reader, Values};

use super::values::{self, one_of};
use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "The map")]
pub struct MapArgs {
    /// A map file, or - for standard input
    #[arg(required_unless_present = "size", help_heading = None::<&str>)]
    pub map: Option<PathBuf>,
    /// Use an all-floor map of this size instead of a file
    #[arg(long, value_name = "ROWS,COLS", value_parser = values::size, conflicts_with_all = ["format", "values", "header", "legend", "unknown"])]
    pub size: Option<(usize, usize)>,
    /// The map's format [default: told from the content]
    #[arg(long, value_parser = values::format())]
    format: Option<Format>,
    /// What other characters stand for: floor, wall, blocked, start, goal, fire or a cost up to 255, as in
    /// 'o=floor,|+-=wall,~=5' (repeatable)
    #[arg(long, value_name = "CHARS=MEANING", value_parser = values::legend, allow_hyphen_values = true)]
    legend: Vec<Vec<(char, Symbol)>>,
    /// What the unknown cells of a ROS map are [default: blocked]
    #[arg(long, value_parser = one_of(&[("floor", Kind::Floor), ("wall", Kind::Wall), ("blocked", Kind::Blocked)]))]
    unknown: Option<Kind>,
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
    #[arg(long, value_name = "R,C,R,C:COST|blocked", value_parser = values::zone, allow_hyphen_values = true)]
    zone: Vec<(Zone, f64)>,
    /// A map of the same shape, such as a ROS keep-out mask, whose walls may not be entered
    #[arg(long, value_name = "FILE")]
    pub keep_out: Option<PathBuf>,
    /// Keep a round robot of this radius off walls and blocked cells; in map units, or else in cells
    #[arg(long, value_name = "RADIUS", value_parser = values::number, allow_negative_numbers = true)]
    pub clearance: Option<f64>,
    /// Stop with an error rather than use more memory than this
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = values::bytes)]
    pub max_memory: usize,
}

impl MapArgs {
    pub fn reader(&self) -> Reader {
        let mut reader = Reader::new().base_cost(self.base_cost).max_memory(self.max_memory);
        if let Some(format) = self.format {
            reader = reader.format(format);
        }
        if let Some(values) = self.values {
            reader = reader.values(values);
        }
        if let Some(header) = self.header {
            reader = reader.header(header);
        }
        if let Some(unknown) = self.unknown {
            reader = reader.unknown(unknown);
        }
        if let Some(decimal) = self.decimal {
            reader = reader.decimal(decimal);
        }
        for &(character, symbol) in self.legend.iter().flatten() {
            reader = reader.legend(character, symbol);
        }
        reader
    }

    /// The map with its costs and zones.
    pub fn load(&self) -> Result<MapFile> {
        let mut file = match (&self.map, self.size) {
            (Some(path), size) => {
                ensure!(size.is_none(), "give a map or --size, not both");
                self.reader().read_map(path)?
            }
            (None, size) => {
                let (rows, cols) = size.unwrap_or_default();
                let mut grid = Grid::new(rows, cols)?;
                grid.fill_cost(self.base_cost)?;
                Map::from(grid).into()
            }
        };
        file.notes.iter().for_each(|note| output::note(note));
        if self.unknown.is_some() && file.format != Format::Ros {
            output::note("--unknown has no effect, as this is not a ROS map");
        }
        if let Some(path) = &self.cost {
            let layer = self.layer(path, &mut file)?;
            file.map
                .grid
                .set_costs(layer.shape, &layer.values)
                .with_context(|| path.display().to_string())?;
        }
        self.check_room_for_zones(file.map.grid.shape())?;
        file.map.grid.add_zones(&self.zone.iter().map(|(zone, _)| *zone).collect::<Vec<_>>())?;
        Ok(file)
    }

    /// Reads a layer that must line up with the map.
    pub fn layer(&self, path: &Path, file: &mut MapFile) -> Result<Layer> {
        let layer = self.reader().read_layer(path, file.map.grid.shape())?;
        file.align(layer.placement.as_ref()).with_context(|| path.display().to_string())?;
        file.companions.extend_from_slice(&layer.companions);
        Ok(layer)
    }

    /// Applies the keep-out mask, which must line up with the map, and then the clearance, so that the robot's
    /// whole body stays out.
    pub fn put_off_limits(&self, file: &mut MapFile) -> Result<()> {
        if let Some(path) = &self.keep_out {
            let mask = Reader::new().max_memory(self.max_memory).read_map(path)?;
            file.keep_out(&mask).with_context(|| path.display().to_string())?;
            file.companions.extend(mask.companions);
        }
        if let Some(radius) = self.clearance {
            file.clearance(radius)?;
        }
        Ok(())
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
