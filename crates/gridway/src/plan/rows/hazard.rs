//! The rows that are given the hazard itself. All others see only its deadlines.

use super::one_cost;
use crate::answer::field::Field;
use crate::kernel::arrival;
use crate::kernel::uniform::lockstep;
use crate::model::deadlines::Deadlines;
use crate::model::problem::{Problem, Threat};
use crate::plan::planner::{Attempt, Planner};

pub fn lockstep(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    let fires = problem.query.hazard.fire_cells();
    let mut steps = lockstep::unhindered(problem, &fires, planner.workspace())?;
    if steps.is_some() {
        planner.remark("the fire cannot reach the end of the shortest route in time");
    } else {
        steps = lockstep::in_turns(problem, &fires, planner.workspace())?;
    }
    Ok(steps.map(|steps| one_cost::total_of(problem, steps, 0)))
}

pub fn arrival(problem: &Problem, planner: Planner) -> Attempt<Field> {
    Ok(arrival::times(problem.grid, &problem.query.hazard, problem.sheltered(), planner.workspace())?)
}

/// Calls `solve` on the problem with deadlines in place of its hazard.
pub fn race<T>(
    problem: &Problem,
    planner: Planner,
    solve: impl FnOnce(&Problem) -> Attempt<T>,
) -> Attempt<T> {
    let session = planner.session;
    if session.arrival.borrow().is_none() {
        session.remember_arrival(problem, planner.arrival(problem)?);
    }
    let known = session.arrival.borrow();
    let times = &known.as_ref().expect("the arrival times have just been kept").times;
    solve(&Problem { threat: Threat::Deadlines(Deadlines::new(problem.query, times)), ..*problem })
}
