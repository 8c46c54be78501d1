//! Closures: a hollow square on a cell that closes at some time, and a solid one with a bar while it is closed.

use gridway::Cell;

use super::canvas::{Canvas, Point};
use super::colours::{CLOSED, CLOSING, PAPER};
use super::ground::MOST_MARKERS;
use super::key::Key;
use super::sheet::Sheet;
use crate::{Scene, number};

/// How far a cell that closes at some time is tinted.
const TINT: f32 = 0.35;
/// However small the map is drawn, a few cells get squares of so many pixels, and any that is closed of so many.
const SIDE_OF_FEW: f32 = 6.0;
const SIDE_OF_CLOSED: f32 = 3.0;

pub(super) fn closing_key(scene: &Scene) -> Key {
    let label = match scene.period() {
        Some(period) => format!("closes every {}", number(period, 4)),
        None => "closes at some time".into(),
    };
    Key::sign(|canvas, (x, y)| hollow(canvas, (x + 10.0, y), 18.0), &label)
}

pub(super) fn closed_key() -> Key {
    Key::sign(|canvas, (x, y)| barred(canvas, (x + 10.0, y), 18.0), "closed now")
}

pub(super) fn draw_closing(cells: &[Cell], sheet: &Sheet, canvas: &mut Canvas) {
    let side = small_side(cells, sheet);
    let mut before = None;
    for centre in cells.iter().map(|&cell| sheet.centre(cell)) {
        let pixel = Some((centre.0 as usize, centre.1 as usize));
        if sheet.has_large_cells() {
            hollow(canvas, centre, 0.8 * sheet.scale());
        } else if std::mem::replace(&mut before, pixel) != pixel {
            canvas.square(centre, side, CLOSED, TINT);
        }
    }
}

pub(super) fn draw_closed(cells: &[Cell], sheet: &Sheet, canvas: &mut Canvas) {
    for centre in cells.iter().map(|&cell| sheet.centre(cell)) {
        if sheet.has_large_cells() {
            barred(canvas, centre, 0.9 * sheet.scale());
        } else {
            canvas.square(centre, small_side(cells, sheet).max(SIDE_OF_CLOSED), CLOSED, 1.0);
        }
    }
}

fn small_side(cells: &[Cell], sheet: &Sheet) -> f32 {
    sheet.scale().max(if cells.len() <= MOST_MARKERS { SIDE_OF_FEW } else { 1.0 })
}

fn hollow(canvas: &mut Canvas, centre @ (x, y): Point, side: f32) {
    let (side, width) = (side.round(), (0.05 * side).round().max(1.0));
    let (left, top) = ((x - side / 2.0).round(), (y - side / 2.0).round());
    canvas.square(centre, side, CLOSING, TINT);
    for far in [0.0, side - width] {
        canvas.rectangle((left + far, top), (width, side), CLOSED);
        canvas.rectangle((left, top + far), (side, width), CLOSED);
    }
}

fn barred(canvas: &mut Canvas, centre @ (x, y): Point, side: f32) {
    canvas.square(centre, side, CLOSED, 1.0);
    canvas.rectangle((x - 0.3 * side, y - 0.08 * side), (0.6 * side, 0.16 * side), PAPER);
}
