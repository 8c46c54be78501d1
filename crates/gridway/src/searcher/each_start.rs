//! A route for each start.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::many::{Many, unless_stopped};
use super::parallel::cores;
use super::queries::{Searcher, best_route, complete};
use crate::answer::field::Field;
use crate::answer::route::Route;
use crate::answer::trip::Trip;
use crate::base::cells::Cells;
use crate::base::error::{Error, Result};
use crate::grid::map::Grid;
use crate::grid::view;
use crate::model::problem::Problem;
use crate::plan::questions;
use crate::plan::session::Session;
use crate::plan::sharing::Guide;
use crate::query::builder::Query;

/// Fewer starts than this are searched for one by one, which mostly covers less than the whole map.
const LEAST_TO_SHARE: usize = 4;
/// Each batch of starts sets up arrays for the map. A few for each core let the cores end together.
const BATCHES_A_CORE: usize = 4;
/// The routes may take the memory limit divided by this.
const PARTS_OF_LIMIT: usize = 4;

struct Plan<'a> {
    grid: &'a Grid,
    many: &'a Many<'a>,
    guide: Guide,
    /// What the routes so far hold, and the searcher's limit.
    held: AtomicUsize,
    limit: usize,
}

impl Searcher {
    /// The best safe route from each of the query's [starts](Query::starts_in_order), as if it were the only one. The
    /// searches share their work, and use all cores. A quarter of the memory limit is for the routes.
    ///
    /// ```
    /// use gridway::{Grid, Query, Searcher};
    ///
    /// let query = Query::new().start([(0, 1), (0, 6)]).goal([(0, 0), (0, 8)]).fire((0, 3));
    /// let trips = Searcher::new().each_start(&Grid::new(1, 9)?, &query)?;
    /// let second = trips[1].clone()?;
    /// assert_eq!((second.goal, second.leave_by), (Some(1), Some(3.0)));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route). A start that is not floor has an error of its own, and the others go on.
    pub fn each_start(&mut self, grid: &Grid, query: &Query) -> Result<Vec<Result<Trip, Error>>, Error> {
        let many = &Many::new(self, grid, query)?;
        let ordinary = many.ordinary();
        let guide = self.guide(grid, &many.common, ordinary.len() >= LEAST_TO_SHARE)?;
        let plan = Plan { grid, many, guide, held: AtomicUsize::new(0), limit: self.max_memory() };
        let mut trips = vec![None; many.starts.len()];
        if !plan.guide.bounds.is_empty() {
            let batches: Vec<&[usize]> =
                ordinary.chunks(ordinary.len().div_ceil(BATCHES_A_CORE * cores())).collect();
            let found = self.on_all_cores(&batches, |searcher, batch| plan.together(searcher, batch));
            for (batch, found) in batches.into_iter().zip(found) {
                for (&index, trip) in batch.iter().zip(found?) {
                    // The nearest floor differs from start to start.
                    trips[index] = (trip.route.is_some() || !query.rules.nearest).then_some(Ok(trip));
                }
            }
        }
        let left: Vec<usize> = (0..trips.len()).filter(|&index| trips[index].is_none()).collect();
        let found = self.on_all_cores(&left, |searcher, &index| plan.alone(searcher, index));
        for (index, trip) in left.into_iter().zip(found) {
            trips[index] = Some(unless_stopped(trip)?);
        }
        Ok(trips.into_iter().flatten().collect())
    }

    /// Its two parts are found side by side. A traveller who may wait has neither.
    fn guide(&mut self, grid: &Grid, query: &Query, wants_bounds: bool) -> Result<Guide, Error> {
        if query.may_wait() {
            return Ok(Guide::default());
        }
        let mut parts: Vec<fn(&Problem, &Session) -> Result<Guide>> = Vec::new();
        if wants_bounds {
            parts.push(Guide::of_bounds);
        }
        if !query.hazard.is_empty() {
            parts.push(Guide::of_times);
        }
        let mut guide = Guide::default();
        for part in self.on_all_cores(&parts, |searcher, find| {
            searcher.ask(grid, query, |problem, _, session| find(problem, session))
        }) {
            let part = part?;
            guide.bounds.extend(part.bounds);
            guide.leave_by = guide.leave_by.or(part.leave_by);
        }
        Ok(guide)
    }
}

impl Plan<'_> {
    fn together(&self, searcher: &mut Searcher, batch: &[usize]) -> Result<Vec<Trip>, Error> {
        searcher.ask(self.grid, &self.many.common, |problem, snapped, session| {
            self.make_room(session)?;
            let (starts, mut routes) = (batch.iter().map(|&index| &self.many.starts[index]), Vec::new());
            self.guide.routes(problem, starts.clone(), session, |route| {
                self.count(route.as_ref())?;
                routes.push(route);
                Ok(())
            })?;
            let mut trips = Vec::new();
            for (start, mut route) in starts.zip(routes) {
                complete(route.as_mut_slice(), problem, snapped, session)?;
                trips.push(self.trip(route, &start.cells, self.guide.leave_by.as_ref()));
            }
            Ok(trips)
        })
    }

    fn alone(&self, searcher: &mut Searcher, index: usize) -> Result<Trip, Error> {
        searcher.ask(self.grid, &self.many.query_of(index), |problem, snapped, session| {
            self.make_room(session)?;
            let route = best_route(problem, snapped, session)?;
            self.count(route.as_ref())?;
            let exempts_more = view::avoided(problem.map, problem.query).len() < self.many.avoided;
            if self.guide.leave_by.is_some() && exempts_more {
                return Ok(self.trip(route, problem.starts, Some(&questions::leave_by(problem, session)?)));
            }
            Ok(self.trip(route, problem.starts, self.guide.leave_by.as_ref()))
        })
    }

    /// Each thread leaves its share of the limit to the routes.
    fn make_room(&self, session: &Session) -> Result<(), Error> {
        Ok(session.workspace.hold(self.guide.bytes() + session.workspace.limit / PARTS_OF_LIMIT)?)
    }

    fn count(&self, route: Option<&Route>) -> Result<(), Error> {
        let bytes = route.map_or(0, Route::bytes);
        let needed = (self.held.fetch_add(bytes, Ordering::Relaxed) + bytes).saturating_mul(PARTS_OF_LIMIT);
        if needed > self.limit { Err(Error::Memory { needed, limit: self.limit }) } else { Ok(()) }
    }

    fn trip(&self, route: Option<Route>, start: &Cells, leave_by: Option<&Field>) -> Trip {
        let leave_by = leave_by.and_then(|field| match &route {
            Some(route) => field.get(route.path[0]),
            None => start.iter().filter_map(|cell| field.get(cell)).reduce(f64::max),
        });
        let goal = route.as_ref().filter(|route| route.reached()).and_then(|route| self.goal_of(route));
        Trip { route, goal, leave_by }
    }

    /// Of several goals on its last cell, a route pays for the cheapest.
    fn goal_of(&self, route: &Route) -> Option<usize> {
        if route.exits {
            return Some(0);
        }
        let last = route.path[route.path.len() - 1];
        let there = self.many.goals.iter().enumerate().filter(|(_, goal)| goal.cells.contains(last));
        there.min_by(|a, b| a.1.cost.total_cmp(&b.1.cost)).map(|(index, _)| index)
    }
}
