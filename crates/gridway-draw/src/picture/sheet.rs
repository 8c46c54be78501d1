//! The layout of a picture: a caption, the map or its storeys, and a legend under it.

use gridway::Cell;

use super::canvas::{Canvas, Point, text_width};
use super::colours::{INK, PAPER, Rgb};
use super::key::{Key, TEXT};
use crate::layout::{Layout, Panel, cells, label};

const MARGIN: usize = 24;
const TOP: usize = 64;
const LEAST_WIDTH: usize = 640;
const LINE: f32 = 30.0;
const LONG_LEGEND_LINES: usize = 4;
/// The room over a building for its labels, and under it for arrows.
const AROUND_STOREYS: usize = 28;
/// A label that would have to be smaller than this is cut to its number, or else left out.
const LEAST_TEXT: f32 = 9.0;
/// A cell of so many pixels has room for a sign.
const LARGE_CELL: f32 = 8.0;

/// The pixels of a storey, or of the whole map.
#[derive(Clone, Copy)]
struct Frame {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

pub(super) struct Sheet {
    layout: Layout,
    /// The width and height in pixels of the map, or of all the storeys.
    size: (usize, usize),
    frames: Vec<Frame>,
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

    fn padding(layout: &Layout) -> usize {
        if layout.is_building { AROUND_STOREYS } else { 0 }
    }

    /// With a long legend.
    pub fn most_pixels(layout: &Layout, room: usize) -> usize {
        let (width, height) = Self::size_of_map(layout.shape, room);
        let legend = LONG_LEGEND_LINES * LINE as usize;
        (width + 2 * MARGIN).max(LEAST_WIDTH) * (TOP + 2 * Self::padding(layout) + height + legend + MARGIN)
    }

    pub fn new(layout: Layout, room: usize, keys: &[Key]) -> Self {
        let (size, top) = (Self::size_of_map(layout.shape, room), TOP + Self::padding(&layout));
        let width = (size.0 + 2 * MARGIN).max(LEAST_WIDTH);
        let mut cursor = (MARGIN as f32, (top + size.1 + Self::padding(&layout)) as f32 + LINE);
        let place = |key: &Key| {
            let key_width = key.draw(None, (0.0, 0.0));
            if cursor.0 + key_width > width as f32 {
                cursor = (MARGIN as f32, cursor.1 + LINE);
            }
            cursor.0 += key_width;
            ((cursor.0 - key_width).round(), cursor.1)
        };
        let places: Vec<Point> = keys.iter().map(place).collect();
        let mut blank = Canvas::new(width, cursor.1 as usize + MARGIN + 4, PAPER);
        for (key, place) in keys.iter().zip(places) {
            key.draw(Some(&mut blank), place);
        }
        let (rows, cols) = layout.shape;
        let frame = |panel: &Panel| Frame {
            left: (width - size.0) / 2 + panel.origin.1 * size.0 / cols,
            top: top + panel.origin.0 * size.1 / rows,
            width: (panel.shape.1 * size.0 / cols).max(1),
            height: (panel.shape.0 * size.1 / rows).max(1),
        };
        let frames: Vec<Frame> = layout.panels.iter().map(frame).collect();
        for frame in &frames {
            let corner = (frame.left as f32 - 1.0, frame.top as f32 - 1.0);
            blank.rectangle(corner, (frame.width as f32 + 2.0, frame.height as f32 + 2.0), INK);
        }
        Self { layout, size, frames, blank }
    }

    /// The sheet with a caption and with the map's pixels, which `pixels` gives in the order of the
    /// [`samples`](Self::samples).
    pub fn filled(&self, caption: &str, mut pixels: impl Iterator<Item = Rgb>) -> Canvas {
        let mut canvas = self.blank.clone();
        let room = (canvas.width - 2 * MARGIN) as f32;
        canvas.text((MARGIN as f32, 26.0), caption, 21f32.min(21.0 * room / text_width(caption, 21.0)), INK);
        for frame in &self.frames {
            for row in canvas.pixels.chunks_mut(self.blank.width).skip(frame.top).take(frame.height) {
                row[frame.left..][..frame.width]
                    .iter_mut()
                    .zip(&mut pixels)
                    .for_each(|(pixel, colour)| *pixel = colour);
            }
        }
        canvas
    }

    /// For each of the map's pixels, storey by storey, its position and up to 4 x 4 of the cells under it.
    pub fn samples(&self) -> impl Iterator<Item = ((usize, usize), impl Iterator<Item = Cell> + Clone)> {
        let under = |pixel: usize, pixels: usize, cells: usize| {
            let first = pixel * cells / pixels;
            let count = ((pixel + 1) * cells / pixels - first).max(1);
            (0..count.min(4)).map(move |sample| first + sample * count / count.min(4))
        };
        self.frames.iter().zip(&self.layout.panels).flat_map(move |(frame, panel)| {
            cells((frame.height, frame.width)).map(move |(y, x)| {
                let (rows, cols) =
                    (under(y, frame.height, panel.shape.0), under(x, frame.width, panel.shape.1));
                ((x, y), rows.flat_map(move |row| cols.clone().map(move |col| (panel.first_row + row, col))))
            })
        })
    }

    /// Over each storey's top left corner, as large as the next storey leaves room for.
    pub fn write_labels(&self, canvas: &mut Canvas) {
        let frames = if self.layout.is_building { &self.frames[..] } else { &[] };
        for (storey, frame) in frames.iter().enumerate() {
            let next = frames.get(storey + 1).filter(|next| next.top == frame.top);
            let room = next.map_or(canvas.width, |next| next.left).saturating_sub(frame.left) as f32 - 4.0;
            let sized = |text: String| (TEXT.min(TEXT * room / text_width(&text, TEXT)), text);
            let choices = [label(storey), storey.to_string()].map(sized);
            if let Some((size, text)) = choices.into_iter().find(|(size, _)| *size >= LEAST_TEXT) {
                canvas.rimmed_text(
                    (frame.left as f32, frame.top as f32 - 0.5 * size - 4.0),
                    &text,
                    size,
                    INK,
                    PAPER,
                );
            }
        }
    }

    /// Pixels to a cell, along the side that has fewer.
    pub fn scale(&self) -> f32 {
        let (rows, cols) = self.layout.shape;
        (self.size.0 as f32 / cols as f32).min(self.size.1 as f32 / rows as f32)
    }

    pub fn has_large_cells(&self) -> bool {
        self.scale() >= LARGE_CELL
    }

    /// Whether a cell lies in the lower half of a storey.
    pub fn is_low(&self, cell: Cell) -> bool {
        let (storey, (row, _)) = self.layout.locate(cell);
        self.layout.is_building && 2 * row >= self.layout.panels[storey].shape.0
    }

    pub fn centre(&self, cell: Cell) -> Point {
        let along = |cell: usize, cells: usize, pixels: usize| {
            ((cell as f64 + 0.5) * pixels as f64 / cells as f64) as f32
        };
        let (storey, (row, col)) = self.layout.locate(cell);
        let (frame, (rows, cols)) = (self.frames[storey], self.layout.panels[storey].shape);
        (frame.left as f32 + along(col, cols, frame.width), frame.top as f32 + along(row, rows, frame.height))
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
