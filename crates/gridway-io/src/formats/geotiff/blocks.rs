//! The numbers in a TIFF's strips or tiles.

use std::convert::Infallible;

use fax::decoder::{DecodeStatus, Group4Decoder, pels};
use npyz::half::f16;
use tiff_reader::header::TiffHeader;
use tiff_reader::source::TiffSource;
use tiff_reader::{ByteOrder, ExtraSample, Ifd, ParseBudgets, RasterLayout, TiffError, filters};

use crate::Error;
use crate::error::Result;
use crate::options::Options;

const PLAIN: u16 = 1;
const FAX: u16 = 4;
/// LZW, Deflate, PackBits, Deflate again and ZSTD.
const CODECS: [u16; 5] = [5, 8, 32773, 32946, 50000];
const OTHER_CODECS: [(u16, &str); 9] = [
    (2, "CCITT RLE"),
    (3, "CCITT group 3"),
    (6, "JPEG"),
    (7, "JPEG"),
    (34887, "LERC"),
    (34925, "LZMA"),
    (50001, "WebP"),
    (50002, "JPEG XL"),
    (52546, "JPEG XL"),
];
pub(super) const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
pub(super) const FLOAT: u16 = 3;
const BY_BAND: u16 = 2;
const LOW_BIT_FIRST: u16 = 2;
/// A row is turned into numbers so many at a time, since it may be a whole raster.
const RUN_CELLS: usize = 4096;

struct Borrowed<'a>(&'a [u8]);

impl TiffSource for Borrowed<'_> {
    fn len(&self) -> u64 {
        self.0.len() as u64
    }

    fn read_exact_at(&self, offset: u64, length: usize) -> std::result::Result<Vec<u8>, TiffError> {
        let (length, data_len) = (length as u64, self.len());
        part(self.0, offset, length).map(Vec::from).ok_or(TiffError::OffsetOutOfBounds {
            offset,
            length,
            data_len,
        })
    }
}

fn part(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this is not a whole, valid TIFF: {cause}"))
}

/// A file's directories: one for each page, overview and mask.
pub(super) struct Tiff<'a> {
    bytes: &'a [u8],
    order: ByteOrder,
    pub directories: Vec<Ifd>,
}

/// One directory's raster.
pub(super) struct Image<'a> {
    file: &'a Tiff<'a>,
    pub tags: &'a Ifd,
    pub layout: RasterLayout,
    /// A strip's or a tile's rows and columns.
    block: (usize, usize),
    /// Where each block begins, and its length.
    extents: Vec<(u64, u64)>,
}

impl<'a> Tiff<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let header = TiffHeader::parse(bytes).map_err(invalid)?;
        // Overviews may share a palette, so the values can be a little more than the file.
        let most = bytes.len().saturating_mul(2) + (1 << 20);
        let budgets = ParseBudgets { max_metadata_value_bytes: most, ..ParseBudgets::default() };
        let directories = tiff_reader::ifd::parse_ifd_chain_with_budgets(&Borrowed(bytes), &header, budgets);
        Ok(Self { bytes, order: header.byte_order, directories: directories.map_err(invalid)? })
    }

    pub fn image(&'a self, index: usize) -> Result<Image<'a>> {
        let tags = self.directories.get(index).ok_or_else(|| invalid("it has no image"))?;
        let codec = tags.compression();
        if ![PLAIN, FAX].contains(&codec) && !CODECS.contains(&codec) {
            let name = OTHER_CODECS.iter().find(|other| other.0 == codec);
            let name = name.map_or(format!("method {codec}"), |other| other.1.into());
            return Err(Error::new(format!(
                "the raster is compressed with {name}, which is not read; convert it with \
                 gdal_translate -co COMPRESS=DEFLATE IN.tif OUT.tif"
            )));
        }
        let layout = tags.raster_layout().map_err(|error| match error {
            TiffError::UnsupportedSampleFormat(_) | TiffError::UnsupportedBitsPerSample(_) => Error::new(
                format!("{error}; convert the raster with gdal_translate -ot Float64 IN.tif OUT.tif"),
            ),
            error => invalid(error),
        })?;
        let (block, offsets, lengths) = match tags.tile_height().zip(tags.tile_width()) {
            Some((rows, cols)) => {
                ((rows as usize, cols as usize), tags.tile_offsets(), tags.tile_byte_counts())
            }
            None => {
                let rows = layout.height.min(tags.rows_per_strip() as usize);
                ((rows, layout.width), tags.strip_offsets(), tags.strip_byte_counts())
            }
        };
        let extents = offsets.unwrap_or_default().into_iter().zip(lengths.unwrap_or_default()).collect();
        let image = Image { file: self, tags, layout, block, extents };
        image.check_extents()?;
        Ok(image)
    }
}

impl Image<'_> {
    pub fn shape(&self) -> (usize, usize) {
        (self.layout.height, self.layout.width)
    }

    /// The band, from 0, that says how opaque the others are.
    pub fn alpha_band(&self) -> Option<usize> {
        let is_alpha = |extra: &ExtraSample| {
            matches!(extra, ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha)
        };
        let last = self.layout.samples_per_pixel - 1;
        (last > 0 && self.tags.extra_samples().ok()?.last().is_some_and(is_alpha)).then_some(last)
    }

    /// How many bands a block holds.
    fn interleaved(&self) -> usize {
        if self.layout.planar_configuration == BY_BAND { 1 } else { self.layout.samples_per_pixel }
    }

    /// How many blocks a band has, down and across.
    fn block_counts(&self) -> (usize, usize) {
        (self.layout.height.div_ceil(self.block.0), self.layout.width.div_ceil(self.block.1))
    }

    fn bytes_a_row(&self) -> usize {
        self.block.1.saturating_mul(self.interleaved() * usize::from(self.layout.bits_per_sample)).div_ceil(8)
    }

    /// Finds a header that declares more than the file holds, before memory is taken for it.
    fn check_extents(&self) -> Result<()> {
        let ((rows, cols), bytes) = (self.shape(), self.file.bytes);
        if self.block.0 == 0 || self.block.1 == 0 {
            return Err(invalid("its strips or tiles have no size"));
        }
        let ((down, across), planes) =
            (self.block_counts(), self.layout.samples_per_pixel / self.interleaved());
        let is_short = self.tags.compression() == PLAIN
            && !self.is_sparse()
            && self.bytes_a_row().saturating_mul(rows) > bytes.len();
        if down.saturating_mul(across).saturating_mul(planes) > self.extents.len() || is_short {
            return Err(Error::new(format!(
                "the header declares {rows} x {cols} cells, more than {} bytes can hold",
                bytes.len()
            )));
        }
        match self.extents.iter().position(|&(offset, length)| part(bytes, offset, length).is_none()) {
            Some(index) => Err(invalid(format!("the file ends before block {index} does"))),
            None => Ok(()),
        }
    }

    /// Whether some blocks were never written.
    pub fn is_sparse(&self) -> bool {
        self.extents.iter().any(|&(offset, length)| offset == 0 || length == 0)
    }

    /// Calls `visit` with runs of a band's numbers, and the place of each run in reading order. Blocks that were
    /// never written hold `unwritten`.
    pub fn read(
        &self,
        band: usize,
        unwritten: f64,
        options: &Options,
        mut visit: impl FnMut(usize, &[f64]),
    ) -> Result<()> {
        let ((rows, cols), (down, across), interleaved) =
            (self.shape(), self.block_counts(), self.interleaved());
        let bytes_a_row = self.bytes_a_row();
        options.admit_bytes(bytes_a_row.saturating_mul(self.block.0))?;
        let first_block = band / interleaved * down * across;
        let mut run = Vec::with_capacity(RUN_CELLS);
        for index in 0..down * across {
            let (top, left) = (index / across * self.block.0, index % across * self.block.1);
            let (height, width) = (self.block.0.min(rows - top), self.block.1.min(cols - left));
            let mut block = self.decompress(first_block + index, height)?;
            for row in 0..height {
                let stored = block.as_mut().map(|block| &mut block[row * bytes_a_row..][..bytes_a_row]);
                let stored = stored.map(|stored| self.undo_predictor(stored)).transpose()?;
                for start in (0..width).step_by(RUN_CELLS) {
                    let samples = (start..width.min(start + RUN_CELLS))
                        .map(|col| col * interleaved + band % interleaved);
                    run.clear();
                    match stored {
                        Some(stored) => self.widen(stored, samples, &mut run),
                        None => run.resize(samples.len(), unwritten),
                    }
                    visit((top + row) * cols + left + start, &run);
                }
            }
        }
        Ok(())
    }

    /// At least `height` rows of a block, if it was written.
    fn decompress(&self, index: usize, height: usize) -> Result<Option<Vec<u8>>> {
        let (offset, length) = self.extents[index];
        let Some(mut packed) = part(self.file.bytes, offset, length).filter(|_| offset > 0 && length > 0)
        else {
            return Ok(None);
        };
        let reversed: Vec<u8>;
        if self.tags.fill_order() == LOW_BIT_FIRST {
            reversed = packed.iter().map(|byte| byte.reverse_bits()).collect();
            packed = &reversed;
        }
        let needed = height * self.bytes_a_row();
        let block = match self.tags.compression() {
            PLAIN => packed[..needed.min(packed.len())].to_vec(),
            FAX => self.decode_fax(packed, height),
            codec => {
                // The last strip may be stored at the length of the others.
                let rows =
                    if self.tags.is_tiled() { self.block.0 } else { self.tags.rows_per_strip() as usize };
                let most = self.bytes_a_row().saturating_mul(rows.min(2 * self.block.0 + 64));
                filters::decompress(codec, packed, index, None, most).map_err(invalid)?
            }
        };
        if block.len() < needed {
            return Err(invalid(format!("block {index} holds {} bytes instead of {needed}", block.len())));
        }
        Ok(Some(block))
    }

    /// As many rows as can be decoded.
    fn decode_fax(&self, packed: &[u8], height: usize) -> Vec<u8> {
        let (width, mut block) = (self.block.1 as u32, Vec::new());
        let Ok(mut decoder) = Group4Decoder::new(packed.iter().copied().map(Ok::<u8, Infallible>), width);
        for row in 0..height {
            if !matches!(decoder.advance(), Ok(DecodeStatus::Incomplete)) {
                break;
            }
            let start = row * self.bytes_a_row();
            block.resize(start + self.bytes_a_row(), 0);
            for (col, colour) in pels(decoder.transition(), width).enumerate() {
                block[start + col / 8] |= u8::from(colour == fax::Color::Black) << (7 - col % 8);
            }
        }
        block
    }

    /// Leaves samples of whole bytes in this machine's byte order.
    fn undo_predictor<'b>(&self, row: &'b mut [u8]) -> Result<&'b [u8]> {
        let RasterLayout { bits_per_sample: bits, predictor, .. } = self.layout;
        // Only these codecs have a predictor; with others the tag is ignored.
        let predictor = if matches!(self.tags.compression(), PLAIN | 32773) { 1 } else { predictor };
        if !self.layout.is_bit_packed() {
            filters::fix_endianness_and_predict(
                row,
                bits,
                self.interleaved() as u16,
                self.file.order,
                predictor,
            )
            .map_err(invalid)?;
        }
        Ok(row)
    }

    fn widen(&self, row: &[u8], samples: impl Iterator<Item = usize>, run: &mut Vec<f64>) {
        fn each<const N: usize>(
            row: &[u8],
            samples: impl Iterator<Item = usize>,
            run: &mut Vec<f64>,
            number: impl Fn([u8; N]) -> f64,
        ) {
            let stored = row.as_chunks::<N>().0;
            run.extend(samples.map(|sample| number(stored[sample])));
        }
        match (self.layout.sample_format, usize::from(self.layout.bits_per_sample)) {
            (FLOAT, 16) => each(row, samples, run, |bytes| f16::from_ne_bytes(bytes).into()),
            (FLOAT, 32) => each(row, samples, run, |bytes| f32::from_ne_bytes(bytes).into()),
            (FLOAT, 64) => each(row, samples, run, f64::from_ne_bytes),
            (SIGNED, 8) => each(row, samples, run, |bytes| i8::from_ne_bytes(bytes).into()),
            (SIGNED, 16) => each(row, samples, run, |bytes| i16::from_ne_bytes(bytes).into()),
            (SIGNED, 32) => each(row, samples, run, |bytes| i32::from_ne_bytes(bytes).into()),
            (SIGNED, 64) => each(row, samples, run, |bytes| i64::from_ne_bytes(bytes) as f64),
            (_, 8) => each(row, samples, run, |[byte]| byte.into()),
            (_, 16) => each(row, samples, run, |bytes| u16::from_ne_bytes(bytes).into()),
            (_, 32) => each(row, samples, run, |bytes| u32::from_ne_bytes(bytes).into()),
            (_, 64) => each(row, samples, run, |bytes| u64::from_ne_bytes(bytes) as f64),
            (_, bits) => {
                let bit = |at: usize| u64::from(row[at / 8] >> (7 - at % 8) & 1);
                let number = |sample: usize| (0..bits).fold(0, |sum, at| sum << 1 | bit(sample * bits + at));
                run.extend(samples.map(|sample| number(sample) as f64));
            }
        }
    }
}
