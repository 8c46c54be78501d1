//! The routes as far as they have been walked, with the markers of what happens on them.

use std::collections::BTreeSet;

use gridway::{Cell, Kind, Route};

use super::canvas::{Canvas, Point, Shape};
use super::colours::{self, BREACH, INK, PAPER, ROUTES, Rgb};
use super::ground::MOST_MARKERS;
use super::key::Key;
use super::links::draw_hop;
use super::sheet::Sheet;
use super::waits::{draw_notes, pause};
use crate::Scene;
use crate::links::hops;
use crate::scene::walked;
use crate::waits::{Wait, wait_at, waits};

/// With more breaches than this, a route gets smaller markers for them.
const MANY_BREACHES: usize = 30;
/// The markers on a crowd's routes are smaller than those on one alone, by this factor.
const IN_A_CROWD: f32 = 0.7;
/// The sign of a wait is so much smaller than a marker, so that a start shows from under it.
const WAITED: f32 = 0.7;
/// A marker that lies under another is so much larger.
const UNDER_A_MARK: f32 = 1.5;
/// The radius of an exit's marker, which fits the margin round the map.
const EXIT: f32 = 9.0;

pub(super) struct Routes<'a> {
    pub scene: Scene<'a>,
    pub sheet: &'a Sheet,
}

impl Routes<'_> {
    pub fn draw_lines(&self, time: f64, canvas: &mut Canvas) {
        let width = (0.3 * self.sheet.scale()).clamp(2.5, 18.0);
        if self.scene.is_crowd() {
            self.draw_crowd(time, width, canvas);
        } else {
            self.draw_choices(time, width, canvas);
        }
    }

    /// All in one colour, so that routes that meet read as one stream.
    fn draw_crowd(&self, time: f64, width: f32, canvas: &mut Canvas) {
        for (width, colour) in [(width + 2.0, PAPER), (width, ROUTES[0])] {
            for route in self.scene.routes {
                self.draw_walks(route, time, width, colour, canvas);
            }
        }
        self.draw_hops(self.scene.routes, time, width, ROUTES[0], canvas);
    }

    /// One traveller's route, or its trade-offs.
    fn draw_choices(&self, time: f64, width: f32, canvas: &mut Canvas) {
        let routes = self.scene.routes;
        if let Some(route) = routes.first().filter(|_| self.scene.body > 1) {
            self.draw_body(walked(route, time), canvas);
        }
        for (index, route) in routes.iter().enumerate().rev() {
            let colour = self.colour(index);
            // Later routes are wider, so that they show from under the earlier ones.
            let width = width * if routes.len() > 1 { 0.7 + 0.45 * index.min(3) as f32 } else { 1.0 };
            if index + 1 == routes.len() {
                self.draw_walks(route, time, width + 2.0, PAPER, canvas);
            }
            self.draw_walks(route, time, width, colour, canvas);
            self.draw_hops(&routes[index..=index], time, width, colour, canvas);
        }
        if let Some(route) = routes.first() {
            self.draw_waypoints(route, canvas);
        }
    }

    fn radius(&self) -> f32 {
        self.sheet.marker_radius() * if self.scene.is_crowd() { IN_A_CROWD } else { 1.0 }
    }

    /// The travellers, exits and breaches. Each grows where another marker will lie on it, to show round that.
    pub fn draw_under_marks(&self, time: f64, canvas: &mut Canvas) {
        let (radius, map) = (self.radius(), self.scene.map);
        for (index, route) in self.scene.routes.iter().enumerate().rev() {
            let last = route.path()[route.path().len() - 1];
            if self.has_left(route, time) {
                let way = self.scene.way_out(last);
                draw_exit(canvas, self.beyond(last), way, self.colour(index));
            } else if time.is_finite() {
                self.draw_traveller(index, time, radius, canvas);
            }
        }
        for route in self.scene.routes.iter().rev() {
            let size = if route.breaches() > MANY_BREACHES { 0.5 * radius } else { radius };
            for &cell in walked(route, time).iter().filter(|&&cell| map.grid.kind(cell) == Some(Kind::Wall)) {
                let size = if map.goals.contains(cell) { UNDER_A_MARK * radius } else { size };
                canvas.marker(self.sheet.centre(cell), size, Shape::Diamond, BREACH, PAPER);
            }
        }
    }

    fn has_left(&self, route: &Route, time: f64) -> bool {
        route.exits() && time >= self.scene.end_of(route)
    }

    fn colour(&self, index: usize) -> Rgb {
        ROUTES[if self.scene.is_crowd() { 0 } else { index.min(ROUTES.len() - 1) }]
    }

    /// The point just off the map from a cell on its border.
    fn beyond(&self, cell: Cell) -> Point {
        let ((x, y), (down, right)) = (self.sheet.centre(cell), self.scene.way_out(cell));
        let to_edge = if down + right > 0 { self.scene.body as f32 - 0.5 } else { 0.5 };
        let distance = to_edge * self.sheet.scale() + EXIT + 2.0;
        (x + f32::from(right) * distance, y + f32::from(down) * distance)
    }

    /// The other markers of what happens on the routes, and those of the starts that have none.
    pub fn draw_events(&self, time: f64, canvas: &mut Canvas) {
        let (is_crowd, radius) = (self.scene.is_crowd(), self.radius());
        for (index, route) in self.scene.routes.iter().enumerate().rev() {
            let walked = walked(route, time);
            if let Some(cell) =
                route.tightest().filter(|cell| index == 0 && !is_crowd && walked.contains(cell))
            {
                canvas.marker(self.sheet.centre(cell), radius, Shape::Ring, INK, PAPER);
            }
            if !route.reached() {
                let end = self.sheet.centre(route.path()[route.path().len() - 1]);
                canvas.marker(end, radius, Shape::Square, ROUTES[0], PAPER);
            }
        }
        self.draw_waits(time, radius, canvas);
        let stranded = self.scene.stranded.unwrap_or_default();
        let radius = self.sheet.marker_radius() * if stranded.len() <= MOST_MARKERS { 1.1 } else { 0.4 };
        for &cell in stranded {
            canvas.marker(self.sheet.centre(cell), radius, Shape::Cross, colours::STRANDED, PAPER);
        }
    }

    /// Over the markers of all routes, so that no breach hides one. A still says how long each is.
    fn draw_waits(&self, time: f64, radius: f32, canvas: &mut Canvas) {
        let routes = self.scene.routes;
        let waited: Vec<Wait> = routes.iter().flat_map(waits).filter(|wait| wait.from <= time).collect();
        for wait in &waited {
            pause(canvas, self.sheet.centre(wait.cell), WAITED * radius, INK);
        }
        if !time.is_finite() {
            draw_notes(waited, self.sheet, canvas);
            return;
        }
        for (index, route) in routes.iter().enumerate().rev() {
            let here = walked(route, time).last();
            // The signs have covered a traveller who is on one.
            if here.is_some_and(|&here| waits(route).any(|wait| wait.cell == here))
                && !self.has_left(route, time)
            {
                self.draw_traveller(index, time, radius, canvas);
            }
        }
    }

    fn draw_traveller(&self, index: usize, time: f64, radius: f32, canvas: &mut Canvas) {
        let (route, map) = (&self.scene.routes[index], self.scene.map);
        let walked = walked(route, time);
        let cell = walked[walked.len() - 1];
        let (here, colour) = (self.sheet.centre(cell), self.colour(index));
        if wait_at(route, time).is_some() {
            canvas.marker(here, 1.4 * radius, Shape::Disc, colour, PAPER);
            return pause(canvas, here, 0.9 * radius, colour);
        }
        let is_marked = [&map.starts, &map.goals, &map.fires].iter().any(|marks| marks.contains(cell));
        let is_covered = is_marked || map.grid.kind(cell) == Some(Kind::Wall);
        let size = if is_covered { UNDER_A_MARK * self.sheet.marker_radius() } else { radius };
        canvas.marker(here, size, Shape::Disc, colour, PAPER);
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
        let hops: BTreeSet<(Cell, Cell)> = hops(route, usize::MAX).collect();
        for (ends, line) in route.waypoints().windows(2).zip(points.windows(2)) {
            if !hops.contains(&(ends[0], ends[1])) {
                canvas.line(line, 2.0, INK);
            }
        }
        for point in points {
            canvas.marker(point, 0.5 * self.sheet.marker_radius(), Shape::Disc, INK, PAPER);
        }
    }

    /// Each link once, however many of the routes have taken it.
    fn draw_hops(&self, routes: &[Route], time: f64, width: f32, colour: Rgb, canvas: &mut Canvas) {
        let with_links = routes.iter().filter(|route| !route.links().is_empty());
        let taken: BTreeSet<_> =
            with_links.flat_map(|route| hops(route, walked(route, time).len())).collect();
        for hop in taken {
            draw_hop(self.sheet, canvas, hop, width, colour);
        }
    }

    /// The walked part as a line, which breaks off at each link.
    fn draw_walks(&self, route: &Route, time: f64, width: f32, colour: Rgb, canvas: &mut Canvas) {
        let (walked, mut first) = (walked(route, time), 0);
        for &last in route.links().iter().take_while(|&&index| index + 1 < walked.len()) {
            canvas.line(&self.line(&walked[first..=last], false), width, colour);
            first = last + 1;
        }
        canvas.line(&self.line(&walked[first..], self.has_left(route, time)), width, colour);
    }

    /// The cells' points, less those that would fall within a pixel of the one before.
    fn line(&self, walked: &[Cell], exits: bool) -> Vec<Point> {
        let mut points: Vec<Point> = Vec::new();
        for next in walked.iter().map(|&cell| self.sheet.centre(cell)) {
            if points.last().is_none_or(|kept| (next.0 - kept.0).abs().max((next.1 - kept.1).abs()) >= 0.9) {
                points.push(next);
            }
        }
        if exits {
            points.push(self.beyond(walked[walked.len() - 1]));
        }
        points
    }
}

/// A disc with an arrow that points away from the map.
fn draw_exit(canvas: &mut Canvas, (x, y): Point, (down, right): (i8, i8), colour: Rgb) {
    let arm = (0.55 * EXIT * f32::from(right), 0.55 * EXIT * f32::from(down));
    let ends = ((x - arm.0, y - arm.1), (x + arm.0, y + arm.1));
    canvas.marker((x, y), EXIT, Shape::Disc, colour, PAPER);
    canvas.line(&[ends.0, ends.1], 2.0, PAPER);
    canvas.arrowhead(ends, 0.6 * EXIT, 2.0, PAPER);
}

pub(super) fn exit_key() -> Key {
    Key::sign(|canvas, (x, y)| draw_exit(canvas, (x + 11.0, y), (0, 1), ROUTES[0]), "exit")
}
