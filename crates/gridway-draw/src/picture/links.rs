//! Links and stairs: a marker on each end, and arrows that arch over the map so as not to be taken for a walk.

use gridway::Cell;

use super::canvas::{Canvas, Point, Shape};
use super::colours::{LINK, PAPER, ROUTES, Rgb, STAIRS};
use super::key::Key;
use super::sheet::Sheet;
use crate::Scene;
use crate::links::Arrow;

/// An arch rises by this share of its length, up to so many pixels.
const RISE: f32 = 0.2;
const HIGHEST_RISE: f32 = 44.0;
/// The pixels between the points of an arch.
const GRAIN: f32 = 2.0;
const SHAFT: f32 = 2.0;
const HEAD: f32 = 10.0;
/// With more ends than this, their markers keep within their cells.
const MANY_ENDS: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    Exit,
    Entrance,
    Stairs,
}

impl End {
    fn of(is_stairs: bool) -> [Self; 2] {
        if is_stairs { [Self::Stairs; 2] } else { [Self::Entrance, Self::Exit] }
    }

    fn look(self) -> (Shape, Rgb) {
        match self {
            Self::Stairs => (Shape::Steps, STAIRS),
            Self::Entrance => (Shape::Funnel, LINK),
            Self::Exit => (Shape::Hoop, LINK),
        }
    }

    fn draw(self, canvas: &mut Canvas, centre: Point, radius: f32) {
        canvas.marker(centre, radius, self.look().0, self.look().1, PAPER);
    }
}

pub(super) struct Links {
    ends: Vec<(End, Cell)>,
    arrows: Vec<Arrow>,
}

impl Links {
    pub fn of(scene: &Scene) -> Self {
        let mut ends = Vec::new();
        for link in scene.links() {
            ends.extend(End::of(link.is_stairs()).into_iter().zip(<[Cell; 2]>::from(link.ends())));
        }
        ends.sort_unstable();
        ends.dedup();
        Self { ends, arrows: scene.arrows() }
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let keys = [
            (End::Stairs, Key::long_sign(|canvas, left| sample(canvas, left, true), "stairs")),
            (End::Entrance, Key::long_sign(|canvas, left| sample(canvas, left, false), "one-way link")),
        ];
        keys.into_iter().filter(|(kind, _)| self.ends.iter().any(|(end, _)| end == kind)).map(|(_, key)| key)
    }

    fn radius(&self, sheet: &Sheet) -> f32 {
        if self.ends.len() <= MANY_ENDS {
            sheet.marker_radius()
        } else {
            sheet.marker_radius().min(0.4 * sheet.scale())
        }
    }

    pub fn draw_ends(&self, sheet: &Sheet, canvas: &mut Canvas) {
        let radius = self.radius(sheet);
        for &(end, cell) in &self.ends {
            if sheet.has_large_cells() || self.ends.len() <= MANY_ENDS {
                end.draw(canvas, sheet.centre(cell), radius);
            } else {
                canvas.square(sheet.centre(cell), sheet.scale().max(3.0), end.look().1, 1.0);
            }
        }
    }

    pub fn draw_arrows(&self, sheet: &Sheet, canvas: &mut Canvas) {
        for &Arrow { from, to, is_stairs } in &self.arrows {
            draw_arrow(canvas, &arch(sheet, from, to), self.radius(sheet) + 2.0, is_stairs);
        }
    }
}

fn sample(canvas: &mut Canvas, (left, y): Point, is_stairs: bool) {
    let points: Vec<Point> = (0..=54u8).map(|x| (left + 8.0 + f32::from(x), y)).collect();
    draw_arrow(canvas, &points, 11.0, is_stairs);
    for (end, centre) in End::of(is_stairs).into_iter().zip([points[0], points[points.len() - 1]]) {
        end.draw(canvas, centre, 7.0);
    }
}

/// The same curve whichever end it is drawn from. Between the lower halves of storeys it hangs, and so keeps off them.
fn arch(sheet: &Sheet, from: Cell, to: Cell) -> Vec<Point> {
    let hangs = sheet.is_low(from) && sheet.is_low(to);
    let (from, to) = (sheet.centre(from), sheet.centre(to));
    let (right, down) = (to.0 - from.0, to.1 - from.1);
    let length = right.hypot(down).max(GRAIN);
    let rise =
        RISE.min(HIGHEST_RISE / length) * if ((right, down) > (0.0, 0.0)) != hangs { 1.0 } else { -1.0 };
    let count = (length / GRAIN).ceil();
    let point = |index: usize| {
        let along = index as f32 / count;
        let lift = 4.0 * rise * along * (1.0 - along);
        (from.0 + along * right + lift * down, from.1 + along * down - lift * right)
    };
    (0..=count as usize).map(point).collect()
}

/// It stops `clear` pixels short of the ends of its `points`, if it is long enough.
fn draw_arrow(canvas: &mut Canvas, points: &[Point], clear: f32, is_stairs: bool) {
    let (first, last) = (points[0], points[points.len() - 1]);
    let near = points.iter().take_while(|point| (point.0 - first.0).hypot(point.1 - first.1) < clear).count();
    let skipped = near.min(points.len().saturating_sub(2) / 3);
    let shaft = &points[skipped..points.len() - skipped];
    let head = HEAD.min(0.4 * (last.0 - first.0).hypot(last.1 - first.1));
    let colour = End::of(is_stairs)[0].look().1;
    for (width, colour) in [(SHAFT + 2.0, PAPER), (SHAFT, colour)] {
        canvas.line(shaft, width, colour);
        canvas.arrowhead((shaft[shaft.len() - 2], shaft[shaft.len() - 1]), head, width, colour);
        if is_stairs {
            canvas.arrowhead((shaft[1], shaft[0]), head, width, colour);
        }
    }
}

/// A route's move along a link, as dots on the link's arch.
pub(super) fn draw_hop(
    sheet: &Sheet,
    canvas: &mut Canvas,
    (from, to): (Cell, Cell),
    width: f32,
    colour: Rgb,
) {
    let radius = (0.4 * width).clamp(2.5, 5.0);
    for &point in arch(sheet, from, to).iter().step_by((4.0 * radius / GRAIN) as usize) {
        canvas.marker(point, radius, Shape::Disc, colour, PAPER);
    }
}

pub(super) fn hop_key() -> Key {
    let dots = |canvas: &mut Canvas, (left, y): Point| {
        for x in [2.0, 10.0, 18.0] {
            canvas.marker((left + x, y), 2.8, Shape::Disc, ROUTES[0], PAPER);
        }
    };
    Key::sign(dots, "route by a link")
}
