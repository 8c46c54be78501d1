//! The rows of the kernels for small whole costs. Those count in units of the cell size.

use crate::answer::field::{Field, UNREACHED, Values, after_steps};
use crate::answer::flow::Flow;
use crate::base::cells::Cell;
use crate::base::memory::Buffer;
use crate::kernel::general::heuristic::{Extent, Heuristic};
use crate::kernel::integer::{dial, next_moves, zero_one};
use crate::model::problem::{Direction, Problem};
use crate::model::space::Terrain;
use crate::plan::planner::{Attempt, Planner, Stop};

pub fn fewest_walls(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    let walls = zero_one::fewest_walls(problem, planner.workspace())?;
    Ok(walls.filter(|&walls| walls <= problem.budget as usize).map(|walls| walls as f64))
}

pub fn fewest_ones(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    let ones = zero_one::fewest_ones(problem, planner.workspace())?;
    Ok(ones.map(|ones| ones as f64 * problem.sides().0))
}

pub fn dial_total(problem: &Problem, planner: Planner) -> Attempt<Option<f64>> {
    let counts = by_dial(problem, Direction::ToGoals, problem.starts.only(), planner)?;
    let least =
        problem.starts.iter().map(|start| counts[problem.shape().slot(start)]).fold(UNREACHED, u32::min);
    Ok((least != UNREACHED).then(|| f64::from(least) * problem.sides().0))
}

pub fn dial_field(problem: &Problem, direction: Direction, planner: Planner) -> Attempt<Field> {
    let counts = by_dial(problem, direction, None, planner)?.into_vec();
    Ok(Field::new(problem.shape(), Values::counted(counts, 0.0, problem.sides().0, problem.within)))
}

pub fn dial_flow(problem: &Problem, planner: Planner) -> Attempt<Flow> {
    let (totals, workspace) = (dial_field(problem, Direction::ToGoals, planner)?, planner.workspace());
    workspace.hold(totals.bytes())?;
    let costs = dial::costs_by_slot(problem, workspace)?;
    let moves = next_moves::by_costs(problem, totals.values.counts(), &costs, workspace)?;
    Ok(Flow::without_links(totals, moves))
}

pub fn dial_heuristic<'s>(
    problem: &Problem,
    _: &Terrain,
    extent: Extent,
    planner: Planner<'s>,
) -> Attempt<Heuristic<'s>> {
    let until = if extent == Extent::BestRoute { problem.starts.only() } else { None };
    let (counts, size) = (by_dial(problem, Direction::ToGoals, until, planner)?, problem.sides().0);
    let mut totals = planner.workspace().filled(counts.len(), 0.0)?;
    for (total, &count) in totals.iter_mut().zip(counts.iter()) {
        *total = after_steps(count, 0.0, size);
    }
    let cap = until.map_or(f64::INFINITY, |start| totals[problem.shape().slot(start)]);
    Ok(Heuristic::from_totals(totals, cap))
}

fn by_dial<'s>(
    problem: &Problem,
    direction: Direction,
    until: Option<Cell>,
    planner: Planner<'s>,
) -> Attempt<Buffer<'s, u32>> {
    if !dial::fits(problem) {
        return Err(Stop::Declined("the costs are too large for its ring of buckets"));
    }
    Ok(dial::search(problem, direction, until, planner.workspace())?)
}
