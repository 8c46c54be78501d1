//! The latest time at which each cell can be left, by a search backwards from the goals.
//!
//! A cell must be left before its own deadline, and early enough to meet the next cell's. That time only
//! falls along the search, so the latest label can be settled first, as in Dijkstra's. A later label on the
//! same cell is of use only if it needs fewer breaches.

use super::radix::{Radix, Ranked, Scale};
use super::terrain::Terrain;
use crate::Minimize;
use crate::error::Result;
use crate::memory::{Buffer, Workspace};
use crate::prices::{Prices, rounding_of};
use crate::problem::Problem;

#[derive(Clone, Copy)]
struct Departure {
    latest: f64,
    /// The time from here to the cell whose deadline sets `latest`.
    elapsed: f32,
    slot: u32,
    /// On the rest of the way.
    breaches: u32,
}

impl Ranked for Departure {
    fn rank(&self) -> f64 {
        self.latest
    }
}

pub(crate) fn search<'w>(
    problem: &Problem,
    terrain: &Terrain,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let shape = problem.shape();
    let prices = Prices::new(problem, problem.safety.map_or(Minimize::Steps, |safety| safety.total()));
    let costs = prices.costs(problem, workspace)?;
    let deadline =
        |slot| problem.safety.map_or(f64::INFINITY, |safety| safety.arrival.at(slot) - safety.margin);
    let offsets = problem.safety.map_or(0.0, |safety| safety.margin + safety.head_start);
    let mut latest = workspace.filled(shape.slots(), f64::NEG_INFINITY)?;
    let mut fewest = workspace.filled(shape.slots(), u32::MAX)?;
    let mut queue = Radix::new(Scale::Falling, workspace);
    for slot in
        problem.goal.cells(shape).map(|cell| shape.slot(cell)).filter(|&slot| terrain.is_passable(slot))
    {
        queue.push(Departure { latest: deadline(slot), elapsed: 0.0, slot: slot as u32, breaches: 0 })?;
    }
    let mut bucket = workspace.list();
    while queue.take_lowest(&mut bucket)? {
        for here in bucket.iter() {
            let slot = here.slot as usize;
            if here.breaches >= fewest[slot] {
                continue;
            }
            // Whether leaving at once is safe must not hang on rounding.
            let is_tie = here.latest.abs() <= rounding_of(f64::from(here.elapsed) + offsets);
            (fewest[slot], latest[slot]) =
                (here.breaches, latest[slot].max(if is_tie { 0.0 } else { here.latest }));
            let is_wall = terrain.is_wall(slot);
            let breaches = here.breaches + u32::from(is_wall && problem.is_rationed());
            for (from, is_diagonal) in terrain.neighbours(slot) {
                if breaches < fewest[from] && breaches <= problem.budget {
                    let time = prices.of_move(is_diagonal, costs.at(from), costs.at(slot), is_wall);
                    let latest = deadline(from).min(here.latest - time);
                    let elapsed = if latest < deadline(from) { here.elapsed + time as f32 } else { 0.0 };
                    queue.push(Departure { latest, elapsed, slot: from as u32, breaches })?;
                }
            }
        }
    }
    Ok(latest)
}
