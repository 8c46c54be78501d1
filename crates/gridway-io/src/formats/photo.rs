//! JPEG and BMP pictures.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::picture::Picture;
use crate::error::Result;
use crate::options::Options;
use crate::{Error, Format};

/// JPEG spends at least a bit on each block of 8 x 8 pixels, and BMP two bytes on a run of 255.
const MOST_PIXELS_A_BYTE: u64 = 512;
/// The pixels, and then a number for each or what the decoder holds: a progressive JPEG's coefficients.
const BYTES_A_PIXEL: usize = 12;
/// The marker with which a JPEG's pixels begin, and that with which they end.
const SCAN: [u8; 2] = [0xff, 0xda];
const END: [u8; 2] = [0xff, 0xd9];

/// The picture as it is stored, and how a viewer turns it.
fn decode(bytes: &[u8], format: Format, options: &Options) -> Result<(DynamicImage, Orientation)> {
    let (name, codec) =
        if format == Format::Bmp { ("BMP", ImageFormat::Bmp) } else { ("JPEG", ImageFormat::Jpeg) };
    let invalid = |error: ImageError| {
        let cause = error.to_string();
        Error::caused_by(format!("this is not a whole, valid {name}: {}", cause.trim_end()), error)
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), codec);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(invalid)?;
    let (cols, rows) = decoder.dimensions();
    if u64::from(rows) * u64::from(cols) / MOST_PIXELS_A_BYTE > bytes.len() as u64 {
        return Err(Error::new(format!(
            "the header declares {rows} x {cols} pixels, far more than {} bytes can hold",
            bytes.len()
        )));
    }
    // The decoder would make up the pixels that are missing.
    if format == Format::Jpeg && is_cut_short(bytes) {
        return Err(Error::new("this is not a whole, valid JPEG: the file ends before the picture does"));
    }
    options.admit(rows.into(), cols.into(), BYTES_A_PIXEL)?;
    let orientation = decoder.orientation().map_err(invalid)?;
    Ok((DynamicImage::from_decoder(decoder).map_err(invalid)?, orientation))
}

/// Whether no end follows the picture's first scan. A thumbnail, which has its own, is inside an earlier segment.
fn is_cut_short(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let [0xff, marker @ 0xc0..=0xfe, high, low, ..] = *rest {
        if [0xff, marker] == SCAN {
            break;
        }
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &END).is_none()
}

/// Turned as viewers show it, if `is_upright`. GIS and robots' programs take a picture as it is stored.
pub(crate) fn read(bytes: &[u8], format: Format, is_upright: bool, options: &Options) -> Result<Picture> {
    let (mut image, orientation) = decode(bytes, format, options)?;
    if is_upright {
        image.apply_orientation(orientation);
    }
    Ok(Picture {
        shape: (image.height() as usize, image.width() as usize),
        channels: image.color().channel_count().into(),
        samples: image.into_bytes(),
        white: 255,
        stretch: 1,
        is_lossy: format == Format::Jpeg,
    })
}
