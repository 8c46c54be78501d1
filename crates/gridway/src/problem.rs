//! A checked query in the form that kernels use.

use crate::cells::Span;
use crate::grid::shape::Shape;
use crate::prices::rounding_of;
use crate::{Cell, Cells, Clock, Corners, Field, Grid, Minimize, Moves, Query};

/// The budget that never runs out.
pub(crate) const UNLIMITED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) enum Goal<'a> {
    /// Empty for searches that cover the map.
    Cells(&'a Cells),
    Edge,
}

impl<'a> Goal<'a> {
    /// The cells on which a route's path may end.
    pub fn spans(self, shape: Shape) -> impl Iterator<Item = Span> + 'a {
        let (cells, border) = match self {
            Self::Cells(cells) => (cells.spans(), None),
            Self::Edge => (&[][..], Some(shape.border())),
        };
        cells.iter().copied().chain(border.into_iter().flatten())
    }

    pub fn cells(self, shape: Shape) -> impl Iterator<Item = Cell> + 'a {
        self.spans(shape).flat_map(Span::cells)
    }

    pub fn only(self) -> Option<Cell> {
        match self {
            Self::Cells(cells) => cells.only(),
            Self::Edge => None,
        }
    }

    /// The rectangle around the goal cells. The edge has none.
    pub fn bounds(self) -> Option<(Cell, Cell)> {
        match self {
            Self::Cells(cells) => cells.bounds(),
            Self::Edge => None,
        }
    }

    pub fn exits(self) -> bool {
        matches!(self, Self::Edge)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Safety<'a> {
    pub arrival: &'a Field,
    pub margin: f64,
    /// How long before time 0 the first source ignites. Arrivals near 0 are then sums of that size.
    pub head_start: f64,
    pub clock: Clock,
}

impl Safety<'_> {
    /// A tie goes to the hazard, also where rounding hides it.
    #[inline(always)]
    pub fn allows(&self, slot: usize, time: f64) -> bool {
        let needed = time + self.margin;
        needed + rounding_of(needed + self.head_start) < self.arrival.at(slot)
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

#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub grid: &'a Grid,
    /// For the rules of moving and pricing. The fields below replace its endpoints, budget and objective.
    pub query: &'a Query,
    pub starts: &'a Cells,
    pub goal: Goal<'a>,
    pub budget: u32,
    pub minimize: Minimize,
    pub safety: Option<Safety<'a>>,
}

impl<'a> Problem<'a> {
    /// The query's problem, as yet without its hazard.
    pub fn new(grid: &'a Grid, query: &'a Query) -> Self {
        let default = if query.minimize == Minimize::Breaches { usize::MAX } else { 0 };
        let goal = if query.to_edge { Goal::Edge } else { Goal::Cells(&query.goals) };
        Self { grid, query, starts: &query.starts, goal, budget: 0, minimize: query.minimize, safety: None }
            .with_budget(query.breaches.unwrap_or(default))
    }

    pub fn with_budget(self, budget: usize) -> Self {
        let budget = match budget {
            _ if !self.grid.has_walls => 0,
            // A best route never enters a cell twice.
            _ if budget >= self.grid.shape.cells() => UNLIMITED,
            _ => budget as u32,
        };
        Self { budget, ..self }
    }

    pub fn facing(self, arrival: Option<&'a Field>) -> Self {
        let (margin, clock) = (self.query.margin, self.query.clock);
        let head_start =
            self.query.hazard.sources.iter().fold(0.0, |most, (_, ignition)| f64::max(most, -ignition));
        Self { safety: arrival.map(|arrival| Safety { arrival, margin, head_start, clock }), ..self }
    }

    pub fn shape(&self) -> Shape {
        self.grid.shape
    }

    /// The corner rule, if there are diagonal moves.
    pub fn diagonals(&self) -> Option<Corners> {
        (self.query.moves == Moves::Eight).then_some(self.query.corners)
    }

    /// Whether the budget can run out part of the way, so that a search must count breaches.
    pub fn is_rationed(&self) -> bool {
        self.budget != 0 && self.budget != UNLIMITED
    }

    /// The price of a straight move on floor, if it is the same everywhere.
    pub fn uniform_price(&self) -> Option<f64> {
        let spread = self.grid.costs.spread;
        (spread.least == spread.most).then_some(spread.least * self.query.cell_size)
    }

    /// The fewest steps between two cells that are this many rows and columns apart, on an empty map.
    pub fn steps_across(&self, rows: usize, cols: usize) -> usize {
        if self.diagonals().is_some() { rows.max(cols) } else { rows + cols }
    }
}

/// How many rows and columns two rectangles are apart.
#[inline(always)]
pub(crate) fn gap(
    (first, last): (Cell, Cell),
    ((top, left), (bottom, right)): (Cell, Cell),
) -> (usize, usize) {
    (
        first.0.saturating_sub(bottom).max(top.saturating_sub(last.0)),
        first.1.saturating_sub(right).max(left.saturating_sub(last.1)),
    )
}
