//! The sign of a pause where the traveller waits, and a note of how long.

use gridway::Cell;

use super::canvas::{Canvas, Point, Shape, text_width};
use super::colours::{INK, PAPER, Rgb, WAIT};
use super::key::Key;
use super::sheet::Sheet;
use crate::number;
use crate::waits::Wait;

/// Only the longest waits get a note.
const MOST_NOTES: usize = 24;
const TEXT: f32 = 15.0;
const NOTE_HEIGHT: f32 = 20.0;

pub(super) fn key() -> Key {
    Key::sign(|canvas, (x, y)| pause(canvas, (x + 11.0, y), 8.0, INK), "wait")
}

/// Two bars on a disc.
pub(super) fn pause(canvas: &mut Canvas, centre @ (x, y): Point, radius: f32, rim: Rgb) {
    canvas.marker(centre, radius, Shape::Disc, WAIT, rim);
    for left in [-0.42, 0.14] {
        canvas.rectangle((x + left * radius, y - 0.5 * radius), (0.28 * radius, radius), INK);
    }
}

/// Each goes above its cell, or else below, unless it would cover another either way.
pub(super) fn draw_notes(mut waits: Vec<Wait>, sheet: &Sheet, canvas: &mut Canvas) {
    waits.sort_by(|a, b| b.duration.total_cmp(&a.duration));
    let mut placed: Vec<(Cell, Point, f32)> = Vec::new();
    for wait in waits.iter().take(MOST_NOTES) {
        let text = format!("wait {}", number(wait.duration, 4));
        let ((x, y), width) = (sheet.centre(wait.cell), (text_width(&text, TEXT) + 10.0).round());
        let left = (x - width / 2.0).min(canvas.width as f32 - width - 2.0).max(2.0).round();
        let is_free = |top: &f32| {
            placed.iter().all(|&(cell, corner, other)| {
                let is_beside = left > corner.0 + other || corner.0 > left + width;
                cell != wait.cell && (is_beside || (top - corner.1).abs() > NOTE_HEIGHT)
            })
        };
        let away = sheet.marker_radius() + 4.0;
        let Some(top) = [y - away - NOTE_HEIGHT, y + away].map(f32::round).into_iter().find(is_free) else {
            continue;
        };
        canvas.rectangle((left - 1.0, top - 1.0), (width + 2.0, NOTE_HEIGHT + 2.0), INK);
        canvas.rectangle((left, top), (width, NOTE_HEIGHT), PAPER);
        canvas.text((left + 5.0, top + NOTE_HEIGHT / 2.0), &text, TEXT, INK);
        placed.push((wait.cell, (left, top), width));
    }
}
