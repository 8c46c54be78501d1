//! The best route, from rounds that keep only the labels whose estimate is within a bound.
//!
//! The bound begins at the estimate of the starts, and is raised until a route is within it, as in iterative-deepening
//! A*. A label takes a small part of the time that it would in a queue, which pays for the rounds that are wasted.

use super::rounds::{Label, Observer, Rounds};
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::Tolerance;
use crate::kernel::general::heuristic::Heuristic;
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::model::space::{Space, Terrain};
use crate::query::rules::Minimize;

/// The bound is first raised by this share.
const FIRST_RISE: f64 = 1.0 / 512.0;
/// Its rise is then multiplied by the first if that has at least doubled the labels, and else by the second.
const GROWTH: (f64, f64) = (1.6, 3.0);

/// A whole route.
#[derive(Clone, Copy)]
struct End {
    cost: f64,
    /// Not counting a move off the map.
    steps: u32,
    breaches: u32,
    /// Of its last label, among those of its round.
    place: u32,
}

struct Bounded<'a> {
    problem: &'a Problem<'a>,
    space: Space<'a>,
    heuristic: &'a Heuristic<'a>,
    /// The greatest estimate that is kept, and the least that was not.
    most: f64,
    least_dropped: f64,
    /// The slot and the parent of every label that was kept, and where each round begins in that list.
    trail: Buffer<'a, (u32, u32)>,
    rounds: Buffer<'a, usize>,
    ends: Buffer<'a, End>,
}

impl Observer for Bounded<'_> {
    #[inline(always)]
    fn wants(&mut self, label: &Label, steps: u32) -> bool {
        let so_far = if self.problem.minimize == Minimize::Cost { label.total.value() } else { steps.into() };
        let estimate = so_far + self.heuristic.at(label.slot as usize, self.problem.budget - label.breaches);
        let dropped = if estimate > self.most { estimate } else { f64::INFINITY };
        self.least_dropped = self.least_dropped.min(dropped);
        (estimate <= self.most) & (estimate < f64::INFINITY)
    }

    fn keep(&mut self, labels: &[Label], steps: u32) -> Result<()> {
        self.rounds.push(self.trail.len())?;
        for (label, place) in labels.iter().zip(0..) {
            self.trail.push((label.slot, label.parent))?;
            if self.space.is_goal(label.slot as usize) {
                let exit = self.space.ending(label.slot as usize, self.problem.goal.exits()).0;
                self.ends.push(End {
                    cost: label.total.value_plus(exit),
                    steps,
                    breaches: label.breaches,
                    place,
                })?;
            }
        }
        Ok(())
    }
}

/// For a problem that minimizes cost or steps, with a budget that is not unlimited.
pub(crate) fn route(
    problem: &Problem,
    terrain: &Terrain,
    heuristic: &Heuristic,
    workspace: &Workspace,
) -> Result<Option<Vec<Cell>>> {
    let (space, rounding) = (Space::new(problem, terrain, Minimize::Cost), Tolerance::new(None));
    let at_start = |start| heuristic.at(problem.shape().slot(start), problem.budget);
    let least = problem.starts.iter().map(at_start).fold(f64::INFINITY, f64::min);
    let (mut bound, mut labels_before) = (least, 0);
    while bound < f64::INFINITY {
        let mut search = Bounded {
            problem,
            space,
            heuristic,
            // A route may tie with one at the bound, and its estimates are rounded too.
            most: rounding.ceiling(rounding.ceiling(rounding.ceiling(bound))),
            least_dropped: f64::INFINITY,
            trail: workspace.list(),
            rounds: workspace.list(),
            ends: workspace.list(),
        };
        space.run(Rounds { problem, observer: &mut search, workspace })?;
        let found = best(problem, &search.ends);
        let total = found.map_or(f64::INFINITY, |(total, _)| total);
        if total <= rounding.ceiling(bound) || search.least_dropped == f64::INFINITY {
            return found.map(|(_, end)| search.path_to(end, workspace)).transpose();
        }
        let growth = if search.trail.len() >= 2 * labels_before { GROWTH.0 } else { GROWTH.1 };
        let rise = (growth * (bound - least)).max(FIRST_RISE * least);
        (bound, labels_before) =
            ((least + rise).max(search.least_dropped).min(total).min(f64::MAX), search.trail.len());
    }
    Ok(None)
}

/// The least minimized total, and the route that wins the tie. The `ends` are in the order of their steps.
fn best(problem: &Problem, mut ends: &[End]) -> Option<(f64, End)> {
    let fewest_steps = ends.first()?.steps;
    if problem.minimize == Minimize::Steps {
        ends = &ends[..ends.partition_point(|end| end.steps == fewest_steps)];
    }
    let least_cost = ends.iter().map(|end| end.cost).fold(f64::INFINITY, f64::min);
    let most_cost = Prices::new(problem, Minimize::Cost).tolerance().ceiling(least_cost);
    let end = ends.iter().filter(|end| end.cost <= most_cost).min_by_key(|end| (end.steps, end.breaches))?;
    let steps = fewest_steps + u32::from(problem.goal.exits());
    Some((if problem.minimize == Minimize::Cost { least_cost } else { steps.into() }, *end))
}

impl Bounded<'_> {
    fn path_to(&self, end: End, workspace: &Workspace) -> Result<Vec<Cell>> {
        workspace.admit_values::<Cell>(end.steps as usize + 1)?;
        let (mut path, mut place) = (vec![(0, 0); end.steps as usize + 1], end.place);
        for (steps, cell) in path.iter_mut().enumerate().rev() {
            let (slot, parent) = self.trail[self.rounds[steps] + place as usize];
            (*cell, place) = (self.problem.shape().cell(slot as usize), parent);
        }
        Ok(path)
    }
}
