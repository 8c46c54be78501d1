//! A scene at any moment: the ground, the hazard, and the routes with their markers.

use gridway::{Cell, Field, Kind, Route};

use super::canvas::{Canvas, Point, Rgb, Shape, mix};
use super::colours::{self, BREACH, INK, PAPER, REACH, ROUTES, WALL, share};
use super::ground::{MOST_MARKERS, draw_marks, obstacle, shading};
use super::legend::keys;
use super::sheet::{Sheet, average};
use crate::Scene;
use crate::scene::{cost_range, range, walked};

/// With more breaches than this, a route gets smaller markers for them.
const MANY_BREACHES: usize = 30;
/// The markers on a crowd's routes are smaller than those on one alone, by this factor.
const IN_A_CROWD: f32 = 0.7;

/// The frame of what never happens.
const NEVER: u8 = u8::MAX;

/// One pixel of the map. An animation keeps them, so that cells are looked up once for all its frames.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    calm: Rgb,
    burnt: Rgb,
    /// The first frames in which the hazard, and the traveller, can be here.
    arrival: u8,
    reach: u8,
}

pub(super) struct Stage<'a> {
    scene: Scene<'a>,
    sheet: Sheet,
    /// The time of each frame, in order. Infinity shows all of time at once.
    moments: &'a [f64],
    /// The ranges of the costs, and of the arrival times that the bands span.
    costs: (f64, f64),
    times: Option<(f64, f64)>,
}

impl<'a> Stage<'a> {
    /// The bands span the arrival times up to the last moment; later ones share the last band.
    pub fn new(scene: Scene<'a>, room: usize, moments: &'a [f64]) -> Self {
        let horizon = moments[moments.len() - 1];
        let (grid, costs) = (&scene.map.grid, cost_range(scene.map));
        let times = scene.arrival.and_then(|arrival| range(arrival.finite().map(|(_, time)| time)));
        let times = times.map(|(first, last)| (first, last.min(horizon).max(first)));
        let sheet = Sheet::new(grid.shape(), room, &keys(&scene, costs, times));
        Self { scene, sheet, moments, costs, times }
    }

    /// The picture's width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.sheet.blank.width, self.sheet.blank.height)
    }

    /// In reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let Self { scene, moments, costs, times, .. } = *self;
        let grid = &scene.map.grid;
        let time_in =
            |field: Option<&Field>, cell| field.and_then(|field| field.get(cell)).unwrap_or(f64::INFINITY);
        let shade_at = shading(grid, &self.sheet);
        self.sheet.samples().map(move |(pixel, cells)| {
            let shade = shade_at(cells.clone().next());
            let dearness = |cell| share(grid.cost(cell).unwrap_or(0.0), costs);
            let calm = |cell| obstacle(grid, cell, pixel).unwrap_or_else(|| colours::of_cost(dearness(cell)));
            let burns =
                |cell| time_in(scene.arrival, cell) < f64::INFINITY && grid.kind(cell) == Some(Kind::Floor);
            let burnt = |cell| match times {
                Some(times) if burns(cell) => mix(
                    colours::of_band(share(time_in(scene.arrival, cell), times)),
                    WALL,
                    0.4 * dearness(cell),
                ),
                Some(times) if time_in(scene.arrival, cell) < f64::INFINITY && grid.is_off_limits(cell) => {
                    mix(colours::of_band(share(time_in(scene.arrival, cell), times)), calm(cell), 0.5)
                }
                _ => calm(cell),
            };
            let first_frame = |field, delay: f64| {
                let earliest = cells.clone().map(|cell| time_in(field, cell)).fold(f64::INFINITY, f64::min);
                if earliest == f64::INFINITY {
                    NEVER
                } else {
                    moments.partition_point(|&time| time < delay + earliest) as u8
                }
            };
            Spot {
                calm: colours::shaded(average(cells.clone().map(calm)), shade),
                burnt: colours::shaded(average(cells.clone().map(burnt)), shade),
                arrival: first_frame(scene.arrival, 0.0),
                reach: first_frame(scene.reach, scene.depart),
            }
        })
    }

    /// The scene at one of its moments, on its [`spots`](Self::spots).
    pub fn at(&self, frame: usize, spots: impl Iterator<Item = Spot>) -> Canvas {
        let time = self.moments[frame];
        let colour = |spot: Spot| {
            let has_come = |first: u8| usize::from(first) <= frame;
            let ground = if has_come(spot.arrival) { spot.burnt } else { spot.calm };
            match (has_come(spot.reach), has_come(spot.arrival) && time.is_finite()) {
                (false, _) => ground,
                (true, true) => mix(ground, REACH, 0.3),
                (true, false) => mix(spot.calm, REACH, 0.7),
            }
        };
        let mut canvas = self.sheet.filled(self.scene.caption, spots.map(colour));
        let width = (0.3 * self.sheet.scale()).clamp(2.5, 18.0);
        if self.scene.is_crowd() {
            self.draw_crowd(time, width, &mut canvas);
        } else {
            self.draw_choices(time, width, &mut canvas);
        }
        draw_marks(&self.scene, &self.sheet, &mut canvas);
        self.draw_events(time, &mut canvas);
        canvas
    }

    /// All in one colour, so that routes that meet read as one stream.
    fn draw_crowd(&self, time: f64, width: f32, canvas: &mut Canvas) {
        for (width, colour) in [(width + 2.0, PAPER), (width, ROUTES[0])] {
            for route in self.scene.routes {
                canvas.line(&self.line(route, walked(route, time)), width, colour);
            }
        }
    }

    /// One traveller's route, or its trade-offs.
    fn draw_choices(&self, time: f64, width: f32, canvas: &mut Canvas) {
        let routes = self.scene.routes;
        if let Some(route) = routes.first().filter(|_| self.scene.body > 1) {
            self.draw_body(walked(route, time), canvas);
        }
        for (index, route) in routes.iter().enumerate().rev() {
            let line = self.line(route, walked(route, time));
            // Later routes are wider, so that they show from under the earlier ones.
            let width = width * if routes.len() > 1 { 0.7 + 0.45 * index.min(3) as f32 } else { 1.0 };
            if index + 1 == routes.len() {
                canvas.line(&line, width + 2.0, PAPER);
            }
            canvas.line(&line, width, ROUTES[index.min(ROUTES.len() - 1)]);
        }
        if let Some(route) = routes.first() {
            self.draw_waypoints(route, canvas);
        }
    }

    /// The markers of what happens on the routes, and of the starts that have none.
    fn draw_events(&self, time: f64, canvas: &mut Canvas) {
        let is_crowd = self.scene.is_crowd();
        let radius = self.sheet.marker_radius() * if is_crowd { IN_A_CROWD } else { 1.0 };
        for (index, route) in self.scene.routes.iter().enumerate().rev() {
            let walked = walked(route, time);
            let size = if route.breaches() > MANY_BREACHES { 0.5 * radius } else { radius };
            for &cell in walked.iter().filter(|&&cell| self.scene.map.grid.kind(cell) == Some(Kind::Wall)) {
                canvas.marker(self.sheet.centre(cell), size, Shape::Diamond, BREACH, PAPER);
            }
            if let Some(cell) =
                route.tightest().filter(|cell| index == 0 && !is_crowd && walked.contains(cell))
            {
                canvas.marker(self.sheet.centre(cell), radius, Shape::Ring, INK, PAPER);
            }
            if !route.reached() {
                let end = self.sheet.centre(route.path()[route.path().len() - 1]);
                canvas.marker(end, radius, Shape::Square, ROUTES[0], PAPER);
            }
            if time.is_finite() {
                canvas.marker(
                    self.sheet.centre(walked[walked.len() - 1]),
                    radius,
                    Shape::Disc,
                    ROUTES[if is_crowd { 0 } else { index.min(ROUTES.len() - 1) }],
                    PAPER,
                );
            }
        }
        let stranded = self.scene.stranded.unwrap_or_default();
        let radius = self.sheet.marker_radius() * if stranded.len() <= MOST_MARKERS { 1.1 } else { 0.4 };
        for &cell in stranded {
            canvas.marker(self.sheet.centre(cell), radius, Shape::Cross, colours::STRANDED, PAPER);
        }
    }

    /// The ground that the body passes over, and its square where it is now.
    fn draw_body(&self, walked: &[Cell], canvas: &mut Canvas) {
        let (half, side) = (0.5 * self.sheet.scale(), self.scene.body as f32 * self.sheet.scale());
        let corner = |cell| (self.sheet.centre(cell).0 - half, self.sheet.centre(cell).1 - half);
        for &cell in walked {
            canvas.rectangle(corner(cell), (side, side), colours::BODY);
        }
        let (x, y) = corner(walked[walked.len() - 1]);
        canvas.line(&[(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)], 2.0, ROUTES[0]);
    }

    fn draw_waypoints(&self, route: &Route, canvas: &mut Canvas) {
        let points: Vec<Point> = route.waypoints().iter().map(|&cell| self.sheet.centre(cell)).collect();
        canvas.line(&points, 2.0, INK);
        for point in points {
            canvas.marker(point, 0.5 * self.sheet.marker_radius(), Shape::Disc, INK, PAPER);
        }
    }

    /// The points of the walked part, less those that would fall within a pixel of the one before.
    fn line(&self, route: &Route, walked: &[Cell]) -> Vec<Point> {
        let mut points: Vec<Point> = Vec::new();
        for next in walked.iter().map(|&cell| self.sheet.centre(cell)) {
            if points.last().is_none_or(|kept| (next.0 - kept.0).abs().max((next.1 - kept.1).abs()) >= 0.9) {
                points.push(next);
            }
        }
        if route.exits() && walked.len() == route.path().len() {
            let (end, beyond) = (self.sheet.centre(walked[walked.len() - 1]), 0.5 * self.sheet.scale() + 8.0);
            let (down, right) = crate::terminal::way_out(walked[walked.len() - 1], self.scene.last_row());
            points.push((end.0 + f32::from(right) * beyond, end.1 + f32::from(down) * beyond));
        }
        points
    }
}
