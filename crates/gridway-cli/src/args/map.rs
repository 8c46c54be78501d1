//! The flags that say where the map is and how to read it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridway::{Grid, Kind, Map, Symbol, Zone};
use gridway_io::{Decimal, Format, Header, MapFile, Reader, Values, footprint};

use super::loading::Loading;
use super::positions::{self, Corners};
use super::stack::sheet_of_rectangle;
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
    /// The next storey above the map, in any format and of any size. The map is then storey 0, and every position
    /// begins with its storey: S,R,C (repeatable)
    #[arg(long, value_name = "FILE")]
    storey: Vec<PathBuf>,
    /// The map's format [default: told from the content]
    #[arg(long, value_parser = values::format())]
    format: Option<Format>,
    /// What other characters stand for: floor, wall, blocked, start, goal, fire, stairs, the ways out of a one-way
    /// cell or a cost up to 255, as in 'o=floor,|+-=wall,>=east,L=east+north,~=5' (repeatable)
    #[arg(long, value_name = "CHARS=MEANING", value_parser = values::legend, allow_hyphen_values = true)]
    legend: Vec<Vec<(char, Symbol)>>,
    /// What the map's numbers, ranges and colours stand for: floor, wall, blocked, start, goal, fire, stairs, the
    /// ways out of a one-way cell or any cost, as in '11=blocked,21..24=0.5,#2878ff=3,*=floor'; or a file with the same in two columns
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
    /// A layer of costs; no-data blocks a cell (once for each storey)
    #[arg(long, value_name = "FILE")]
    cost: Vec<PathBuf>,
    /// A layer of heights, in the units of the cell size; no-data blocks a cell. If the map is this file too, it
    /// is all floor (once for each storey)
    #[arg(long, value_name = "FILE")]
    elevation: Vec<PathBuf>,
    /// A rectangle with a cost, or blocked; where zones overlap the worst wins (repeatable)
    #[arg(long, value_name = "R,C,R,C:COST|blocked", value_parser = positions::zone, allow_hyphen_values = true)]
    zone: Vec<(Corners, f64)>,
    /// A second map, such as a ROS keep-out mask, whose walls may not be entered; or GeoJSON (once for each storey)
    #[arg(long, value_name = "FILE")]
    keep_out: Vec<PathBuf>,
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

    /// The files that are named, the map first.
    pub fn files(&self) -> Vec<PathBuf> {
        let layers = self.cost.iter().chain(&self.elevation).chain(&self.keep_out);
        self.map.iter().chain(&self.storey).chain(layers).cloned().collect()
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

    /// Reads the map, or the next storey.
    fn add_map(&self, path: &Path, has_layers: bool, loading: &mut Loading) -> Result<()> {
        let mut reader = self.reader(loading.held());
        if has_layers {
            reader = reader.shared();
        }
        let storey = loading.files.len();
        let file = if self.storey.is_empty() {
            self.read_map(reader, path, storey)?
        } else {
            let mut file = self.read_map(reader.storey(), path, storey)?;
            file.notes.iter_mut().for_each(|note| *note = format!("{}: {note}", path.display()));
            file
        };
        let format = file.format;
        loading.push(file, Some(format));
        Ok(())
    }

    fn read_map(&self, reader: Reader, path: &Path, storey: usize) -> Result<MapFile> {
        match &self.classes {
            None if self.values.is_none() && self.is_elevation(path, storey) => {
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
    fn is_elevation(&self, map: &Path, storey: usize) -> bool {
        // Comparing opens both, which would use up a pipe.
        let is_same = |path: &PathBuf| {
            map.is_file() && path.is_file() && same_file::is_same_file(map, path).unwrap_or(false)
        };
        self.elevation.get(storey).is_some_and(is_same)
    }

    /// The map and its storeys, with their costs, heights and zones. `has_more` says whether other files will be read
    /// with its flags.
    pub fn load(&self, has_more: bool) -> Result<Loading> {
        let has_layers =
            has_more || !(self.cost.is_empty() && self.elevation.is_empty() && self.storey.is_empty());
        let mut loading = Loading::new(self.reader(self.memory()).shared(), self.decimal, self.memory());
        match (&self.map, self.size) {
            (Some(path), size) => {
                ensure!(size.is_none(), "give a map or --size, not both");
                self.add_map(path, has_layers, &mut loading)?;
            }
            (None, size) => {
                let (rows, cols) = size.unwrap_or_default();
                self.admit_plain_map((rows, cols))?;
                let mut grid = Grid::new(rows, cols)?;
                grid.fill_cost(self.base_cost())?;
                loading.push(Map::from(grid).into(), None);
            }
        }
        for path in &self.storey {
            self.add_map(path, has_layers, &mut loading)?;
        }
        for (storey, path) in loading.by_storey("--cost", &self.cost)? {
            loading.set_costs(storey, path)?;
        }
        for (storey, path) in loading.by_storey("--elevation", &self.elevation)? {
            loading.set_elevation(storey, path)?;
        }
        (0..loading.files.len()).try_for_each(|storey| self.add_zones(storey, &mut loading))?;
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
        if self.base_cost.is_some() && !self.cost.is_empty() {
            output::note("--base-cost has no effect, as --cost gives every cell its cost");
        }
    }

    /// Applies the keep-out mask, and then the clearance, so that the robot's whole body stays out.
    pub fn put_off_limits(&self, loading: &mut Loading) -> Result<()> {
        for (storey, path) in loading.by_storey("--keep-out", &self.keep_out)? {
            loading.keep_out(storey, path)?;
        }
        let (Some(radius), mut memory) = (self.clearance, loading.held()) else { return Ok(()) };
        for file in &mut loading.files {
            let shape = file.map.grid.shape();
            memory.admit("--clearance", footprint::off_limits(shape))?;
            file.clearance(radius)?;
            memory = memory.holding(footprint::kinds(shape));
        }
        Ok(())
    }

    /// Refuses a map of `--size` that cannot fit with its zones. One that may not exist at all is left to the
    /// engine, which says why.
    fn admit_plain_map(&self, shape @ (rows, cols): (usize, usize)) -> Result<()> {
        if !rows.checked_mul(cols).is_some_and(|cells| (1..=MOST_CELLS).contains(&cells)) {
            return Ok(());
        }
        // One zone can give every cell of a huge map a cost of its own to store.
        let costs = self.zone.iter().map(|&(_, cost)| cost).chain([self.base_cost()]);
        let bytes = footprint::kinds(shape).saturating_add(footprint::costs(shape, costs));
        self.memory().admit(&format!("a map of {rows} x {cols}"), bytes)
    }

    fn add_zones(&self, storey: usize, loading: &mut Loading) -> Result<()> {
        let (mut zones, mut costs) = (Vec::new(), Vec::new());
        for &(corners @ [one, other], cost) in &self.zone {
            if sheet_of_rectangle("--zone", "ROW,COL", &corners, loading.files.len())? == storey {
                zones.push(Zone::new(one.at, other.at, cost));
                costs.push(cost);
            }
        }
        let (grid, stored) = (&loading.files[storey].map.grid, loading.costs(storey));
        let usual = grid.cost((0, 0)).unwrap_or(self.base_cost());
        let wanted = footprint::costs(grid.shape(), costs.iter().copied().chain([usual]));
        let stays_single = stored >= footprint::numbers(grid.shape()) / 2
            && costs.iter().all(|&cost| f64::from(cost as f32) == cost);
        // Costs that are stored as widely already are painted in place.
        if wanted > stored && !stays_single {
            loading.held().admit("the map with its zones", wanted)?;
            loading.count_costs(storey, wanted);
        }
        let added = loading.files[storey].map.grid.add_zones(&zones);
        if self.storey.is_empty() {
            Ok(added?)
        } else {
            added.with_context(|| format!("--zone on storey {storey}"))
        }
    }
}
