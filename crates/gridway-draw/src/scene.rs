//! What there is to draw.

use gridway::{Cell, Field, Kind, Map, Route};

/// A map with what a search found on it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The result, in a line.
    pub caption: &'a str,
    /// The grid, with the starts, goals and fires that the query used.
    pub map: &'a Map,
    /// The side of the traveller's square.
    pub body: usize,
    /// When the hazard reaches each cell, if there is one.
    pub arrival: Option<&'a Field>,
    /// The route, or all trade-offs.
    pub routes: &'a [Route],
    /// If there is no route: the earliest time at which the traveller can safely be on each cell.
    pub reach: Option<&'a Field>,
}

impl Scene<'_> {
    /// The last row that the traveller's position can be in.
    pub(crate) fn last_row(&self) -> usize {
        self.map.grid.shape().0.saturating_sub(self.body)
    }

    /// When the last route ends, or else when the traveller has run out of cells.
    pub fn duration(&self) -> f64 {
        let ends = self.routes.iter().filter_map(|route| route.times().last());
        let mut duration = ends.fold(0.0, f64::max);
        if let Some(reach) = self.reach {
            for (_, time) in reach.finite() {
                duration = duration.max(time + 1.0);
            }
        }
        duration
    }

    /// At most `most` evenly spaced times from 0 to the end; whole ones where that is possible.
    pub fn moments(&self, most: usize) -> Vec<f64> {
        let duration = self.duration();
        let steps =
            self.routes.iter().map(|route| route.path().len() - 1).max().unwrap_or(duration.ceil() as usize);
        let count = steps.clamp(1, most - 1);
        let moment =
            |index: usize| if index == count { duration } else { duration * index as f64 / count as f64 };
        (0..=count)
            .map(moment)
            .map(|time| if duration >= steps as f64 && time < duration { time.floor() } else { time })
            .collect()
    }
}

pub(crate) fn cells((rows, cols): (usize, usize)) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

/// The least and the most that floor costs.
pub(crate) fn cost_range(map: &Map) -> (f64, f64) {
    let floor = cells(map.grid.shape()).filter(|&cell| map.grid.kind(cell) == Some(Kind::Floor));
    range(floor.filter_map(|cell| map.grid.cost(cell))).unwrap_or((1.0, 1.0))
}

pub(crate) fn range(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// The cells of a route that the traveller has entered by `time`.
pub(crate) fn walked(route: &Route, time: f64) -> &[Cell] {
    &route.path()[..route.times().take_while(|&entered| entered <= time).count().max(1)]
}

/// A number rounded to so many significant digits, unless it is whole.
pub fn number(value: f64, digits: usize) -> String {
    match value.abs() {
        size if size.is_finite() && size != 0.0 && !(1e-6..1e16).contains(&size) => {
            format!("{value:.*e}", digits.min(4) - 1)
        }
        _ if value.fract() == 0.0 || !value.is_finite() => value.to_string(),
        _ => format!("{value:.*e}", digits - 1).parse().unwrap_or(value).to_string(),
    }
}
