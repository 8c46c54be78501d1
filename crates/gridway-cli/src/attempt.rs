//! The route that there would be without what closes the way, for the page to show where it fails.

use std::borrow::Cow;

use gridway::{
    Cause, Cells, Clock, EVERY_WAY, Error, Explanation, Grid, Kind, Minimize, Query, Route, Slope,
};
use gridway_io::footprint;

use crate::job::Job;
use crate::searching::Searching;

const VERTICAL: f64 = 90.0;
/// A layer of directions as it is given, and as the query keeps it.
const BYTES_A_DIRECTION: usize = 3;
/// The planes that lifting a limit from a grid works with, and the list of its cells.
const PLANES_TO_LIFT: usize = 6;

/// What makes a query's route the one that arrives first.
pub fn by_clock(query: &Query) -> Minimize {
    if query.rules().clock == Clock::Cost { Minimize::Cost } else { Minimize::Steps }
}

/// The quickest such route, while the command holds `held` bytes. `None` if lifting the cause alone gives none, or if
/// finding it would pass the memory limit: the page can do without.
pub fn find(job: &Job, why: Explanation, held: usize) -> Result<Option<Route>, Error> {
    let Some(cause) = why.cause else { return Ok(None) };
    let (grid, shape) = (&job.map.grid, job.map.grid.shape());
    // The search for the reach has just freed about a field, which the allocator may keep.
    let held = held + footprint::numbers(shape);
    let memory = job.memory_beside_job().holding(held);
    let bytes = match cause {
        Cause::Directions => BYTES_A_DIRECTION * shape.0 * shape.1,
        Cause::Clearance | Cause::KeepOut => {
            footprint::kinds(shape) + memory.costs + memory.heights + PLANES_TO_LIFT * footprint::plane(shape)
        }
        _ => 0,
    };
    if bytes > memory.left() {
        return Ok(None);
    }
    let Some(query) = lifted_query(job, cause, why) else { return Ok(None) };
    let query = query.nearest(false).waypoints(false);
    let grid = lifted_grid(grid, cause)?;
    match Searching::new(job, held + bytes + uncounted_bytes(job, cause)).route_on(&grid, &query) {
        Err(Error::Memory { .. }) => Ok(None),
        found => found,
    }
}

/// A searcher counts the hazard and the closures that it is given, and so not those that were lifted.
fn uncounted_bytes(job: &Job, cause: Cause) -> usize {
    match cause {
        Cause::Hazard | Cause::Closed | Cause::Walls => {
            job.memory_beside_searcher().left() - job.memory_beside_job().left()
        }
        _ => 0,
    }
}

fn lifted_query(job: &Job, cause: Cause, why: Explanation) -> Option<Query> {
    let (rules, shape) = (job.query.rules(), job.map.grid.shape());
    let like_the_jobs =
        |query: &Query| query.clone().or_default_ends(shape).clock(rules.clock).depart(rules.depart);
    let calm = || Some(like_the_jobs(&job.unthreatened.as_ref()?.calm));
    let (query, by_clock) = (job.query.clone(), by_clock(&job.query));
    let lifted = match cause {
        Cause::Walls => {
            return match why.breaches_needed {
                Some(needed) => Some(query.breaches(needed).minimize(by_clock)),
                None => Some(calm()?.any_breaches().minimize(Minimize::Breaches)),
            };
        }
        Cause::Hazard => calm()?,
        Cause::Closed => like_the_jobs(&job.unthreatened.as_ref()?.open),
        Cause::Margin => query.margin(0.0),
        Cause::Avoid => query.avoid(Cells::new()),
        Cause::Body => query.body(1),
        Cause::Clearance => query.clearance(0.0),
        Cause::KeepOut => query,
        Cause::Directions => query.directions(shape, &vec![EVERY_WAY; shape.0 * shape.1]),
        Cause::Slope => {
            let query = query.max_slope(VERTICAL).max_climb(f64::INFINITY).max_drop(f64::INFINITY);
            query.slope(Slope::Free)
        }
        _ => return None,
    };
    Some(lifted.breaches(rules.budget()).minimize(by_clock))
}

/// Two of the limits lie on the grid, and not in the query.
fn lifted_grid(grid: &Grid, cause: Cause) -> Result<Cow<'_, Grid>, Error> {
    let mut lifted = Cow::Borrowed(grid);
    if cause == Cause::Clearance {
        lifted.to_mut().set_clearance(0.0)?;
    } else if cause == Cause::KeepOut {
        let [kept_out, _] = grid.off_limits();
        lifted.to_mut().paint_kind(kept_out, Kind::Floor)?;
    }
    Ok(lifted)
}
