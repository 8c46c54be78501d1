//! Deadlines in the wave.
//!
//! A cell that is reached too late is claimed like any other, as every later visit would be too late as well, but the front
//! does not go on from it. In the wide form cells are looked at one by one only in the tiles that have begun to burn.

use super::front::Front;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::tiles::Tiling;
use crate::model::deadlines::Deadlines;
use crate::simd::block::{Block, SIDE};

#[derive(Clone, Copy)]
pub(crate) struct Race<'a> {
    pub deadlines: Deadlines<'a>,
    /// What a step adds to the clock.
    pub per_step: f64,
}

impl Race<'_> {
    #[inline(always)]
    pub(super) fn allows(&self, slot: usize, steps: u32) -> bool {
        self.deadlines.allows(slot, f64::from(steps) * self.per_step)
    }
}

/// The race in the wide form.
pub(super) struct BurningTiles<'w> {
    race: Race<'w>,
    tiling: Tiling,
    /// By tile, when the hazard first comes to it. NaN until the front does.
    first_arrivals: Buffer<'w, f64>,
    /// The listed tiles that it comes to by the end of this stride.
    burning: Buffer<'w, u32>,
}

impl<'w> BurningTiles<'w> {
    pub fn new(race: Race<'w>, tiling: Tiling, workspace: &'w Workspace) -> Result<Self> {
        Ok(Self {
            race,
            tiling,
            first_arrivals: workspace.filled(tiling.len(), f64::NAN)?,
            burning: workspace.list(),
        })
    }

    /// Picks out the front's tiles that may have an unsafe cell after so many steps.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn watch(&mut self, front: &Front, steps: u32) -> Result<()> {
        let (deadlines, shape) = (&self.race.deadlines, self.tiling.shape);
        let needed = deadlines.needed_after(f64::from(steps) * self.race.per_step);
        self.burning.clear();
        for &tile in front.tiles.iter() {
            let first = &mut self.first_arrivals[tile as usize];
            if first.is_nan() {
                let corner = self.tiling.corner(tile as usize);
                *first = deadlines
                    .arrival
                    .least_in((corner, shape.grown((corner, corner), (SIDE - 1, SIDE - 1)).1));
            }
            if needed >= *first {
                self.burning.push(tile)?;
            }
        }
        Ok(())
    }

    /// Takes the unsafe cells out of the front.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn drop_caught(&self, front: &mut Front, steps: u32) {
        let Self { race: Race { deadlines, per_step }, tiling, .. } = self;
        let needed = deadlines.needed_after(f64::from(steps) * per_step);
        for &tile in self.burning.iter() {
            let bits = front.at(tile).bits;
            if bits.is_empty() {
                continue;
            }
            let (corner, mut caught) = (tiling.shape.slot(tiling.corner(tile as usize)), Block::EMPTY);
            for (row, col) in bits.cells() {
                let arrival = deadlines.arrival.at(corner + row * tiling.shape.slot_stride() + col);
                caught.add_row(row, u16::from(needed >= arrival) << col);
            }
            front.remove(tile, caught);
        }
    }
}
