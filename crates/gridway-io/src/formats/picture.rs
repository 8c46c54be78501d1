//! Decoded pictures, and how one becomes a map or a layer.

use gridway::{Cell, Symbol};

use crate::error::Result;
use crate::options::Options;
use crate::raster::{code, coded_map};
use crate::{Error, Layer, MapFile};

/// A pixel needs more green than this, on a scale from 0 to 1, to be a start.
const START_GREEN: f32 = 0.45;
/// And more red than this to be a goal.
const GOAL_RED: f32 = 0.6;
/// A pixel that is darker than this is a wall.
const WALL_BRIGHTNESS: f32 = 0.5;

pub(crate) struct Picture {
    pub shape: (usize, usize),
    /// Grey, grey and alpha, RGB or RGBA.
    pub channels: usize,
    /// In reading order; two bytes each, the high one first, if `white` is above 255.
    pub samples: Vec<u8>,
    pub white: u16,
    /// By how much samples of fewer than 8 bits were multiplied.
    pub stretch: u16,
}

impl Picture {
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
                "the pixel at {cell:?} is coloured, so it is no number; use a grey picture"
            )));
        }
        Ok(layer)
    }

    /// Dark is wall. The ends are the green and the red pixels, or else the two gaps in a maze's outer wall.
    pub fn into_map(self, options: &Options) -> Result<MapFile> {
        let (rows, cols) = self.shape;
        let mut symbols = Vec::with_capacity(rows * cols);
        let mut classify = |has_marks| {
            symbols.clear();
            symbols.extend(
                (0..rows)
                    .flat_map(|row| (0..cols).map(move |col| (row, col)))
                    .map(|cell| code(self.symbol(cell, has_marks))),
            );
            [Symbol::Start, Symbol::Goal].map(|mark| symbols.contains(&code(mark)))
        };
        let marks = classify(true);
        if marks[0] != marks[1] {
            classify(false);
        }
        let mut notes = Vec::new();
        if marks == [true, true] {
            notes.push("green is read as the start and red as the goal".into());
        } else if mark_gaps(&mut symbols, cols).is_some() {
            notes.push("the two gaps in the outer wall are read as start and goal".into());
        }
        let options = options.holding(self.samples.len() + symbols.len());
        Ok(MapFile { notes, ..coded_map(self.shape, |index| symbols[index], &options)?.into() })
    }

    fn symbol(&self, cell: Cell, has_marks: bool) -> Symbol {
        let [red, green, blue, alpha] =
            self.pixel(cell).map(|sample| f32::from(sample) / f32::from(self.white));
        // What is transparent is seen against white paper.
        let [red, green, blue] = [red, green, blue].map(|level| level * alpha + 1.0 - alpha);
        let brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
        if has_marks && green > START_GREEN && red.max(blue) < green / 2.0 {
            Symbol::Start
        } else if has_marks && red > GOAL_RED && green.max(blue) < red / 3.0 {
            Symbol::Goal
        } else if brightness < WALL_BRIGHTNESS {
            Symbol::Wall
        } else {
            Symbol::Floor
        }
    }
}

/// If the rectangle around all walls is a wall with two gaps, marks them, and blocks the margin around it so
/// that no route walks round the maze.
fn mark_gaps(symbols: &mut [u8], cols: usize) -> Option<()> {
    let wall = code(Symbol::Wall);
    let (top, bottom) = (
        symbols.iter().position(|&code| code == wall)? / cols,
        symbols.iter().rposition(|&code| code == wall)? / cols,
    );
    let left = symbols.chunks(cols).filter_map(|row| row.iter().position(|&code| code == wall)).min()?;
    let right = symbols.chunks(cols).filter_map(|row| row.iter().rposition(|&code| code == wall)).max()?;
    let ring = (left..right).map(|col| (top, col)).chain((top..bottom).map(|row| (row, right)));
    let ring = ring
        .chain((left + 1..=right).rev().map(|col| (bottom, col)))
        .chain((top + 1..=bottom).rev().map(|row| (row, left)));
    let mut ring: Vec<usize> = ring.map(|(row, col)| row * cols + col).collect();
    let first_wall = ring.iter().position(|&index| symbols[index] == wall)?;
    ring.rotate_left(first_wall);
    let gaps: Vec<&[usize]> =
        ring.split(|&index| symbols[index] == wall).filter(|gap| !gap.is_empty()).collect();
    let [a, b] = gaps[..] else { return None };
    if 4 * (a.len() + b.len()) > ring.len() || bottom - top < 2 || right - left < 2 {
        return None;
    }
    let (a, b) = (a[a.len() / 2], b[b.len() / 2]);
    (symbols[a.min(b)], symbols[a.max(b)]) = (code(Symbol::Start), code(Symbol::Goal));
    for (index, symbol) in symbols.iter_mut().enumerate() {
        if !(top..=bottom).contains(&(index / cols)) || !(left..=right).contains(&(index % cols)) {
            *symbol = code(Symbol::Blocked);
        }
    }
    Some(())
}
