//! A scene at any moment: the ground, the hazard, and the routes with their markers.

use gridway::{Cell, Cells, Field, Grid, Kind, Route};

use super::canvas::{Canvas, Point, Rgb, Shape, mix};
use super::colours::{self, BLOCKED, BREACH, HATCH, INK, PAPER, REACH, ROUTES, SOURCE, START, WALL, share};
use super::sheet::{Key, Sheet, average};
use crate::scene::{cells, cost_range, range, walked};
use crate::{Scene, number};

/// With more breaches than this, a route gets smaller markers for them.
const MANY_BREACHES: usize = 30;
/// More marks than this are a region, not points to put markers on.
const MOST_MARKERS: usize = 200;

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

pub(super) fn obstacle_keys(grid: &Grid) -> impl Iterator<Item = Key> {
    // Each is told by its colour between the lines of the hatching.
    let kinds = [(WALL, "wall"), (BLOCKED, "blocked"), (colours::OFF_LIMITS, "off limits")].into_iter();
    let present = kinds
        .filter(|(colour, _)| cells(grid.shape()).any(|cell| obstacle(grid, cell, (0, 2)) == Some(*colour)));
    present.map(|(colour, name)| Key::Swatch(colour, name.into()))
}

fn marks<'a>(scene: &Scene<'a>) -> [(&'a Cells, Shape, Rgb, &'static str); 3] {
    let map = scene.map;
    [
        (&map.starts, Shape::Disc, START, "start"),
        (&map.goals, Shape::Square, INK, "goal"),
        (&map.fires, Shape::Triangle, SOURCE, "source"),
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
        self.sheet.samples().map(move |(pixel, cells)| {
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
            let first_frame = |field| {
                let earliest = cells.clone().map(|cell| time_in(field, cell)).fold(f64::INFINITY, f64::min);
                if earliest == f64::INFINITY {
                    NEVER
                } else {
                    moments.partition_point(|&time| time < earliest) as u8
                }
            };
            Spot {
                calm: average(cells.clone().map(calm)),
                burnt: average(cells.clone().map(burnt)),
                arrival: first_frame(scene.arrival),
                reach: first_frame(scene.reach),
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
        let (routes, radius) = (self.scene.routes, self.sheet.marker_radius());
        let width = (0.3 * self.sheet.scale()).clamp(2.5, 18.0);
        if let Some(route) = routes.first().filter(|_| self.scene.body > 1) {
            self.draw_body(walked(route, time), &mut canvas);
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
            self.draw_waypoints(route, &mut canvas);
        }
        draw_marks(&self.scene, &self.sheet, &mut canvas);
        for (index, route) in routes.iter().enumerate().rev() {
            let walked = walked(route, time);
            let size = if route.breaches() > MANY_BREACHES { 0.5 * radius } else { radius };
            for &cell in walked.iter().filter(|&&cell| self.scene.map.grid.kind(cell) == Some(Kind::Wall)) {
                canvas.marker(self.sheet.centre(cell), size, Shape::Diamond, BREACH, PAPER);
            }
            if let Some(cell) = route.tightest().filter(|cell| index == 0 && walked.contains(cell)) {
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
                    ROUTES[index.min(ROUTES.len() - 1)],
                    PAPER,
                );
            }
        }
        canvas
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

fn keys(scene: &Scene, costs: (f64, f64), times: Option<(f64, f64)>) -> Vec<Key> {
    let routes = scene.routes;
    let mut keys: Vec<Key> = mark_keys(scene).collect();
    keys.extend(routes.iter().zip(ROUTES).enumerate().map(|(index, (route, colour))| {
        let label = match routes.len() - index {
            _ if routes.len() == 1 => "route".into(),
            more @ 2.. if index + 1 == ROUTES.len() => format!("{more} dearer routes"),
            _ => format!(
                "cost {}, steps {}, breaches {}",
                number(route.cost(), 5),
                route.steps(),
                route.breaches()
            ),
        };
        Key::Line(colour, label)
    }));
    if routes.iter().any(|route| route.breaches() > 0) {
        keys.push(Key::Marker(Shape::Diamond, BREACH, "breach".into()));
    }
    if let Some(slack) = routes.first().and_then(Route::slack) {
        keys.push(Key::Marker(Shape::Ring, INK, format!("tightest point, slack {}", number(slack, 4))));
    }
    if let Some(route) = routes.first() {
        if !route.waypoints().is_empty() {
            keys.push(Key::Line(INK, "waypoints".into()));
        }
        if scene.body > 1 {
            keys.push(Key::Swatch(colours::BODY, "under the body".into()));
        }
        if !route.reached() {
            keys.push(Key::Marker(Shape::Square, ROUTES[0], "nearest to the goal".into()));
        }
    }
    if scene.reach.is_some() {
        keys.push(Key::Swatch(mix(colours::FLOOR, REACH, 0.7), "within reach".into()));
    }
    keys.extend(obstacle_keys(&scene.map.grid));
    if costs.0 < costs.1 {
        keys.push(Key::Scale(colours::of_cost, costs, "cost".into()));
    }
    if let Some(times) = times {
        keys.push(Key::Scale(colours::of_band, times, "hazard arrives".into()));
    }
    keys
}
