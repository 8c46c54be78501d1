//! A bound on the total that breaks ties, where the clock's is minimized and its least is known.
//!
//! Before a long wait there is time to spare, so countless ways tie, and differ only in that second total. What is left
//! of it over the whole map is a poor bound, as after the wait a route has no time to spare. This one is a search back
//! from the goals that takes only the moves which can be made without being late.

use super::bounds::Bounds;
use crate::answer::field::Field;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::Sum;
use crate::kernel::general::radix_heap::{RadixHeap, Ranked, Scale};
use crate::model::prices::Prices;
use crate::model::problem::{Direction, Problem};
use crate::model::space::{Space, Terrain};
use crate::query::rules::Minimize;

#[derive(Clone, Copy)]
struct Reached {
    total: Sum,
    slot: u32,
}

impl Ranked for Reached {
    fn rank(&self) -> f64 {
        self.total.value()
    }
}

/// By slot. `earliest` is the field from the starts, and no route is wanted that ends after the `latest`.
pub(crate) fn tie_bound<'w>(
    problem: &Problem,
    terrain: &Terrain,
    bounds: &Bounds,
    (earliest, latest): (&Field, f64),
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let (shape, [clock, other, _]) = (problem.shape(), problem.minimize.with_ties());
    let (space, ends) = (Space::new(problem, terrain, Minimize::Cost), Space::new(problem, terrain, other));
    let mut totals = workspace.filled(shape.slots(), f64::INFINITY)?;
    let mut queue = RadixHeap::new(Scale::new(&Prices::new(problem, other), shape.cells()), workspace);
    for slot in problem.goal.cells(shape).map(|cell| shape.slot(cell)).filter(|&slot| space.is_passable(slot))
    {
        totals[slot] = ends.ending(slot, problem.goal.exits()).0;
        queue.push(Reached { total: Sum::new(totals[slot]), slot: slot as u32 })?;
    }
    let mut bucket = workspace.list();
    while queue.take_lowest(&mut bucket)? {
        workspace.meter.count(bucket.len())?;
        for &Reached { total, slot } in bucket.iter() {
            if total.value() > totals[slot as usize] {
                continue;
            }
            let time_left = bounds.left(slot as usize, problem)[clock as usize];
            for from in space.neighbours(slot as usize, Direction::ToGoals) {
                let (time, price) =
                    if clock == Minimize::Cost { (from.price, 1.0) } else { (1.0, from.price) };
                let total = total.plus(price);
                if total.value() < totals[from.slot]
                    && earliest.on_map(from.slot) + time + time_left <= latest
                {
                    totals[from.slot] = total.value();
                    queue.push(Reached { total, slot: from.slot as u32 })?;
                }
            }
        }
    }
    Ok(totals)
}
