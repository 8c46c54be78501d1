//! The latest time at which each cell can be left within a budget, by a search backwards from the goals.
//!
//! A cell must be left before its own deadline, and early enough to meet the next cell's. That time only
//! falls along the search, so the latest label can be settled first, as in Dijkstra's. A later label on the
//! same cell is of use only if it needs fewer breaches.

use super::radix_heap::{RadixHeap, Ranked, Scale};
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::{Sum, limit_allowance};
use crate::model::problem::{Direction, Problem};
use crate::model::space::{Space, Terrain};
use crate::query::rules::Minimize;

#[derive(Clone, Copy)]
struct Departure {
    latest: Sum,
    /// The time from here to the cell whose deadline sets `latest`.
    elapsed: f64,
    slot: u32,
    /// On the rest of the way.
    breaches: u32,
}

impl Ranked for Departure {
    fn rank(&self) -> f64 {
        self.latest.value()
    }
}

/// By slot.
pub(crate) fn search<'w>(
    problem: &Problem,
    terrain: &Terrain,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let (shape, deadlines) = (problem.shape(), problem.deadlines());
    let space =
        Space::new(problem, terrain, deadlines.map_or(Minimize::Steps, |deadlines| deadlines.total()));
    let deadline = |slot| deadlines.map_or(f64::INFINITY, |deadlines| deadlines.at(slot));
    let offsets = deadlines.map_or(0.0, |deadlines| deadlines.offsets);
    let crossings = deadlines.filter(|_| space.has_knights());
    let at_deadline = |slot, breaches| Departure {
        latest: Sum::new(deadline(slot)),
        elapsed: 0.0,
        slot: slot as u32,
        breaches,
    };
    let mut latest = workspace.filled(shape.slots(), f64::NEG_INFINITY)?;
    let mut fewest = workspace.filled(shape.slots(), u32::MAX)?;
    let mut queue = RadixHeap::new(Scale::Falling, workspace);
    for slot in problem.goal.cells(shape).map(|cell| shape.slot(cell)) {
        if space.is_passable(slot) {
            queue.push(at_deadline(slot, 0))?;
        }
    }
    let mut bucket = workspace.list();
    while queue.take_lowest(&mut bucket)? {
        for here in bucket.iter() {
            workspace.meter.count(1)?;
            let (slot, time) = (here.slot as usize, here.latest.value());
            // An arrival layer may hold minus infinity, and no way leads through such a cell.
            if here.breaches >= fewest[slot] || time == f64::NEG_INFINITY {
                continue;
            }
            // Whether leaving at once is safe must not hang on rounding.
            let is_tie = time.abs() <= limit_allowance(here.elapsed + offsets);
            fewest[slot] = here.breaches;
            latest[slot] = latest[slot].max(if is_tie { 0.0 } else { time });
            for from in space.neighbours(slot, Direction::ToGoals) {
                let breaches = here.breaches + u32::from(from.is_breach && problem.is_rationed());
                if breaches >= fewest[from.slot] || breaches > problem.budget {
                    continue;
                }
                let crossing =
                    crossings.map_or(f64::INFINITY, |deadlines| deadlines.of_crossing(slot, from.way()));
                if crossing == f64::NEG_INFINITY {
                    continue;
                }
                let (ends_by, elapsed) =
                    if crossing < time { (Sum::new(crossing), 0.0) } else { (here.latest, here.elapsed) };
                let latest = ends_by.plus(-from.price);
                queue.push(if latest.value() < deadline(from.slot) {
                    Departure { latest, elapsed: elapsed + from.price, slot: from.slot as u32, breaches }
                } else {
                    at_deadline(from.slot, breaches)
                })?;
            }
        }
    }
    Ok(latest)
}
