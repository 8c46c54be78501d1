//! Map files.

use std::collections::HashMap;
use std::path::PathBuf;

use gridway::Cell;
use gridway_io::{Classes, Coverage, Decimal, Format, Header, Placement, Reader, Values};
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{by_cell, cell_array};
use crate::errors::{choose, file_error};
use crate::grid::{Grid, KINDS};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    format: Option<String>,
    values: Option<String>,
    header: Option<String>,
    decimal: Option<String>,
    legend: HashMap<char, String>,
    classes: Option<GivenClasses>,
    band: Option<usize>,
    layer: Option<String>,
    threshold: Option<u8>,
    inside: Option<bool>,
    unknown: String,
    base_cost: f64,
    elevation: Option<PathBuf>,
    keep_out: Option<PathBuf>,
    clearance: f64,
    max_memory: usize,
}

#[derive(FromPyObject)]
enum GivenClasses {
    Table(PathBuf),
    Pairs(Vec<(String, String)>),
}

impl GivenClasses {
    fn read(&self, reader: &Reader) -> Result<Classes, gridway_io::Error> {
        match self {
            Self::Table(path) => reader.read_classes(path),
            Self::Pairs(pairs) => {
                let mut classes = Classes::default();
                pairs.iter().try_for_each(|(value, meaning)| classes.add(value, meaning))?;
                Ok(classes)
            }
        }
    }
}

impl Options {
    fn reader(&self) -> PyResult<Reader> {
        let mut reader = Reader::new().base_cost(self.base_cost).max_memory(self.max_memory);
        // The keyword's default cannot be told from a choice, and must bring no note.
        if self.unknown != "blocked" {
            reader = reader.unknown(choose("unknown", &self.unknown, &KINDS)?);
        }
        if let Some(classes) = &self.classes {
            let classes = classes.read(&reader).map_err(file_error)?;
            reader = reader.classes(classes);
        }
        if let Some(band) = self.band {
            reader = reader.band(band);
        }
        if let Some(layer) = &self.layer {
            reader = reader.layer(layer);
        }
        if let Some(threshold) = self.threshold {
            reader = reader.threshold(threshold);
        }
        if let Some(inside) = self.inside {
            reader = reader.inside(inside);
        }
        if let Some(format) = &self.format {
            reader = reader.format(choose(
                "format",
                format,
                &Format::all().map(|format| (format.name(), format)).collect::<Vec<_>>(),
            )?);
        }
        if let Some(values) = &self.values {
            reader = reader.values(choose(
                "values",
                values,
                &[("walls", Values::Walls), ("floor", Values::Floor), ("cost", Values::Cost)],
            )?);
        }
        if let Some(header) = &self.header {
            reader = reader.header(choose(
                "header",
                header,
                &[
                    ("yes", Header::Yes),
                    ("no", Header::No),
                    ("indexed", Header::Indexed),
                    ("index-only", Header::IndexOnly),
                ],
            )?);
        }
        if let Some(decimal) = &self.decimal {
            reader = reader.decimal(choose(
                "decimal",
                decimal,
                &[("point", Decimal::Point), ("comma", Decimal::Comma)],
            )?);
        }
        self.legend.iter().try_fold(reader, |reader, (&character, meaning)| {
            let symbol = gridway_io::parse_symbol(meaning)
                .map_err(|error| PyValueError::new_err(format!("in legend, {error}")))?;
            Ok(reader.legend(character, symbol))
        })
    }
}

/// The grid; its starts, goals, fires and stairs; its directions; its transform; its coordinate system as an EPSG code
/// and as text; its format; and the reader's notes.
type File<'py> = (
    Grid,
    Vec<Bound<'py, PyArray2<i64>>>,
    Option<Bound<'py, PyArray2<u8>>>,
    Option<[f64; 6]>,
    (Option<u32>, Option<String>),
    &'static str,
    Vec<String>,
);

#[pyfunction]
pub fn read(py: Python<'_>, path: PathBuf, options: Options) -> PyResult<File<'_>> {
    let reader = options.reader()?;
    let file = py.detach(|| {
        let mut file = reader.read_map(path)?;
        // The map's keywords, such as its band, say nothing of the other files.
        let plain = Reader::new().max_memory(options.max_memory);
        if let Some(path) = &options.elevation {
            let heights = plain.read_layer_for(path, &mut file, Coverage::Partial)?;
            file.map.grid.set_elevation(heights.shape, &heights.values)?;
            file.notes.extend(heights.notes.iter().map(|note| format!("{}: {note}", path.display())));
        }
        if let Some(mask) = &options.keep_out {
            plain.read_keep_out(mask, &mut file)?;
        }
        if options.clearance == 0.0 { Ok(file) } else { file.clearance(options.clearance).map(|()| file) }
    });
    let file = file.map_err(file_error)?;
    let marks = [&file.map.starts, &file.map.goals, &file.map.fires, &file.map.stairs]
        .map(|cells| cell_array(py, cells.iter()));
    let shape = file.map.grid.shape();
    let directions = file
        .map
        .directions
        .map(|ways| by_cell(py, shape, |(row, col)| ways[row * shape.1 + col]))
        .transpose()?;
    let placement = file.placement.as_ref();
    let grid = Grid::from(file.map.grid);
    if let Some(placement) = placement {
        grid.placement.get_or_init(|| placement.clone());
    }
    Ok((
        grid,
        marks.into(),
        directions,
        placement.map(Placement::transform),
        (placement.and_then(Placement::epsg), placement.and_then(Placement::wkt).map(String::from)),
        file.format.name(),
        file.notes,
    ))
}

#[pyfunction]
pub fn read_slopes(path: PathBuf) -> PyResult<Vec<(f64, f64)>> {
    Reader::new().read_slope_table(path).map_err(file_error)
}

#[pyfunction]
pub fn cell_at(transform: [f64; 6], point: (f64, f64), shape: (usize, usize)) -> Option<Cell> {
    Placement::new(transform)?.cell_at(point, shape)
}
