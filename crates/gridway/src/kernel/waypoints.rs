//! A few of a path's cells that straight lines can join: string pulling.
//!
//! From each waypoint the line is stretched along the path by doubling, and then by bisection, until it would break a
//! rule. A waypoint whose neighbours can be joined is dropped again, so none can be spared.

use crate::answer::route::Route;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::line;
use crate::base::progress::Meter;
use crate::model::problem::Problem;
use crate::query::rules::Corners;

/// Lines that fail in a row before no longer one is tried.
const MOST_FAILURES: usize = 2;

/// For a problem whose hazard, if it has one, is deadlines.
pub(crate) fn of(route: &Route, problem: &Problem, meter: &Meter) -> Result<Vec<Cell>> {
    let (lines, last) = (Lines { route, problem, meter }, route.path.len() - 1);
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

    fn join(&self, from: usize, to: usize) -> Result<bool> {
        let (grid, shape, stretch) = (self.problem.grid, self.problem.shape(), &self.route.path[from..=to]);
        let (ends, is_floor) = ((stretch[0], stretch[to - from]), |cell| shape.is_set(&grid.floor, cell));
        self.meter.count(stretch.len())?;
        if !self.route.breached.is_empty() && !stretch[1..to - from].iter().all(|&cell| is_floor(cell)) {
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
        // A cell that is safe when the stretch ends is safe all through it.
        let end_time = self.route.times.get(to).copied().unwrap_or(to as f64);
        let is_safe = |cell| {
            self.problem.deadlines().is_none_or(|deadlines| deadlines.allows(shape.slot(cell), end_time))
        };
        let is_fit = |cell| cost(cell) <= cheapest && is_safe(cell);
        let floors_needed = usize::from(self.problem.diagonals().unwrap_or(Corners::Never).floors_needed());
        let crosses = |cell| (is_floor(cell) || cell == ends.0 || cell == ends.1) && is_fit(cell);
        let grazes = |sides: [Cell; 2]| {
            let mut floors = sides.into_iter().filter(|&side| is_floor(side));
            floors.clone().count() >= floors_needed && floors.all(is_fit)
        };
        Ok(line::holds_along(ends, crosses, grazes))
    }
}
