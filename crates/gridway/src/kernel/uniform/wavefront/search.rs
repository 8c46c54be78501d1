//! Runs a wavefront in whichever form suits it.

use super::step_counts::StepCounts;
use super::task::{Ending, Wavefront};
use super::thin::Thin;
use super::wide::Wide;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::kernel::uniform::shortest::Shortest;
use crate::simd;

/// An epoch moves a tile for every so many cells of the map, or a cell for every so many, which pays for the pass
/// over the map that a change of form takes.
const CELLS_A_TILE_MOVED: usize = 256;
const CELLS_A_CELL_MOVED: usize = 16;

impl Wavefront<'_> {
    /// The nearest goal cell within the horizon, and the steps to it.
    pub fn arrival(self, workspace: &Workspace) -> Result<Option<(Cell, usize)>> {
        let reached = self.run::<false>(&mut workspace.list(), workspace)?;
        Ok(reached.filter(|&(_, steps)| self.horizon.is_none_or(|horizon| steps <= horizon)))
    }

    /// The fewest steps to a goal cell.
    pub fn total(self, workspace: &Workspace) -> Result<Option<Shortest>> {
        Ok(self.arrival(workspace)?.map(|(_, steps)| Shortest { steps, breaches: 0, path: Vec::new() }))
    }

    pub fn route(self, workspace: &Workspace) -> Result<Option<Shortest>> {
        let shape = self.shape;
        let mut counts = self.blank_counts(workspace)?;
        let Some((goal, steps)) = self.run::<true>(&mut counts, workspace)? else { return Ok(None) };
        workspace.admit_values::<Cell>(steps + 1)?;
        let (mut path, mut slot) = (vec![goal; steps + 1], shape.slot(goal));
        for step in (0..steps).rev() {
            let mut around = shape.sides().into_iter().map(|side| slot.wrapping_add(side));
            let is_before = |&other: &usize| {
                counts[other] as usize == step && self.race.is_none_or(|race| race.allows(other, step as u32))
            };
            let by_link = || {
                let entering = self.links.iter().filter(|link| link.to == path[step + 1]);
                entering.map(|link| shape.slot(link.from)).find(is_before)
            };
            slot = around.find(is_before).or_else(by_link).expect("a reached cell has a predecessor");
            path[step] = shape.cell(slot);
        }
        Ok(Some(Shortest { steps, breaches: 0, path }))
    }

    /// The steps to every cell, by slot.
    pub fn field(self, workspace: &Workspace) -> Result<Buffer<'_, u32>> {
        let mut counts = self.blank_counts(workspace)?;
        self.run::<true>(&mut counts, workspace)?;
        Ok(counts)
    }

    fn blank_counts(self, workspace: &Workspace) -> Result<Buffer<'_, u32>> {
        self.shape.check_slots()?;
        workspace.list_for(self.shape.slots())
    }

    fn run<const RECORD: bool>(
        self,
        counts: &mut Buffer<u32>,
        workspace: &Workspace,
    ) -> Result<Option<(Cell, usize)>> {
        let shape = self.shape;
        let (mut steps, visits_an_epoch) = (0, shape.cells() / CELLS_A_CELL_MOVED);
        let mut wide = Wide::start(self, workspace)?;
        loop {
            let mut step_counts = StepCounts::new(wide.tiling, steps, workspace);
            if RECORD {
                step_counts.add_first(&wide.front)?;
            }
            let mut ending = Ending::Moving;
            let mut suits_tiles = true;
            while matches!(ending, Ending::Moving) && suits_tiles {
                ending =
                    wide.advance::<RECORD>(&mut step_counts, &mut steps, shape.cells() / CELLS_A_TILE_MOVED)?;
                ending = ending.unless_past(steps, self.most_steps);
                workspace.meter.count(visits_an_epoch)?;
                suits_tiles = !wide.is_thin() || shape.check_slots().is_err();
            }
            if RECORD {
                simd::accelerated(
                    #[inline(always)]
                    || step_counts.write(counts),
                )?;
            }
            if !matches!(ending, Ending::Moving) {
                return Ok(ending.result(steps));
            }
            let mut thin = Thin::from_wide(wide, steps, self, workspace)?;
            while matches!(ending, Ending::Moving) && !suits_tiles {
                ending = thin.advance::<RECORD>(counts, &mut steps, shape.cells() / CELLS_A_CELL_MOVED)?;
                ending = ending.unless_past(steps, self.most_steps);
                workspace.meter.count(visits_an_epoch)?;
                suits_tiles = thin.is_wide();
            }
            if !matches!(ending, Ending::Moving) {
                return Ok(ending.result(steps));
            }
            wide = thin.into_wide(self, workspace)?;
        }
    }
}
