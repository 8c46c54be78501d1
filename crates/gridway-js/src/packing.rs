//! Routes as one array of numbers, which crosses to JavaScript far faster than objects would. `js/src/unpack.js` reads
//! them in the same order.

use gridway::{Cell, Clock, Query, Route};

/// Stands for a number that is not there, and for the length of a list that does not apply.
pub const ABSENT: f64 = f64::NAN;

#[derive(Default)]
pub struct Packed(pub Vec<f64>);

impl Packed {
    pub fn number(&mut self, number: Option<f64>) {
        self.0.push(number.unwrap_or(ABSENT));
    }

    pub fn flag(&mut self, is_on: bool) {
        self.0.push(f64::from(u8::from(is_on)));
    }

    /// The count of the items, and then the numbers of each.
    fn list<const N: usize>(&mut self, applies: bool, items: impl ExactSizeIterator<Item = [f64; N]>) {
        self.number(applies.then_some(items.len() as f64));
        if applies {
            self.0.reserve(N * items.len());
            self.0.extend(items.flatten());
        }
    }

    fn cells(&mut self, applies: bool, cells: &[Cell]) {
        self.list(applies, cells.iter().map(|&(row, col)| [row as f64, col as f64]));
    }

    pub fn cell(&mut self, cell: Option<Cell>) {
        self.cells(true, cell.as_slice());
    }

    /// Whether there is one, and then all of it that applies to its query.
    pub fn route(&mut self, route: Option<&Route>, query: &Query) {
        self.flag(route.is_some());
        let Some(route) = route else { return };
        let rules = query.rules();
        self.0.extend([route.cost(), route.steps() as f64, route.breaches() as f64]);
        self.number(route.slack());
        self.cells(true, route.path());
        self.flag(route.exits());
        self.cells(true, route.breached());
        self.0.push(route.length());
        self.flag(route.reached());
        self.number(rules.nearest.then(|| route.gap()));
        self.cell(route.snapped_start());
        self.cell(route.snapped_goal());
        self.cells(rules.waypoints, route.waypoints());
        self.list(!query.links().is_empty(), route.links().iter().map(|&index| [index as f64]));
        self.list(query.may_wait(), route.waits().iter().map(|&(index, wait)| [index as f64, wait]));
        self.list(query.may_wait() || rules.clock == Clock::Cost, route.times().map(|time| [time]));
    }
}
