//! What became of each start, and why.

use gridway::{Cell, Error, Explanation, Place, Route, Trip};
use gridway_io::Id;

use crate::args::ExplainArgs;
use crate::job::Job;
use crate::searching::Searching;
use crate::{output, summary};

/// A reason takes several searches that no other start shares, so only so many are looked for.
const MOST_EXPLAINED: usize = 32;

pub enum Outcome {
    /// The route's index, and the goal's unless it stops short.
    Found(usize, Option<usize>),
    Missing(Option<Explanation>),
    Invalid(Error),
}

pub struct Entry {
    /// Among the query's starts.
    index: usize,
    /// Where the route begins, or else the start's first cell.
    pub from: Option<Cell>,
    pub outcome: Outcome,
    pub leave_by: Option<f64>,
}

pub struct Trips<'a> {
    pub job: &'a Job,
    /// One for each start, in order.
    pub entries: Vec<Entry>,
    /// Side by side, as a drawing wants them.
    pub routes: Vec<Route>,
}

impl<'a> Trips<'a> {
    pub fn new(job: &'a Job, trips: Vec<Result<Trip, Error>>) -> Self {
        let (starts, mut entries, mut routes) = (job.query.starts_in_order(), Vec::new(), Vec::new());
        for (index, trip) in trips.into_iter().enumerate() {
            let mut from = starts[index].cells().iter().next();
            let (outcome, leave_by) = match trip {
                Ok(Trip { route: Some(route), goal, leave_by, .. }) => {
                    from = Some(route.path()[0]);
                    routes.push(route);
                    (Outcome::Found(routes.len() - 1, goal), leave_by)
                }
                Ok(trip) => (Outcome::Missing(None), trip.leave_by),
                Err(error) => (Outcome::Invalid(error), None),
            };
            entries.push(Entry { index, from, outcome, leave_by });
        }
        Self { job, entries, routes }
    }

    /// Looks for the reasons that the leave-by times do not give.
    pub fn explain(&mut self, args: &ExplainArgs, searching: &mut Searching) -> Result<(), Error> {
        let needs_reason =
            |entry: &&mut Entry| matches!(entry.outcome, Outcome::Missing(_)) && entry.missed().is_none();
        let entries: Vec<&mut Entry> =
            self.entries.iter_mut().filter(needs_reason).take(MOST_EXPLAINED).collect();
        let starts = self.job.query.starts_in_order();
        let places: Vec<&Place> = entries.iter().map(|entry| &starts[entry.index]).collect();
        for (entry, why) in entries.into_iter().zip(args.why_each(searching, &places)?) {
            entry.outcome = Outcome::Missing(why);
        }
        Ok(())
    }

    /// A cell of each start on the map that has no route.
    pub fn stranded(&self) -> Vec<Cell> {
        let without_route = self.entries.iter().filter(|entry| self.route(entry).is_none());
        without_route
            .filter_map(|entry| entry.from)
            .filter(|&cell| self.job.map.grid.kind(cell).is_some())
            .collect()
    }

    pub fn route(&self, entry: &Entry) -> Option<&Route> {
        match entry.outcome {
            Outcome::Found(route, _) => Some(&self.routes[route]),
            _ => None,
        }
    }

    /// Of the start, and of the goal that it reaches.
    pub fn ids(&self, entry: &Entry) -> (Id, Option<Id>) {
        let goal = match entry.outcome {
            Outcome::Found(_, goal) => goal.map(|goal| self.job.goal_id(goal)),
            _ => None,
        };
        (self.job.start_ids.get(entry.index), goal)
    }

    /// Why there is no route, or where it does not join the ends that were given.
    pub fn note(&self, entry: &Entry) -> Option<String> {
        let note = match (&entry.outcome, entry.missed()) {
            (Outcome::Found(route, _), _) => summary::caveats(self.job, &self.routes[*route]).join("; "),
            (Outcome::Missing(_), Some(time)) => {
                format!(
                    "no route: the hazard cuts off every way that is not begun before {}",
                    summary::number(time)
                )
            }
            (Outcome::Missing(why), None) => summary::no_route_in_short(*why),
            (Outcome::Invalid(error), _) => format!("error: {error}{}", output::hint(error)),
        };
        Some(note).filter(|note| !note.is_empty())
    }
}

impl Entry {
    /// For a start with no route, the time before which it would have had one.
    fn missed(&self) -> Option<f64> {
        self.leave_by.filter(|time| time.is_finite())
    }
}
