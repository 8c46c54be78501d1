//! TIFF files as GDAL reads them: one band's numbers, with its no-data, masks, scale and coordinates.

mod blocks;
mod colours;
mod tags;
mod write;

use std::path::Path;

use blocks::{FLOAT, Image, Tiff, UNSIGNED};
pub(crate) use write::write;

use super::plan;
use crate::error::Result;
use crate::options::Options;
use crate::raster::Raster;
use crate::side_files::{self, CONTROL_POINTS_NOTE, SideFiles};
use crate::system::System;
use crate::{Error, Format, Layer, MapFile};

/// A raster of bytes that has a value this near to each end of their range may be a picture.
const NEARLY_BLACK_OR_WHITE: f64 = 32.0;

pub(crate) fn read_layer(bytes: &[u8], path: &Path, options: &Options) -> Result<Layer> {
    let tiff = Tiff::parse(bytes)?;
    numbers(&tiff, &tiff.image(0)?, path, options)
}

pub(crate) fn read_map(bytes: &[u8], path: &Path, options: &Options) -> Result<MapFile> {
    let tiff = Tiff::parse(bytes)?;
    let image = tiff.image(0)?;
    if options.reads_as_picture(Format::GeoTiff) {
        let sides = read_sides(&tiff, &image, 0, path, options)?;
        let picture = colours::picture(&image, sides.band.no_data, options)?;
        return Ok(sides.add_to_map(plan::into_map(&picture, options)?));
    }
    let mut layer = numbers(&tiff, &image, path, options)?;
    if options.values.is_none() && options.classes.is_none() {
        layer.notes.extend(doubt(&image, &layer).map(String::from));
    }
    Raster::from(layer).into_map(options)
}

/// A note on a raster whose numbers are probably not costs.
fn doubt(image: &Image, layer: &Layer) -> Option<&'static str> {
    let bits = image.layout.bits_per_sample;
    let has_near =
        |level: f64| layer.values.iter().any(|value| (value - level).abs() < NEARLY_BLACK_OR_WHITE);
    let is_drawn =
        || colours::has_palette(image) || bits < 8 || (bits == 8 && has_near(0.0) && has_near(255.0));
    if layer.placement.is_none() && image.layout.sample_format == UNSIGNED && is_drawn() {
        Some(
            "this TIFF may be a picture, but it is read as the numbers that it stores; --threshold 128 makes \
             dark pixels walls, and --values or --classes say what the numbers mean",
        )
    } else {
        colours::has_palette(image).then_some(
            "the raster has a palette, so its numbers may be classes; --classes gives each a cost, and --values \
             cost takes them as they are",
        )
    }
}

/// The band to read, from 0.
fn pick_band(image: &Image, options: &Options) -> Result<usize> {
    let count = image.layout.samples_per_pixel;
    let is_single = count - usize::from(image.alpha_band().is_some()) == 1;
    match options.band {
        Some(_) if is_single && options.is_shared => Ok(0),
        Some(band) if (1..=count).contains(&band) => Ok(band - 1),
        Some(band) => {
            Err(Error::new(format!("there is no --band {band}; the raster's bands are from 1 to {count}")))
        }
        None if is_single => Ok(0),
        None => {
            let hint = if colours::is_colour(image) {
                ", or read a map as a picture with --threshold 128"
            } else {
                ""
            };
            Err(Error::new(format!(
                "the raster has several bands; pick one with --band, from 1 to {count}{hint}"
            )))
        }
    }
}

fn read_sides(tiff: &Tiff, image: &Image, band: usize, path: &Path, options: &Options) -> Result<SideFiles> {
    let keys = tags::geo_keys(image.tags);
    let mut sides =
        SideFiles::read(path, band, tags::placement(image.tags, &keys)?, System::of_keys(keys), options)?;
    sides.band = sides.band.or(tags::band_facts(image.tags, band, options)?);
    if sides.placement.is_none() && tags::has_tie_points(image.tags) {
        sides.notes.push(CONTROL_POINTS_NOTE.into());
    }
    if tiff.directories.iter().skip(1).any(tags::is_page) {
        sides.notes.push("the TIFF has several pages, of which the first is read".into());
    }
    Ok(sides)
}

fn numbers(tiff: &Tiff, image: &Image, path: &Path, options: &Options) -> Result<Layer> {
    let (band, shape) = (pick_band(image, options)?, image.shape());
    let mut sides = read_sides(tiff, image, band, path, options)?;
    if options.band.is_some_and(|wanted| wanted != band + 1) {
        sides.notes.push("this raster has one band, so --band has no effect on it".into());
    }
    if image.is_sparse() && sides.band.no_data.is_none() {
        sides.notes.push("some blocks are empty and no no-data value is declared, so they hold 0".into());
    }
    let cells = options.admit(shape.0 as u64, shape.1 as u64, size_of::<f64>())?;
    let mut values = Vec::with_capacity(cells);
    gridway::prefer_huge_pages(values.spare_capacity_mut());
    values.resize(cells, 0.0);
    let options = &options.holding(size_of_val(&values[..]));
    let is_no_data = no_data_test(image, sides.band.no_data.unwrap_or(f64::NAN));
    image.read(band, sides.band.no_data.map_or(0.0, |_| f64::NAN), options, |start, run| {
        for (value, &stored) in values[start..].iter_mut().zip(run) {
            *value = if is_no_data(stored) { f64::NAN } else { stored };
        }
    })?;
    if let Some(alpha) = image.alpha_band().filter(|&alpha| alpha != band) {
        apply_mask(image, alpha, shape, &mut values, options)?;
    }
    let mut of_first_page = tiff.directories.iter().skip(1).take_while(|tags| !tags::is_page(tags));
    if let Some(index) = of_first_page.position(tags::is_mask) {
        apply_mask(&tiff.image(index + 1)?, band, shape, &mut values, options)?;
    } else if let Some(mask) = side_files::with_suffix(path, ".msk") {
        options.with_file(&mask, |bytes, options| {
            apply_mask(&Tiff::parse(bytes)?.image(0)?, band, shape, &mut values, options)
        })?;
        sides.paths.push(mask);
    }
    sides.band.rescale(&mut values);
    Ok(sides.add_to_layer(Layer::new(shape, values)))
}

/// No-data is declared as text, often with too few digits, so floats match it within GDAL's tolerance.
fn no_data_test(image: &Image, no_data: f64) -> impl Fn(f64) -> bool + use<> {
    const TOLERANCE: f32 = 2.0 * f32::EPSILON;
    let kind = (image.layout.sample_format, image.layout.bits_per_sample);
    let half = f64::from(npyz::half::f16::from_f64(no_data));
    // The largest single-precision number, rounded up in print, must not become infinity.
    let single =
        if no_data.is_finite() { (no_data as f32).clamp(f32::MIN, f32::MAX) } else { no_data as f32 };
    move |value| match kind {
        (FLOAT, 16) => value == half,
        (FLOAT, 32) => {
            let value = value as f32;
            value == single || (value - single).abs() < TOLERANCE * (value + single).abs()
        }
        (FLOAT, _) => {
            value == no_data || (value - no_data).abs() < f64::from(TOLERANCE) * (value + no_data).abs()
        }
        _ => value == no_data,
    }
}

/// Makes no-data of the cells where the mask is 0. It has one band for all, or one for each.
fn apply_mask(
    mask: &Image,
    band: usize,
    shape: (usize, usize),
    values: &mut [f64],
    options: &Options,
) -> Result<()> {
    if mask.shape() != shape {
        let ((mask_rows, mask_cols), (rows, cols)) = (mask.shape(), shape);
        return Err(Error::new(format!(
            "the mask is {mask_rows} x {mask_cols} but its raster is {rows} x {cols}"
        )));
    }
    mask.read(band.min(mask.layout.samples_per_pixel - 1), 0.0, options, |start, run| {
        for (value, _) in values[start..].iter_mut().zip(run).filter(|(_, shown)| **shown == 0.0) {
            *value = f64::NAN;
        }
    })
}
