//! 0-1 breadth-first search: the least number of costly cells on a route, where every other cell is free.
//!
//! A cell's price does not depend on where it is entered from, so the first level to touch it settles it.
//! Each level floods through free cells by tiles, crossing a whole tile at once, and sets aside the costly
//! cells that it touches as the next level's front.

use super::unclaimed::Unclaimed;
use crate::base::cells::Span;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::tiles::Tiling;
use crate::grid::cost_store::Store;
use crate::model::problem::Problem;
use crate::simd;
use crate::simd::block::{Block, Patch, SIDE};

/// The fewest walls on a route, whatever the budget.
pub(crate) fn fewest_walls(problem: &Problem, workspace: &Workspace) -> Result<Option<usize>> {
    let (floor, wall) = (&problem.grid.floor, &problem.grid.wall);
    search(problem, |word| floor[word] | wall[word], wall, workspace)
}

/// The fewest cells of cost 1 on a route over floor, where the rest cost 0.
pub(crate) fn fewest_ones(problem: &Problem, workspace: &Workspace) -> Result<Option<usize>> {
    let (shape, store, floor) =
        (problem.shape(), &*problem.grid.costs.store, |word| problem.grid.floor[word]);
    if let Store::Binary(ones) = store {
        return search(problem, floor, ones, workspace);
    }
    let mut ones = workspace.filled(shape.words(), 0)?;
    for cell in shape.everything().flat_map(Span::cells) {
        let (word, bit) = shape.locate(cell);
        ones[word] |= bit * u64::from(store.at(shape, cell) == 1.0);
    }
    search(problem, floor, &ones, workspace)
}

/// `passable` gives the words of the cells that can be entered, and `costly` those of them that count.
fn search(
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
    cells.seed(problem.starts.spans(), &mut front)?;
    simd::accelerated(
        #[inline(always)]
        || {
            let (mut level, mut deferred) = (0, 0);
            while !front.is_empty() {
                if front.iter().any(|patch| patch.bits.meets(goals[patch.tile])) {
                    return Ok(Some(level));
                }
                workspace.meter.count(SIDE * front.len())?;
                cells.step(&mut front)?;
                next_level.lengthen(deferred + front.len(), Patch::default())?;
                let mut kept = 0;
                for index in 0..front.len() {
                    let Patch { tile, bits } = front[index];
                    next_level[deferred] = Patch { tile, bits: bits.and(costly[tile]) };
                    deferred += usize::from(bits.meets(costly[tile]));
                    if !bits.without(costly[tile]).is_empty() {
                        let bits = fill(bits.without(costly[tile]), cells.free[tile].without(costly[tile]));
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
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn fill(mut bits: Block, open: Block) -> Block {
    if Block::FULL.without(bits.or(open)).is_empty() {
        return Block::FULL;
    }
    loop {
        let grown = bits.or(bits.neighbours().and(open));
        if grown.without(bits).is_empty() {
            return bits;
        }
        bits = grown;
    }
}
