//! A map while the files that go with it are read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridway_io::{Coverage, Format, Layer, MapFile, Places, Reader, Role, footprint};

use crate::memory::Memory;
use crate::{output, summary};

/// What elevation files hold for no-data, often without declaring it.
const NO_HEIGHTS: [f64; 4] = [-9999.0, -32767.0, -32768.0, f32::MIN as f64];

pub struct Loading {
    /// Its companions include every file that has been read for it here.
    pub file: MapFile,
    /// Counts what has been read for the map, but not the map.
    pub memory: Memory,
    /// The part of that which is places, and which no searcher counts.
    pub place_bytes: usize,
    reader: Reader,
    formats: Vec<Option<Format>>,
}

impl Loading {
    /// `format` is the map's, if it came from a file.
    pub fn new(mut file: MapFile, format: Option<Format>, reader: Reader, memory: Memory) -> Self {
        print_notes(&mut file);
        let memory = memory.with_costs_of(&file);
        Self { file, memory, place_bytes: 0, reader, formats: vec![format] }
    }

    /// The map's, and one for each layer and each file of places so far. GeoJSON has none.
    pub fn formats(&self) -> &[Option<Format>] {
        &self.formats
    }

    /// A reader with the map's flags, which keeps to the memory that is left.
    pub fn reader(&self) -> Reader {
        let ground = footprint::ground(self.file.map.grid.shape(), self.file.placement.as_ref());
        self.reader.clone().max_memory(self.memory.holding_map(&self.file.map).holding(ground).left())
    }

    /// The layer of a flag, if that was given, in the map's shape. It counts as held from now on.
    pub fn layer(&mut self, path: Option<&PathBuf>, coverage: Coverage) -> Result<Option<Layer>> {
        let layer = path.map(|path| self.read_layer(path, coverage)).transpose()?;
        self.memory = self.memory.holding(layer.as_ref().map_or(0, |layer| size_of_val(&layer.values[..])));
        Ok(layer)
    }

    /// The places of a file. They count as held from now on.
    pub fn places(&mut self, path: &Path, role: Role) -> Result<Places> {
        let places = self.reader().read_places(path, &self.file, role)?;
        self.record(path, places.format, &places.notes, &places.companions);
        // The query lists them anew, and gathers their cells into one set.
        self.hold_for_places(&path.display().to_string(), 2 * places.bytes())?;
        Ok(places)
    }

    pub fn hold_for_places(&mut self, purpose: &str, bytes: usize) -> Result<()> {
        self.memory.holding_map(&self.file.map).admit(purpose, bytes)?;
        self.memory = self.memory.holding(bytes);
        self.place_bytes += bytes;
        Ok(())
    }

    pub fn keep_out(&mut self, path: &Path) -> Result<()> {
        self.reader().read_keep_out(path, &mut self.file)?;
        print_notes(&mut self.file);
        Ok(())
    }

    pub fn set_costs(&mut self, path: &Path) -> Result<()> {
        let layer = self.read_layer(path, Coverage::Partial)?;
        self.memory.costs = self.admit("the layer of costs", &layer, footprint::cost_layer)?;
        self.file.map.grid.set_costs(layer.shape, &layer.values).with_context(|| path.display().to_string())
    }

    pub fn set_elevation(&mut self, path: &Path) -> Result<()> {
        self.memory = self.memory.holding_freed(self.memory.costs);
        let layer = self.read_layer(path, Coverage::Partial)?;
        self.memory.heights = self.admit("the elevation", &layer, footprint::height_layer)?;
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
        let grid = &mut self.file.map.grid;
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
        self.memory.holding_map(&self.file.map).admit(purpose, size_of_val(&layer.values[..]) + kept)?;
        Ok(kept)
    }

    fn read_layer(&mut self, path: &Path, coverage: Coverage) -> Result<Layer> {
        let (layer, format) = self.reader().read_layer_and_format(path, &mut self.file, coverage)?;
        self.record(path, Some(format), &layer.notes, &layer.companions);
        Ok(layer)
    }

    fn record(&mut self, path: &Path, format: Option<Format>, notes: &[String], companions: &[PathBuf]) {
        self.formats.push(format);
        notes.iter().for_each(|note| output::note(&format!("{}: {note}", path.display())));
        print_notes(&mut self.file);
        self.file.companions.push(path.into());
        self.file.companions.extend_from_slice(companions);
    }
}

/// Prints the notes that have not been printed yet.
fn print_notes(file: &mut MapFile) {
    file.notes.drain(..).for_each(|note| output::note(&note));
}
