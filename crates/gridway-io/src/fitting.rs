//! Gives a layer the shape of its map.

use crate::error::Result;
use crate::options::Options;
use crate::overlap::Overlap;
use crate::system::Likeness;
use crate::{Error, Layer, MapFile, Placement};

/// How much of the map a layer must cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coverage {
    /// Some of it. The rest is filled with no-data.
    Partial,
    /// All of it. This is for a hazard's layer, in which no-data would call the rest safe.
    Whole,
}

const WARPING_FILLS: &str = "first make sure that the layer covers the whole map: gdalwarp fills the rest with \
    no-data, which would call it safe from the hazard";

/// Whether a layer in the map's system, on any lattice, lacks the centre of one of the map's corner cells.
fn is_plainly_short(
    (own, own_shape): (&Placement, (usize, usize)),
    (map, (rows, cols)): (&Placement, (usize, usize)),
) -> bool {
    let corners = [(0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1)];
    !matches!(map.compare_systems(own), Likeness::Different(_))
        && corners.into_iter().any(|cell| own.cell_at(map.center(cell), own_shape).is_none())
}

/// Cuts and fills the layer if both have coordinates, and otherwise checks its shape. The map is left as it is.
pub(crate) fn fit(mut layer: Layer, file: &MapFile, coverage: Coverage, options: &Options) -> Result<Layer> {
    let shape @ (rows, cols) = file.map.grid.shape();
    let Some((own, map)) = layer.placement.as_ref().zip(file.placement.as_ref()) else {
        return layer.check_shape(shape);
    };
    let overlap = Overlap::of((own, layer.shape), (map, shape)).map_err(|error| match coverage {
        Coverage::Partial => error,
        Coverage::Whole if is_plainly_short((own, layer.shape), (map, shape)) => Error::new(format!(
            "it has its {own}, but the map has its {map}; the layer does not cover the whole map, and filling the \
             rest with no-data would call it safe from the hazard; extend the layer, or cut the map to it"
        )),
        Coverage::Whole => error.with_remark(Some(WARPING_FILLS)),
    })?;
    if coverage == Coverage::Whole && overlap.falls_short() {
        return Err(Error::new(format!(
            "the layer covers only {}, and filling the rest with no-data would call it safe from the hazard; \
             extend the layer, or cut the map to it with gdal_translate -srcwin {} {} {} {}",
            overlap.part(),
            overlap.cols.start,
            overlap.rows.start,
            overlap.cols.len(),
            overlap.rows.len()
        )));
    }
    let Some(note) = overlap.note("layer", "the rest is no-data") else { return Ok(layer) };
    options
        .holding(size_of_val(&layer.values[..]))
        .admit_bytes((rows * cols).saturating_mul(size_of::<f64>()))?;
    let (mut values, width) = (vec![f64::NAN; rows * cols], overlap.cols.len());
    for row in overlap.rows.clone() {
        let (own_row, own_col) = overlap.source_of((row, overlap.cols.start));
        let source = &layer.values[own_row * layer.shape.1 + own_col..][..width];
        values[row * cols + overlap.cols.start..][..width].copy_from_slice(source);
    }
    layer.notes.push(note);
    Ok(Layer { shape, values, placement: Some(overlap.placement), ..layer })
}
