//! Pixels, with smooth shapes and text.

use ab_glyph::{Font, FontRef, ScaleFont, point};

use super::colours::{INK, Rgb, mix};

pub(super) type Point = (f32, f32);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Disc,
    Ring,
    Square,
    Diamond,
    Triangle,
    Cross,
    Steps,
    Funnel,
    Hoop,
    Star,
}

/// How far an offset lies outside a star with five points, one of them at the top.
fn star(x: f32, y: f32, radius: f32) -> f32 {
    const HALF_POINT: f32 = std::f32::consts::PI / 5.0;
    let (tip, notch) = (1.25 * radius, 0.58 * radius);
    // All ten edges are folded onto the one from a tip on the axis to the notch beside it.
    let angle = ((x.atan2(-y) + HALF_POINT).rem_euclid(2.0 * HALF_POINT) - HALF_POINT).abs();
    let from_tip = (x.hypot(y) * angle.cos() - tip, x.hypot(y) * angle.sin());
    let edge = (notch * HALF_POINT.cos() - tip, notch * HALF_POINT.sin());
    let length = edge.0.hypot(edge.1);
    if from_tip.0 * edge.0 + from_tip.1 * edge.1 < 0.0 {
        return from_tip.0.hypot(from_tip.1);
    }
    (from_tip.0 * edge.1 - from_tip.1 * edge.0) / length
}

#[derive(Clone)]
pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

fn font() -> FontRef<'static> {
    FontRef::try_from_slice(dejavu::sans::regular()).expect("the embedded font is valid")
}

pub(super) fn font_bytes() -> usize {
    dejavu::sans::regular().len()
}

pub(super) fn text_width(text: &str, size: f32) -> f32 {
    let font = font().into_scaled(size);
    text.chars().map(|character| font.h_advance(font.glyph_id(character))).sum()
}

impl Canvas {
    pub fn new(width: usize, height: usize, colour: Rgb) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }

    fn blend(&mut self, (x, y): (i64, i64), colour: Rgb, share: f32) {
        if (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y) && share > 0.0 {
            let pixel = &mut self.pixels[y as usize * self.width + x as usize];
            *pixel = mix(*pixel, colour, share.min(1.0));
        }
    }

    /// Paints what lies within `reach` of `centre` and at a negative `distance`, which takes the offset.
    fn paint(&mut self, (x, y): Point, reach: Point, colour: Rgb, distance: impl Fn(f32, f32) -> f32) {
        for row in (y - reach.1 - 1.0) as i64..=(y + reach.1 + 1.0) as i64 {
            for col in (x - reach.0 - 1.0) as i64..=(x + reach.0 + 1.0) as i64 {
                self.blend((col, row), colour, 0.5 - distance(col as f32 + 0.5 - x, row as f32 + 0.5 - y));
            }
        }
    }

    pub fn rectangle(&mut self, (left, top): Point, (width, height): Point, colour: Rgb) {
        let half = (width / 2.0, height / 2.0);
        self.paint((left + half.0, top + half.1), half, colour, |x, y| {
            (x.abs() - half.0).max(y.abs() - half.1)
        });
    }

    /// Moves the whole pixels of a square towards `colour` by `share`.
    pub fn square(&mut self, (x, y): Point, side: f32, colour: Rgb, share: f32) {
        let along = |middle: f32| (middle - side / 2.0).round() as i64..(middle + side / 2.0).round() as i64;
        for row in along(y) {
            along(x).for_each(|col| self.blend((col, row), colour, share));
        }
    }

    /// Two strokes of `length` that meet at `tip`, on a line that comes from `behind`.
    pub fn arrowhead(&mut self, (behind, tip): (Point, Point), length: f32, width: f32, colour: Rgb) {
        const SPREAD: f32 = 0.55;
        let back = (behind.1 - tip.1).atan2(behind.0 - tip.0);
        let barb = |angle: f32| (tip.0 + length * angle.cos(), tip.1 + length * angle.sin());
        self.line(&[barb(back - SPREAD), tip, barb(back + SPREAD)], width, colour);
    }

    /// A line with round ends through `points`, which should be close together.
    pub fn line(&mut self, points: &[Point], width: f32, colour: Rgb) {
        for pair in points.windows(2) {
            let half = ((pair[1].0 - pair[0].0) / 2.0, (pair[1].1 - pair[0].1) / 2.0);
            let (centre, length) =
                ((pair[0].0 + half.0, pair[0].1 + half.1), (half.0.powi(2) + half.1.powi(2)).max(1e-6));
            self.paint(centre, (half.0.abs() + width / 2.0, half.1.abs() + width / 2.0), colour, |x, y| {
                let along = ((x * half.0 + y * half.1) / length).clamp(-1.0, 1.0);
                (x - along * half.0).hypot(y - along * half.1) - width / 2.0
            });
        }
    }

    /// A marker with a rim of `rim`, so that it shows on any ground.
    pub fn marker(&mut self, centre: Point, radius: f32, shape: Shape, colour: Rgb, rim: Rgb) {
        let triangle = |x: f32, y: f32| {
            (0.866 * x.abs() - 0.5 * (y - 0.25 * radius)).max(y - 0.25 * radius) - 0.62 * radius
        };
        let distance = |x: f32, y: f32| match shape {
            Shape::Disc => x.hypot(y) - radius,
            Shape::Ring => (x.hypot(y) - 1.5 * radius).abs() - (0.15 * radius).max(1.0),
            Shape::Square => x.abs().max(y.abs()) - 0.85 * radius,
            Shape::Diamond => (x.abs() + y.abs() - 1.2 * radius) * 0.707,
            Shape::Cross => ((x.abs() - y.abs()).abs() * 0.707 - 0.3 * radius)
                .max((x.abs() + y.abs()) * 0.707 - 1.3 * radius),
            Shape::Triangle => triangle(x, y),
            Shape::Funnel => triangle(x, -y),
            Shape::Hoop => (x.hypot(y) - 0.65 * radius).abs() - 0.22 * radius,
            Shape::Star => star(x, y, radius),
            Shape::Steps => {
                let step = |left: f32, top: f32| (left * radius - x).max(top * radius - y);
                step(-0.9, 0.3).min(step(-0.3, -0.3)).min(step(0.3, -0.9)).max(x.max(y) - 0.9 * radius)
            }
        };
        let reach = (2.0 * radius + 3.0, 2.0 * radius + 3.0);
        // A star is pale, and needs an outline inside its rim, unless it is too small for a rim at all.
        let outline = if shape == Shape::Star && rim != colour { (0.1 * radius).max(1.3) } else { 0.0 };
        self.paint(centre, reach, rim, |x, y| distance(x, y) - outline - 1.5);
        if outline > 0.0 {
            self.paint(centre, reach, INK, |x, y| distance(x, y) - outline);
        }
        self.paint(centre, reach, colour, distance);
    }

    /// `(x, y)` is the left end of the line's middle.
    pub fn text(&mut self, left: Point, text: &str, size: f32, colour: Rgb) {
        self.spread_text(left, text, size, colour, 0);
    }

    /// Text with a rim of `rim`, so that it can be read where lines cross it.
    pub fn rimmed_text(&mut self, left: Point, text: &str, size: f32, colour: Rgb, rim: Rgb) {
        self.spread_text(left, text, size, rim, 2);
        self.text(left, text, size, colour);
    }

    /// With strokes that are `spread` pixels thicker on every side.
    fn spread_text(&mut self, (mut x, y): Point, text: &str, size: f32, colour: Rgb, spread: i64) {
        let font = font().into_scaled(size);
        for character in text.chars() {
            let id = font.glyph_id(character);
            if let Some(outline) =
                font.outline_glyph(id.with_scale_and_position(size, point(x, (y + 0.3 * size).round())))
            {
                let corner = outline.px_bounds().min;
                outline.draw(|col, row, share| {
                    let (col, row) = (corner.x as i64 + i64::from(col), corner.y as i64 + i64::from(row));
                    for row in row - spread..=row + spread {
                        (col - spread..=col + spread).for_each(|col| self.blend((col, row), colour, share));
                    }
                });
            }
            x += font.h_advance(id);
        }
    }
}
