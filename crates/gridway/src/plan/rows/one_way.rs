//! The row that spares most routes the kernels that know of one-way cells.

use crate::answer::route::Route;
use crate::model::problem::Problem;
use crate::plan::planner::{Attempt, Planner, Stop};

/// If the best route without the directions obeys them, it is also the best with them.
pub fn unopposed(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    let best = planner.route(&Problem { directions: None, ..*problem })?;
    let (Some(route), Some(directions)) = (&best, problem.directions) else { return Ok(best) };
    let (shape, path) = (problem.shape(), route.path());
    let obeys =
        (1..path.len()).all(|index| directions.allow(shape.slot(path[index - 1]), route.way_into(index)));
    // At a corner the way off that was priced may be the one that is barred, so the last cell must bar none.
    let may_leave = !route.exits() || directions.barred[shape.slot(path[path.len() - 1])] == 0;
    if obeys && may_leave {
        Ok(best)
    } else {
        Err(Stop::Declined("the best route goes against a one-way cell"))
    }
}
