//! The query: how it is built, and how it is read back.

use std::borrow::Cow;
use std::sync::Arc;

use super::closures::Closures;
use super::directions::Directions;
use super::end_costs::EndCosts;
use super::hazard::{ArrivalLayer, Hazard, Layer};
use super::links::{Links, NO_LINKS};
use super::place::{self, Listed, Place};
use super::rules::{Clock, Corners, Minimize, Moves, Pricing, Rules};
use super::terrain::CellSize;
use crate::base::cells::{Cell, Cells, NOWHERE};

/// Starts, goals and the rules of travel. It is checked against a grid when it is run.
///
/// ```
/// use gridway::{Moves, Query};
///
/// let query = Query::new().start((2, 3)).goal_edge().fire((0, 0)).breaches(1).moves(Moves::Eight);
/// assert_eq!((query.rules().budget(), query.exits()), (1, true));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query {
    pub(crate) starts: Cells,
    pub(crate) goals: Cells,
    pub(crate) to_edge: bool,
    pub(crate) start_costs: EndCosts,
    pub(crate) goal_costs: EndCosts,
    pub(crate) listed_starts: Listed,
    pub(crate) listed_goals: Listed,
    /// Shared, as every query of a batch has the same.
    pub(crate) avoid: Option<Arc<Cells>>,
    pub(crate) links: Option<Arc<Links>>,
    pub(crate) directions: Option<Arc<Directions>>,
    pub(crate) closures: Option<Arc<Closures>>,
    pub(crate) rules: Rules,
    /// Shared, so that copies of a query are cheap.
    pub(crate) hazard: Arc<Hazard>,
    /// Whether the clock was set, and not left to its default.
    pub(crate) is_clock_chosen: bool,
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
            start_costs: EndCosts::default(),
            goal_costs: EndCosts::default(),
            listed_starts: None,
            listed_goals: None,
            avoid: None,
            links: None,
            directions: None,
            closures: None,
            rules: Rules::default(),
            hazard: Arc::new(Hazard::none()),
            is_clock_chosen: false,
        }
    }

    /// A query from one cell to another, with the default rules.
    pub fn between(start: Cell, goal: Cell) -> Self {
        Self::new().start(start).goal(goal)
    }

    /// Sets the start: one floor cell, or many of which the best wins. It is not charged for.
    pub fn start(self, cells: impl Into<Cells>) -> Self {
        Self { starts: cells.into(), start_costs: EndCosts::default(), listed_starts: None, ..self }
    }

    /// Sets the starts, each with a cost that is added to the route's. It counts as time if the cost is the clock.
    pub fn start_costs(self, starts: impl IntoIterator<Item = (Cell, f64)>) -> Self {
        let (starts, start_costs) = EndCosts::new(starts);
        Self { starts, start_costs, listed_starts: None, ..self }
    }

    /// Sets the starts as a list. Answers that name a start give its index in it.
    pub fn start_places(self, places: impl IntoIterator<Item = Place>) -> Self {
        let places: Arc<[Place]> = places.into_iter().collect();
        let (starts, start_costs) = place::merged(&places);
        Self { starts, start_costs, listed_starts: Some(places), ..self }
    }

    /// Sets the goal: one cell, or many of which the best wins. A wall takes a breach; a blocked goal
    /// cannot be reached.
    pub fn goal(self, cells: impl Into<Cells>) -> Self {
        Self {
            goals: cells.into(),
            goal_costs: EndCosts::default(),
            listed_goals: None,
            to_edge: false,
            ..self
        }
    }

    /// Sets the goals, each with a cost that is added after arriving. A route may pass one goal for another.
    pub fn goal_costs(self, goals: impl IntoIterator<Item = (Cell, f64)>) -> Self {
        let (goals, goal_costs) = EndCosts::new(goals);
        Self { goals, goal_costs, listed_goals: None, to_edge: false, ..self }
    }

    /// Sets the goals as a list. Answers that name a goal give its index in it.
    pub fn goal_places(self, places: impl IntoIterator<Item = Place>) -> Self {
        let places: Arc<[Place]> = places.into_iter().collect();
        let (goals, goal_costs) = place::merged(&places);
        Self { goals, goal_costs, listed_goals: Some(places), to_edge: false, ..self }
    }

    /// Makes leaving the map the goal. That is one more straight move, priced as a move into the cell it
    /// leaves, with no breach.
    pub fn goal_edge(self) -> Self {
        Self { to_edge: true, ..self.goal(Cells::new()) }
    }

    /// Fills in the ends that are missing, for a map of these rows and columns: with no start and no goal a route
    /// runs from top left to bottom right, and with a start alone to the edge.
    pub fn or_default_ends(self, (rows, cols): (usize, usize)) -> Self {
        if self.to_edge || !self.goals.is_empty() {
            self
        } else if self.starts.is_empty() {
            self.start((0, 0)).goal((rows.saturating_sub(1), cols.saturating_sub(1)))
        } else {
            self.goal_edge()
        }
    }

    /// Sets how many walls may be entered. The default is none, or any number if breaches are minimized.
    pub fn breaches(mut self, budget: usize) -> Self {
        self.rules.breaches = Some(budget);
        self
    }

    /// Lets any number of walls be entered.
    pub fn any_breaches(self) -> Self {
        self.breaches(usize::MAX)
    }

    /// Sets what entering a wall adds to the price of a move. The default is 0.
    pub fn breach_cost(mut self, breach_cost: f64) -> Self {
        self.rules.breach_cost = breach_cost;
        self
    }

    /// Sets the total to minimize.
    pub fn minimize(mut self, minimize: Minimize) -> Self {
        self.rules.minimize = minimize;
        self
    }

    /// Sets which neighbours a move can reach.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.rules.moves = moves;
        self
    }

    /// Sets the length of a diagonal move, from 1 to 2. The default is the square root of 2.
    pub fn diagonal(mut self, diagonal: f64) -> Self {
        self.rules.diagonal = diagonal;
        self
    }

    /// Sets when a diagonal move may cut a corner.
    pub fn corners(mut self, corners: Corners) -> Self {
        self.rules.corners = corners;
        self
    }

    /// Sets which cost a move's length is multiplied by.
    pub fn pricing(mut self, pricing: Pricing) -> Self {
        self.rules.pricing = pricing;
        self
    }

    /// Sets the length of a straight move, which scales diagonal ones too. The default is 1. For cells that are not
    /// square, or whose size the grid knows, see [`cell_size_from`](Self::cell_size_from).
    pub fn cell_size(self, cell_size: f64) -> Self {
        self.cell_size_from(CellSize::Sides(cell_size, cell_size))
    }

    /// Adds floor cells where the hazard starts at time 0. It spreads through floor.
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
        let hazard = Arc::make_mut(&mut self.hazard);
        (hazard.pace, hazard.paces) = (pace, None);
        self
    }

    /// Sets the time that the hazard takes to enter each cell, from a layer of the given rows and columns, in
    /// reading order. It never enters a cell of NaN or infinity, though a source there still burns.
    pub fn fire_pace_layer(mut self, shape: (usize, usize), paces: Vec<f64>) -> Self {
        Arc::make_mut(&mut self.hazard).paces = Some(Arc::new(Layer::new(shape, paces)));
        self
    }

    /// Sets whether the hazard spreads to 4 neighbours, the default, or to 8. A diagonal takes
    /// [`diagonal`](Self::diagonal) times the pace, and cuts [`corners`](Self::corners) of the map's own floor.
    pub fn fire_moves(mut self, moves: Moves) -> Self {
        // Copies of a query go on sharing a hazard that has not changed.
        if self.hazard.moves != moves {
            Arc::make_mut(&mut self.hazard).moves = moves;
        }
        self
    }

    /// Sets the time at which the traveller leaves. The default is 0. Totals and leave-by times do not include it.
    pub fn depart(mut self, time: f64) -> Self {
        self.rules.depart = time;
        self
    }

    /// Sets the hazard's arrival times from a layer of the given rows and columns, in reading order. NaN
    /// and infinity mean never. The layer does not spread; with sources too, the earlier time holds.
    pub fn arrival(mut self, shape: (usize, usize), times: Vec<f64>) -> Self {
        Arc::make_mut(&mut self.hazard).layer = Some(Arc::new(ArrivalLayer { shape, times }));
        self
    }

    /// Says that the hazard's layers are in minutes, seconds or the like, as one with map coordinates usually is.
    /// Steps are no such unit, so timing a traveller is then an error until a [`clock`](Self::clock) is chosen.
    #[doc(hidden)]
    pub fn arrival_in_real_time(mut self) -> Self {
        Arc::make_mut(&mut self.hazard).is_in_real_time = true;
        self
    }

    /// Sets how long before the hazard each cell must be reached: `time + margin < arrival`.
    pub fn margin(mut self, margin: f64) -> Self {
        self.rules.margin = margin;
        self
    }

    /// Sets whether goal cells are sheltered: the hazard neither reaches nor passes them.
    pub fn shelter(mut self, shelter: bool) -> Self {
        self.rules.shelter = shelter;
        self
    }

    /// Sets what the traveller's time is.
    pub fn clock(mut self, clock: Clock) -> Self {
        self.rules.clock = clock;
        self.is_clock_chosen = true;
        self
    }

    /// Stops a [`FromStart`](crate::FieldKind::FromStart), [`ToGoal`](crate::FieldKind::ToGoal) or
    /// [`Through`](crate::FieldKind::Through) field at this total, leaving infinity beyond. The rest of the map is not
    /// touched. Other searches refuse it.
    pub fn within(mut self, total: f64) -> Self {
        self.rules.within = Some(total);
        self
    }
}

/// Reading a query back.
impl Query {
    /// The starts.
    pub fn starts(&self) -> &Cells {
        &self.starts
    }

    /// The goals. There are none if the route [`exits`](Self::exits).
    pub fn goals(&self) -> &Cells {
        &self.goals
    }

    /// The starts as they were [listed](Self::start_places), or else each cell as a place, in reading order.
    pub fn starts_in_order(&self) -> Cow<'_, [Place]> {
        place::in_order(&self.listed_starts, &self.starts, &self.start_costs)
    }

    /// The same for the goals.
    pub fn goals_in_order(&self) -> Cow<'_, [Place]> {
        place::in_order(&self.listed_goals, &self.goals, &self.goal_costs)
    }

    /// Whether the goal is to leave the map.
    pub fn exits(&self) -> bool {
        self.to_edge
    }

    /// The cells to avoid, before any is exempt.
    pub fn avoided(&self) -> &Cells {
        self.avoid.as_deref().unwrap_or(&NOWHERE)
    }

    /// The rules of travel.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The hazard, which may be empty.
    #[doc(hidden)]
    pub fn hazard(&self) -> &Hazard {
        &self.hazard
    }

    #[inline(always)]
    pub(crate) fn sorted_links(&self) -> &Links {
        self.links.as_deref().unwrap_or(&NO_LINKS)
    }

    /// What its layers and lists hold.
    pub(crate) fn bytes(&self) -> usize {
        self.hazard.bytes()
            + self.sorted_links().bytes()
            + self.directions.as_ref().map_or(0, |layer| layer.barred.len())
            + self.closures.as_ref().map_or(0, |closures| closures.bytes())
    }
}
