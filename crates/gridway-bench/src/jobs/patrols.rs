//! The earliest arrival across a map on which patrols walk to and fro.

use fastrand::Rng;
use gridway::{Cell, Cells, Closure, Grid, Kind, Minimize, Query, Searcher};

use super::common::forgetful;
use crate::baselines::space_time::{SpaceTime, Span, Timetable};
use crate::baselines::textbook::SIDES;
use crate::levels::Level;
use crate::maps::{Board, cells};
use crate::table::{Table, Timing};

pub const SIDE: usize = 512;
/// On a map of that side.
const PATROLS: usize = 100;
/// A patrol's beat is so many times shorter than the map's side.
const BEATS_A_SIDE: usize = 16;
/// Where it can, a beat turns at one cell in so many.
const STRAIGHT_RUN: u8 = 8;
/// A patrol closes a cell for a step longer than it stays, so that nobody can swap places with it.
const CLOSED_STEPS: f64 = 2.0;
/// Not the snake, on which nobody can pass a patrol.
const FAMILIES: [&str; 5] = ["open", "20% walls", "35% walls", "rooms", "maze"];
const TRIPS: usize = 6;
/// In a maze, the patrols part most pairs of ends for good.
const MOST_DRAWS: usize = 400;

struct Trip {
    ends: (Cell, Cell),
    arrival: usize,
}

struct Scene {
    name: String,
    grid: Grid,
    period: usize,
    /// Those of one period.
    closures: Vec<Closure>,
    /// Their ends are half the side apart at least, and have a route.
    trips: Vec<Trip>,
}

/// `published` gives the maps of a corpus, if there is one.
pub fn run(side: usize, published: impl Fn() -> Vec<Level>, table: &mut Table) {
    let scenes = std::cell::LazyCell::new(|| {
        let generated = FAMILIES.map(|family| (family.to_owned(), Board::new(family, side).grid()));
        let published = published().into_iter().map(|level| (level.name, level.grid));
        let maps = generated.into_iter().chain(published).filter(|(_, grid)| grid.shape() == (side, side));
        maps.map(|(name, grid)| Scene::new(name, grid)).collect::<Vec<_>>()
    });
    for (name, repeats) in [
        ("patrols, repeating: textbook A* over (cell, time)", true),
        ("patrols, written out: textbook A* over (cell, time)", false),
    ] {
        if !table.wants(name) {
            continue;
        }
        let usable = || scenes.iter().filter(|scene| !scene.trips(repeats).is_empty());
        let maps: Vec<&str> = usable().map(|scene| &scene.name[..]).collect();
        table.job(name, &maps, |table, map| {
            usable().find(|scene| scene.name == map).unwrap().race(table, repeats)
        });
    }
}

fn distance((start, goal): (Cell, Cell)) -> usize {
    start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1)
}

/// A walk of so many moves that never meets itself, unless it gets stuck.
fn beat(grid: &Grid, start: Cell, moves: usize, random: &mut Rng) -> Option<Vec<Cell>> {
    let (mut beat, mut heading) = (vec![start], SIDES[random.usize(..SIDES.len())]);
    for last in 0..moves {
        let (row, col) = beat[last];
        let next = |(down, right): (i32, i32)| {
            let cell = (row.wrapping_add_signed(down as isize), col.wrapping_add_signed(right as isize));
            (grid.kind(cell) == Some(Kind::Floor) && !beat.contains(&cell)).then_some(cell)
        };
        if next(heading).is_none() || random.u8(..STRAIGHT_RUN) == 0 {
            heading =
                random.choice(SIDES.into_iter().filter(|&side| next(side).is_some()).collect::<Vec<_>>())?;
        }
        beat.push(next(heading)?);
    }
    Some(beat)
}

impl Scene {
    fn new(name: String, grid: Grid) -> Self {
        let (side, mut random) = (grid.shape().0, Rng::with_seed(10));
        let floor: Vec<Cell> = cells(&grid).filter(|&cell| grid.kind(cell) == Some(Kind::Floor)).collect();
        let (period, mut closures) = (2 * (side / BEATS_A_SIDE), Vec::new());
        while closures.len() < PATROLS * side / SIDE * period {
            let start = floor[random.usize(..floor.len())];
            let Some(beat) = beat(&grid, start, period / 2, &mut random) else { continue };
            let head_start = random.usize(..period);
            closures.extend((0..period).map(|time| {
                let walked = (time + head_start) % period;
                Closure::new(beat[walked.min(period - walked)], time as f64, time as f64 + CLOSED_STEPS)
            }));
        }

        let patrolled: Cells = closures.iter().map(Closure::cell).collect();
        let rules = Query::new().minimize(Minimize::Steps).closed(closures.clone()).period(period as f64);
        let (mut end, mut searcher) = (|| floor[random.usize(..floor.len())], Searcher::new());
        let is_far = |&ends: &(Cell, Cell)| distance(ends) >= side / 2 && !patrolled.contains(ends.0);
        let trip = |ends: (Cell, Cell)| {
            let route = searcher.route(&grid, &rules.clone().start(ends.0).goal(ends.1)).unwrap()?;
            Some(Trip { ends, arrival: route.steps() })
        };
        let trips =
            (0..MOST_DRAWS).map(|_| (end(), end())).filter(is_far).filter_map(trip).take(TRIPS).collect();
        Self { name, grid, period, closures, trips }
    }

    /// Without a period the baseline keeps a state for each cell and each step of delay, so it gets only the trips
    /// that are at most half the side longer than the distance. A maze's would take it gigabytes.
    fn trips(&self, repeats: bool) -> Vec<&Trip> {
        let is_direct = |trip: &Trip| trip.arrival - distance(trip.ends) <= self.grid.shape().0 / 2;
        self.trips.iter().filter(|trip| repeats || is_direct(trip)).collect()
    }

    /// From the period before time 0, whose last closures reach into the first.
    fn written_out(&self, horizon: usize) -> Vec<Closure> {
        let shifts = (-(self.period as i64)..horizon as i64).step_by(self.period);
        let shifted = |shift: i64| {
            self.closures.iter().map(move |closure| {
                let (from, until) = closure.times();
                Closure::new(closure.cell(), from + shift as f64, until + shift as f64)
            })
        };
        shifts.flat_map(shifted).filter(|closure| closure.times().1 > 0.0).collect()
    }

    /// Neither side is timed while it takes in the closures.
    fn race(&self, table: &mut Table, repeats: bool) -> Timing {
        let (trips, rules) = (self.trips(repeats), Query::new().minimize(Minimize::Steps));
        let horizon = trips.iter().map(|trip| trip.arrival).max().unwrap_or(0) + self.period;
        let (closures, span, rules) = match repeats {
            true => {
                (self.closures.clone(), Span::Period(self.period as u32), rules.period(self.period as f64))
            }
            false => (self.written_out(horizon), Span::Horizon(horizon as u32), rules),
        };
        let (timetable, rules) = (Timetable::new(&self.grid, &closures, span), rules.closed(closures));
        let (mut textbook, mut searcher) = (SpaceTime::default(), forgetful());
        let mut theirs = |trip: &&Trip| textbook.route(&timetable, trip.ends).map(|path| path.len() - 1);
        let mut ours = |trip: &&Trip| {
            let query = rules.clone().start(trip.ends.0).goal(trip.ends.1);
            searcher.route(&self.grid, &query).unwrap().map(|route| route.steps())
        };
        let times = table.race_by(
            || trips.iter().map(&mut theirs).collect::<Vec<_>>(),
            || trips.iter().map(&mut ours).collect::<Vec<_>>(),
            |theirs, ours| {
                assert_eq!(theirs, ours, "the two sides disagree");
                assert!(
                    trips.iter().map(|trip| Some(trip.arrival)).eq(ours),
                    "the period changes an arrival"
                );
            },
        );
        Timing::each_of(times, trips.len())
    }
}
