//! One-way cells: an arrow for each way in which the cell may be left.

use std::collections::BTreeMap;

use super::canvas::{Canvas, Point, Shape};
use super::colours::{INK, PAPER};
use super::key::Key;
use super::sheet::Sheet;
use crate::Scene;
use crate::layout::cells;
use crate::ways::{EAST, WAYS};

/// Where cells have fewer pixels than this, one cell in each square of `SPACING` pixels gets the arrows.
const LEGIBLE: f32 = 12.0;
const SPACING: f32 = 22.0;

pub(super) fn keys(scene: &Scene) -> impl Iterator<Item = Key> {
    let (mut has_arrow, mut has_dead_end) = (false, false);
    for ways in cells(scene.map.grid.shape()).filter_map(|cell| scene.one_way(cell)) {
        has_arrow |= ways != 0;
        has_dead_end |= ways == 0;
    }
    let arrow = Key::sign(|canvas, (x, y)| draw_ways(canvas, (x + 10.0, y), 8.0, EAST), "one-way cell");
    let dead_end = Key::sign(|canvas, (x, y)| draw_ways(canvas, (x + 10.0, y), 8.0, 0), "cannot be left");
    has_arrow.then_some(arrow).into_iter().chain(has_dead_end.then_some(dead_end))
}

/// Where arrows go, with their ways.
pub(super) fn places(scene: &Scene, sheet: &Sheet) -> Vec<(Point, u8)> {
    let stride = if sheet.scale() >= LEGIBLE { 1 } else { (SPACING / sheet.scale()).ceil() as usize };
    let mut squares = BTreeMap::new();
    for cell @ (row, col) in cells(scene.map.grid.shape()) {
        if let Some(ways) = scene.one_way(cell) {
            squares.entry((row / stride, col / stride)).or_insert_with(|| (sheet.centre(cell), ways));
        }
    }
    squares.into_values().collect()
}

pub(super) fn draw(places: &[(Point, u8)], sheet: &Sheet, canvas: &mut Canvas) {
    let arm = (0.3 * sheet.scale()).clamp(5.0, 20.0);
    places.iter().for_each(|&(centre, ways)| draw_ways(canvas, centre, arm, ways));
}

fn draw_ways(canvas: &mut Canvas, centre @ (x, y): Point, arm: f32, ways: u8) {
    if ways == 0 {
        return canvas.marker(centre, 0.6 * arm, Shape::Cross, INK, PAPER);
    }
    // A lone arrow has room for a tail and a larger head.
    let (tail, head) = if ways.count_ones() == 1 { (-arm, 0.8 * arm) } else { (0.0, 0.5 * arm) };
    let width = (0.15 * arm).max(1.3);
    for (width, colour) in [(width + 1.5, PAPER), (width, INK)] {
        for (_, (down, right)) in WAYS.into_iter().filter(|(way, _)| ways & way != 0) {
            let at = |along: f32| (x + along * f32::from(right), y + along * f32::from(down));
            canvas.line(&[at(tail), at(arm)], width, colour);
            canvas.arrowhead((centre, at(arm)), head, width, colour);
        }
    }
}
