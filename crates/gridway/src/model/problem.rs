//! A checked query on a grid. The planner derives simpler problems from it by changing its fields.

use super::deadlines::Deadlines;
use super::edge::Edge;
use crate::base::cells::{Cell, Cells, NOWHERE, Rectangle, Span};
use crate::base::shape::Shape;
use crate::base::sum::limit_allowance;
use crate::grid::map::Grid;
use crate::grid::relief::RowLengths;
use crate::query::builder::Query;
use crate::query::closures::Closures;
use crate::query::directions::Directions;
use crate::query::end_costs::{EndCosts, FREE};
use crate::query::links::Links;
use crate::query::rules::{Corners, Minimize, Moves};
use crate::query::terrain::{CellSize, Slope};

/// The budget that never runs out.
pub(crate) const UNLIMITED: u32 = u32::MAX;
/// A map's cells are square if their sides differ by less than this share, as files round them.
const SQUARE: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(crate) enum Goal<'a> {
    /// Empty for searches that cover the map.
    Cells(&'a Cells),
    Edge,
    /// The edge, where that is not the whole border: the cells from which the map can be left, and the rows and columns
    /// whose border they are on.
    Exits(&'a Cells, Shape),
}

impl<'a> Goal<'a> {
    /// The cells on which a route's path may end.
    pub fn spans(self, shape: Shape) -> impl Iterator<Item = Span> + 'a {
        // One of the two parts is empty: a chain gives both kinds of goal one type.
        let (cells, most_of_border) = match self {
            Self::Cells(cells) | Self::Exits(cells, _) => (cells.spans(), 0),
            Self::Edge => (&[][..], usize::MAX),
        };
        cells.iter().copied().chain(shape.border().take(most_of_border))
    }

    pub fn cells(self, shape: Shape) -> impl Iterator<Item = Cell> + 'a {
        self.spans(shape).flat_map(Span::cells)
    }

    pub fn only(self) -> Option<Cell> {
        match self {
            Self::Cells(cells) => cells.only(),
            Self::Edge | Self::Exits(..) => None,
        }
    }

    /// The rectangle around the goal cells. The edge has none.
    pub fn bounds(self) -> Option<Rectangle> {
        match self {
            Self::Cells(cells) | Self::Exits(cells, _) => cells.bounds(),
            Self::Edge => None,
        }
    }

    pub fn exits(self) -> bool {
        !matches!(self, Self::Cells(_))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Threat<'a> {
    None,
    /// The query's hazard, before its arrival times are known.
    Hazard,
    Deadlines(Deadlines<'a>),
}

/// Which way a search runs along the traveller's moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    FromStarts,
    ToGoals,
}

#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    /// As the traveller finds it.
    pub grid: &'a Grid,
    /// As it was given, which is how the hazard finds it.
    pub map: &'a Grid,
    /// For the rules of moving and pricing. The fields below stand in for the query's own.
    pub query: &'a Query,
    pub starts: &'a Cells,
    pub goal: Goal<'a>,
    pub start_costs: &'a EndCosts,
    pub goal_costs: &'a EndCosts,
    /// How many of the last rows and columns the traveller's position cannot be in, for its body.
    pub overhang: usize,
    pub budget: u32,
    pub minimize: Minimize,
    /// The greatest total that a field keeps, with the allowance for rounding.
    pub within: f64,
    pub threat: Threat<'a>,
    pub links: &'a Links,
    /// Only if they bar anything.
    pub directions: Option<&'a Directions>,
    pub closures: Option<&'a Closures>,
    pub depart: f64,
    /// Unless this is empty, a field need be right only on these cells.
    pub wanted: &'a Cells,
}

impl<'a> Problem<'a> {
    /// `grid` is the `map` itself, or a view of it.
    pub fn new(map: &'a Grid, grid: &'a Grid, query: &'a Query) -> Self {
        let within = query.rules.within.unwrap_or(f64::INFINITY);
        let problem = Self {
            grid,
            map,
            query,
            starts: &query.starts,
            start_costs: &query.start_costs,
            goal_costs: &query.goal_costs,
            overhang: query.rules.body.saturating_sub(1),
            goal: if query.to_edge { Goal::Edge } else { Goal::Cells(&query.goals) },
            budget: 0,
            minimize: query.rules.minimize,
            within: within + limit_allowance(within),
            threat: if query.hazard.is_empty() { Threat::None } else { Threat::Hazard },
            links: query.sorted_links(),
            directions: query.one_way_cells(),
            closures: query.closures.as_deref(),
            depart: query.rules.depart,
            wanted: &NOWHERE,
        };
        problem.with_budget(query.rules.budget())
    }

    pub fn with_budget(self, budget: usize) -> Self {
        let budget = if self.grid.wall_count == 0 {
            0
        } else if budget >= if self.waits() { UNLIMITED as usize } else { self.grid.shape.cells() } {
            // A best route enters a cell twice only to get out of the way of something.
            UNLIMITED
        } else {
            budget as u32
        };
        Self { budget, ..self }
    }

    pub fn without_hazard(self) -> Self {
        Self { threat: Threat::None, closures: None, ..self }
    }

    /// Whether a cell can be unsafe.
    #[inline(always)]
    pub fn is_threatened(&self) -> bool {
        !matches!(self.threat, Threat::None) || self.closures.is_some()
    }

    /// Whether the hazard leaves again.
    #[inline(always)]
    pub fn hazard_passes(&self) -> bool {
        self.query.hazard.duration.is_some() && !matches!(self.threat, Threat::None)
    }

    /// Whether it can pay to wait.
    #[inline(always)]
    pub fn waits(&self) -> bool {
        self.closures.is_some() || self.hazard_passes()
    }

    /// Whether two cells are joined both ways if they are neighbours, and else not at all.
    #[inline(always)]
    pub fn joins_only_neighbours(&self) -> bool {
        self.links.is_empty() && self.directions.is_none() && !self.query.rules.limits_slopes()
    }

    pub fn edge(&self) -> Edge<'a> {
        let border = if let Goal::Exits(_, border) = self.goal { border } else { self.shape() };
        Edge { shape: self.shape(), border, directions: self.directions }
    }

    /// With other goals, which have no costs.
    pub fn towards(self, goals: &'a Cells) -> Self {
        Self { goal: Goal::Cells(goals), goal_costs: &FREE, ..self }
    }

    /// The problem of a field, which has only the ends that it spreads from.
    pub fn spreading(self, direction: Direction) -> Self {
        match direction {
            Direction::FromStarts => self.towards(&NOWHERE),
            Direction::ToGoals => Self { starts: &NOWHERE, start_costs: &FREE, ..self },
        }
    }

    pub fn shape(&self) -> Shape {
        self.grid.shape
    }

    #[inline(always)]
    pub fn deadlines(&self) -> Option<Deadlines<'a>> {
        match self.threat {
            Threat::Deadlines(deadlines) => Some(deadlines),
            Threat::None | Threat::Hazard => None,
        }
    }

    /// The cells that the hazard neither reaches nor passes.
    pub fn sheltered(&self) -> &'a Cells {
        if self.query.rules.shelter { &self.query.goals } else { &NOWHERE }
    }

    /// The corner rule, if there are diagonal moves.
    pub fn diagonals(&self) -> Option<Corners> {
        (self.query.rules.moves != Moves::Four).then_some(self.query.rules.corners)
    }

    /// The length of a diagonal and the corner rule, if the hazard spreads along diagonals.
    pub fn fire_diagonals(&self) -> Option<(f64, Corners)> {
        let rules = &self.query.rules;
        (self.query.hazard.moves != Moves::Four).then_some((rules.diagonal, rules.corners))
    }

    /// A knight's move crosses floor, so it joins no cells that straight moves do not.
    pub fn has_knights(&self) -> bool {
        self.query.rules.moves == Moves::Sixteen
    }

    /// A cell's width and height, unless the [rows have their own](Self::row_lengths).
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn sides(&self) -> (f64, f64) {
        match (self.query.rules.cell_size, self.grid.resolution) {
            (CellSize::Sides(width, height), _) => (width, height),
            (CellSize::Map | CellSize::Ground, (width, height)) => {
                (width, if (width / height - 1.0).abs() < SQUARE { width } else { height })
            }
        }
    }

    #[inline(always)]
    pub fn row_lengths(&self) -> Option<&'a RowLengths> {
        self.grid.relief.rows.as_deref().filter(|_| self.query.rules.cell_size == CellSize::Ground)
    }

    #[inline(always)]
    pub fn has_square_cells(&self) -> bool {
        let (width, height) = self.sides();
        width == height && self.row_lengths().is_none()
    }

    /// Whether moves are priced by the [topography](super::topography).
    #[inline(always)]
    pub fn is_uneven(&self) -> bool {
        let rules = &self.query.rules;
        self.has_knights()
            || !matches!(rules.slope, Slope::Free)
            || rules.limits_slopes()
            || !self.has_square_cells()
    }

    /// Whether diagonals join cells that straight moves do not. One with floor beside it joins none.
    pub fn squeezes_between_corners(&self) -> bool {
        self.diagonals() == Some(Corners::Always)
    }

    /// Whether the budget can run out part of the way, so that a search must count breaches.
    pub fn is_rationed(&self) -> bool {
        self.budget != 0 && self.budget != UNLIMITED
    }
}
