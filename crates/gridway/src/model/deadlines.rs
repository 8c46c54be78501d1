//! The race with the hazard.

use crate::answer::field::Field;
use crate::answer::route::Route;
use crate::base::cells::Cell;
use crate::base::heading::Way;
use crate::base::sum::limit_allowance;
use crate::query::builder::Query;
use crate::query::rules::{Clock, Minimize};

/// By when each cell must be reached.
#[derive(Clone, Copy)]
pub(crate) struct Deadlines<'a> {
    pub arrival: &'a Field,
    /// The margin and the time of departure, which shift every deadline alike.
    lead: f64,
    /// The size of the numbers that go into every race: a sum near 0 may have come from large ones.
    pub offsets: f64,
    pub clock: Clock,
}

impl<'a> Deadlines<'a> {
    pub fn new(query: &Query, depart: f64, arrival: &'a Field) -> Self {
        let head_start = query.hazard.fires().map(|(_, ignition)| -ignition).fold(0.0, f64::max);
        let (margin, clock) = (query.rules.margin, query.rules.clock);
        Self { arrival, lead: margin + depart, offsets: margin + depart.abs() + head_start, clock }
    }

    /// The same race on a part of the map.
    pub fn with_arrival(self, arrival: &'a Field) -> Self {
        Self { arrival, ..self }
    }

    /// The time before which a cell must be reached. Here all times count from the departure.
    #[inline(always)]
    pub fn at(&self, slot: usize) -> f64 {
        self.arrival.at(slot) - self.lead
    }

    /// A tie goes to the hazard, also where rounding hides it.
    #[inline(always)]
    pub fn allows(&self, slot: usize, time: f64) -> bool {
        self.needed_after(time) < self.arrival.at(slot)
    }

    /// A cell is safe at a time if the hazard comes after this.
    #[inline(always)]
    pub fn needed_after(&self, time: f64) -> f64 {
        time + self.lead + limit_allowance(time + self.offsets)
    }

    /// The slots that a move into `slot` crosses, if it is a knight's. They must be safe when it ends.
    #[inline(always)]
    fn crossed_into(&self, slot: usize, way: Way) -> Option<[usize; 2]> {
        self.arrival.window.shape.crossed_into(slot, way)
    }

    #[inline(always)]
    pub fn allows_crossing(&self, slot: usize, way: Way, time: f64) -> bool {
        self.crossed_into(slot, way)
            .is_none_or(|[one, other]| self.allows(one, time) && self.allows(other, time))
    }

    /// The time before which a move must end for the sake of the cells that it crosses.
    #[inline(always)]
    pub fn of_crossing(&self, slot: usize, way: Way) -> f64 {
        self.crossed_into(slot, way).map_or(f64::INFINITY, |[one, other]| self.at(one).min(self.at(other)))
    }

    /// The slot that the hazard reaches first, of those that a route needs as it enters a cell of its path.
    #[inline(always)]
    fn first_to_burn(&self, route: &Route, index: usize, slot: usize) -> usize {
        let Some(crossed) = self.crossed_into(slot, route.way_into(index)) else { return slot };
        crossed.into_iter().fold(slot, |a, b| if self.arrival.at(b) < self.arrival.at(a) { b } else { a })
    }

    /// Whether every cell of a route is safe. `slot_of` gives a cell's place in the arrival times.
    pub fn allow(&self, route: &Route, slot_of: impl Fn(Cell) -> usize) -> bool {
        let path = route.path();
        route
            .elapsed()
            .enumerate()
            .all(|(index, time)| self.allows(self.first_to_burn(route, index, slot_of(path[index])), time))
    }

    /// A route's least slack and the first cell that has it, if the hazard ever reaches the route.
    pub fn tightest(&self, route: &Route, slot_of: impl Fn(Cell) -> usize) -> Option<(f64, Cell)> {
        let (mut least, mut tightest) = (f64::INFINITY, None);
        for (index, (&cell, time)) in route.path().iter().zip(route.times()).enumerate() {
            let slack = self.arrival.at(self.first_to_burn(route, index, slot_of(cell))) - time;
            if slack < least {
                (least, tightest) = (slack, Some((slack, cell)));
            }
        }
        tightest
    }

    #[inline(always)]
    pub fn time(&self, cost: f64, steps: u32) -> f64 {
        if self.clock == Clock::Cost { cost } else { f64::from(steps) }
    }

    /// The total that the clock reads.
    pub fn total(&self) -> Minimize {
        if self.clock == Clock::Cost { Minimize::Cost } else { Minimize::Steps }
    }
}
