//! A route and its totals.

use crate::base::cells::Cell;
use crate::base::window::Window;
use crate::query::rules::Minimize;

/// A safe route from a start to a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(crate) path: Vec<Cell>,
    pub(crate) breached: Vec<Cell>,
    pub(crate) cost: f64,
    pub(crate) exits: bool,
    /// For each cell of the path, if the clock is the cost.
    pub(crate) times: Vec<f64>,
    pub(crate) tightest: Option<(f64, Cell)>,
}

impl Route {
    /// The same route in the positions of the whole map.
    pub(crate) fn moved_to(mut self, window: Window) -> Self {
        if !window.is_whole() {
            for cell in self.path.iter_mut().chain(&mut self.breached) {
                *cell = window.to_map(*cell);
            }
            if let Some((_, cell)) = &mut self.tightest {
                *cell = window.to_map(*cell);
            }
        }
        self
    }

    /// The sum of the moves' prices.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The number of moves, the one off the map included.
    pub fn steps(&self) -> usize {
        self.path.len() - 1 + usize::from(self.exits)
    }

    /// The number of walls entered.
    pub fn breaches(&self) -> usize {
        self.breached.len()
    }

    /// The cells of the route, start first. Never empty.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// The traveller's time on each cell of the path, by the query's [`Clock`](crate::Clock).
    pub fn times(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        (0..self.path.len()).map(|step| self.times.get(step).copied().unwrap_or(step as f64))
    }

    /// Whether one more step after the path leaves the map.
    pub fn exits(&self) -> bool {
        self.exits
    }

    /// The walls entered, in order.
    pub fn breached(&self) -> &[Cell] {
        &self.breached
    }

    /// The least `arrival - time` along the route, or `None` if the hazard never reaches it.
    pub fn slack(&self) -> Option<f64> {
        self.tightest.map(|(slack, _)| slack)
    }

    /// The first cell at which the [slack](Self::slack) is least.
    pub fn tightest(&self) -> Option<Cell> {
        self.tightest.map(|(_, cell)| cell)
    }

    pub(crate) fn total(&self, total: Minimize) -> f64 {
        match total {
            Minimize::Cost => self.cost,
            Minimize::Steps => self.steps() as f64,
            Minimize::Breaches => self.breaches() as f64,
        }
    }
}
