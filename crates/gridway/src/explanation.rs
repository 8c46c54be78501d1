//! Why there is no route.

use crate::error::Result;
use crate::kernels::Tools;
use crate::problem::Problem;
use crate::{Minimize, plan};

/// What stands between the starts and the goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether there is a route within the budget once the hazard is taken away.
    pub without_hazard: bool,
    /// The least budget that gives a safe route, if any does.
    pub breaches_needed: Option<usize>,
}

pub(crate) fn explain(problem: &Problem, tools: &Tools) -> Result<Explanation> {
    let unlimited = Problem { minimize: Minimize::Breaches, ..*problem }.with_budget(usize::MAX);
    let for_walls = plan::total(&unlimited.facing(None), tools)?;
    let needed = if for_walls.is_some() && problem.safety.is_some() {
        plan::total(&unlimited, tools)?
    } else {
        for_walls
    };
    Ok(Explanation {
        without_hazard: for_walls.is_some_and(|breaches| breaches <= f64::from(problem.budget)),
        breaches_needed: needed.map(|breaches| breaches as usize),
    })
}
