//! The least safe total of every cell when the clock is the steps, by Bellman and Ford's algorithm.
//!
//! After round `k`, each cell has the least total of a safe way of at most `k` steps. Only the cells that the round
//! improved can improve others in the next. So each label that no other dominates is looked at once, with no queue,
//! and all that a cell keeps is its least total for each number of breaches.

use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::Sum;
use crate::model::deadlines::Deadlines;
use crate::model::problem::{Direction, Problem};
use crate::model::space::{MOST_MOVES, Space};
use crate::simd;

#[derive(Clone, Copy, Default)]
struct Label {
    total: Sum,
    slot: u32,
    breaches: u32,
}

/// How many totals a cell keeps.
pub(crate) fn layers(problem: &Problem) -> usize {
    if problem.is_rationed() { problem.budget as usize + 1 } else { 1 }
}

/// By slot, within the problem's range.
pub(crate) fn field<'w>(
    problem: &Problem,
    space: Space,
    deadlines: Deadlines,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let (shape, layers) = (problem.shape(), layers(problem));
    // By slot and then by breaches: the least that has been offered with at most so many. NaN closes a cell.
    let mut offered = workspace.filled(shape.slots().saturating_mul(layers), f64::INFINITY)?;
    for (totals, _) in
        offered.chunks_exact_mut(layers).zip(space.passable()).filter(|(_, is_passable)| !is_passable)
    {
        totals.fill(f64::NAN);
    }
    let mut safe = workspace.filled(shape.slots(), f64::INFINITY)?;
    let (mut front, mut next) = (workspace.list::<Label>(), workspace.list::<Label>());
    for slot in problem.starts.iter().map(|cell| shape.slot(cell)) {
        offered[slot * layers..][..layers].fill(0.0);
        front.push(Label { slot: slot as u32, ..Label::default() })?;
    }
    let (mut len, mut steps) = (front.len(), 0.0);
    simd::accelerated(
        #[inline(always)]
        || {
            while len > 0 {
                workspace.meter.count(len)?;
                // The labels are sifted before any makes an offer, which has a step more and must not displace them.
                let mut kept = 0;
                for index in 0..len {
                    let label @ Label { total, slot, breaches } = front[index];
                    let is_current = offered[slot as usize * layers + breaches as usize] == total.value();
                    // An unsafe label has been in the way only of later ones, which are no safer.
                    let holds = is_current
                        & (total.value() <= problem.within)
                        & deadlines.allows(slot as usize, steps);
                    front[kept] = label;
                    kept += usize::from(holds);
                }
                let mut count = 0;
                for &Label { total, slot, breaches } in &front[..kept] {
                    let slot = slot as usize;
                    safe[slot] = safe[slot].min(total.value());
                    next.lengthen(count + MOST_MOVES + 1, Label::default())?;
                    space.each_neighbour(
                        slot,
                        Direction::FromStarts,
                        #[inline(always)]
                        |to| {
                            let breaches = breaches as usize + usize::from(layers > 1 && to.is_breach);
                            let known = &mut offered[to.slot * layers..][..layers][breaches.min(layers)..];
                            let value = total.value_plus(to.price);
                            if to.is_allowed && known.first().is_some_and(|&least| value < least) {
                                known.iter_mut().for_each(|least| *least = least.min(value));
                                next[count] = Label {
                                    total: total.plus(to.price),
                                    slot: to.slot as u32,
                                    breaches: breaches as u32,
                                };
                                count += 1;
                            }
                        },
                    );
                }
                std::mem::swap(&mut front, &mut next);
                (len, steps) = (count, steps + 1.0);
            }
            Ok(())
        },
    )?;
    Ok(safe)
}
