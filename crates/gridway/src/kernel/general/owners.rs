//! Which start or goal each cell has its least total from, given those totals.
//!
//! Each in turn floods the moves that lose nothing, as far as no earlier one has been. Every part of a best route is a
//! best route, so an earlier one that ties on a cell has taken all that lies behind it too.

use crate::answer::allocation::NO_OWNER;
use crate::answer::field::Field;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::model::cell_costs::CellCosts;
use crate::model::problem::{Direction, Problem};
use crate::model::space::{InSpace, MOST_MOVES, Space};
use crate::query::place::Place;
use crate::query::rules::Minimize;
use crate::simd;

/// Gives the owners by slot. Turns must be free, no budget may run out, and any clock must read the totals.
pub(crate) struct Owners<'a> {
    pub problem: &'a Problem<'a>,
    pub direction: Direction,
    pub places: &'a [Place],
    /// Walls have theirs too.
    pub totals: &'a Field,
    pub workspace: &'a Workspace,
}

impl InSpace for Owners<'_> {
    type Output = Result<Vec<u32>>;

    fn run(self, space: Space<impl CellCosts>) -> Self::Output {
        let Self { problem, direction, places, totals, workspace } = self;
        let (shape, tolerance) = (problem.shape(), space.prices.tolerance());
        let crossings = problem.deadlines().filter(|_| space.has_knights());
        let ties = |slot: usize, offered: f64| {
            let least = totals.on_map(slot);
            least < f64::INFINITY && offered <= tolerance.ceiling(least)
        };
        let (mut owners, mut stack) = (workspace.filled(shape.slots(), NO_OWNER)?, workspace.list());
        for (place, owner) in places.iter().zip(0..) {
            let own_total = if problem.minimize == Minimize::Cost { place.cost } else { 0.0 };
            for slot in place.cells.iter().map(|cell| shape.slot(cell)) {
                if owners[slot] == NO_OWNER && ties(slot, own_total) {
                    owners[slot] = owner;
                    stack.push(slot as u32)?;
                }
            }
            simd::accelerated(
                #[inline(always)]
                || {
                    while let Some(slot) = stack.pop() {
                        workspace.meter.count(1)?;
                        let (total, mut taken, mut count) =
                            (totals.on_map(slot as usize), [0; MOST_MOVES], 0);
                        space.each_neighbour(
                            slot as usize,
                            direction,
                            #[inline(always)]
                            |next| {
                                let offered = total + next.price;
                                if next.is_allowed
                                    && owners[next.slot] == NO_OWNER
                                    && space.is_passable(next.slot)
                                    && ties(next.slot, offered)
                                    && crossings.is_none_or(|race| {
                                        race.allows_crossing(next.slot, next.way(), offered)
                                    })
                                {
                                    (owners[next.slot], taken[count]) = (owner, next.slot as u32);
                                    count += 1;
                                }
                            },
                        );
                        stack.extend(taken[..count].iter().copied())?;
                        for next in space.links(slot as usize, direction) {
                            if owners[next.slot] == NO_OWNER && ties(next.slot, total + next.price) {
                                owners[next.slot] = owner;
                                stack.push(next.slot as u32)?;
                            }
                        }
                    }
                    Result::<_>::Ok(())
                },
            )?;
        }
        Ok(owners.into_vec())
    }
}
