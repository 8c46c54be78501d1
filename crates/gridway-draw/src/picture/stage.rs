//! A scene at any moment: the ground, the hazard, and the routes with their markers.

use gridway::{Cell, Field, Kind};

use super::canvas::Canvas;
use super::closures::{closed_key, draw_closed};
use super::colours::{self, REACH, Rgb, WALL, mix, share};
use super::ground::{draw_marks, obstacle, shading};
use super::legend::keys;
use super::routes::Routes;
use super::sheet::{Sheet, average};
use super::signs::Signs;
use crate::Scene;
use crate::scene::{cost_range, range};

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
    /// The first frame in which the hazard has left again.
    passed: u8,
}

pub(super) struct Stage<'a> {
    scene: Scene<'a>,
    sheet: Sheet,
    signs: Signs,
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
        let costs = cost_range(scene.map);
        let times = scene.arrival.and_then(|arrival| range(arrival.finite().map(|(_, time)| time)));
        let times = times.map(|(first, last)| (first, last.min(horizon).max(first)));
        let mut keys = keys(&scene, costs, times, horizon.is_finite());
        keys.extend((horizon.is_finite() && scene.closures().next().is_some()).then(closed_key));
        let (signs, sheet) = Signs::with_sheet(&scene, room, keys);
        Self { scene, sheet, signs, moments, costs, times }
    }

    /// The picture's width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.sheet.blank.width, self.sheet.blank.height)
    }

    /// In the order of the sheet's samples.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let Self { scene, moments, costs, times, .. } = *self;
        let grid = &scene.map.grid;
        let time_in =
            |field: Option<&Field>, cell| field.and_then(|field| field.get(cell)).unwrap_or(f64::INFINITY);
        let shade_at = shading(grid, &self.sheet);
        // A still shows everywhere that the hazard comes, whether or not it stays.
        let passes = moments[0].is_finite() && scene.stay_range().is_some();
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
                passed: if passes { self.frame_after_hazard(cells) } else { NEVER },
            }
        })
    }

    /// The first frame in which the hazard has left all of these cells that it comes to.
    fn frame_after_hazard(&self, cells: impl Iterator<Item = Cell>) -> u8 {
        let stays = cells.map(|cell| self.scene.burning(cell)).filter(|&(comes, _)| comes < f64::INFINITY);
        let latest = stays.map(|(_, leaves)| leaves).fold(f64::NEG_INFINITY, f64::max);
        self.moments.partition_point(|&time| time < latest) as u8
    }

    /// The scene at one of its moments, on its [`spots`](Self::spots).
    pub fn at(&self, frame: usize, spots: impl Iterator<Item = Spot>) -> Canvas {
        let time = self.moments[frame];
        let colour = |spot: Spot| {
            let has_come = |first: u8| usize::from(first) <= frame;
            let burns = has_come(spot.arrival) && !has_come(spot.passed);
            let ground = if burns { spot.burnt } else { spot.calm };
            match (has_come(spot.reach), burns && time.is_finite()) {
                (false, _) => ground,
                (true, true) => colours::overrun(spot.calm),
                (true, false) => mix(spot.calm, REACH, 0.7),
            }
        };
        let mut canvas = self.sheet.filled(self.scene.caption, spots.map(colour));
        let routes = Routes { scene: self.scene, sheet: &self.sheet };
        self.signs.draw_under_routes(&self.sheet, &mut canvas);
        routes.draw_lines(time, &mut canvas);
        self.signs.draw_over_routes(&self.sheet, &mut canvas);
        routes.draw_under_marks(time, &mut canvas);
        draw_marks(&self.scene, &self.sheet, &mut canvas);
        draw_closed(&self.scene.closed_at(time), &self.sheet, &mut canvas);
        routes.draw_events(time, &mut canvas);
        canvas
    }
}
