//! Writes a GeoTIFF of floats, compressed with Deflate unless it is large and would hardly shrink.

use std::io::{self, Cursor, Seek, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use tiff::TiffResult;
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKind, TiffKindBig, TiffKindStandard};
use tiff::tags::{CompressionMethod, PhotometricInterpretation, SampleFormat, Tag};

use super::tags::shifted;
use crate::{CellValues, Placement};

/// A strip holds about this much before it is compressed, and at least a row.
const STRIP_BYTES: usize = 1 << 16;
/// More than this might not fit the 4 GiB of a classic TIFF.
const MOST_CLASSIC_BYTES: u64 = 4_000_000_000;
/// Compressed strips wait for the header, and those beyond this size wait on disk.
const MOST_BYTES_IN_MEMORY: usize = 1 << 20;
/// Sums that use all their digits shrink by a few per cent, and compressing them takes as long as finding them. So of a
/// raster that has more strips than this, so many are tried first, and must shrink to this share.
const STRIPS_TRIED: usize = 32;
const WORTHWHILE: f64 = 0.8;

struct Strips<'a> {
    layer: CellValues<'a>,
    rows_each: usize,
    plain: Vec<u8>,
    compressor: ZlibEncoder<Vec<u8>>,
}

impl Strips<'_> {
    fn count(&self) -> usize {
        self.layer.shape.0.div_ceil(self.rows_each)
    }

    fn rows(&self, index: usize) -> std::ops::Range<usize> {
        index * self.rows_each..self.layer.shape.0.min((index + 1) * self.rows_each)
    }

    fn plain_length(&self, index: usize) -> usize {
        self.rows(index).len() * self.layer.shape.1 * self.layer.bytes_a_value()
    }

    fn plain(&mut self, index: usize) -> &[u8] {
        self.plain.clear();
        for row in self.rows(index) {
            match self.layer.is_single {
                true => self.plain.extend(self.layer.row(row).flat_map(|value| (value as f32).to_ne_bytes())),
                false => self.plain.extend(self.layer.row(row).flat_map(f64::to_ne_bytes)),
            }
        }
        &self.plain
    }

    fn packed(&mut self, index: usize) -> io::Result<Vec<u8>> {
        self.plain(index);
        self.compressor.write_all(&self.plain)?;
        self.compressor.reset(Vec::new())
    }

    fn are_worth_packing(&mut self) -> io::Result<bool> {
        if self.count() <= STRIPS_TRIED {
            return Ok(true);
        }
        let (mut before, mut after) = (0, 0);
        for index in (0..self.count()).step_by(self.count() / STRIPS_TRIED) {
            (before, after) = (before + self.plain_length(index), after + self.packed(index)?.len());
        }
        Ok(after as f64 <= WORTHWHILE * before as f64)
    }
}

pub(crate) fn write(layer: CellValues, missing: f64, out: &mut dyn Write) -> io::Result<()> {
    let rows_each = (STRIP_BYTES / (layer.shape.1 * layer.bytes_a_value())).clamp(1, layer.shape.0);
    let compressor = ZlibEncoder::new(Vec::new(), Compression::fast());
    let mut strips = Strips { layer, rows_each, plain: Vec::new(), compressor };
    let mut header =
        Preamble { layer, missing, rows_each, compression: CompressionMethod::None, lengths: Vec::new() };
    if !strips.are_worth_packing()? {
        header.lengths = (0..strips.count()).map(|index| strips.plain_length(index) as u64).collect();
        header.write(out)?;
        return (0..strips.count()).try_for_each(|index| out.write_all(strips.plain(index)));
    }
    let mut waiting = tempfile::spooled_tempfile(MOST_BYTES_IN_MEMORY);
    header.compression = CompressionMethod::Deflate;
    for index in 0..strips.count() {
        let packed = strips.packed(index)?;
        waiting.write_all(&packed)?;
        header.lengths.push(packed.len() as u64);
    }
    header.write(out)?;
    waiting.rewind()?;
    io::copy(&mut waiting, out).map(drop)
}

/// All that comes before the strips.
struct Preamble<'a> {
    layer: CellValues<'a>,
    missing: f64,
    rows_each: usize,
    compression: CompressionMethod,
    lengths: Vec<u64>,
}

impl Preamble<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_big = self.lengths.iter().sum::<u64>() > MOST_CLASSIC_BYTES;
        let encode = if is_big { Self::encode::<TiffKindBig> } else { Self::encode::<TiffKindStandard> };
        // It says where the strips begin, which is where it ends.
        let length = encode(self, 0).map_err(io::Error::other)?.len();
        out.write_all(&encode(self, length as u64).map_err(io::Error::other)?)
    }

    fn encode<K: TiffKind>(&self, first_strip: u64) -> TiffResult<Vec<u8>> {
        let (mut offsets, mut lengths, mut offset) = (Vec::new(), Vec::new(), first_strip);
        for &length in &self.lengths {
            offsets.push(K::convert_offset(offset)?);
            lengths.push(K::convert_offset(length)?);
            offset += length;
        }
        let ((rows, cols), mut bytes) = (self.layer.shape, Cursor::new(Vec::new()));
        let mut encoder = TiffEncoder::<_, K>::new_generic(&mut bytes)?;
        let mut tags = encoder.image_directory()?;
        tags.write_tag(Tag::ImageWidth, u32::try_from(cols)?)?;
        tags.write_tag(Tag::ImageLength, u32::try_from(rows)?)?;
        tags.write_tag(Tag::BitsPerSample, 8 * self.layer.bytes_a_value() as u16)?;
        tags.write_tag(Tag::Compression, self.compression.to_u16())?;
        tags.write_tag(Tag::PhotometricInterpretation, PhotometricInterpretation::BlackIsZero.to_u16())?;
        tags.write_tag(Tag::SamplesPerPixel, 1u16)?;
        tags.write_tag(Tag::SampleFormat, SampleFormat::IEEEFP.to_u16())?;
        tags.write_tag(Tag::RowsPerStrip, u32::try_from(self.rows_each)?)?;
        tags.write_tag(Tag::StripOffsets, K::convert_slice(&offsets))?;
        tags.write_tag(Tag::StripByteCounts, K::convert_slice(&lengths))?;
        tags.write_tag(Tag::GdalNodata, &self.missing.to_string()[..])?;
        if let Some(placement) = self.layer.placement {
            write_placement(placement, &mut tags)?;
        }
        tags.finish()?;
        Ok(bytes.into_inner())
    }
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
