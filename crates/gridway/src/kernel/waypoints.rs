//! A few of a path's cells that straight lines can join: string pulling.
//!
//! From each waypoint the line is stretched along the path by doubling, and then by bisection, until it would break a
//! rule. A waypoint whose neighbours can be joined is dropped again, so none can be spared.

use crate::answer::route::Route;
use crate::base::cells::{Cell, Kind};
use crate::base::error::Result;
use crate::base::heading::way_between;
use crate::base::line;
use crate::base::progress::Meter;
use crate::model::problem::Problem;
use crate::model::timetable::Timetable;
use crate::query::rules::Corners;

/// Lines that fail in a row before no longer one is tried.
const MOST_FAILURES: usize = 2;

/// For a problem whose hazard, if it has one, is deadlines.
pub(crate) fn of(route: &Route, problem: &Problem, meter: &Meter) -> Result<Vec<Cell>> {
    let (lines, last) =
        (Lines { route, problem, times: Timetable::new(problem), meter }, route.path.len() - 1);
    let mut kept = vec![0];
    while let Some(&from) = kept.last().filter(|&&from| from < last) {
        let to = lines.farthest(from)?;
        while kept.len() > 1 && lines.join(kept[kept.len() - 2], to)? {
            kept.pop();
        }
        kept.push(to);
    }
    Ok(kept.into_iter().map(|index| route.path[index]).collect())
}

/// Cells are given by their places in the path.
struct Lines<'a> {
    route: &'a Route,
    problem: &'a Problem<'a>,
    times: Timetable<'a>,
    meter: &'a Meter,
}

impl Lines<'_> {
    fn farthest(&self, from: usize) -> Result<usize> {
        let last = self.route.path.len() - 1;
        let (mut good, mut bad, mut stride) = (from + 1, last + 1, 1);
        // A line that fails often clears the obstacle again farther on, so doubling goes on past a failure or two.
        let mut failures = 0;
        while from + stride < last && failures <= MOST_FAILURES {
            stride *= 2;
            let to = (from + stride).min(last);
            if self.join(from, to)? {
                (good, bad, failures) = (to, last + 1, 0);
            } else {
                (bad, failures) = (bad.min(to), failures + 1);
            }
        }
        while good + 1 < bad {
            let middle = good.midpoint(bad);
            if self.join(from, middle)? { good = middle } else { bad = middle }
        }
        Ok(good)
    }

    fn is_one_way(&self, cell: Cell) -> bool {
        self.problem.directions.is_some_and(|layer| layer.barred[self.problem.shape().slot(cell)] != 0)
    }

    /// Whether a breach, a link, a wait or a one-way cell lies within a stretch.
    fn skips_a_stop(&self, from: usize, to: usize) -> bool {
        let Route { path, breached, links, waits, .. } = self.route;
        let is_stop =
            |&cell: &Cell| self.problem.grid.kind(cell) != Some(Kind::Floor) || self.is_one_way(cell);
        let next_link = links.get(links.partition_point(|&index| index < from));
        let next_wait = waits.get(waits.partition_point(|wait| wait.0 <= from));
        next_link.is_some_and(|&index| index < to)
            || next_wait.is_some_and(|wait| wait.0 < to)
            || (!breached.is_empty() || self.problem.directions.is_some())
                && path[from + 1..to].iter().any(is_stop)
    }

    fn join(&self, from: usize, to: usize) -> Result<bool> {
        let (grid, shape, stretch) = (self.problem.grid, self.problem.shape(), &self.route.path[from..=to]);
        let (ends, is_floor) = ((stretch[0], stretch[to - from]), |cell| shape.is_set(&grid.floor, cell));
        self.meter.count(stretch.len())?;
        if self.skips_a_stop(from, to) {
            return Ok(false);
        }
        let way = |pair: &[Cell]| (pair[1].0.wrapping_sub(pair[0].0), pair[1].1.wrapping_sub(pair[0].1));
        if stretch.windows(2).all(|pair| way(pair) == way(stretch)) {
            return Ok(true);
        }
        // A line over a hill is not as good as the way round it.
        if grid.has_elevation() {
            return Ok(false);
        }
        let cost = |cell| grid.costs.store.at(shape, cell);
        let cheapest = stretch.iter().map(|&cell| cost(cell)).fold(f64::INFINITY, f64::min);
        if self
            .problem
            .directions
            .is_some_and(|layer| !layer.allow(shape.slot(ends.0), way_between(ends.0, ends.1)))
        {
            return Ok(false);
        }
        let during = (self.route.stay(from).1, self.route.stay(to).0);
        let is_safe = |cell| match self.problem.deadlines() {
            _ if self.problem.waits() => self.times.closing_after(shape.slot(cell), during).is_some(),
            // A cell that is safe when the stretch ends is safe all through it.
            deadlines => deadlines.is_none_or(|deadlines| deadlines.allows(shape.slot(cell), during.1)),
        };
        let is_fit = |cell| cost(cell) <= cheapest && is_safe(cell);
        let floors_needed = usize::from(self.problem.diagonals().unwrap_or(Corners::Never).floors_needed());
        let crosses = |cell| {
            (is_floor(cell) && !self.is_one_way(cell) || cell == ends.0 || cell == ends.1) && is_fit(cell)
        };
        let grazes = |sides: [Cell; 2]| {
            let mut floors = sides.into_iter().filter(|&side| is_floor(side));
            floors.clone().count() >= floors_needed && floors.all(is_fit)
        };
        Ok(line::holds_along(ends, crosses, grazes))
    }
}
