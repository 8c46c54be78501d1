//! Layers in the formats that other tools open.

use std::io::{self, Write};

use gridway::Cell;

use crate::formats::{esri, geotiff, npy, table};
use crate::{CellValues, Format, Layer};

/// Writes a layer as CSV, TSV, `.npy`, an ESRI ASCII grid or GeoTIFF. The last two keep its placement, and
/// declare the value `missing` to be no-data.
///
/// # Errors
/// If `out` fails, the format cannot be written, or it cannot hold the layer's placement.
pub fn write_layer(layer: &Layer, format: Format, missing: f64, out: &mut dyn Write) -> io::Result<()> {
    if layer.values.is_empty() || Some(layer.values.len()) != layer.shape.0.checked_mul(layer.shape.1) {
        return Err(io::Error::other("the layer's values do not fill its shape"));
    }
    let value_at = &|(row, col): Cell| layer.values[row * layer.shape.1 + col];
    write_values(
        CellValues { shape: layer.shape, placement: layer.placement.as_ref(), value_at, is_single: false },
        format,
        missing,
        out,
    )
}

/// For the command: [`write_layer`] without a copy of the values.
#[doc(hidden)]
pub fn write_values(layer: CellValues, format: Format, missing: f64, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Csv => table::write(layer, ',', out),
        Format::Tsv => table::write(layer, '\t', out),
        Format::Npy => npy::write(layer, out),
        Format::EsriAscii => esri::write(layer, missing, out),
        Format::GeoTiff => geotiff::write(layer, missing, out),
        _ => Err(io::Error::other(format!("layers cannot be written as {}", format.name()))),
    }
}
