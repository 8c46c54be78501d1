//! A route and its totals.

use crate::prices::Prices;
use crate::problem::Problem;
use crate::window::Window;
use crate::{Cell, Clock, Kind, Minimize};

/// A safe route from a start to a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    path: Vec<Cell>,
    breached: Vec<Cell>,
    cost: f64,
    exits: bool,
    /// For each cell of the path, if the clock is the cost.
    times: Vec<f64>,
    tightest: Option<(f64, Cell)>,
}

impl Route {
    /// Prices a path that a kernel found.
    pub(crate) fn along(problem: &Problem, path: Vec<Cell>) -> Self {
        let (grid, prices) = (problem.grid, Prices::new(problem, Minimize::Cost));
        let cost_of = |cell| grid.costs.at(grid.shape, cell);
        let uniform = problem.uniform_price().map(|_| grid.costs.spread.least);
        let (mut breached, mut diagonals, mut sum) = (Vec::new(), 0, 0.0);
        let cost_after = |steps: usize, diagonals: usize, breaches: usize, sum: f64| match uniform {
            Some(cost) => prices.of_counts(cost, steps, diagonals, breaches),
            None => sum,
        };
        let (mut tightest, mut times) = (None, Vec::new());
        let mut previous = path[0];
        for (steps, &cell) in path.iter().enumerate() {
            let is_diagonal = cell.0 != previous.0 && cell.1 != previous.1;
            let is_wall = problem.budget > 0 && grid.kind(cell) == Some(Kind::Wall);
            diagonals += usize::from(is_diagonal);
            if is_wall {
                breached.push(cell);
            }
            if steps > 0 && uniform.is_none() {
                sum += prices.of_move(is_diagonal, cost_of(previous), cost_of(cell), is_wall);
            }
            if problem.query.clock == Clock::Cost {
                times.push(cost_after(steps, diagonals, breached.len(), sum));
            }
            if let Some(safety) = problem.safety {
                let time = safety.time(cost_after(steps, diagonals, breached.len(), sum), steps as u32);
                let slack = safety.arrival.at(grid.shape.slot(cell)) - time;
                if slack < tightest.map_or(f64::INFINITY, |(least, _)| least) {
                    tightest = Some((slack, cell));
                }
            }
            previous = cell;
        }
        let exits = problem.goal.exits();
        let exit_price = if exits { prices.exit(cost_of(previous)) } else { 0.0 };
        let cost =
            cost_after(path.len() - 1 + usize::from(exits), diagonals, breached.len(), sum + exit_price);
        Self { path, breached, cost, exits, times, tightest }
    }

    /// The same for a kernel that has counted the diagonals, which may leave no need to walk the path.
    pub(crate) fn counted(problem: &Problem, path: Vec<Cell>, diagonals: usize) -> Self {
        let is_plain = problem.budget == 0 && problem.safety.is_none() && problem.query.clock == Clock::Steps;
        if !is_plain || problem.uniform_price().is_none() {
            return Self::along(problem, path);
        }
        let (exits, prices) = (problem.goal.exits(), Prices::new(problem, Minimize::Cost));
        let steps = path.len() - 1 + usize::from(exits);
        let cost = prices.of_counts(problem.grid.costs.spread.least, steps, diagonals, 0);
        Self { path, breached: Vec::new(), cost, exits, times: Vec::new(), tightest: None }
    }

    /// The same route in the positions of the whole map.
    pub(crate) fn moved_to(mut self, window: Window) -> Self {
        if !window.is_whole() {
            let cells = self
                .path
                .iter_mut()
                .chain(&mut self.breached)
                .chain(self.tightest.as_mut().map(|(_, cell)| cell));
            cells.for_each(|cell| *cell = window.to_map(*cell));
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

    /// The traveller's time on each cell of the path, by the query's [`Clock`].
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
