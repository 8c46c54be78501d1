//! The flags that say where the map is and how to read it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridway::{Grid, Kind, Map, Symbol, Zone};
use gridway_io::{Decimal, Format, Header, MapFile, Reader, Values, footprint};

use super::loading::Loading;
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
    #[arg(long, value_name = "ROWS,COLS", value_parser = values::size, conflicts_with_all = ["format", "values", "header", "legend", "unknown", "classes", "threshold", "inside", "no_inside"])]
    pub size: Option<(usize, usize)>,
    /// The map's format [default: told from the content]
    #[arg(long, value_parser = values::format())]
    format: Option<Format>,
    /// What other characters stand for: floor, wall, blocked, start, goal, fire or a cost up to 255, as in
    /// 'o=floor,|+-=wall,~=5' (repeatable)
    #[arg(long, value_name = "CHARS=MEANING", value_parser = values::legend, allow_hyphen_values = true)]
    legend: Vec<Vec<(char, Symbol)>>,
    /// What the map's numbers, ranges and colours stand for: floor, wall, blocked, start, goal, fire or any cost,
    /// as in '11=blocked,21..24=0.5,#2878ff=3,*=floor'; or a file with the same in two columns
    #[arg(long, value_name = "VALUE=MEANING,...|FILE", allow_hyphen_values = true)]
    classes: Option<String>,
    /// Which band of a GeoTIFF to read, from 1; for the map and for layers
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    band: Option<u16>,
    /// Which layer of a Tiled map to read
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// A pixel that is darker than this, from 0 to 255, is a wall [default: half way]
    #[arg(long, value_name = "LEVEL")]
    threshold: Option<u8>,
    /// Keep within the outline of the walls [default: only in a picture of a maze with known openings]
    #[arg(long, overrides_with = "no_inside")]
    inside: bool,
    /// Let a route go round the outside of a maze
    #[arg(long)]
    no_inside: bool,
    /// What the unknown cells of a ROS map are [default: blocked]
    #[arg(long, value_parser = one_of(&[("floor", Kind::Floor), ("wall", Kind::Wall), ("blocked", Kind::Blocked)]))]
    unknown: Option<Kind>,
    /// What a map of numbers means: non-zero is a wall, non-zero is floor, or a cost
    #[arg(long, value_parser = one_of(&[("walls", Values::Walls), ("floor", Values::Floor), ("cost", Values::Cost)]))]
    values: Option<Values>,
    /// Whether the map has a header line (yes), a column of row names (index-only), both (indexed) or neither
    /// (no), where that cannot be told
    #[arg(long, value_parser = one_of(&[("yes", Header::Yes), ("no", Header::No), ("indexed", Header::Indexed), ("index-only", Header::IndexOnly)]))]
    header: Option<Header>,
    /// The decimal mark of tables, where it could be either
    #[arg(long, value_parser = one_of(&[("point", Decimal::Point), ("comma", Decimal::Comma)]))]
    decimal: Option<Decimal>,
    /// The cost of the cells that are given no other [default: 1]
    #[arg(long, value_name = "X", value_parser = values::number, allow_negative_numbers = true)]
    base_cost: Option<f64>,
    /// A layer of costs; no-data blocks a cell
    #[arg(long, value_name = "FILE")]
    pub cost: Option<PathBuf>,
    /// A layer of heights, in the units of the cell size; no-data blocks a cell. If the map is this file too, it
    /// is all floor
    #[arg(long, value_name = "FILE")]
    pub elevation: Option<PathBuf>,
    /// A rectangle with a cost, or blocked; where zones overlap the worst wins (repeatable)
    #[arg(long, value_name = "R,C,R,C:COST|blocked", value_parser = values::zone, allow_hyphen_values = true)]
    zone: Vec<(Zone, f64)>,
    /// A second map, such as a ROS keep-out mask, whose walls may not be entered; or GeoJSON
    #[arg(long, value_name = "FILE")]
    pub keep_out: Option<PathBuf>,
    /// Keep a round robot of this radius off walls, blocked cells and --avoid; in map units, or else in cells
    #[arg(long, value_name = "RADIUS", value_parser = values::number, allow_negative_numbers = true)]
    pub clearance: Option<f64>,
    /// Stop with an error rather than let the process use more memory than this
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = values::bytes)]
    max_memory: usize,
}

impl MapArgs {
    fn memory(&self) -> Memory {
        Memory::new(self.max_memory)
    }

    fn base_cost(&self) -> f64 {
        self.base_cost.unwrap_or(1.0)
    }

    /// A reader that keeps to what is left of `memory`.
    pub fn reader(&self, memory: Memory) -> Reader {
        let mut reader = Reader::new().base_cost(self.base_cost()).max_memory(memory.left());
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
        if let Some(band) = self.band {
            reader = reader.band(band.into());
        }
        if let Some(layer) = &self.layer {
            reader = reader.layer(layer);
        }
        if let Some(threshold) = self.threshold {
            reader = reader.threshold(threshold);
        }
        if self.inside || self.no_inside {
            reader = reader.inside(self.inside);
        }
        for &(character, symbol) in self.legend.iter().flatten() {
            reader = reader.legend(character, symbol);
        }
        reader
    }

    fn read_map(&self, path: &Path, has_layers: bool) -> Result<MapFile> {
        let mut reader = self.reader(self.memory());
        if has_layers {
            reader = reader.shared();
        }
        match &self.classes {
            None if self.values.is_none() && self.is_elevation(path) => {
                Ok(reader.classes("*=floor".parse()?).read_map(path)?)
            }
            None => Ok(reader.read_map(path)?),
            Some(list) if list.contains('=') && !Path::new(list).is_file() => {
                Ok(reader.classes(list.parse().context("--classes")?).read_map(path)?)
            }
            Some(table) => {
                let classes =
                    reader.read_classes(table).context("--classes takes VALUE=MEANING,... or a file")?;
                let mut file = reader.classes(classes).read_map(path)?;
                file.companions.push(table.into());
                Ok(file)
            }
        }
    }

    /// Heights would make no sense as costs.
    fn is_elevation(&self, map: &Path) -> bool {
        // Comparing opens both, which would use up a pipe.
        let is_same = |path: &PathBuf| {
            map.is_file() && path.is_file() && same_file::is_same_file(map, path).unwrap_or(false)
        };
        self.elevation.as_ref().is_some_and(is_same)
    }

    /// The map with its costs, heights and zones. `has_more` says whether other files will be read with its flags.
    pub fn load(&self, has_more: bool) -> Result<Loading> {
        let has_layers = has_more || self.cost.is_some() || self.elevation.is_some();
        let file = match (&self.map, self.size) {
            (Some(path), size) => {
                ensure!(size.is_none(), "give a map or --size, not both");
                self.read_map(path, has_layers)?
            }
            (None, size) => {
                let (rows, cols) = size.unwrap_or_default();
                self.admit_plain_map((rows, cols))?;
                let mut grid = Grid::new(rows, cols)?;
                grid.fill_cost(self.base_cost())?;
                Map::from(grid).into()
            }
        };
        let format = self.map.as_ref().map(|_| file.format);
        let mut loading = Loading::new(file, format, self.reader(self.memory()).shared(), self.memory());
        if let Some(path) = &self.cost {
            loading.set_costs(path)?;
        }
        if let Some(path) = &self.elevation {
            loading.set_elevation(path)?;
        }
        self.admit_zones(&mut loading)?;
        loading.file.map.grid.add_zones(&self.zone.iter().map(|(zone, _)| *zone).collect::<Vec<_>>())?;
        Ok(loading)
    }

    /// Notes the flags that go with any file, once all have been read. For a map alone, its reader has done so.
    pub fn note_idle(&self, loading: &Loading) {
        let formats = loading.formats();
        if self.map.is_some() && formats.len() == 1 {
            return;
        }
        let flags: [(&str, bool, &[Format], &str); 3] = [
            ("--band", self.band.is_some(), &[Format::GeoTiff], "a GeoTIFF"),
            ("--layer", self.layer.is_some(), &[Format::Tiled], "a Tiled map"),
            ("--decimal", self.decimal.is_some(), &[Format::Csv, Format::Tsv], "a table"),
        ];
        for (flag, is_given, users, name) in flags {
            if is_given && !formats.iter().flatten().any(|format| users.contains(format)) {
                output::note(&format!("{flag} has no effect, as no file is {name}"));
            }
        }
        if self.base_cost.is_some() && self.cost.is_some() {
            output::note("--base-cost has no effect, as --cost gives every cell its cost");
        }
    }

    /// Applies the keep-out mask, and then the clearance, so that the robot's whole body stays out.
    pub fn put_off_limits(&self, loading: &mut Loading) -> Result<()> {
        if let Some(path) = &self.keep_out {
            loading.keep_out(path)?;
        }
        let Loading { file, memory, .. } = loading;
        if let Some(radius) = self.clearance {
            memory
                .holding_map(&file.map)
                .admit("--clearance", footprint::off_limits(file.map.grid.shape()))?;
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
        let bytes = footprint::kinds(shape).saturating_add(self.bytes_for_zones(shape, self.base_cost()));
        self.memory().admit(&format!("a map of {rows} x {cols}"), bytes)
    }

    fn admit_zones(&self, Loading { file, memory, .. }: &mut Loading) -> Result<()> {
        let (map, shape) = (&file.map, file.map.grid.shape());
        let wanted = self.bytes_for_zones(shape, map.grid.cost((0, 0)).unwrap_or(self.base_cost()));
        let stays_single = memory.costs >= footprint::numbers(shape) / 2
            && self.zone.iter().all(|&(_, cost)| f64::from(cost as f32) == cost);
        // Costs that are stored as widely already are painted in place.
        if wanted > memory.costs && !stays_single {
            memory.holding_map(map).admit("the map with its zones", wanted)?;
            memory.costs = wanted;
        }
        Ok(())
    }

    /// One zone can give every cell of a huge map, whose cells cost `usual`, a cost of its own to store.
    fn bytes_for_zones(&self, shape: (usize, usize), usual: f64) -> usize {
        footprint::costs(shape, self.zone.iter().map(|(_, cost)| *cost).chain([usual]))
    }
}
