//! What there is to draw.

use gridway::{Building, Cell, Field, Kind, Map, Query, Route};

use crate::layout::{Layout, cells};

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

    pub(crate) fn layout(&self) -> Layout {
        Layout::stacked(self.map.grid.shape(), self.building)
    }

    /// When the hazard comes to a cell and when it leaves: infinity for never.
    pub(crate) fn burning(&self, cell: Cell) -> (f64, f64) {
        let arrives = self.arrival.and_then(|arrival| arrival.get(cell)).unwrap_or(f64::INFINITY);
        let stays = self.query.map_or(f64::INFINITY, |query| query.hazard().duration_at(cell));
        (arrives, if stays == f64::INFINITY { stays } else { arrives + stays })
    }

    /// The least and the most time that the hazard stays on those cells that it leaves again.
    pub(crate) fn stay_range(&self) -> Option<(f64, f64)> {
        let hazard = self.query.filter(|query| query.may_wait())?.hazard();
        range(
            self.arrival?.finite().map(|(cell, _)| hazard.duration_at(cell)).filter(|stay| stay.is_finite()),
        )
    }

    /// Whether the routes are those of many travellers, and not choices for one.
    pub(crate) fn is_crowd(&self) -> bool {
        self.stranded.is_some()
    }

    /// When a route ends, which is after the move off the map if it makes one.
    pub fn end_of(&self, route: &Route) -> f64 {
        let last = route.times().last().unwrap_or(self.depart);
        match route.exits() {
            false => last,
            true if self.counts_steps() => self.depart + route.steps() as f64,
            true => last.max(self.depart + route.cost()),
        }
    }

    /// With no route, about how long a move takes: a step, or under the clock of costs the least time to another cell.
    pub(crate) fn tick(&self) -> f64 {
        if self.counts_steps() {
            return 1.0;
        }
        let times = || self.reach.into_iter().flat_map(Field::finite).map(|(_, time)| time);
        let first = times().fold(f64::INFINITY, f64::min);
        let second = times().filter(|&time| time > first).reduce(f64::min);
        second.map_or(0.0, |second| second - first)
    }

    /// When the last route ends, or else when the traveller has run out of cells.
    pub(crate) fn end(&self) -> f64 {
        let ends = self.routes.iter().map(|route| self.end_of(route));
        let latest = self.reach.and_then(|reach| range(reach.finite().map(|(_, time)| time)));
        let reached = latest.map(|(_, time)| self.depart + time + self.tick());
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
