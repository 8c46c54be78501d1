//! An entry of a legend.

use super::canvas::{Canvas, Point, Shape, text_width};
use super::colours::{BLOCKED, INK, PAPER, Rgb};
use crate::number;

pub(super) const TEXT: f32 = 17.0;
/// The pixels before an entry's label.
const SAMPLE: f32 = 28.0;
const LONG_SAMPLE: f32 = 78.0;

pub(super) enum Key {
    Swatch(Rgb, String),
    Line(Rgb, String),
    Marker(Shape, Rgb, String),
    Scale(fn(f32) -> Rgb, (f64, f64), String),
    Words(String),
    /// What draws a sample from the middle of its left side, and its width.
    Sign(fn(&mut Canvas, Point), f32, String),
}

impl Key {
    pub fn sign(draw: fn(&mut Canvas, Point), label: &str) -> Self {
        Self::Sign(draw, SAMPLE, label.into())
    }

    pub fn long_sign(draw: fn(&mut Canvas, Point), label: &str) -> Self {
        Self::Sign(draw, LONG_SAMPLE, label.into())
    }

    /// Draws the entry at `(x, y)`, if there is a canvas, and returns its width.
    pub fn draw(&self, mut canvas: Option<&mut Canvas>, (x, y): Point) -> f32 {
        let mut write = |x: f32, text: &str| {
            canvas.iter_mut().for_each(|canvas| canvas.text((x, y), text, TEXT, INK));
            x + text_width(text, TEXT) + 8.0
        };
        let (start, end) = match self {
            Self::Scale(_, (least, most), label) => {
                let start = write(x, &format!("{label}  {}", number(*least, 4)));
                (start, write(start + 128.0, &number(*most, 4)))
            }
            Self::Sign(_, width, label) => (x, write(x + width, label)),
            Self::Words(words) => (x, write(x, words)),
            Self::Swatch(_, label) | Self::Line(_, label) | Self::Marker(_, _, label) => {
                (x, write(x + SAMPLE, label))
            }
        };
        match (canvas, self) {
            (Some(canvas), &Self::Swatch(colour, _)) => {
                canvas.rectangle((x, y - 10.0), (20.0, 20.0), BLOCKED);
                canvas.rectangle((x + 1.0, y - 9.0), (18.0, 18.0), colour);
            }
            (Some(canvas), &Self::Line(colour, _)) => {
                canvas.line(&[(x + 2.0, y), (x + 19.0, y)], 5.0, colour)
            }
            (Some(canvas), &Self::Marker(shape, colour, _)) => {
                canvas.marker(
                    (x + 11.0, y),
                    if shape == Shape::Ring { 5.5 } else { 8.0 },
                    shape,
                    colour,
                    PAPER,
                );
            }
            (Some(canvas), Self::Scale(colour_at, ..)) => {
                (0..120u8).for_each(|step| {
                    canvas.rectangle(
                        (start.round() + f32::from(step), y - 9.0),
                        (1.0, 18.0),
                        colour_at(f32::from(step) / 119.0),
                    )
                });
            }
            (Some(canvas), Self::Sign(draw, ..)) => draw(canvas, (x, y)),
            (None, _) | (_, Self::Words(_)) => {}
        }
        end - x + 14.0
    }
}
