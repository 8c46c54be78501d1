//! The race with the hazard.

use crate::answer::field::Field;
use crate::answer::route::Route;
use crate::base::cells::Cell;
use crate::base::sum::limit_allowance;
use crate::query::builder::Query;
use crate::query::rules::{Clock, Minimize};

/// By when each cell must be reached.
#[derive(Clone, Copy)]
pub(crate) struct Deadlines<'a> {
    pub arrival: &'a Field,
    pub margin: f64,
    /// How long before time 0 the first source ignites. Arrivals near 0 are then sums of that size.
    pub head_start: f64,
    pub clock: Clock,
}

impl<'a> Deadlines<'a> {
    pub fn new(query: &Query, arrival: &'a Field) -> Self {
        let head_start = query.hazard.fires().map(|(_, ignition)| -ignition).fold(0.0, f64::max);
        Self { arrival, margin: query.rules.margin, head_start, clock: query.rules.clock }
    }

    /// The time before which a cell must be reached.
    #[inline(always)]
    pub fn at(&self, slot: usize) -> f64 {
        self.arrival.at(slot) - self.margin
    }

    /// A tie goes to the hazard, also where rounding hides it.
    #[inline(always)]
    pub fn allows(&self, slot: usize, time: f64) -> bool {
        let needed = time + self.margin;
        needed + limit_allowance(needed + self.head_start) < self.arrival.at(slot)
    }

    /// Whether every cell of a route is safe. `slot_of` gives a cell's place in the arrival times.
    pub fn allow(&self, route: &Route, slot_of: impl Fn(Cell) -> usize) -> bool {
        route.path().iter().zip(route.times()).all(|(&cell, time)| self.allows(slot_of(cell), time))
    }

    /// A route's least slack and the first cell that has it, if the hazard ever reaches the route.
    pub fn tightest(&self, route: &Route, slot_of: impl Fn(Cell) -> usize) -> Option<(f64, Cell)> {
        let (mut least, mut tightest) = (f64::INFINITY, None);
        for (&cell, time) in route.path().iter().zip(route.times()) {
            let slack = self.arrival.at(slot_of(cell)) - time;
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
