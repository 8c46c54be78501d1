//! What a move adds to a total, for any of the three totals, and the bounds on that.
//!
//! The general kernels, routes' totals and the guards know prices only from here. Each bound takes [`Prices`]
//! apart with no `..`, so a new part of a price does not compile until every bound has heard of it.

use super::cell_costs::CellCosts;
use super::edge::Edge;
use super::problem::Problem;
use super::topography::Topography;
use crate::base::cells::Cell;
use crate::base::heading::{Bearing, Way};
use crate::base::sum::Tolerance;
use crate::grid::cost_range::{CostRange, is_whole};
use crate::query::end_costs::EndCosts;
use crate::query::rules::{Clock, Minimize, Pricing};

/// The finest grain that is looked for is one over two to this power.
const MOST_HALVINGS: u32 = 8;

/// A move of the traveller, between two slots. The move off the map is into the cell that it leaves.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub from: usize,
    pub to: usize,
    pub way: Way,
    pub is_breach: bool,
}

impl Move {
    #[inline(always)]
    pub fn is_diagonal(self) -> bool {
        (self.way.0 != 0) & (self.way.1 != 0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    /// The shares that the cell left and the cell entered have in the cost of a move.
    leave: f64,
    enter: f64,
    /// The lengths of the moves.
    straight: f64,
    diagonal: f64,
    /// The length of the shortest way to a diagonal neighbour.
    corner: f64,
    breach: f64,
    /// For an eighth of a circle.
    turn: f64,
    /// The most that a start and a goal add together, and whether all that they, links and waits add is whole.
    ends: (f64, bool),
    /// The least and the most for a move, if the [`Topography`] prices them. The lengths above are then 0.
    uneven: Option<(f64, f64)>,
    /// The least and the most for a link, if there are any. With no links they are infinity and 0.
    links: (f64, f64),
    /// Steps and breaches are counted as if every cell cost 1.
    pub costs: CostRange,
}

impl Prices {
    pub fn new(problem: &Problem, total: Minimize) -> Self {
        let (rules, has_diagonals) = (&problem.query.rules, problem.diagonals().is_some());
        let counting = |step, breach| Self {
            leave: 0.0,
            enter: 1.0,
            straight: step,
            diagonal: step,
            corner: if has_diagonals { step } else { 2.0 * step },
            breach,
            turn: 0.0,
            ends: (0.0, true),
            uneven: None,
            links: if problem.links.is_empty() { problem.links.costs } else { (step, step) },
            costs: CostRange::of(1.0),
        };
        let (costs, starts, goals) = (problem.grid.costs.range, problem.start_costs, problem.goal_costs);
        let leave = if rules.pricing == Pricing::Average && costs.varies() { 0.5 } else { 0.0 };
        let is_uneven = total == Minimize::Cost && problem.is_uneven();
        let side = if is_uneven { 0.0 } else { problem.sides().0 };
        let waits_add_cost = problem.waits() && rules.clock == Clock::Cost;
        let are_whole =
            starts.are_whole() && goals.are_whole() && problem.links.are_costs_whole && !waits_add_cost;
        match total {
            Minimize::Steps => counting(1.0, 0.0),
            Minimize::Breaches => counting(0.0, 1.0),
            Minimize::Cost => Self {
                leave,
                enter: 1.0 - leave,
                straight: side,
                diagonal: side * if has_diagonals { rules.diagonal } else { 1.0 },
                corner: side * if has_diagonals { rules.diagonal } else { 2.0 },
                // Adding zero turns -0 into 0.
                breach: if problem.budget > 0 { rules.breach_cost + 0.0 } else { 0.0 },
                turn: rules.turn_cost / 2.0 + 0.0,
                ends: (starts.most() + goals.most(), are_whole),
                links: problem.links.costs,
                uneven: is_uneven.then(|| Self::uneven_bounds(problem, costs)),
                costs,
            },
        }
    }

    #[cold]
    fn uneven_bounds(problem: &Problem, costs: CostRange) -> (f64, f64) {
        Topography::new(problem).price_bounds((costs.least, costs.most))
    }

    /// As if the dearest cell cost so much more.
    pub fn with_dearer_cells(mut self, more: f64, problem: &Problem) -> Self {
        self.costs.most += more;
        Self { uneven: self.uneven.map(|_| Self::uneven_bounds(problem, self.costs)), ..self }
    }

    #[inline(always)]
    pub fn is_uneven(&self) -> bool {
        self.uneven.is_some()
    }

    /// On even ground.
    #[inline(always)]
    pub fn of_move(&self, costs: impl CellCosts, step: Move) -> f64 {
        let price = self.of_floor_move(costs.at(step.from), costs.at(step.to), step.is_diagonal());
        self.with_breach(price, step.is_breach)
    }

    /// The least and the most that a link adds, without its breach. They are equal unless the total is the cost.
    #[inline(always)]
    pub(super) fn of_links(&self) -> (f64, f64) {
        self.links
    }

    /// What a move over floor adds, if neither its way nor its cells matter.
    #[inline(always)]
    pub(super) fn of_every_way(&self) -> Option<f64> {
        let is_alike = !self.is_uneven() && !self.costs.varies() && self.straight == self.diagonal;
        is_alike.then_some(self.straight * self.costs.least)
    }

    #[inline(always)]
    pub fn with_breach(&self, price: f64, is_breach: bool) -> f64 {
        // Most searches then need not look the wall up.
        if self.breach > 0.0 { price + f64::from(is_breach) * self.breach } else { price }
    }

    /// What a move adds to that for its turn. No heading, as before the first move, turns for nothing.
    #[inline(always)]
    pub fn of_turn(&self, from: Option<impl Into<Bearing>>, to: Option<impl Into<Bearing>>) -> f64 {
        from.zip(to).map_or(0.0, |(from, to)| self.turn * from.into().eighths_to(to.into()))
    }

    #[inline(always)]
    pub fn of_turning_back(&self) -> f64 {
        self.of_turn(Bearing::of((0, 1)), Bearing::of((0, -1)))
    }

    #[inline(always)]
    pub fn has_turns(&self) -> bool {
        self.turn > 0.0
    }

    /// What beginning or ending on a cell adds.
    #[inline(always)]
    pub fn of_end(&self, costs: &EndCosts, cell: Cell) -> f64 {
        if self.ends.0 > 0.0 { costs.at(cell) } else { 0.0 }
    }

    /// Between cells of these costs.
    #[inline(always)]
    pub fn of_floor_move(&self, left: f64, entered: f64, is_diagonal: bool) -> f64 {
        let length = if is_diagonal { self.diagonal } else { self.straight };
        length * (self.leave * left + self.enter * entered)
    }

    /// The same as a factor for the cost of the cell entered and a sum to add, for all the moves out of one cell.
    #[inline(always)]
    pub fn by_cost_entered(&self, left: f64, is_diagonal: bool) -> (f64, f64) {
        let length = if is_diagonal { self.diagonal } else { self.straight };
        (length * self.enter, length * self.leave * left)
    }

    /// With so much more for each breach.
    pub fn with_toll(self, toll: f64) -> Self {
        Self { breach: self.breach + toll, ..self }
    }

    #[inline(always)]
    pub(super) fn if_breaches_are_free(self) -> Option<Self> {
        (self.breach == 0.0).then_some(Self { breach: 0.0, ..self })
    }

    /// The price and the way of a move off even ground, from a cell of the map's border.
    pub fn of_exit(&self, costs: impl CellCosts, edge: Edge, cell: Cell) -> (f64, Way) {
        let slot = edge.shape.slot(cell);
        edge.ways_off(cell).next().map_or((f64::INFINITY, (0, 0)), |way| {
            (self.of_move(costs, Move { from: slot, to: slot, way, is_breach: false }), way)
        })
    }

    /// The price of a whole route, for the kernels that take only maps of one cost.
    #[inline(always)]
    pub fn of_counts(&self, steps: usize, diagonals: usize, breaches: usize) -> f64 {
        (steps - diagonals) as f64 * (self.straight * self.costs.least)
            + diagonals as f64 * (self.diagonal * self.costs.least)
            + breaches as f64 * self.breach
    }

    /// No move adds less.
    pub fn cheapest(&self) -> f64 {
        self.cheapest_on_foot().min(self.links.0)
    }

    /// No move but a link adds less.
    pub fn cheapest_on_foot(&self) -> f64 {
        let Self {
            links: _,
            straight,
            costs,
            uneven,
            leave: _,
            enter: _,
            diagonal: _,
            corner: _,
            breach: _,
            turn: _,
            ends: _,
        } = *self;
        uneven.map_or(straight * costs.least, |(cheapest, _)| cheapest)
    }

    /// No way across so many rows and columns adds less, unless it takes a link or a knight's move.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn least_across(&self, (rows, cols): (usize, usize)) -> f64 {
        let Self {
            straight,
            corner,
            costs,
            uneven: _,
            links: _,
            leave: _,
            enter: _,
            diagonal: _,
            breach: _,
            turn: _,
            ends: _,
        } = *self;
        // Converting a signed number takes one instruction.
        let (shorter, longer) = (rows.min(cols) as isize as f64, rows.max(cols) as isize as f64);
        shorter * ((corner - straight) * costs.least) + longer * (straight * costs.least)
    }

    /// No move adds more.
    pub fn dearest(&self) -> f64 {
        let Self {
            diagonal,
            costs,
            breach,
            uneven,
            links,
            leave: _,
            enter: _,
            straight: _,
            corner: _,
            turn: _,
            ends: _,
        } = *self;
        uneven.map_or(diagonal * costs.most, |(_, dearest)| dearest).max(links.1)
            + breach
            + self.of_turning_back()
    }

    /// No best route on a map of so many cells adds more.
    pub fn dearest_route(&self, cells: usize) -> f64 {
        self.dearest() * (cells as f64 + 1.0) + self.ends.0
    }

    /// What every move adds, if that is the same for all.
    pub fn of_every_move(&self) -> Option<f64> {
        (self.cheapest() == self.dearest()).then_some(self.cheapest())
    }

    /// A power of two of which every price is a multiple, if there is one so large that sums are exact.
    pub fn grain(&self) -> Option<f64> {
        let Self {
            leave,
            straight,
            diagonal,
            breach,
            turn,
            ends,
            costs,
            uneven,
            enter: _,
            corner: _,
            links: _,
        } = *self;
        if !costs.is_whole || !ends.1 || uneven.is_some() {
            return None;
        }
        let share = if leave > 0.0 { 0.5 } else { 1.0 };
        let parts = [straight * share, diagonal * share, breach, turn];
        let all_are_multiples =
            |halvings: u32| parts.iter().all(|part| is_whole(part * f64::from(1 << halvings)));
        if !all_are_multiples(MOST_HALVINGS) {
            return None;
        }
        (0..=MOST_HALVINGS)
            .find(|&halvings| all_are_multiples(halvings))
            .map(|halvings| 1.0 / f64::from(1 << halvings))
    }

    /// Whether the bounds above hold for the price of a move, as far as rounding lets them.
    pub fn bounds_hold_for(&self, price: f64) -> bool {
        let rounding = Tolerance::new(None);
        let is_in_range =
            !rounding.is_less(price, self.cheapest()) && !rounding.is_less(self.dearest(), price);
        !price.is_normal() || is_in_range && self.grain().is_none_or(|grain| price % grain == 0.0)
    }

    /// For comparing sums of these prices.
    pub fn tolerance(&self) -> Tolerance {
        Tolerance::new(self.grain())
    }
}
