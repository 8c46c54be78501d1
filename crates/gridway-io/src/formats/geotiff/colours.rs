//! A TIFF as the picture that a viewer shows.

use super::blocks::{Image, UNSIGNED};
use crate::Error;
use crate::error::Result;
use crate::formats::picture::Picture;
use crate::options::Options;

/// Values of the tag PhotometricInterpretation.
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
const RGB: u16 = 2;
const PALETTE: u16 = 3;
/// Red, green, blue and alpha.
const CHANNELS: usize = 4;

fn interpretation(image: &Image) -> u16 {
    image.tags.photometric_interpretation().unwrap_or(BLACK_IS_ZERO)
}

pub(super) fn has_palette(image: &Image) -> bool {
    interpretation(image) == PALETTE
}

pub(super) fn is_colour(image: &Image) -> bool {
    interpretation(image) == RGB && image.layout.samples_per_pixel >= 3
}

/// No-data is transparent.
pub(super) fn picture(image: &Image, no_data: Option<f64>, options: &Options) -> Result<Picture> {
    let (shape, bits) = (image.shape(), image.layout.bits_per_sample);
    if image.layout.sample_format != UNSIGNED || bits > 16 || interpretation(image) > PALETTE {
        return Err(Error::new(
            "this raster is no grey, RGB or palette picture, so --threshold and colours do not apply; say what \
             its numbers mean, as in --classes '..10=wall,*=floor'",
        ));
    }
    let palette = image.tags.color_map().map_err(Error::of)?.filter(|_| has_palette(image));
    let mut samples = vec![u8::MAX; CHANNELS * options.admit(shape.0 as u64, shape.1 as u64, CHANNELS)?];
    let options = &options.holding(samples.len());
    let (pixels, _) = samples.as_chunks_mut::<CHANNELS>();
    let to_byte = |value: f64| (value * 255.0 / f64::from((1u32 << bits) - 1)).round() as u8;
    let mut paint = |band: usize, paint: &dyn Fn(&mut [u8; CHANNELS], f64)| {
        image.read(band, no_data.unwrap_or(0.0), options, |start, run| {
            pixels[start..].iter_mut().zip(run).for_each(|(pixel, &value)| paint(pixel, value));
        })
    };
    if is_colour(image) {
        (0..3).try_for_each(|band| paint(band, &|pixel, value| pixel[band] = to_byte(value)))?;
    } else {
        let is_inverted = interpretation(image) == WHITE_IS_ZERO;
        paint(0, &|pixel, value| {
            let entry = |levels: &[u16]| levels.get(value as usize).map_or(0, |level| (level >> 8) as u8);
            let [red, green, blue] = match &palette {
                Some(palette) => [palette.red(), palette.green(), palette.blue()].map(entry),
                None => [if is_inverted { u8::MAX - to_byte(value) } else { to_byte(value) }; 3],
            };
            *pixel = [red, green, blue, if Some(value) == no_data { 0 } else { u8::MAX }];
        })?;
    }
    if let Some(alpha) = image.alpha_band() {
        paint(alpha, &|pixel, value| pixel[3] = to_byte(value))?;
    }
    Ok(Picture { shape, channels: CHANNELS, samples, white: 255, stretch: 1, is_lossy: false })
}
