//! TIFF files of one band, with GeoTIFF's coordinates and GDAL's no-data value.

use std::borrow::Cow;
use std::io::{self, Cursor, Write};

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError, TiffResult};

use super::PRINTING_ERROR;
use super::onward::{self, Onward};
use crate::error::Result;
use crate::options::Options;
use crate::placement::GeoKeys;
use crate::{CellValues, Error, Layer, Placement};

/// A directory is searched no further, whatever length it declares.
const MOST_TAGS: usize = 4096;

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

/// More than any of the supported codecs packs into a byte, but for fax.
const MOST_COMPRESSION: u64 = 4096;

fn invalid(error: TiffError) -> Error {
    match error {
        TiffError::UnsupportedError(what) => {
            Error::new(format!("{what}; convert the file with gdal_translate -co COMPRESS=DEFLATE"))
        }
        error => Error::new(format!("this is not a whole, valid TIFF: {error}")),
    }
}

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Layer> {
    let (bytes, options) = as_grey(bytes, options)?;
    let mut tiff = Decoder::new(Cursor::new(&bytes[..])).map_err(invalid)?;
    let (cols, rows) = tiff.dimensions().map_err(invalid)?;
    let ColorType::Gray(bits) = tiff.colortype().map_err(invalid)? else {
        return Err(Error::new("the raster has several bands; take one with gdal_translate -b 1"));
    };
    let is_packed =
        tiff.find_tag_unsigned::<u16>(Tag::Compression).map_err(invalid)?.is_some_and(|method| method != 1);
    let declared = (u64::from(rows) * u64::from(cols) / 8).saturating_mul(bits.into());
    if declared / if is_packed { MOST_COMPRESSION } else { 1 } > bytes.len() as u64 {
        return Err(Error::new(format!(
            "the header declares {rows} x {cols} cells, more than {} bytes can hold",
            bytes.len()
        )));
    }
    options.admit(rows.into(), cols.into(), 8 + usize::from(bits).div_ceil(8))?;
    let placement = placement(&mut tiff)?;
    let no_data = tiff
        .get_tag_ascii_string(Tag::GdalNodata)
        .ok()
        .and_then(|text| text.trim().parse().ok())
        .unwrap_or(f64::NAN);
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) =
        (usize::MAX, limits.intermediate_buffer_size.max(bytes.len()));
    let shape = (rows as usize, cols as usize);
    let values = match tiff.with_limits(limits).read_image().map_err(invalid)? {
        DecodingResult::U8(packed) if bits < 8 => widen(unpack(&packed, shape, bits)?, no_data, f64::from),
        _ if !matches!(bits, 8 | 16 | 32 | 64) => {
            return Err(Error::new(format!(
                "values of {bits} bits are not supported; convert the file with gdal_translate"
            )));
        }
        DecodingResult::U8(values) => widen(values, no_data, f64::from),
        DecodingResult::U16(values) => widen(values, no_data, f64::from),
        DecodingResult::U32(values) => widen(values, no_data, f64::from),
        DecodingResult::U64(values) => widen(values, no_data, |value| value as f64),
        DecodingResult::I8(values) => widen(values, no_data, f64::from),
        DecodingResult::I16(values) => widen(values, no_data, f64::from),
        DecodingResult::I32(values) => widen(values, no_data, f64::from),
        DecodingResult::I64(values) => widen(values, no_data, |value| value as f64),
        // No-data is text, and must be rounded as the band's values were.
        DecodingResult::F16(values) => widen(values, npyz::half::f16::from_f64(no_data).into(), f64::from),
        DecodingResult::F32(values) => widen(values, single(no_data).into(), f64::from),
        DecodingResult::F64(values) => widen(values, no_data, f64::from),
    };
    if values.len() != shape.0 * shape.1 {
        return Err(Error::new("the raster's values do not fill its rows and columns"));
    }
    Ok(Layer { placement, ..Layer::new(shape, values) })
}

/// The largest single-precision number is often printed with too few digits to round back to it.
fn single(value: f64) -> f32 {
    if (value.abs() / f64::from(f32::MAX) - 1.0).abs() < PRINTING_ERROR {
        f32::MAX.copysign(value as f32)
    } else {
        value as f32
    }
}

fn widen<T>(values: Vec<T>, no_data: f64, convert: impl Fn(T) -> f64) -> Vec<f64> {
    values.into_iter().map(convert).map(|value| if value == no_data { f64::NAN } else { value }).collect()
}

fn unpack(packed: &[u8], (rows, cols): (usize, usize), bits: u8) -> Result<Vec<u8>> {
    let (bits, stride) = (usize::from(bits), (cols * usize::from(bits)).div_ceil(8));
    if !matches!(bits, 1 | 2 | 4) || packed.len() != rows * stride {
        return Err(Error::new(format!(
            "values of {bits} bits are not supported; convert the file with gdal_translate"
        )));
    }
    let value =
        move |row: &[u8], col: usize| row[col * bits / 8] >> (8 - bits - col * bits % 8) & ((1 << bits) - 1);
    Ok(packed.chunks(stride).flat_map(|row| (0..cols).map(move |col| value(row, col))).collect())
}

/// The stored numbers are the values, however they are meant to be shown. The decoder would refuse a palette
/// and invert white-is-zero, so those files are relabelled as plain grey, in a copy that the options then hold.
fn as_grey<'a>(bytes: &'a [u8], options: &Options) -> Result<(Cow<'a, [u8]>, Options)> {
    let is_little = bytes.first() == Some(&b'I');
    let number = |at: usize, size: usize| {
        let digits = bytes.get(at..at.checked_add(size)?)?.iter().map(|&byte| usize::from(byte));
        Some(if is_little {
            digits.rev().fold(0, |sum, byte| sum << 8 | byte)
        } else {
            digits.fold(0, |sum, byte| sum << 8 | byte)
        })
    };
    let photometric = || {
        let (offset_size, count_size) = if number(2, 2)? == 43 { (8, 8) } else { (4, 2) };
        let directory = number(offset_size, offset_size)?;
        let entries = (0..number(directory, count_size)?.min(MOST_TAGS))
            .map(|index| directory + count_size + index * (4 + 2 * offset_size));
        let value = entries.into_iter().find(|&entry| number(entry, 2) == Some(262))? + 4 + offset_size;
        matches!(number(value, 2)?, 0 | 3).then_some(value + usize::from(!is_little))
    };
    let Some(at) = photometric() else { return Ok((Cow::Borrowed(bytes), options.clone())) };
    options.admit_bytes(bytes.len())?;
    let mut copy = bytes.to_vec();
    copy[at] = 1;
    Ok((Cow::Owned(copy), options.holding(bytes.len())))
}

fn placement(tiff: &mut Tiff) -> Result<Option<Placement>> {
    let mut numbers = |tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
    let (matrix, scale, tie) = (
        numbers(Tag::ModelTransformationTag),
        numbers(Tag::ModelPixelScaleTag),
        numbers(Tag::ModelTiepointTag),
    );
    let system = GeoKeys {
        numbers: numbers(Tag::GeoDoubleParamsTag),
        directory: tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
        text: tiff.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default(),
    };
    let t = match (&matrix[..], &scale[..], &tie[..]) {
        (&[a, b, _, x, c, d, _, y, ..], ..) => [x, a, b, y, c, d],
        (_, &[width, height, ..], &[col, row, _, x, y, ..]) => {
            [x - col * width, width, 0.0, y + row * height, 0.0, -height]
        }
        _ => return Ok(None),
    };
    let mut placement = Placement::new(shifted(t, -0.5 * f64::from(system.is_point_based())))
        .ok_or_else(|| Error::new("the raster's cells have no size"))?;
    placement.system = system;
    Ok(Some(placement))
}

/// Moves a transform's origin down and right by a part of a cell.
fn shifted([x, a, b, y, c, d]: [f64; 6], part: f64) -> [f64; 6] {
    [x + part * (a + b), a, b, y + part * (c + d), c, d]
}

pub(crate) fn write(layer: CellValues, missing: f64, out: &mut dyn Write) -> io::Result<()> {
    onward::write(out, |file| {
        encode(layer, missing, file).map_err(|error| match error {
            TiffError::IoError(error) => error,
            error => io::Error::other(error),
        })
    })
}

fn encode(layer: CellValues, missing: f64, file: &mut Onward) -> TiffResult<()> {
    let mut encoder = TiffEncoder::new(file)?;
    let mut image =
        encoder.new_image::<colortype::Gray64Float>(layer.shape.1.try_into()?, layer.shape.0.try_into()?)?;
    let tags = image.encoder();
    tags.write_tag(Tag::GdalNodata, &missing.to_string()[..])?;
    if let Some(placement @ Placement { system, .. }) = layer.placement {
        match shifted(placement.transform(), 0.5 * f64::from(system.is_point_based())) {
            [x, width, 0.0, y, 0.0, height @ ..0.0] => {
                tags.write_tag(Tag::ModelPixelScaleTag, &[width, -height, 0.0][..])?;
                tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
            }
            [x, a, b, y, c, d] => {
                let matrix = [[a, b, 0.0, x], [c, d, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
                tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
            }
        }
        if !system.directory.is_empty() {
            tags.write_tag(Tag::GeoKeyDirectoryTag, &system.directory[..])?;
        }
        if !system.numbers.is_empty() {
            tags.write_tag(Tag::GeoDoubleParamsTag, &system.numbers[..])?;
        }
        if !system.text.is_empty() {
            // The keys point into the text by byte, so each byte that TIFF forbids becomes one that it allows.
            let text: String =
                system.text.bytes().map(|byte| if byte.is_ascii() { byte.into() } else { '?' }).collect();
            tags.write_tag(Tag::GeoAsciiParamsTag, &text[..])?;
        }
    }
    let (mut values, mut strip) = (layer.iter(), Vec::new());
    while image.next_strip_sample_count() > 0 {
        strip.clear();
        strip.extend(values.by_ref().take(image.next_strip_sample_count().try_into()?));
        image.write_strip(&strip)?;
    }
    image.finish()
}
