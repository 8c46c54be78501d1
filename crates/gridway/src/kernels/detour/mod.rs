//! Detour levels: fewest steps to one goal, with a budget of breaches, 64 cells at a time.
//!
//! With 4 moves, every move goes towards the goal or away from it, so a route's length is the Manhattan
//! distance plus twice its moves away (Hadlock's observation). Level `n` is what `n` such detours reach.
//! Within a level only moves towards the goal are made, and the order does not matter: along a row, the
//! carry of one addition runs through a whole stretch of floor; between rows it is an AND.
//!
//! Each level has a layer for each number of breaches, taken in rising order, so the first layer to reach
//! the goal has the fewest steps and then the fewest breaches. A cell seen with fewer breaches counts as
//! seen with more. The log of what each layer claimed seeds the later ones and gives the path.
//!
//! Where the levels keep growing, as on dense random walls, two searches of half the depth are about twice as
//! fast. They are used only between opposite corners of the map: there a move away from one end is, backwards, a
//! move away from the other, so the levels of the two add up to the route's detours.

mod flood;
mod frontier;

use self::flood::Flood;
use super::{Kernel, Shortest, Tools, Want};
use crate::error::Result;
use crate::{Cell, Grid, Kind, machine};

/// The largest budget worth a bit plane for each breach.
pub(crate) const MOST_BREACHES: u32 = 32;

pub(crate) enum Outcome {
    Done(Option<Shortest>),
    /// The levels are so thin that a cell-by-cell queue is faster, even from the beginning.
    TooThin,
}

pub(crate) fn search(
    grid: &Grid,
    (start, goal): (Cell, Cell),
    budget: u32,
    want: Want,
    tools: &Tools,
) -> Result<Outcome> {
    machine::accelerated(
        #[inline(always)]
        || levels(grid, (start, goal), budget as usize + 1, want, tools),
    )
}

#[inline(always)]
fn levels(
    grid: &Grid,
    (start, goal): (Cell, Cell),
    layers: usize,
    want: Want,
    tools: &Tools,
) -> Result<Outcome> {
    let (shape, workspace) = (grid.shape, &tools.workspace);
    let apart = (start.0.abs_diff(goal.0), start.1.abs_diff(goal.1));
    let can_meet = apart == (shape.rows - 1, shape.cols - 1) && grid.kind(goal) == Some(Kind::Floor);
    let mut pending = workspace.filled(shape.words(), 0)?;
    let mut forward = Flood::new(grid, (start, goal), layers, want, workspace)?;
    let mut backward = Flood::new(grid, (goal, start), layers, want, workspace)?;
    // The claims of each side's latest level. The far end begins only once the levels have grown.
    let mut sizes = [0, usize::MAX];
    loop {
        let goes_back = sizes[1] < sizes[0];
        let (flood, other) = if goes_back { (&mut backward, &forward) } else { (&mut forward, &backward) };
        let (found, is_alone) = match flood.next_level(&mut pending)? {
            Some(breaches) => (Some((flood.goal, breaches, 0)), true),
            None => (flood.meeting(other), false),
        };
        if let Some((cell, ours, theirs)) = found {
            if !is_alone {
                tools.note(Kernel::Meeting);
            }
            let detours = flood.level() + if is_alone { 0 } else { other.level() };
            let steps = apart.0 + apart.1 + 2 * detours;
            let mut path = Vec::new();
            if want == Want::Path {
                workspace.admit((steps + 1) * size_of::<Cell>())?;
                path = vec![cell; steps + 1];
                let split = steps - flood.steps_to(cell);
                flood.walk_back(ours, &mut path[split..]);
                path.reverse();
                other.walk_back(theirs, &mut path[steps - split..]);
                if goes_back {
                    path.reverse();
                }
            }
            let counted_twice = !is_alone && grid.kind(cell) == Some(Kind::Wall);
            let breaches = (ours + theirs - usize::from(counted_twice)) as u32;
            return Ok(Outcome::Done(Some(Shortest { steps, breaches, path })));
        }
        let size = flood.latest_claims();
        if size == 0 {
            return Ok(Outcome::Done(None));
        }
        if flood.is_thin() {
            return Ok(Outcome::TooThin);
        }
        sizes[usize::from(goes_back)] = size;
        if can_meet && sizes[1] == usize::MAX {
            sizes[1] = (2 * size).max(shape.words() / 64);
        }
    }
}
