//! A route and its totals.

use crate::base::cells::Cell;
use crate::base::heading::{Way, way_between};
use crate::base::window::Window;
use crate::query::rules::{Minimize, Rules};

/// A safe route from a start to a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(crate) path: Vec<Cell>,
    pub(crate) breached: Vec<Cell>,
    pub(crate) cost: f64,
    pub(crate) exits: bool,
    pub(crate) links: Vec<usize>,
    pub(crate) waits: Vec<(usize, f64)>,
    /// What the waits add to the steps.
    pub(crate) steps_waited: usize,
    /// For each cell of the path, if the clock is the cost or there are waits. They count from the departure.
    pub(crate) times: Vec<f64>,
    pub(crate) depart: f64,
    pub(crate) tightest: Option<(f64, Cell)>,
    pub(crate) length: Length,
    pub(crate) gap: f64,
    /// The start and the goal as they were given, if they were moved.
    pub(crate) snapped: [Option<Cell>; 2],
    pub(crate) waypoints: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Length {
    /// The lengths of a straight move and of a diagonal one, to be added up only if somebody asks.
    OfMoves(f64, f64),
    Total(f64),
}

impl Route {
    /// With no cost and no breach yet, on square cells of this `side`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn along(path: Vec<Cell>, exits: bool, side: f64, rules: &Rules) -> Self {
        Self {
            path,
            breached: Vec::new(),
            cost: 0.0,
            exits,
            links: Vec::new(),
            waits: Vec::new(),
            steps_waited: 0,
            times: Vec::new(),
            tightest: None,
            depart: rules.depart,
            length: Length::OfMoves(side, side * rules.diagonal),
            gap: 0.0,
            snapped: [None; 2],
            waypoints: Vec::new(),
        }
    }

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

    /// The sum of the moves' prices, and of the costs of its start and its goal. Waits count if the cost is the clock.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The number of moves, the one off the map included. Waits count if the steps are the clock.
    pub fn steps(&self) -> usize {
        self.path.len() - 1 + usize::from(self.exits) + self.steps_waited
    }

    /// The number of walls entered.
    pub fn breaches(&self) -> usize {
        self.breached.len()
    }

    /// The cells of the route, start first, without those that a knight's move crosses. Never empty.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// The index in the path of each cell that is left by a [link](crate::Link), in order.
    pub fn links(&self) -> &[usize] {
        &self.links
    }

    /// Where the traveller [waits](crate::Query::closed), as an index in the path, and for how long, in order. The path
    /// does not repeat a cell for that.
    pub fn waits(&self) -> &[(usize, f64)] {
        &self.waits
    }

    /// The way of the move into a cell of the path. The start has none, and neither has a link.
    #[inline(always)]
    pub(crate) fn way_into(&self, index: usize) -> Way {
        if index == 0 || self.links.binary_search(&(index - 1)).is_ok() {
            return (0, 0);
        }
        way_between(self.path[index - 1], self.path[index])
    }

    /// When a cell of the path is entered and when it is left, from the departure.
    pub(crate) fn stay(&self, index: usize) -> (f64, f64) {
        let entered = self.times.get(index).copied().unwrap_or(index as f64);
        let wait =
            self.waits.binary_search_by_key(&index, |wait| wait.0).map_or(0.0, |place| self.waits[place].1);
        (entered, entered + wait)
    }

    /// The time at which the traveller enters each cell of the path, by the query's [`Clock`](crate::Clock). It begins at the
    /// [departure](crate::Query::depart).
    pub fn times(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        self.elapsed().map(|elapsed| self.depart + elapsed)
    }

    pub(crate) fn elapsed(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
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

    /// The least time from leaving a cell, or reaching the goal, until the hazard or a closure next comes to it, or `None`
    /// if none ever does.
    pub fn slack(&self) -> Option<f64> {
        self.tightest.map(|(slack, _)| slack)
    }

    /// The first cell of the path at which the [slack](Self::slack) is least. The cells that a knight's move crosses
    /// count as the one that it enters.
    pub fn tightest(&self) -> Option<Cell> {
        self.tightest.map(|(_, cell)| cell)
    }

    /// The sum of the moves' lengths, in the units of the query's [`cell_size`](crate::Query::cell_size). A link has none.
    pub fn length(&self) -> f64 {
        let (straight, diagonal) = match self.length {
            Length::OfMoves(straight, diagonal) => (straight, diagonal),
            Length::Total(length) => return length,
        };
        let diagonals =
            self.path.windows(2).filter(|pair| pair[0].0 != pair[1].0 && pair[0].1 != pair[1].1).count();
        (self.steps() - self.steps_waited - diagonals) as f64 * straight + diagonals as f64 * diagonal
    }

    /// Whether it ends at a goal, and not only [as near as it can](crate::Query::nearest).
    pub fn reached(&self) -> bool {
        self.gap == 0.0
    }

    /// The straight distance from its end to the nearest goal, in cells.
    pub fn gap(&self) -> f64 {
        self.gap
    }

    /// The start as it was given, if it was [snapped](crate::Query::snap) to the first cell of the path.
    pub fn snapped_start(&self) -> Option<Cell> {
        self.snapped[0]
    }

    /// The goal as it was given, if it was [snapped](crate::Query::snap) to where the route ends or was heading.
    pub fn snapped_goal(&self) -> Option<Cell> {
        self.snapped[1]
    }

    /// If the query [asks for them](crate::Query::waypoints), a few of the path's cells, with its ends, breaches, links,
    /// waits and one-way cells, that straight lines can join. A line touches only floor within limits, none dearer than the cheapest on the
    /// stretch that it replaces, and none that is unsafe during it. The totals stay the path's.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// What it holds on the heap.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Cell>() * (self.path.len() + self.breached.len() + self.waypoints.len())
            + size_of::<f64>() * self.times.capacity()
            + size_of_val(&self.links[..])
            + size_of_val(&self.waits[..])
    }

    pub(crate) fn total(&self, total: Minimize) -> f64 {
        match total {
            Minimize::Cost => self.cost,
            Minimize::Steps => self.steps() as f64,
            Minimize::Breaches => self.breaches() as f64,
        }
    }
}
