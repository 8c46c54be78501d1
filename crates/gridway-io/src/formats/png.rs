//! PNG pictures of any colour type and depth.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Transformations};

use super::picture::Picture;
use crate::Error;
use crate::error::Result;
use crate::options::Options;

/// Deflate cannot pack more bytes than this into one.
const MOST_COMPRESSION: usize = 1032;

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Picture> {
    let invalid =
        |error: DecodingError| Error::caused_by(format!("this is not a whole, valid PNG: {error}"), error);
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(invalid)?;
    let ((cols, rows), depth, colour) = (header.size(), header.bit_depth, header.color_type);
    if u64::from(rows) * header.raw_row_length() as u64 / MOST_COMPRESSION as u64 > bytes.len() as u64 {
        return Err(Error::new(format!(
            "the header declares {rows} x {cols} pixels, far more than {} bytes can hold",
            bytes.len()
        )));
    }
    // The pixels, and then a number for each.
    options.admit(rows.into(), cols.into(), if depth == BitDepth::Sixteen { 16 } else { 12 })?;
    let mut decoder = decoder.read_info().map_err(invalid)?;
    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    let frame = decoder.next_frame(&mut samples).map_err(invalid)?;
    if (frame.width, frame.height) != (cols, rows) {
        return Err(Error::new("the animation's first frame does not cover the picture"));
    }
    Ok(Picture {
        shape: (rows as usize, cols as usize),
        channels: frame.color_type.samples(),
        samples,
        white: if frame.bit_depth == BitDepth::Sixteen { u16::MAX } else { 255 },
        stretch: if colour == ColorType::Grayscale && (depth as u8) < 8 {
            255 / ((1 << depth as u8) - 1)
        } else {
            1
        },
        is_lossy: false,
    })
}
