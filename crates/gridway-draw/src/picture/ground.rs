//! What every picture shows of the map: obstacles, relief and marks.

use gridway::{Cell, Cells, Grid, Kind};

use super::canvas::{Canvas, Shape};
use super::colours::{self, BLOCKED, GOAL, HATCH, PAPER, Rgb, SOURCE, START, WALL};
use super::key::Key;
use super::sheet::Sheet;
use crate::Scene;
use crate::relief::Relief;

/// More marks than this are a region, not points to put markers on.
pub(super) const MOST_MARKERS: usize = 200;

/// The colour of what is not floor. Blocked cells are hatched, so that they are not taken for dear ones.
pub(super) fn obstacle(grid: &Grid, cell: Cell, (x, y): (usize, usize)) -> Option<Rgb> {
    match grid.kind(cell)? {
        Kind::Floor => None,
        Kind::Wall => Some(WALL),
        Kind::Blocked if grid.is_off_limits(cell) => {
            Some(if (x + y) % 8 < 2 { colours::OFF_LIMITS_HATCH } else { colours::OFF_LIMITS })
        }
        Kind::Blocked => Some(if (x + y) % 8 < 2 { HATCH } else { BLOCKED }),
    }
}

/// The shade of a pixel, from the first cell under it. What is not floor stays flat, so that it matches the legend.
pub(super) fn shading<'a>(grid: &'a Grid, sheet: &Sheet) -> impl Fn(Option<Cell>) -> i8 + use<'a> {
    let relief = Relief::of(grid, sheet.scale().recip() as usize);
    move |first| match relief.zip(first) {
        Some((relief, cell)) if grid.kind(cell) == Some(Kind::Floor) => relief.shade(cell),
        _ => 0,
    }
}

pub(super) fn obstacle_keys(scene: &Scene) -> impl Iterator<Item = Key> {
    let (grid, layout) = (&scene.map.grid, scene.layout());
    // Each is told by its colour between the lines of the hatching.
    let kinds = [(WALL, "wall"), (BLOCKED, "blocked"), (colours::OFF_LIMITS, "off limits")].into_iter();
    let present = kinds
        .filter(move |(colour, _)| layout.cells().any(|cell| obstacle(grid, cell, (0, 2)) == Some(*colour)));
    present.map(|(colour, name)| Key::Swatch(colour, name.into()))
}

fn marks<'a>(scene: &Scene<'a>) -> [(&'a Cells, Shape, Rgb, &'static str); 3] {
    let map = scene.map;
    [
        (&map.starts, Shape::Disc, START, "start"),
        (&map.goals, Shape::Star, GOAL, "goal"),
        (&map.fires, Shape::Triangle, SOURCE, "fire"),
    ]
}

pub(super) fn mark_keys(scene: &Scene) -> impl Iterator<Item = Key> {
    let present = marks(scene).into_iter().filter(|(cells, ..)| !cells.is_empty());
    present.map(|(_, shape, colour, name)| Key::Marker(shape, colour, name.into()))
}

pub(super) fn draw_marks(scene: &Scene, sheet: &Sheet, canvas: &mut Canvas) {
    for (cells, shape, colour, _) in marks(scene).into_iter().rev() {
        let (radius, rim) = if cells.len() <= MOST_MARKERS {
            (sheet.marker_radius(), PAPER)
        } else {
            (0.2 * sheet.scale(), colour)
        };
        cells.iter().for_each(|cell| canvas.marker(sheet.centre(cell), radius, shape, colour, rim));
    }
}
