//! Fields towards the goals when turns have a price, by a search backwards over (cell, heading).
//!
//! As in [leave-by](super::leave_by), a state's value is the latest time at which it can be reached, and only falls along
//! the search. What is left to go is the same with no deadlines and the sign changed. The first move turns for
//! nothing, so a cell has the value of its best heading.

use super::radix_heap::{RadixHeap, Ranked, Scale};
use crate::base::error::Result;
use crate::base::heading::Bearing;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::{Sum, limit_allowance};
use crate::model::problem::{Direction, Problem};
use crate::model::space::{Space, Terrain};
use crate::query::rules::Minimize;

#[derive(Clone, Copy)]
struct Arrival {
    latest: Sum,
    /// The time from here to the cell whose deadline sets `latest`.
    elapsed: f64,
    slot: u32,
    /// On the rest of the way.
    breaches: u32,
    /// None after a link.
    heading: Option<Bearing>,
}

impl Ranked for Arrival {
    fn rank(&self) -> f64 {
        self.latest.value()
    }
}

#[derive(Clone, Copy)]
struct State {
    /// The latest arrival that has been queued, and its breaches. It spares the queue those that it beats.
    queued: (f64, u32),
    /// Of the arrivals that have been settled.
    fewest: u32,
}

/// By slot, the least cost to the goals, if it is within the problem's range.
pub(crate) fn to_goal<'w>(
    problem: &Problem,
    terrain: &Terrain,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let space = Space::new(problem, terrain, Minimize::Cost);
    let at_goal = |slot| -space.ending(slot, problem.goal.exits()).0;
    let mut totals =
        search(problem, space, at_goal, |_| f64::INFINITY, |arrival| arrival.latest.value(), workspace)?;
    totals.iter_mut().for_each(|total| *total = total.abs());
    Ok(totals)
}

/// By slot, for deadlines that are timed by the cost.
pub(crate) fn leave_by<'w>(
    problem: &Problem,
    terrain: &Terrain,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let (space, deadlines) = (Space::new(problem, terrain, Minimize::Cost), problem.deadlines());
    let deadline = |slot| deadlines.map_or(f64::INFINITY, |deadlines| deadlines.at(slot));
    let offsets = deadlines.map_or(0.0, |deadlines| deadlines.offsets);
    // Whether leaving at once is safe must not hang on rounding.
    let value = |arrival: &Arrival| match arrival.latest.value() {
        time if time.abs() <= limit_allowance(arrival.elapsed + offsets) => 0.0,
        time => time,
    };
    search(problem, space, deadline, deadline, value, workspace)
}

fn search<'w>(
    problem: &Problem,
    space: Space,
    at_goal: impl Fn(usize) -> f64,
    deadline: impl Fn(usize) -> f64,
    value: impl Fn(&Arrival) -> f64,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, f64>> {
    let (shape, ways) = (problem.shape(), problem.query.rules.moves.count());
    let headings = || (0..ways as u8).map(|way| Some(Bearing(way))).chain(space.has_links().then_some(None));
    let count = headings().count();
    let index = |slot: u32, heading: Option<Bearing>| {
        slot as usize * count + heading.map_or(ways, |way| way.0.into())
    };
    let unseen = State { queued: (f64::NEG_INFINITY, 0), fewest: u32::MAX };
    let mut states = workspace.filled(shape.slots().saturating_mul(count), unseen)?;
    let mut values = workspace.filled(shape.slots(), f64::NEG_INFINITY)?;
    let mut queue = RadixHeap::new(Scale::Falling, workspace);
    let offer = |states: &mut [State], queue: &mut RadixHeap<Arrival>, arrival: Arrival| {
        let (state, time) = (&mut states[index(arrival.slot, arrival.heading)], arrival.latest.value());
        let is_beaten = time <= state.queued.0 && arrival.breaches >= state.queued.1;
        if is_beaten || arrival.breaches >= state.fewest || time < -problem.within {
            return Ok(());
        }
        if time >= state.queued.0 {
            state.queued = (time, arrival.breaches);
        }
        queue.push(arrival)
    };
    for slot in problem.goal.cells(shape).map(|cell| shape.slot(cell)).filter(|&slot| space.is_passable(slot))
    {
        let (latest, slot) = (Sum::new(at_goal(slot)), slot as u32);
        for heading in headings() {
            offer(&mut states, &mut queue, Arrival { latest, elapsed: 0.0, slot, breaches: 0, heading })?;
        }
    }
    let mut bucket = workspace.list();
    while queue.take_lowest(&mut bucket)? {
        for here in bucket.iter() {
            workspace.meter.count(1)?;
            let (slot, state) = (here.slot as usize, &mut states[index(here.slot, here.heading)]);
            if here.breaches >= state.fewest {
                continue;
            }
            state.fewest = here.breaches;
            values[slot] = values[slot].max(value(here));
            for from in
                space.neighbours(slot, Direction::ToGoals).filter(|from| from.bearing() == here.heading)
            {
                let breaches = here.breaches + u32::from(from.is_breach && problem.is_rationed());
                if breaches > problem.budget {
                    continue;
                }
                let crossing = problem
                    .deadlines()
                    .map_or(f64::INFINITY, |deadlines| deadlines.of_crossing(slot, from.way()));
                if crossing == f64::NEG_INFINITY {
                    continue;
                }
                let (ends_by, elapsed) = if crossing < here.latest.value() {
                    (Sum::new(crossing), 0.0)
                } else {
                    (here.latest, here.elapsed)
                };
                for heading in headings() {
                    let price = from.price + space.prices.of_turn(heading, here.heading);
                    let (latest, elapsed) = match ends_by.plus(-price) {
                        latest if latest.value() < deadline(from.slot) => (latest, elapsed + price),
                        _ => (Sum::new(deadline(from.slot)), 0.0),
                    };
                    offer(
                        &mut states,
                        &mut queue,
                        Arrival { latest, elapsed, slot: from.slot as u32, breaches, heading },
                    )?;
                }
            }
        }
    }
    Ok(values)
}
