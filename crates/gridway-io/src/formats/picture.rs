//! Decoded pictures, and how one becomes a layer.

use gridway::Cell;

use crate::error::Result;
use crate::{Error, Layer};

pub(crate) struct Picture {
    pub shape: (usize, usize),
    /// Grey, grey and alpha, RGB or RGBA.
    pub channels: usize,
    /// In reading order; two bytes each, the high one first, if `white` is above 255.
    pub samples: Vec<u8>,
    pub white: u16,
    /// By how much samples of fewer than 8 bits were multiplied.
    pub stretch: u16,
    /// Whether compression has changed the colours.
    pub is_lossy: bool,
}

impl Picture {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = self.shape;
        (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// Red, green, blue and alpha, from 0 to `white`.
    pub fn pixel(&self, (row, col): Cell) -> [u16; 4] {
        let sample = |channel: usize| match (row * self.shape.1 + col) * self.channels + channel {
            index if self.white > 255 => {
                u16::from_be_bytes([self.samples[2 * index], self.samples[2 * index + 1]])
            }
            index => self.samples[index].into(),
        };
        let alpha = if self.channels.is_multiple_of(2) { sample(self.channels - 1) } else { self.white };
        if self.channels < 3 {
            [sample(0), sample(0), sample(0), alpha]
        } else {
            [sample(0), sample(1), sample(2), alpha]
        }
    }

    /// The grey levels as they are stored. What is wholly transparent is no-data.
    pub fn into_layer(self) -> Result<Layer> {
        let mut coloured = None;
        let layer = Layer::from_fn(self.shape, |cell| match self.pixel(cell) {
            [.., 0] => f64::NAN,
            [red, green, blue, _] => {
                if coloured.is_none() && (red != green || red != blue) {
                    coloured = Some(cell);
                }
                f64::from(red / self.stretch)
            }
        });
        if let Some(cell) = coloured {
            return Err(Error::new(format!(
                "the pixel at {cell:?} is coloured, so it is no number; use a grey picture, or say what colours \
                 mean with --classes and without --values"
            )));
        }
        Ok(layer)
    }
}
