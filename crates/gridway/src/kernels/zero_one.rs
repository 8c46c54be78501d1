//! The least number of costly cells on a route, where every other cell is free.
//!
//! A cell's price does not depend on where it is entered from, so the first level to touch it settles it.
//! Each level floods through free cells by tiles, crossing a whole tile at once, and sets aside the costly
//! cells that it touches as the next level's front.

use super::tiles::{Patch, Tiling, Unclaimed, neighbours};
use crate::error::Result;
use crate::machine;
use crate::memory::Workspace;
use crate::problem::Problem;

/// `passable` gives the words of the cells that can be entered, and `costly` those of them that count.
pub(crate) fn search(
    problem: &Problem,
    passable: impl Fn(usize) -> u64,
    costly: &[u64],
    workspace: &Workspace,
) -> Result<Option<usize>> {
    let tiling = Tiling::new(problem.shape());
    let mut cells = Unclaimed::new(tiling, tiling.cut(passable, workspace)?, workspace)?;
    let costly = tiling.cut(|word| costly[word], workspace)?;
    let goals = tiling.paint(problem.goal.spans(tiling.shape), workspace)?;
    let (mut front, mut next_level) = (workspace.list(), workspace.list());
    cells.seed(problem.starts.spans().iter().copied(), &mut front)?;
    machine::accelerated(
        #[inline(always)]
        || {
            let (mut level, mut deferred) = (0, 0);
            while !front.is_empty() {
                if front.iter().fold(0, |hit, patch| hit | patch.bits & goals[patch.tile]) != 0 {
                    return Ok(Some(level));
                }
                cells.step(&mut front)?;
                next_level.lengthen(deferred + front.len(), Patch::default())?;
                let mut kept = 0;
                for index in 0..front.len() {
                    let Patch { tile, bits } = front[index];
                    next_level[deferred] = Patch { tile, bits: bits & costly[tile] };
                    deferred += usize::from(bits & costly[tile] != 0);
                    if bits & !costly[tile] != 0 {
                        let bits = fill(bits & !costly[tile], cells.free[tile] & !costly[tile]);
                        cells.claim(Patch { tile, bits });
                        front[kept] = Patch { tile, bits };
                        kept += 1;
                    }
                }
                front.truncate(kept);
                if kept == 0 {
                    next_level.truncate(std::mem::take(&mut deferred));
                    std::mem::swap(&mut front, &mut next_level);
                    level += 1;
                }
            }
            Ok(None)
        },
    )
}

/// All that `bits` reach through `open` inside one tile.
#[inline(always)]
fn fill(mut bits: u64, open: u64) -> u64 {
    if bits | open == u64::MAX {
        return u64::MAX;
    }
    loop {
        let grown = bits | neighbours(bits) & open;
        if grown == bits {
            return bits;
        }
        bits = grown;
    }
}
