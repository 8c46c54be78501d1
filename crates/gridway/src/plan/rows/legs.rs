//! A route that takes few links, as legs between their ends which the other rows find.
//!
//! This is lazy shortest path search (Dellin and Srinivasa, 2016). Each leg is first given a lower bound, from the beeline.
//! The best chain of legs is taken, one of its legs is searched for, and so on until the best chain has no bound left in it.
//! Links that are far out of the way are never looked at again, and each leg has the fastest kernel that suits it.

use crate::answer::route::Route;
use crate::base::cells::{Cell, Cells, Kind, Rectangle, gap};
use crate::base::sum::Tolerance;
use crate::model::beeline::Beeline;
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::model::route_totals::{self, Walk};
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::end_costs::FREE;
use crate::query::links::{Link, NO_LINKS};
use crate::query::rules::Minimize;

/// Choosing a chain takes time for each pair of links.
const MOST_LINKS: usize = 256;
/// More searches than this are likely to take longer than one over the whole map.
const MOST_LEGS: usize = 16;

/// The cost, the steps and the breaches.
type Totals = [f64; 3];
const NO_WAY: Totals = [f64::INFINITY; 3];

/// The place of a link among those that are not idle. As a leg's beginning, `None` is the starts, and as its end the goals.
type Stage = Option<usize>;

struct Chains<'a> {
    problem: &'a Problem<'a>,
    /// The same without links.
    on_foot: Problem<'a>,
    links: Vec<Link>,
    beeline: Beeline,
    prices: Prices,
    tolerance: Tolerance,
    /// The legs that have been searched for.
    known: Vec<((Stage, Stage), Option<Route>)>,
}

pub fn route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    if problem.links.by_origin.len() > MOST_LINKS {
        return Err(Stop::Declined("there are too many links"));
    }
    let mut chains = Chains::new(problem);
    loop {
        let Some(legs) = chains.best() else { return Ok(None) };
        let unknown: Vec<_> = legs.iter().copied().filter(|&leg| chains.known(leg).is_none()).collect();
        let Some(&leg) = unknown.first() else { return chains.joined(&legs).map(Some) };
        // Each leg that turns out longer than its bound brings up another.
        if chains.known.len() + 2 * unknown.len() > MOST_LEGS {
            return Err(Stop::Declined("it would take too many legs"));
        }
        let route = chains.search(leg, planner)?;
        chains.known.push((leg, route));
    }
}

impl<'a> Chains<'a> {
    fn new(problem: &'a Problem<'a>) -> Self {
        let is_passable = |cell| match problem.grid.kind(cell) {
            Some(Kind::Floor) => true,
            Some(Kind::Wall) => problem.budget > 0,
            Some(Kind::Blocked) | None => false,
        };
        let links =
            problem.links.by_origin.iter().filter(|link| is_passable(link.from) && is_passable(link.to));
        let (on_foot, prices) =
            (Problem { links: &NO_LINKS, ..*problem }, Prices::new(problem, Minimize::Cost));
        Self {
            problem,
            on_foot,
            links: links.copied().collect(),
            beeline: Beeline::new(&on_foot),
            prices,
            tolerance: prices.tolerance(),
            known: Vec::new(),
        }
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.problem.grid.kind(cell) == Some(Kind::Wall)
    }

    fn known(&self, wanted: (Stage, Stage)) -> Option<Option<&Route>> {
        self.known.iter().find(|(leg, _)| *leg == wanted).map(|(_, route)| route.as_ref())
    }

    /// The least that a leg adds, with the link at its end. It begins somewhere in `origin`.
    fn totals(&self, leg @ (_, end): (Stage, Stage), origin: Rectangle, goals: Option<Rectangle>) -> Totals {
        let link = end.map(|end| self.links[end]);
        let target = link.map(|link| (link.from, link.from)).or(goals);
        let [cost, steps, breaches] = match self.known(leg) {
            Some(None) => return NO_WAY,
            Some(Some(route)) => [route.cost(), route.steps() as f64, route.breaches() as f64],
            None if target.is_some_and(|target| self.problem.grid.storeys.part(origin, target)) => {
                return NO_WAY;
            }
            None => {
                let apart =
                    target.map_or_else(|| self.beeline.gap_from(origin), |target| gap(origin, target));
                let steps = self.beeline.steps_across(apart) as f64;
                [self.prices.least_across(apart).max(steps * self.prices.cheapest_on_foot()), steps, 0.0]
            }
        };
        let Some(link) = link else { return [cost, steps, breaches] };
        let is_breach = self.is_wall(link.to);
        [cost + self.prices.with_breach(link.cost, is_breach), steps + 1.0, breaches + f64::from(is_breach)]
    }

    /// The legs of the best chain, by Dijkstra's search over the links.
    fn best(&self) -> Option<Vec<(Stage, Stage)>> {
        let (count, goals) = (self.links.len(), self.problem.goal.bounds());
        let prefers = |a: Totals, b: Totals| self.problem.minimize.prefers(a, b, self.tolerance);
        // By link, and then for the goals: the best totals, and the stage before.
        let (mut best, mut open) = (vec![(NO_WAY, None); count + 1], (0..=count).collect::<Vec<_>>());
        let (mut stage, mut so_far, mut origin) = (None, [0.0; 3], self.problem.starts.bounds()?);
        loop {
            let mut nearest = 0;
            for (place, &next) in open.iter().enumerate() {
                let more = self.totals((stage, (next < count).then_some(next)), origin, goals);
                let totals = [0, 1, 2].map(|total| so_far[total] + more[total]);
                if prefers(totals, best[next].0) {
                    best[next] = (totals, stage);
                }
                if prefers(best[next].0, best[open[nearest]].0) {
                    nearest = place;
                }
            }
            let next = open.swap_remove(nearest);
            if best[next].0 == NO_WAY {
                return None;
            }
            let Some(link) = self.links.get(next) else { break };
            (stage, so_far, origin) = (Some(next), best[next].0, (link.to, link.to));
        }
        let mut legs = vec![(best[count].1, None)];
        while let Some(&(Some(link), _)) = legs.last() {
            legs.push((best[link].1, Some(link)));
        }
        legs.reverse();
        Some(legs)
    }

    fn search(&self, (beginning, end): (Stage, Stage), planner: Planner) -> Attempt<Option<Route>> {
        let target = &end.map_or_else(Cells::new, |end| self.links[end].from.into());
        let leg = if end.is_some() { self.on_foot.towards(target) } else { self.on_foot };
        let Some(start) = beginning.map(|link| self.links[link].to) else { return planner.route(&leg) };
        if self.is_wall(start) {
            return Err(Stop::Declined("a leg would begin in a wall"));
        }
        let mut query = self.problem.query.clone();
        query.rules.facing = None;
        planner.route(&Problem { query: &query, starts: &start.into(), start_costs: &FREE, ..leg })
    }

    /// Each leg had the whole budget, so their route is the best only if it is within that.
    fn joined(&self, legs: &[(Stage, Stage)]) -> Attempt<Route> {
        let mut walk = Walk::default();
        for (route, end) in legs.iter().filter_map(|&leg| Some((self.known(leg)??, leg.1))) {
            walk.path.extend(route.path());
            if let Some(link) = end.map(|end| self.links[end]) {
                walk.links
                    .push((walk.path.len() - 1, self.prices.with_breach(link.cost, self.is_wall(link.to))));
            }
        }
        let route = route_totals::priced(self.problem, walk);
        if route.breaches() > self.problem.budget as usize {
            return Err(Stop::Declined("its legs together are over the budget"));
        }
        Ok(route)
    }
}
