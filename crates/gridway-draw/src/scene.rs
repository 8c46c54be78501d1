//! What there is to draw.

use gridway::{Building, Cell, Field, Kind, Map, Query, Route};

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
    /// The route, all trade-offs, or a route for each start.
    pub routes: &'a [Route],
    /// If there is no route: how soon after the departure the traveller can safely be on each cell.
    pub reach: Option<&'a Field>,
    /// The time at which the traveller leaves.
    pub depart: f64,
    /// If each route is from a start of its own: the starts that have none.
    pub stranded: Option<&'a [Cell]>,
    /// For its links, one-way cells and closures, and for how long the hazard stays.
    pub query: Option<&'a Query>,
    /// If the map is its grid.
    pub building: Option<&'a Building>,
}

impl<'a> Scene<'a> {
    /// The map alone.
    pub fn of(map: &'a Map) -> Self {
        Self {
            caption: "",
            map,
            body: 1,
            arrival: None,
            routes: &[],
            reach: None,
            depart: 0.0,
            stranded: None,
            query: None,
            building: None,
        }
    }

    /// The last row that the traveller's position can be in.
    pub(crate) fn last_row(&self) -> usize {
        self.map.grid.shape().0.saturating_sub(self.body)
    }

    /// Whether the routes are those of many travellers, and not choices for one.
    pub(crate) fn is_crowd(&self) -> bool {
        self.stranded.is_some()
    }

    /// When the last route ends, or else when the traveller has run out of cells.
    fn end(&self) -> f64 {
        let ends = self.routes.iter().filter_map(|route| route.times().last());
        let reached =
            self.reach.into_iter().flat_map(Field::finite).map(|(_, time)| self.depart + time + 1.0);
        ends.chain(reached).fold(self.depart, f64::max)
    }

    /// How long after the departure a time is. Whole steps stay whole, however the subtraction rounds.
    pub(crate) fn elapsed(&self, time: f64) -> f64 {
        let whole = (time - self.depart).round();
        if self.depart + whole == time { whole } else { time - self.depart }
    }

    /// From the departure to the end.
    pub(crate) fn duration(&self) -> f64 {
        self.elapsed(self.end())
    }

    /// At most `most` evenly spaced times from the departure to the end; whole units apart where that is possible.
    pub fn moments(&self, most: usize) -> Vec<f64> {
        let duration = self.duration();
        let steps =
            self.routes.iter().map(|route| route.path().len() - 1).max().unwrap_or(duration.ceil() as usize);
        let count = steps.clamp(1, most - 1);
        (0..count)
            .map(|index| duration * index as f64 / count as f64)
            .map(|elapsed| self.depart + if duration >= steps as f64 { elapsed.floor() } else { elapsed })
            .chain([self.end()])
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
