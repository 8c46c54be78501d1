//! What to search for.

use std::sync::Arc;

use crate::{Cell, Cells};

/// The total that the best route has least of. Ties go to the other two: cost, then steps, then breaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Minimize {
    /// The sum of the moves' prices.
    #[default]
    Cost,
    /// The number of moves.
    Steps,
    /// The number of walls entered.
    Breaches,
}

/// Which neighbours a move can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// The diagonals too.
    Eight,
}

/// When a diagonal move may cut a corner. A wall does not become floor by being breached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// Both cells beside the diagonal must be floor.
    #[default]
    Never,
    /// At least one must be.
    One,
    /// Neither need be.
    Always,
}

/// Which cost a move's length is multiplied by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pricing {
    /// That of the cell entered.
    #[default]
    Enter,
    /// The mean of the two cells', as GIS tools do.
    Average,
}

/// What the traveller's time is, when it is compared with the hazard's arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clock {
    /// The steps so far.
    #[default]
    Steps,
    /// The cost so far, for costs that are travel times.
    Cost,
}

/// Where the hazard comes from. Shared, so that copies of a query are cheap and a searcher can tell that
/// the arrival times it holds still apply.
#[derive(Clone, Debug)]
pub(crate) struct Hazard {
    /// Sources with their ignition time.
    pub sources: Vec<(Cells, f64)>,
    pub pace: f64,
    pub layer: Option<Arc<Layer>>,
}

#[derive(Debug)]
pub(crate) struct Layer {
    pub shape: (usize, usize),
    pub times: Vec<f64>,
}

/// Starts, goals and the rules of travel. It is checked against a grid when it is run.
///
/// ```
/// use gridway::{Moves, Query};
///
/// let query = Query::new().start((2, 3)).goal_edge().fire((0, 0)).breaches(1).moves(Moves::Eight);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query {
    pub(crate) starts: Cells,
    pub(crate) goals: Cells,
    pub(crate) to_edge: bool,
    pub(crate) breaches: Option<usize>,
    pub(crate) breach_cost: f64,
    pub(crate) minimize: Minimize,
    pub(crate) moves: Moves,
    pub(crate) diagonal: f64,
    pub(crate) corners: Corners,
    pub(crate) pricing: Pricing,
    pub(crate) cell_size: f64,
    pub(crate) hazard: Arc<Hazard>,
    pub(crate) margin: f64,
    pub(crate) shelter: bool,
    pub(crate) clock: Clock,
    pub(crate) within: Option<f64>,
}

impl Default for Query {
    fn default() -> Self {
        Self::new()
    }
}

impl Query {
    /// A query with no endpoints and the default rules: least cost, 4 moves, no breaches, no hazard.
    pub fn new() -> Self {
        Self {
            starts: Cells::new(),
            goals: Cells::new(),
            to_edge: false,
            breaches: None,
            breach_cost: 0.0,
            minimize: Minimize::default(),
            moves: Moves::default(),
            diagonal: std::f64::consts::SQRT_2,
            corners: Corners::default(),
            pricing: Pricing::default(),
            cell_size: 1.0,
            hazard: Arc::new(Hazard { sources: Vec::new(), pace: 1.0, layer: None }),
            margin: 0.0,
            shelter: false,
            clock: Clock::default(),
            within: None,
        }
    }

    /// A query from one cell to another, with the default rules.
    pub fn between(start: Cell, goal: Cell) -> Self {
        Self::new().start(start).goal(goal)
    }

    /// Sets the start: one floor cell, or many of which the best wins. It is not charged for.
    pub fn start(self, cells: impl Into<Cells>) -> Self {
        Self { starts: cells.into(), ..self }
    }

    /// Sets the goal: one cell, or many of which the best wins. A wall takes a breach; a blocked goal
    /// cannot be reached.
    pub fn goal(self, cells: impl Into<Cells>) -> Self {
        Self { goals: cells.into(), to_edge: false, ..self }
    }

    /// Makes leaving the map the goal. That is one more straight move, priced as a move into the cell it
    /// leaves, with no breach.
    pub fn goal_edge(self) -> Self {
        Self { goals: Cells::new(), to_edge: true, ..self }
    }

    /// Sets how many walls may be entered. The default is none, or any number if breaches are minimized.
    pub fn breaches(self, budget: usize) -> Self {
        Self { breaches: Some(budget), ..self }
    }

    /// Lets any number of walls be entered.
    pub fn any_breaches(self) -> Self {
        self.breaches(usize::MAX)
    }

    /// Sets what entering a wall adds to the price of a move. The default is 0.
    pub fn breach_cost(self, breach_cost: f64) -> Self {
        Self { breach_cost, ..self }
    }

    /// Sets the total to minimize.
    pub fn minimize(self, minimize: Minimize) -> Self {
        Self { minimize, ..self }
    }

    /// Sets which neighbours a move can reach.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets the length of a diagonal move, from 1 to 2. The default is the square root of 2.
    pub fn diagonal(self, diagonal: f64) -> Self {
        Self { diagonal, ..self }
    }

    /// Sets when a diagonal move may cut a corner.
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// Sets which cost a move's length is multiplied by.
    pub fn pricing(self, pricing: Pricing) -> Self {
        Self { pricing, ..self }
    }

    /// Sets the length of a straight move, which scales diagonal ones too. The default is 1.
    pub fn cell_size(self, cell_size: f64) -> Self {
        Self { cell_size, ..self }
    }

    /// Adds floor cells where the hazard starts at time 0. It spreads to the 4 neighbours, through floor.
    pub fn fire(self, cells: impl Into<Cells>) -> Self {
        self.fire_at(cells, 0.0)
    }

    /// Adds floor cells where the hazard starts at the time `ignition`.
    pub fn fire_at(mut self, cells: impl Into<Cells>, ignition: f64) -> Self {
        let cells = cells.into();
        if !cells.is_empty() {
            Arc::make_mut(&mut self.hazard).sources.push((cells, ignition));
        }
        self
    }

    /// Sets the time that the hazard takes to spread one cell. The default is 1.
    pub fn fire_pace(mut self, pace: f64) -> Self {
        Arc::make_mut(&mut self.hazard).pace = pace;
        self
    }

    /// Sets the hazard's arrival times from a layer of the given rows and columns, in reading order. NaN
    /// and infinity mean never. The layer does not spread; with sources too, the earlier time holds.
    pub fn arrival(mut self, shape: (usize, usize), times: Vec<f64>) -> Self {
        Arc::make_mut(&mut self.hazard).layer = Some(Arc::new(Layer { shape, times }));
        self
    }

    /// Sets how long before the hazard each cell must be reached: `time + margin < arrival`.
    pub fn margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// Sets whether goal cells are sheltered: the hazard neither reaches nor passes them.
    pub fn shelter(self, shelter: bool) -> Self {
        Self { shelter, ..self }
    }

    /// Sets what the traveller's time is.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Stops a [`FromStart`](crate::FieldKind::FromStart) or [`ToGoal`](crate::FieldKind::ToGoal) field at this
    /// total, leaving infinity beyond. The rest of the map is not touched. Other searches refuse it.
    pub fn within(self, total: f64) -> Self {
        Self { within: Some(total), ..self }
    }

    pub(crate) fn has_hazard(&self) -> bool {
        !self.hazard.sources.is_empty() || self.hazard.layer.is_some()
    }
}
