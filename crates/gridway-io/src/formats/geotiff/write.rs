//! Writes a GeoTIFF of floats, compressed with Deflate.

use std::io::{self, Seek, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKind, TiffKindBig, TiffKindStandard};
use tiff::tags::{CompressionMethod, PhotometricInterpretation, SampleFormat, Tag};
use tiff::{TiffError, TiffResult};

use super::tags::shifted;
use crate::{CellValues, Placement};

/// A strip holds about this much before it is compressed, and at least a row.
const STRIP_BYTES: usize = 1 << 16;
/// More than this might not fit the 4 GiB of a classic TIFF.
const MOST_CLASSIC_BYTES: u64 = 4_000_000_000;
/// A file that is larger waits on disk until it is complete.
const MOST_BYTES_IN_MEMORY: usize = 1 << 20;

pub(crate) fn write(layer: CellValues, missing: f64, out: &mut dyn Write) -> io::Result<()> {
    // The encoder goes back to fill in the header, which `out` cannot do.
    let mut file = tempfile::spooled_tempfile(MOST_BYTES_IN_MEMORY);
    let bytes = layer.shape.0 as u64 * layer.shape.1 as u64 * layer.bytes_a_value() as u64;
    let encoded = match bytes > MOST_CLASSIC_BYTES {
        true => encode::<TiffKindBig>(layer, missing, &mut file),
        false => encode::<TiffKindStandard>(layer, missing, &mut file),
    };
    encoded.map_err(|error| match error {
        TiffError::IoError(error) => error,
        error => io::Error::other(error),
    })?;
    file.rewind()?;
    io::copy(&mut file, out).map(drop)
}

fn encode<K: TiffKind>(layer: CellValues, missing: f64, file: impl Write + Seek) -> TiffResult<()> {
    let ((rows, cols), size) = (layer.shape, layer.bytes_a_value());
    let mut encoder = TiffEncoder::<_, K>::new_generic(file)?;
    let mut tags = encoder.image_directory()?;
    let rows_a_strip = (STRIP_BYTES / (cols * size)).clamp(1, rows);
    let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
    let (mut compressor, mut strip) = (ZlibEncoder::new(Vec::new(), Compression::fast()), Vec::new());
    for top in (0..rows).step_by(rows_a_strip) {
        strip.clear();
        for value in (top..rows.min(top + rows_a_strip)).flat_map(|row| layer.row(row)) {
            match layer.is_single {
                true => strip.extend((value as f32).to_ne_bytes()),
                false => strip.extend(value.to_ne_bytes()),
            }
        }
        compressor.write_all(&strip)?;
        let packed = compressor.reset(Vec::new())?;
        offsets.push(K::convert_offset(tags.write_data(&packed[..])?)?);
        lengths.push(K::convert_offset(packed.len() as u64)?);
    }
    tags.write_tag(Tag::ImageWidth, u32::try_from(cols)?)?;
    tags.write_tag(Tag::ImageLength, u32::try_from(rows)?)?;
    tags.write_tag(Tag::BitsPerSample, 8 * size as u16)?;
    tags.write_tag(Tag::Compression, CompressionMethod::Deflate.to_u16())?;
    tags.write_tag(Tag::PhotometricInterpretation, PhotometricInterpretation::BlackIsZero.to_u16())?;
    tags.write_tag(Tag::SamplesPerPixel, 1u16)?;
    tags.write_tag(Tag::SampleFormat, SampleFormat::IEEEFP.to_u16())?;
    tags.write_tag(Tag::RowsPerStrip, u32::try_from(rows_a_strip)?)?;
    tags.write_tag(Tag::StripOffsets, K::convert_slice(&offsets))?;
    tags.write_tag(Tag::StripByteCounts, K::convert_slice(&lengths))?;
    tags.write_tag(Tag::GdalNodata, &missing.to_string()[..])?;
    if let Some(placement) = layer.placement {
        write_placement(placement, &mut tags)?;
    }
    tags.finish()
}

fn write_placement(
    placement: &Placement,
    tags: &mut DirectoryEncoder<impl Write + Seek, impl TiffKind>,
) -> TiffResult<()> {
    let keys = placement.system.as_ref().and_then(|system| system.keys()).unwrap_or_default();
    match shifted(placement.transform(), 0.5 * f64::from(keys.is_point_based())) {
        [x, width, 0.0, y, 0.0, height @ ..0.0] => {
            tags.write_tag(Tag::ModelPixelScaleTag, &[width, -height, 0.0][..])?;
            tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
        }
        [x, a, b, y, c, d] => {
            let matrix = [[a, b, 0.0, x], [c, d, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
        }
    }
    if !keys.directory.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys.directory[..])?;
    }
    if !keys.numbers.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &keys.numbers[..])?;
    }
    if !keys.text.is_empty() {
        // The keys point into the text by byte, so each byte that TIFF forbids becomes one that it allows.
        let allowed = |byte: u8| if byte.is_ascii() && byte != 0 { char::from(byte) } else { '?' };
        tags.write_tag(Tag::GeoAsciiParamsTag, &keys.text.bytes().map(allowed).collect::<String>()[..])?;
    }
    Ok(())
}
