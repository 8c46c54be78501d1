//! The fewest steps among the cheapest routes, breadth first from their ends back to a start.
//!
//! A move is taken if the least cost before it and the real cost after it together tie with the best. So small
//! losses cannot add up.

use super::blocks::{CostsAround, ENDS, block_at};
use super::expansion::Expander;
use super::frame::{CLOSED, Frame};
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::sort;
use crate::base::sum::Sum;
use crate::model::problem::Problem;
use crate::query::rules::Corners;
use crate::simd::bits::ones;

/// The most by which a rough sum can miss a careful one, as a share of the total.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// A cell from which a route goes on to a goal, or might.
#[derive(Clone, Copy)]
pub(super) struct Tail {
    pub cell: Cell,
    pub cost: f64,
    pub steps: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Visit {
    cell: Cell,
    /// The least cost of the cell, which is out of the frame meanwhile, so that the cell is visited once.
    least_cost: f64,
    cost_after: Sum,
    /// The index of the visit that the route goes on to, or its own.
    next: u32,
}

pub(super) struct TieBreak<'a, C> {
    pub problem: &'a Problem<'a>,
    pub expander: &'a Expander<C>,
    pub frame: &'a mut Frame,
    /// The greatest cost that ties with the least.
    pub most_cost: f64,
    pub visits: &'a mut Vec<Visit>,
    pub workspace: &'a Workspace,
}

impl<C: CostsAround> TieBreak<'_, C> {
    /// The fewest steps of a route that ends with one of the `tails`, if they are fewer than `to_beat`.
    pub fn fewest_steps(&mut self, tails: &mut [Tail], to_beat: usize) -> Result<Option<usize>> {
        self.visits.clear();
        sort::unstable_by_key(tails, |tail| tail.steps);
        let found = self.search(tails, to_beat);
        for visit in self.visits.iter() {
            self.frame.costs[self.frame.bounds.index(visit.cell)] = visit.least_cost;
        }
        found
    }

    /// The cells of the route that was found last, from its start to its tail.
    pub fn path(&self, len: usize) -> Vec<Cell> {
        let (mut path, mut index) = (Vec::with_capacity(len), self.visits.len() - 1);
        for _ in 0..len {
            path.push(self.visits[index].cell);
            index = self.visits[index].next as usize;
        }
        path
    }

    fn search(&mut self, tails: &[Tail], to_beat: usize) -> Result<Option<usize>> {
        let (mut tails, mut head) = (tails.iter().peekable(), 0);
        for steps in 0..to_beat {
            // Those of the step before are visited first, and then the tails of this one.
            let step_end = self.visits.len();
            for index in head..step_end {
                if self.visit_around(index)? {
                    return Ok(Some(steps));
                }
            }
            while let Some(tail) = tails.next_if(|tail| tail.steps == steps) {
                if self.visit(
                    tail.cell,
                    self.frame.bounds.index(tail.cell),
                    (Sum::default(), tail.cost),
                    self.visits.len(),
                ) {
                    return Ok(Some(steps));
                }
            }
            head = step_end;
            if head == self.visits.len() && tails.peek().is_none() {
                break;
            }
        }
        Ok(None)
    }

    /// Follows the moves into a visit's cell. Returns whether one came from a start.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn visit_around(&mut self, next: usize) -> Result<bool> {
        let Visit { cell, cost_after, .. } = self.visits[next];
        if !self.frame.is_ready(cell) {
            self.frame.make_ready(cell, self.problem.grid, self.workspace)?;
        }
        if self.visits.capacity() - self.visits.len() < ENDS.len() {
            self.workspace.admit(self.frame.bytes() + 2 * size_of_val(&self.visits[..]))?;
            self.workspace.meter.count(self.visits.len())?;
            self.visits.reserve(ENDS.len());
        }
        let (stride, cost_at) = (self.frame.bounds.stride(), self.expander.costs.around(cell));
        let corner = self.frame.bounds.index(cell) - stride - 1;
        let known = block_at(&self.frame.costs, corner, stride);
        // A rough sum rules most moves out, without a branch.
        let most_before = self.most_cost - cost_after.value() + self.most_cost * ROUNDING;
        let price_of =
            |way: usize| self.expander.prices.of_floor_move(cost_at(ENDS[way]), cost_at((1, 1)), way >= 4);
        let bit = |way: usize| {
            u64::from(known[ENDS[way].0][ENDS[way].1].abs() + price_of(way) <= most_before) << way
        };
        let mut ways = bit(0) | bit(1) | bit(2) | bit(3);
        if self.expander.corners.is_some() {
            ways |= bit(4) | bit(5) | bit(6) | bit(7);
        }
        let index = |(row, col): Cell| corner + row * stride + col;
        for way in ones(ways) {
            let (row, col) = ENDS[way];
            let is_floor = |end| self.frame.costs[index(end)] != CLOSED;
            let is_allowed = match self.expander.corners {
                Some(Corners::Never) if way >= 4 => is_floor((1, col)) & is_floor((row, 1)),
                Some(Corners::One) if way >= 4 => is_floor((1, col)) | is_floor((row, 1)),
                _ => true,
            };
            if !is_allowed {
                continue;
            }
            let price = self.expander.prices.of_floor_move(cost_at((row, col)), cost_at((1, 1)), way >= 4);
            let from = ((cell.0 + row).wrapping_sub(1), (cell.1 + col).wrapping_sub(1));
            if self.visit(from, index((row, col)), (cost_after, price), next) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Visits a cell if that ties with the best. Returns whether it is then a start.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn visit(&mut self, cell: Cell, index: usize, (rest, price): (Sum, f64), next: usize) -> bool {
        let least_cost = self.frame.costs[index];
        if least_cost.abs() + rest.value_plus(price) > self.most_cost {
            return false;
        }
        self.frame.costs[index] = f64::INFINITY;
        self.visits.push(Visit { cell, least_cost, cost_after: rest.plus(price), next: next as u32 });
        least_cost == 0.0 && self.problem.starts.contains(cell)
    }
}
