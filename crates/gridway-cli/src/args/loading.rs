//! A map and its storeys, while the files that go with them are read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridway_io::{Coverage, Decimal, Format, Layer, MapFile, Reader, footprint};

use crate::memory::Memory;
use crate::{output, summary};

/// What elevation files hold for no-data, often without declaring it.
const NO_HEIGHTS: [f64; 4] = [-9999.0, -32767.0, -32768.0, f32::MIN as f64];

pub struct Loading {
    /// The map, and then the storeys above it.
    pub files: Vec<MapFile>,
    /// Every other file that has been read.
    pub companions: Vec<PathBuf>,
    /// Counts what has been read for the maps, but not the maps. Its costs and heights are those of them all.
    pub memory: Memory,
    /// The decimal mark of tables, if it was given.
    pub decimal: Option<Decimal>,
    /// What each map's costs take.
    costs: Vec<usize>,
    reader: Reader,
    formats: Vec<Option<Format>>,
}

impl Loading {
    pub fn new(reader: Reader, decimal: Option<Decimal>, memory: Memory) -> Self {
        Self {
            files: Vec::new(),
            companions: Vec::new(),
            memory,
            decimal,
            costs: Vec::new(),
            reader,
            formats: Vec::new(),
        }
    }

    /// Adds the next storey, or first the map. `format` is given if it came from a file.
    pub fn push(&mut self, file: MapFile, format: Option<Format>) {
        self.costs.push(0);
        self.count_costs(self.files.len(), self.memory.with_costs_of(&file).costs);
        self.files.push(file);
        self.formats.push(format);
        self.take_remarks();
    }

    /// The maps', and one for each layer and each file of places so far. GeoJSON has none.
    pub fn formats(&self) -> &[Option<Format>] {
        &self.formats
    }

    /// What a storey's costs take.
    pub fn costs(&self, storey: usize) -> usize {
        self.costs[storey]
    }

    pub fn count_costs(&mut self, storey: usize, bytes: usize) {
        self.costs[storey] = bytes;
        self.memory.costs = self.costs.iter().sum();
    }

    /// The memory with the maps counted too.
    pub fn held(&self) -> Memory {
        let kinds = self.files.iter().map(|file| footprint::kinds(file.map.grid.shape())).sum();
        let grids = self.memory.holding(kinds).holding(self.memory.costs).holding(self.memory.heights);
        self.files.iter().fold(grids, |memory, file| memory.holding_marks(&file.map))
    }

    /// A reader with the map's flags, which keeps to the memory that is left.
    pub fn reader(&self) -> Reader {
        let ground = |file: &MapFile| footprint::ground(file.map.grid.shape(), file.placement.as_ref());
        self.reader.clone().max_memory(self.held().holding(self.files.iter().map(ground).sum()).left())
    }

    /// Pairs what a flag gave with the storeys. Fails unless it gave nothing, or one for each.
    pub fn by_storey<'a, T>(&self, flag: &str, given: &'a [T]) -> Result<Vec<(usize, &'a T)>> {
        let (count, times) = (self.files.len(), summary::count(given.len(), "time", "times"));
        ensure!(
            given.len() <= 1 || count > 1,
            "{flag} is given {times}, but only with --storey can it be repeated"
        );
        ensure!(
            given.is_empty() || given.len() == count,
            "{flag} is given {times}, but there are {count} storeys; give it once for each, from storey 0 up"
        );
        Ok(given.iter().enumerate().collect())
    }

    /// A layer in a storey's shape. It counts as held from now on.
    pub fn layer(&mut self, storey: usize, path: &Path, coverage: Coverage) -> Result<Layer> {
        let layer = self.read_layer(storey, path, coverage)?;
        self.memory = self.memory.holding(size_of_val(&layer.values[..]));
        Ok(layer)
    }

    /// Fails unless there is room for `bytes`, which count as held from now on.
    pub fn hold(&mut self, purpose: &str, bytes: usize) -> Result<()> {
        self.held().admit(purpose, bytes)?;
        self.memory = self.memory.holding(bytes);
        Ok(())
    }

    pub fn keep_out(&mut self, storey: usize, path: &Path) -> Result<()> {
        self.reader().read_keep_out(path, &mut self.files[storey])?;
        self.take_remarks();
        Ok(())
    }

    pub fn set_costs(&mut self, storey: usize, path: &Path) -> Result<()> {
        let layer = self.read_layer(storey, path, Coverage::Partial)?;
        self.count_costs(storey, self.admit("the layer of costs", &layer, footprint::cost_layer)?);
        let grid = &mut self.files[storey].map.grid;
        grid.set_costs(layer.shape, &layer.values).with_context(|| path.display().to_string())
    }

    pub fn set_elevation(&mut self, storey: usize, path: &Path) -> Result<()> {
        self.memory = self.memory.holding_freed(self.costs[storey]);
        let layer = self.read_layer(storey, path, Coverage::Partial)?;
        self.memory.heights += self.admit("the elevation", &layer, footprint::height_layer)?;
        if let Some(&height) =
            layer.values.iter().find(|&height| *height < 0.0 && NO_HEIGHTS.contains(height))
        {
            output::note(&format!(
                "{}: the elevation holds {}, which is read as a height; if it means no-data, declare it so with \
                 gdal_translate -a_nodata, or leave those cells empty",
                path.display(),
                summary::number(height)
            ));
        }
        let grid = &mut self.files[storey].map.grid;
        grid.set_elevation(layer.shape, &layer.values).with_context(|| path.display().to_string())
    }

    /// Degrees and factors, in order of the degrees.
    pub fn slope_table(&mut self, path: &Path) -> Result<Vec<(f64, f64)>> {
        let table = self.reader().read_slope_table(path)?;
        self.record(path, Some(Format::Csv), &[], &[]);
        Ok(table)
    }

    /// What the grid will keep of a layer, by `measure`. Fails unless there is room for that beside the layer.
    fn admit(
        &self,
        purpose: &str,
        layer: &Layer,
        measure: fn((usize, usize), &[f64]) -> usize,
    ) -> Result<usize> {
        let kept = measure(layer.shape, &layer.values);
        self.held().admit(purpose, size_of_val(&layer.values[..]) + kept)?;
        Ok(kept)
    }

    /// A layer in a storey's shape, which the caller counts.
    pub fn read_layer(&mut self, storey: usize, path: &Path, coverage: Coverage) -> Result<Layer> {
        let (layer, format) = self.reader().read_layer_and_format(path, &mut self.files[storey], coverage)?;
        self.record(path, Some(format), &layer.notes, &layer.companions);
        Ok(layer)
    }

    /// Prints the notes of a file that has been read, and lists it with its companions.
    pub fn record(&mut self, path: &Path, format: Option<Format>, notes: &[String], companions: &[PathBuf]) {
        self.formats.push(format);
        notes.iter().for_each(|note| output::note(&format!("{}: {note}", path.display())));
        self.take_remarks();
        self.companions.push(path.into());
        self.companions.extend_from_slice(companions);
    }

    /// Prints the notes that the maps have gained, and lists their new companions.
    fn take_remarks(&mut self) {
        for file in &mut self.files {
            file.notes.drain(..).for_each(|note| output::note(&note));
            self.companions.append(&mut file.companions);
        }
    }
}
