//! Tells what a file holds, and hands it to the code for that format.

use std::path::Path;

use super::idle;
use crate::error::Result;
use crate::formats::picture::Picture;
use crate::formats::{
    detect, esri, geojson, geotiff, moving_ai, nested, npy, pgm, photo, plan, png, ros, table, text, tiled,
};
use crate::legend::Characters;
use crate::options::Options;
use crate::places::{self, Found};
use crate::raster::Raster;
use crate::side_files::SideFiles;
use crate::{Error, Format, Layer, MapFile, Role, footprint, outline};

/// The extensions of files that GIS users will try as places.
const OTHER_VECTOR_FORMATS: [&str; 7] = ["shp", "gpkg", "kml", "kmz", "gpx", "gml", "fgb"];

/// A `given` format is taken whatever the bytes look like.
pub(super) fn map_of(bytes: &[u8], path: &Path, given: Option<Format>, options: &Options) -> Result<MapFile> {
    let characters = Characters::with(&options.legend)?;
    let binary = match given {
        None => Format::of_bytes(bytes)?,
        Some(format) if format.is_binary() => Some(format),
        Some(_) => None,
    };
    let (text, options) = &options.decode(if binary.is_some() { &[] } else { bytes })?;
    if given.is_none() {
        check_is_no_geojson(text)?;
    }
    let named = Format::of_path(path);
    let format = given.or(binary).unwrap_or_else(|| {
        let legend = characters.without_stairs().legend;
        match detect::format_of_text(text, |byte| legend.get(byte).is_some()) {
            // A table of one column has no delimiter to be told by.
            Format::Text if named == Some(Format::Csv) && table::is_one_column(text) => Format::Csv,
            format => format,
        }
    });
    let file = match format {
        Format::Text => text::read(text, &characters, options),
        Format::Csv | Format::Tsv => {
            table::read_map(text, &characters, options).and_then(|raster| raster.into_map(options))
        }
        Format::Nested => {
            nested::read(text, Some(&characters), options).and_then(|raster| raster.into_map(options))
        }
        Format::MovingAi => moving_ai::read(text, options),
        Format::GeoTiff => geotiff::read_map(bytes, path, options),
        _ if options.reads_as_picture(format) => picture_map(format, bytes, path, options),
        Format::Tiled => tiled::read_map(text, options),
        Format::Ros => ros::read(text, path, options).and_then(|map| map.into_map(options)),
        _ => numbers(format, bytes, text, path, options)
            .and_then(|layer| Raster::from(layer).into_map(options)),
    };
    let mislabel = named.filter(|&named| named != format && named.is_binary() && given.is_none());
    let mislabel = mislabel.map(|named| {
        format!("despite its name the file is not {}, so it is read as {}", named.name(), format.name())
    });
    let mut file = file.map_err(|error| error.with_remark(mislabel.as_deref()))?;
    file.notes.extend(mislabel);
    file.notes.extend(idle::notes(format, options));
    // A picture's outline is found together with its ends.
    if options.inside == Some(true) && !options.reads_as_picture(format) {
        file.notes.extend(outline::keep_inside(&mut file.map, options)?);
    }
    options.admit_bytes(footprint::ground(file.map.grid.shape(), file.placement.as_ref()))?;
    file.take_resolution()?;
    Ok(MapFile { format, ..file })
}

/// The `shape` only helps to tell a table's cells from its labels. It is left to the caller to check.
pub(super) fn layer_of(
    bytes: &[u8],
    path: &Path,
    shape: (usize, usize),
    options: &Options,
) -> Result<(Layer, Format)> {
    let binary = Format::of_bytes(bytes)?;
    let (text, options) = &options.decode(if binary.is_some() { &[] } else { bytes })?;
    check_is_no_geojson(text)?;
    let format = binary.unwrap_or_else(|| detect::format_of_text(text, |_| false));
    let layer = match format {
        Format::Text | Format::Csv | Format::Tsv => table::read_layer(text, shape, options)?,
        format => numbers(format, bytes, text, path, options)?,
    };
    Ok((layer, format))
}

fn check_is_no_geojson(text: &str) -> Result<()> {
    let cause = "this is GeoJSON, which holds places and not cells; gdal_rasterize makes a raster of it";
    if geojson::looks_like_one(text) { Err(Error::new(cause)) } else { Ok(()) }
}

pub(super) fn check_is_no_other_vector_format(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default();
    if OTHER_VECTOR_FORMATS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        let cause = "this format is not read; convert it with ogr2ogr places.geojson THIS_FILE";
        return Err(Error::new(cause).in_file(path));
    }
    Ok(())
}

pub(super) fn places_in(
    bytes: &[u8],
    path: &Path,
    file: &MapFile,
    role: Role,
    options: &Options,
) -> Result<Found> {
    let (shape, mut may_be_list) = (file.map.grid.shape(), false);
    if Format::of_bytes(bytes)?.is_none() {
        let (text, options) = options.decode(bytes)?;
        if geojson::looks_like_one(&text) {
            return places::read_features(&text, file, role, &options).map(Found::List);
        }
        may_be_list =
            matches!(detect::format_of_text(&text, |_| false), Format::Text | Format::Csv | Format::Tsv);
        if may_be_list && let Some(places) = places::read_table(&text, file, role, &options)? {
            return Ok(Found::List(places));
        }
    }
    let raster = layer_of(bytes, path, shape, options).and_then(|(layer, format)| {
        Ok(Found::Raster(if may_be_list { layer.check_shape(shape)? } else { layer }.into(), format))
    });
    raster.map_err(|error| {
        let remark =
            "it is read as a raster; a list of places needs a header that names row,col or x,y or lon,lat";
        let is_doubtful = may_be_list && !error.is_memory();
        error.with_remark(is_doubtful.then_some(remark))
    })
}

fn picture(format: Format, bytes: &[u8], is_placed: bool, options: &Options) -> Result<Picture> {
    match format {
        Format::Png => png::read(bytes, options),
        Format::Pgm => pgm::read(bytes, options),
        _ => photo::read(bytes, format, !is_placed, options),
    }
}

fn picture_map(format: Format, bytes: &[u8], path: &Path, options: &Options) -> Result<MapFile> {
    let sides = SideFiles::read(path, 0, None, None, options)?;
    let picture = picture(format, bytes, sides.placement.is_some(), options)?;
    Ok(sides.add_to_map(plan::into_map(&picture, options)?))
}

/// For the formats that know their own shape.
fn numbers(format: Format, bytes: &[u8], text: &str, path: &Path, options: &Options) -> Result<Layer> {
    match format {
        Format::Nested => Ok(nested::read(text, None, options)?.layer),
        Format::Png | Format::Pgm | Format::Jpeg | Format::Bmp => {
            let sides = SideFiles::read(path, 0, None, None, options)?;
            let layer = picture(format, bytes, sides.placement.is_some(), options)?.into_layer()?;
            Ok(sides.complete(layer))
        }
        Format::Ros => Ok(ros::read(text, path, options)?.occupancy),
        Format::EsriAscii => {
            let mut layer = esri::read(text, options)?;
            Ok(SideFiles::read(path, 0, layer.placement.take(), None, options)?.complete(layer))
        }
        Format::GeoTiff => geotiff::read_layer(bytes, path, options),
        Format::Npy => npy::read(bytes, options),
        Format::Tiled => tiled::read_layer(text, options),
        Format::Text | Format::Csv | Format::Tsv | Format::MovingAi => {
            Err(Error::new("this is a map of symbols, not a layer of numbers"))
        }
    }
}
