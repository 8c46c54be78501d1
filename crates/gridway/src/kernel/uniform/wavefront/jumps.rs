//! Links in the wave's wide form.
//!
//! Before a stride, the links that the front could take during it are picked out, and the tiles around their far ends
//! are listed. Only those few are then looked at in each step.

use super::front::Front;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sort;
use crate::base::tiles::Tiling;
use crate::query::links::Link;
use crate::simd::block::{Block, Patch, SIDE};

pub(super) struct Jumps<'w> {
    tiling: Tiling,
    /// The two ends of each link, in the order of the tiles that they leave.
    ends: Buffer<'w, (Cell, Cell)>,
    /// By tile, where its links begin in that list. Empty if there are none at all.
    first: Buffer<'w, u32>,
    /// Those that may be taken during this stride, and the cells that they enter in this step.
    near: Buffer<'w, (Patch, Patch)>,
    entered: Buffer<'w, Patch>,
}

impl<'w> Jumps<'w> {
    pub fn new(tiling: Tiling, links: &[Link], workspace: &'w Workspace) -> Result<Self> {
        let mut ends = workspace.list();
        ends.extend(links.iter().map(Link::ends))?;
        sort::unstable_by_key(&mut ends, |&(from, _)| tiling.tile(from));
        let mut first = workspace.list();
        for (place, &(from, _)) in ends.iter().enumerate() {
            first.resize(tiling.tile(from) + 1, place as u32)?;
        }
        first.resize(if links.is_empty() { 0 } else { tiling.len() + 1 }, ends.len() as u32)?;
        Ok(Self { tiling, ends, first, near: workspace.list(), entered: workspace.list() })
    }

    #[inline(always)]
    pub fn are_any(&self) -> bool {
        !self.ends.is_empty()
    }

    /// Must follow the front's own. The tiles that this lists may have links too.
    pub fn begin_stride(&mut self, front: &mut Front, free: &[Block]) -> Result<()> {
        self.near.clear();
        let mut next = 0;
        while let Some(&tile) = front.tiles.get(next) {
            let own = self.first[tile as usize] as usize..self.first[tile as usize + 1] as usize;
            for &(from, to) in &self.ends[own] {
                let (from, to) = (self.patch(from), self.patch(to));
                if from.bits.meets(free[from.tile].or(front.at(tile).bits)) && to.bits.meets(free[to.tile]) {
                    self.near.push((from, to))?;
                    front.list_around(to.tile, to.bits.quarters())?;
                }
            }
            next += 1;
        }
        Ok(())
    }

    /// Goes before a step of the front.
    #[inline(always)]
    pub fn take_off(&mut self, front: &Front) -> Result<()> {
        self.entered.clear();
        let taken = self.near.iter().filter(|(from, _)| from.bits.meets(front.at(from.tile as u32).bits));
        self.entered.extend(taken.map(|&(_, to)| to))
    }

    /// Goes after it.
    #[inline(always)]
    pub fn land(&self, front: &mut Front, free: &mut [Block]) {
        self.entered.iter().for_each(|&cell| front.claim(cell, free));
    }

    fn patch(&self, cell @ (row, col): Cell) -> Patch {
        let mut bits = Block::EMPTY;
        bits.add_row(row % SIDE, 1 << (col % SIDE));
        Patch { tile: self.tiling.tile(cell), bits }
    }
}
