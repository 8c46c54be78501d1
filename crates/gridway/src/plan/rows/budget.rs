//! The rows that spare the general kernels a search for each breach of the budget.

use super::general::route_of;
use crate::answer::field::Field;
use crate::answer::route::Route;
use crate::kernel::general::{heuristic, label_setting, lagrangian};
use crate::model::problem::{Direction, Problem, UNLIMITED};
use crate::model::space::Terrain;
use crate::plan::planner::{Attempt, Planner, Stop};
use crate::query::rules::Minimize;

/// A budget of so many breaches takes longer to search breach by breach than to relax.
pub(super) const LARGE_BUDGET: u32 = 8;
/// A label takes about as long as Dijkstra's search takes for so many cells.
const CELLS_A_LABEL: usize = 32;
/// Small maps may have this many labels in any case.
const FEW_LABELS: usize = 256;

/// If breaches are minimized and a route needs none, ties decide, and they go to the cost.
pub fn without_breaches(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    match planner.route(&Problem { budget: 0, minimize: Minimize::Cost, ..*problem })? {
        None if problem.budget > 0 => Err(Stop::Declined("there is no route without a breach")),
        route => Ok(route),
    }
}

/// The best route of all is much easier to find than the best within a budget, and a large budget often allows it.
pub fn relaxed_route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    let is_objective = problem.minimize == Minimize::Breaches;
    if !problem.is_rationed() {
        return Err(Stop::Declined("the budget is unlimited already"));
    }
    if !is_objective && problem.budget < LARGE_BUDGET {
        return Err(Stop::Declined("the budget is small enough to search as it is"));
    }
    match planner.route(&Problem { budget: UNLIMITED, ..*problem })? {
        Some(best) if best.breaches() <= problem.budget as usize => Ok(Some(best)),
        Some(_) if !is_objective => Err(Stop::Declined("the best route of all is over the budget")),
        _ => Ok(None),
    }
}

/// For a field of breaches, a budget is only a range.
pub fn relaxed_field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    if problem.minimize != Minimize::Breaches || !problem.is_rationed() {
        return Err(Stop::Declined("only a field of breaches can do without its budget"));
    }
    let within = problem.within.min(f64::from(problem.budget));
    planner.field(&Problem { budget: UNLIMITED, within, ..*problem }, direction)
}

/// Where the bounds leave a wide gap, it stops after about the time of a search for each breach.
pub fn lagrangian_route(problem: &Problem, planner: Planner) -> Attempt<Option<Route>> {
    let (workspace, budget) = (planner.workspace(), problem.budget as usize);
    let affordable = heuristic::affordable_layers(problem, workspace);
    if !problem.is_rationed() || problem.budget < LARGE_BUDGET || problem.minimize == Minimize::Breaches {
        return Err(Stop::Declined("it is for a large budget that may run out"));
    }
    if affordable < lagrangian::LAYERS {
        return Err(Stop::Declined("its bounds would take too much of the memory limit"));
    }
    let terrain = Terrain::new(problem, workspace)?;
    let bounds = lagrangian::bounds(problem, &terrain, workspace)?;
    let labels_a_layer = problem.shape().cells() / CELLS_A_LABEL;
    let most_labels = if budget < affordable { FEW_LABELS + labels_a_layer * budget } else { usize::MAX };
    let slots = &mut label_setting::Slots::new(problem, workspace)?;
    route_of(problem, label_setting::best(problem, &terrain, &bounds, most_labels, slots, workspace)?)
}
