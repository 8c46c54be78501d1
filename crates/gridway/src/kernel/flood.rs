//! Which cells can be reached at all, with no hazard: a flood fill that takes whole runs of a word at a time.
//!
//! A budget is spent in rounds. The walls that one round touches are entered by the next.

use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::shape::Shape;
use crate::grid::map::Grid;
use crate::model::problem::Problem;
use crate::simd;
use crate::simd::bits::{run_east, run_west};

/// The plane of the floor and the walls that the problem's traveller can reach on `grid` with so many breaches.
pub(crate) fn reachable<'w>(
    problem: &Problem,
    grid: &Grid,
    budget: usize,
    workspace: &'w Workspace,
) -> Result<Buffer<'w, u64>> {
    let shape = grid.shape;
    let mut flood = Flood {
        shape,
        floor: &grid.floor,
        wall: (budget > 0).then_some(&grid.wall[..]),
        diagonally: problem.squeezes_between_corners(),
        reached: workspace.filled(shape.words(), 0)?,
        fresh: workspace.filled(shape.words(), 0)?,
        stack: workspace.list(),
        touched: workspace.list(),
    };
    for span in problem.starts.spans() {
        flood.offer(shape.word(span.row, span.lane), span.bits)?;
    }
    let mut breaches = 0;
    simd::accelerated(
        #[inline(always)]
        || loop {
            while let Some(word) = flood.stack.pop() {
                workspace.meter.count(1)?;
                flood.fill(word as usize)?;
            }
            if flood.touched.is_empty() || breaches == budget {
                return Result::<_>::Ok(());
            }
            breaches += 1;
            for &(word, walls) in std::mem::replace(&mut flood.touched, workspace.list()).iter() {
                let new = walls & !flood.reached[word as usize];
                flood.reached[word as usize] |= new;
                flood.offer(word as usize, new << 1 | new >> 1)?;
                flood.spread(word as usize, new)?;
            }
        },
    )?;
    Ok(flood.reached)
}

struct Flood<'a, 'w> {
    shape: Shape,
    floor: &'a [u64],
    /// Only if walls may be entered.
    wall: Option<&'a [u64]>,
    diagonally: bool,
    reached: Buffer<'w, u64>,
    /// The floor that has been reached but not filled from, and the words that have some.
    fresh: Buffer<'w, u64>,
    stack: Buffer<'w, u32>,
    /// Words, with the walls in them that the next breach can enter.
    touched: Buffer<'w, (u32, u64)>,
}

impl Flood<'_, '_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn fill(&mut self, word: usize) -> Result<()> {
        let (seeds, open) = (std::mem::take(&mut self.fresh[word]), self.floor[word] & !self.reached[word]);
        let new = match (seeds << 1 | seeds >> 1) & open {
            0 => seeds,
            _ if seeds | open == u64::MAX => u64::MAX,
            _ => seeds | run_east(seeds, open) | run_west(seeds, open),
        };
        self.reached[word] |= new;
        if self.wall.is_some() {
            self.offer(word, new << 1 | new >> 1)?;
        }
        self.spread(word, new)
    }

    /// From some cells to their neighbours in other words.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn spread(&mut self, word: usize, cells: u64) -> Result<()> {
        let stride = self.shape.word_stride();
        let across = if self.diagonally { cells | cells << 1 | cells >> 1 } else { cells };
        self.offer(word - stride, across)?;
        self.offer(word + stride, across)?;
        for (beside, bit) in [(word + 1, cells >> 63), (word - 1, cells << 63)] {
            if bit != 0 {
                self.offer(beside, bit)?;
                if self.diagonally {
                    self.offer(beside.wrapping_sub(stride), bit)?;
                    self.offer(beside + stride, bit)?;
                }
            }
        }
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn offer(&mut self, word: usize, cells: u64) -> Result<()> {
        let Some(reached) = self.reached.get_mut(word) else { return Ok(()) };
        let (new, floor) = (cells & !*reached, self.floor[word]);
        if let Some(wall) = self.wall
            && new & wall[word] != 0
        {
            self.touched.push((word as u32, new & wall[word]))?;
        }
        if new & floor != 0 {
            *reached |= new & floor;
            if self.fresh[word] == 0 {
                self.stack.push(word as u32)?;
            }
            self.fresh[word] |= new & floor;
        }
        Ok(())
    }
}
