//! Runs the levels from one end or from both.

use super::flood::Flood;
use crate::base::cells::{Cell, Kind};
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::grid::map::Grid;
use crate::kernel::uniform::shortest::{Shortest, Want};
use crate::simd;

/// Each number of breaches has a bit plane. There are at most so many, in at most the memory limit divided by this.
const MOST_LAYERS: usize = 256;
const PARTS_OF_LIMIT: usize = 4;

/// The search from the far end begins once a level has so many times the claims of the first, and a claim for
/// every so many words of the map. Smaller searches would not repay its planes.
const GROWTH_TO_MEET: usize = 2;
const WORDS_A_CLAIM_TO_MEET: usize = 64;

pub(crate) enum Outcome {
    Done(Option<Shortest>),
    /// The searches from the two ends met.
    Met(Shortest),
    /// The levels are so thin that a cell-by-cell queue is faster, even from the beginning.
    TooThin,
    /// The best route may have more breaches than there are planes for.
    TooManyBreaches,
}

pub(crate) fn search(
    grid: &Grid,
    (start, goal): (Cell, Cell),
    budget: u32,
    want: Want,
    workspace: &Workspace,
) -> Result<Outcome> {
    let affordable = (workspace.limit / PARTS_OF_LIMIT / size_of_val(&grid.floor[..])).clamp(1, MOST_LAYERS);
    let layers = affordable.min((budget as usize).saturating_add(1));
    simd::accelerated(
        #[inline(always)]
        || levels(grid, (start, goal), (layers, layers <= budget as usize), want, workspace),
    )
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn levels(
    grid: &Grid,
    (start, goal): (Cell, Cell),
    (layers, is_cut_short): (usize, bool),
    want: Want,
    workspace: &Workspace,
) -> Result<Outcome> {
    let shape = grid.shape;
    let apart = (start.0.abs_diff(goal.0), start.1.abs_diff(goal.1));
    let can_meet =
        !is_cut_short && apart == (shape.rows - 1, shape.cols - 1) && grid.kind(goal) == Some(Kind::Floor);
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
            let detours = flood.level() + if is_alone { 0 } else { other.level() };
            let steps = apart.0 + apart.1 + 2 * detours;
            let mut path = Vec::new();
            if want == Want::Path {
                workspace.admit_values::<Cell>(steps + 1)?;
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
            let best = Shortest { steps, breaches, path };
            return Ok(if is_alone { Outcome::Done(Some(best)) } else { Outcome::Met(best) });
        }
        if is_cut_short && flood.has_used_all_layers() {
            return Ok(Outcome::TooManyBreaches);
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
            sizes[1] = (GROWTH_TO_MEET * size).max(shape.words() / WORDS_A_CLAIM_TO_MEET);
        }
    }
}
