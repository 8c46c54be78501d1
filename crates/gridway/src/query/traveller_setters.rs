//! How a query is told of the traveller's size and habits.

use std::sync::Arc;

use super::builder::Query;
use crate::base::cells::Cells;
use crate::base::heading::Heading;

/// The traveller. Distances are in the units of the grid's [resolution](crate::Grid::set_resolution).
///
/// ```
/// use gridway::{Map, Query};
///
/// let grid = Map::from_rows(["......", "......", "..#...", "......"])?.grid;
/// let tank = Query::between((2, 0), (2, 4)).body(2);
/// assert_eq!(grid.total(&tank)?, Some(8.0));
/// let route = grid.route(&tank.avoid((0, 2)).nearest(true))?.unwrap();
/// assert_eq!((route.reached(), route.gap()), (false, 4.0));
/// # Ok::<(), gridway::Error>(())
/// ```
impl Query {
    /// Sets the cells to keep off, such as other units. Those that the traveller covers on a start or a goal are
    /// exempt, so one set can serve every unit. A hazard passes them.
    pub fn avoid(self, cells: impl Into<Cells>) -> Self {
        let cells = cells.into();
        Self { avoid: (!cells.is_empty()).then(|| Arc::new(cells)), ..self }
    }

    /// Makes the traveller a square of this side, whose position is its top left cell. The square must be all
    /// floor, so above 1 it breaks no walls. Costs and the hazard are read at the position's own cell.
    pub fn body(mut self, side: usize) -> Self {
        self.rules.body = side;
        self
    }

    /// Keeps a round traveller of this radius off walls, blocked cells and cells to avoid. If the grid has a
    /// [clearance](crate::Grid::set_clearance) of its own, the larger holds.
    pub fn clearance(mut self, radius: f64) -> Self {
        self.rules.clearance = radius;
        self
    }

    /// Makes floor at a [distance](crate::FieldKind::Clearance) `d < radius` from an obstacle cost
    /// `cost * (1 - d / radius)` more.
    pub fn inflate(mut self, radius: f64, cost: f64) -> Self {
        self.rules.inflate = (radius, cost);
        self
    }

    /// Sets what a move adds for every 90 degrees between it and the move before. The move off the map is free,
    /// and so is the first unless the traveller is [`facing`](Self::facing) some way.
    pub fn turn_cost(mut self, cost: f64) -> Self {
        self.rules.turn_cost = cost;
        self
    }

    /// Sets the heading before the first move. Fields towards the goals ignore it.
    pub fn facing(mut self, heading: Heading) -> Self {
        self.rules.facing = Some(heading);
        self
    }

    /// Sets whether, if no goal can be reached, routes go to the floor that can be and is nearest to a goal in a
    /// straight line. [`Route::reached`](crate::Route::reached) tells. Fields and explanations ignore it.
    pub fn nearest(mut self, nearest: bool) -> Self {
        self.rules.nearest = nearest;
        self
    }

    /// Moves each start and goal that is not floor within limits to the nearest cells that are, at most so far
    /// away. From floor it moves only over floor, never through a wall.
    pub fn snap(mut self, distance: f64) -> Self {
        self.rules.snap = distance;
        self
    }

    /// Sets whether routes come with [waypoints](crate::Route::waypoints).
    pub fn waypoints(mut self, waypoints: bool) -> Self {
        self.rules.waypoints = waypoints;
        self
    }
}
