//! The flags that say where the map is and how to read it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridway::{Grid, Kind, Map, Symbol, Zone};
use gridway_io::{Decimal, Format, Header, Layer, MapFile, Reader, Values, footprint};

use super::values::{self, one_of};
use crate::memory::Memory;
use crate::output;

/// The most that a map may have.
const MOST_CELLS: usize = 1 << 31;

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
    /// Stop with an error rather than let the process use more memory than this
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = values::bytes)]
    max_memory: usize,
}

impl MapArgs {
    pub fn memory(&self) -> Memory {
        Memory::new(self.max_memory)
    }

    /// A reader that keeps to what is left of `memory`.
    pub fn reader(&self, memory: Memory) -> Reader {
        let mut reader = Reader::new().base_cost(self.base_cost).max_memory(memory.left());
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
                self.reader(self.memory()).read_map(path)?
            }
            (None, size) => {
                let (rows, cols) = size.unwrap_or_default();
                self.admit_plain_map((rows, cols))?;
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
            let bytes = size_of_val(&layer.values[..]) + footprint::cost_layer(layer.shape, &layer.values);
            self.memory().holding_map(&file.map).admit("the layer of costs", bytes)?;
            file.map
                .grid
                .set_costs(layer.shape, &layer.values)
                .with_context(|| path.display().to_string())?;
        }
        if self.map.is_some() || self.cost.is_some() {
            self.admit_zones(&file.map)?;
        }
        file.map.grid.add_zones(&self.zone.iter().map(|(zone, _)| *zone).collect::<Vec<_>>())?;
        Ok(file)
    }

    /// Reads a layer that must line up with the map.
    pub fn layer(&self, path: &Path, file: &mut MapFile) -> Result<Layer> {
        let layer =
            self.reader(self.memory().holding_map(&file.map)).read_layer(path, file.map.grid.shape())?;
        file.align(layer.placement.as_ref()).with_context(|| path.display().to_string())?;
        file.companions.extend_from_slice(&layer.companions);
        Ok(layer)
    }

    /// Applies the keep-out mask, which must line up with the map, and then the clearance, so that the robot's
    /// whole body stays out. `memory` does not count the map.
    pub fn put_off_limits(&self, file: &mut MapFile, memory: Memory) -> Result<()> {
        let shape = file.map.grid.shape();
        if let Some(path) = &self.keep_out {
            let memory = memory.holding_map(&file.map);
            let mask = Reader::new().max_memory(memory.left()).read_map(path)?;
            memory.holding_map(&mask.map).admit("--keep-out", footprint::off_limits(shape))?;
            file.keep_out(&mask).with_context(|| path.display().to_string())?;
            file.companions.extend(mask.companions);
        }
        if let Some(radius) = self.clearance {
            memory.holding_map(&file.map).admit("--clearance", footprint::off_limits(shape))?;
            file.clearance(radius)?;
        }
        Ok(())
    }

    /// Refuses a map of `--size` that cannot fit with its zones. One that may not exist at all is left to the
    /// engine, which says why.
    fn admit_plain_map(&self, shape @ (rows, cols): (usize, usize)) -> Result<()> {
        if !rows.checked_mul(cols).is_some_and(|cells| (1..=MOST_CELLS).contains(&cells)) {
            return Ok(());
        }
        let bytes = footprint::kinds(shape).saturating_add(self.bytes_for_zones(shape, self.base_cost));
        self.memory().admit(&format!("a map of {rows} x {cols}"), bytes)
    }

    fn admit_zones(&self, map: &Map) -> Result<()> {
        let wanted = self.bytes_for_zones(map.grid.shape(), map.grid.cost((0, 0)).unwrap_or(self.base_cost));
        // Costs that are stored as widely already are painted in place.
        if wanted > 0 && wanted > footprint::costs_of(&map.grid) {
            self.memory().holding_map(map).admit("the map with its zones", wanted)?;
        }
        Ok(())
    }

    /// One zone can give every cell of a huge map, whose cells cost `usual`, a cost of its own to store.
    fn bytes_for_zones(&self, shape: (usize, usize), usual: f64) -> usize {
        footprint::costs(shape, self.zone.iter().map(|(_, cost)| *cost).chain([usual]))
    }
}
