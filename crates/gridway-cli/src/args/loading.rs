//! A map while the files that go with it are read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridway_io::{Coverage, Format, Layer, MapFile, Reader, footprint};

use crate::memory::Memory;
use crate::output;

pub struct Loading {
    /// Its companions include every file that has been read for it here.
    pub file: MapFile,
    /// Counts what has been read for the map, but not the map.
    pub memory: Memory,
    reader: Reader,
    formats: Vec<Format>,
}

impl Loading {
    /// `formats` holds the map's, if it came from a file.
    pub fn new(mut file: MapFile, formats: Vec<Format>, reader: Reader, memory: Memory) -> Self {
        print_notes(&mut file);
        Self { file, memory, reader, formats }
    }

    /// One for each file that has been read.
    pub fn formats(&self) -> &[Format] {
        &self.formats
    }

    /// A reader with the map's flags, which keeps to the memory that is left.
    pub fn reader(&self) -> Reader {
        self.reader.clone().max_memory(self.memory.holding_map(&self.file.map).left())
    }

    /// The layer of a flag, if that was given, in the map's shape. It counts as held from now on.
    pub fn layer(&mut self, path: Option<&PathBuf>, coverage: Coverage) -> Result<Option<Layer>> {
        let layer = path.map(|path| self.read_layer(path, coverage)).transpose()?;
        self.memory = self.memory.holding(layer.as_ref().map_or(0, |layer| size_of_val(&layer.values[..])));
        Ok(layer)
    }

    pub fn set_costs(&mut self, path: &Path) -> Result<()> {
        let layer = self.read_layer(path, Coverage::Partial)?;
        let bytes = size_of_val(&layer.values[..]) + footprint::cost_layer(layer.shape, &layer.values);
        self.memory.holding_map(&self.file.map).admit("the layer of costs", bytes)?;
        self.file.map.grid.set_costs(layer.shape, &layer.values).with_context(|| path.display().to_string())
    }

    fn read_layer(&mut self, path: &Path, coverage: Coverage) -> Result<Layer> {
        let (layer, format) = self.reader().read_layer_and_format(path, &mut self.file, coverage)?;
        self.record(path, format, &layer.notes, &layer.companions);
        Ok(layer)
    }

    fn record(&mut self, path: &Path, format: Format, notes: &[String], companions: &[PathBuf]) {
        self.formats.push(format);
        notes.iter().for_each(|note| output::note(&format!("{}: {note}", path.display())));
        print_notes(&mut self.file);
        self.file.companions.push(path.into());
        self.file.companions.extend_from_slice(companions);
    }
}

/// Prints the notes that have not been printed yet.
pub fn print_notes(file: &mut MapFile) {
    file.notes.drain(..).for_each(|note| output::note(&note));
}
