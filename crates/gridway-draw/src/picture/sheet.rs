//! The layout of a picture: a caption, the map, and a legend under it.

use gridway::Cell;

use super::canvas::{Canvas, Point, Rgb, Shape, text_width};
use super::colours::{BLOCKED, INK, PAPER};
use crate::number;

const MARGIN: usize = 24;
const TOP: usize = 64;
const LEAST_WIDTH: usize = 640;
const LINE: f32 = 30.0;
const LONG_LEGEND_LINES: usize = 4;
const TEXT: f32 = 17.0;

/// An entry of the legend.
pub(super) enum Key {
    Swatch(Rgb, String),
    Line(Rgb, String),
    Marker(Shape, Rgb, String),
    Scale(fn(f32) -> Rgb, (f64, f64), String),
    Words(String),
}

impl Key {
    /// Draws the entry at `(x, y)`, if there is a canvas, and returns its width.
    fn draw(&self, mut canvas: Option<&mut Canvas>, (x, y): Point) -> f32 {
        let mut write = |x: f32, text: &str| {
            canvas.iter_mut().for_each(|canvas| canvas.text((x, y), text, TEXT, INK));
            x + text_width(text, TEXT) + 8.0
        };
        let (start, end) = match self {
            Self::Scale(_, (least, most), label) => {
                let start = write(x, &format!("{label}  {}", number(*least, 4)));
                (start, write(start + 128.0, &number(*most, 4)))
            }
            Self::Words(words) => (x, write(x, words)),
            Self::Swatch(_, label) | Self::Line(_, label) | Self::Marker(_, _, label) => {
                (x, write(x + 28.0, label))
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
            (None, _) | (_, Self::Words(_)) => {}
        }
        end - x + 14.0
    }
}

pub(super) struct Sheet {
    shape: (usize, usize),
    /// The map's width and height in pixels.
    pub size: (usize, usize),
    left: usize,
    /// With the legend on it.
    pub blank: Canvas,
}

impl Sheet {
    /// The map's width and height. Its longer side gets about `room` pixels: a whole number for each cell, if there
    /// are enough.
    fn size_of_map((rows, cols): (usize, usize), room: usize) -> (usize, usize) {
        let longest = rows.max(cols);
        let pixels = |cells: usize| match (room + room / 5) / longest {
            0 => (cells * room / longest).max(24),
            _ => cells * (room / longest).clamp(1, 128).max(24usize.div_ceil(cells)),
        };
        (pixels(cols), pixels(rows))
    }

    /// With a long legend.
    pub fn most_pixels(shape: (usize, usize), room: usize) -> usize {
        let (width, height) = Self::size_of_map(shape, room);
        (width + 2 * MARGIN).max(LEAST_WIDTH) * (TOP + height + LONG_LEGEND_LINES * LINE as usize + MARGIN)
    }

    pub fn new(shape: (usize, usize), room: usize, keys: &[Key]) -> Self {
        let size = Self::size_of_map(shape, room);
        let width = (size.0 + 2 * MARGIN).max(LEAST_WIDTH);
        let mut cursor = (MARGIN as f32, (TOP + size.1) as f32 + LINE);
        let place = |key: &Key| {
            let key_width = key.draw(None, (0.0, 0.0));
            if cursor.0 + key_width > width as f32 {
                cursor = (MARGIN as f32, cursor.1 + LINE);
            }
            cursor.0 += key_width;
            ((cursor.0 - key_width).round(), cursor.1)
        };
        let places: Vec<Point> = keys.iter().map(place).collect();
        let (mut blank, left) =
            (Canvas::new(width, cursor.1 as usize + MARGIN + 4, PAPER), (width - size.0) / 2);
        for (key, place) in keys.iter().zip(places) {
            key.draw(Some(&mut blank), place);
        }
        blank.rectangle(
            (left as f32 - 1.0, TOP as f32 - 1.0),
            (size.0 as f32 + 2.0, size.1 as f32 + 2.0),
            INK,
        );
        Self { shape, size, left, blank }
    }

    /// The sheet with a caption and with the map's pixels, which `pixels` gives in reading order.
    pub fn filled(&self, caption: &str, mut pixels: impl Iterator<Item = Rgb>) -> Canvas {
        let mut canvas = self.blank.clone();
        let room = (canvas.width - 2 * MARGIN) as f32;
        canvas.text((MARGIN as f32, 26.0), caption, 21f32.min(21.0 * room / text_width(caption, 21.0)), INK);
        for row in canvas.pixels.chunks_mut(self.blank.width).skip(TOP).take(self.size.1) {
            row[self.left..][..self.size.0]
                .iter_mut()
                .zip(&mut pixels)
                .for_each(|(pixel, colour)| *pixel = colour);
        }
        canvas
    }

    /// For each of the map's pixels, its position and up to 4 x 4 of the cells under it.
    pub fn samples(&self) -> impl Iterator<Item = ((usize, usize), impl Iterator<Item = Cell> + Clone)> {
        let under = |pixel: usize, pixels: usize, cells: usize| {
            let first = pixel * cells / pixels;
            let count = ((pixel + 1) * cells / pixels - first).max(1);
            (0..count.min(4)).map(move |sample| first + sample * count / count.min(4))
        };
        let (size, shape) = (self.size, self.shape);
        crate::scene::cells((size.1, size.0)).map(move |(y, x)| {
            let cols = under(x, size.0, shape.1);
            ((x, y), under(y, size.1, shape.0).flat_map(move |row| cols.clone().map(move |col| (row, col))))
        })
    }

    /// Pixels to a cell, along the side that has fewer.
    pub fn scale(&self) -> f32 {
        (self.size.0 as f32 / self.shape.1 as f32).min(self.size.1 as f32 / self.shape.0 as f32)
    }

    pub fn centre(&self, (row, col): Cell) -> Point {
        let along = |cell: usize, cells: usize, pixels: usize| {
            ((cell as f64 + 0.5) * pixels as f64 / cells as f64) as f32
        };
        (
            self.left as f32 + along(col, self.shape.1, self.size.0),
            TOP as f32 + along(row, self.shape.0, self.size.1),
        )
    }

    /// Markers keep a readable size however small the cells are.
    pub fn marker_radius(&self) -> f32 {
        (0.36 * self.scale()).clamp(7.0, 26.0)
    }
}

/// The mean of some colours.
pub(super) fn average(colours: impl Iterator<Item = Rgb>) -> Rgb {
    let (sum, count) = colours.fold(([0u32; 3], 0), |(sum, count), colour| {
        (std::array::from_fn(|channel| sum[channel] + u32::from(colour[channel])), count + 1)
    });
    sum.map(|sum| (sum / count.max(1)) as u8)
}
