//! Runs a wavefront in whichever form suits it.

use std::ops::Range;

use super::step_counts::StepCounts;
use super::task::{Ending, Wavefront};
use super::thin::Thin;
use super::wide::Wide;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::kernel::uniform::shortest::Shortest;

/// An epoch moves a tile for every so many cells of the map, or a cell for every so many, which pays for the pass
/// over the map that a change of form takes.
const CELLS_A_TILE_MOVED: usize = 256;
const CELLS_A_CELL_MOVED: usize = 16;

/// A goal cell, and the steps to it.
type Reached = (Cell, usize);

impl Wavefront<'_> {
    /// The nearest goal within the horizon.
    pub fn arrival(self, workspace: &Workspace) -> Result<Option<Reached>> {
        let (reached, _) = self.run::<false>(&mut workspace.list(), workspace)?;
        Ok(reached.filter(|&(_, steps)| self.horizon.is_none_or(|horizon| steps <= horizon)))
    }

    /// The fewest steps to a goal cell.
    pub fn total(self, workspace: &Workspace) -> Result<Option<Shortest>> {
        Ok(self.arrival(workspace)?.map(|(_, steps)| Shortest { steps, breaches: 0, path: Vec::new() }))
    }

    pub fn route(self, workspace: &Workspace) -> Result<Option<Shortest>> {
        let mut counts = self.blank_counts(workspace)?;
        let (Some((goal, steps)), unwritten) = self.run::<true>(&mut counts, workspace)? else {
            return Ok(None);
        };
        workspace.admit_values::<Cell>(steps + 1)?;
        let mut path = vec![goal; steps + 1];
        let in_counts = unwritten.as_ref().map_or(steps, |planes| planes.first_step as usize);
        if let Some(planes) = unwritten {
            self.walk_back(&mut path, in_counts..steps, |slot, step| planes.has(slot, step));
        }
        self.walk_back(&mut path, 0..in_counts, |slot, step| counts[slot] == step);
        Ok(Some(Shortest { steps, breaches: 0, path }))
    }

    /// Fills in some steps of a path, from the one after them. `is_reached` says whether the front came to a slot at a step.
    fn walk_back(self, path: &mut [Cell], steps: Range<usize>, is_reached: impl Fn(usize, u32) -> bool) {
        let (shape, mut slot) = (self.shape, self.shape.slot(path[steps.end]));
        'steps: for step in steps.rev() {
            let is_safe = |slot: usize| self.race.is_none_or(|race| race.allows(slot, step as u32));
            for before in shape.sides().map(|side| slot.wrapping_add(side)) {
                if is_reached(before, step as u32) && is_safe(before) {
                    (slot, path[step]) = (before, shape.cell(before));
                    continue 'steps;
                }
            }
            let entering = self.links.iter().filter(|link| link.to == path[step + 1]);
            slot = entering
                .map(|link| shape.slot(link.from))
                .find(|&before| is_reached(before, step as u32) && is_safe(before))
                .expect("a reached cell has a predecessor");
            path[step] = shape.cell(slot);
        }
    }

    /// The steps to every cell, by slot.
    pub fn field(self, workspace: &Workspace) -> Result<Buffer<'_, u32>> {
        let mut counts = self.blank_counts(workspace)?;
        if let (_, Some(unwritten)) = self.run::<true>(&mut counts, workspace)? {
            unwritten.write(&mut counts)?;
        }
        Ok(counts)
    }

    fn blank_counts(self, workspace: &Workspace) -> Result<Buffer<'_, u32>> {
        self.shape.check_slots()?;
        workspace.list_for(self.shape.slots())
    }

    /// If it ends in the wide form, the last steps are not yet in `counts`: a route reads too few of them to pay for that.
    fn run<'w, const RECORD: bool>(
        self,
        counts: &mut Buffer<u32>,
        workspace: &'w Workspace,
    ) -> Result<(Option<Reached>, Option<StepCounts<'w>>)> {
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
            if !matches!(ending, Ending::Moving) {
                return Ok((ending.result(steps), Some(step_counts)));
            }
            if RECORD {
                step_counts.write(counts)?;
            }
            let mut thin = Thin::from_wide(wide, steps, self, workspace)?;
            while matches!(ending, Ending::Moving) && !suits_tiles {
                ending = thin.advance::<RECORD>(counts, &mut steps, shape.cells() / CELLS_A_CELL_MOVED)?;
                ending = ending.unless_past(steps, self.most_steps);
                workspace.meter.count(visits_an_epoch)?;
                suits_tiles = thin.is_wide();
            }
            if !matches!(ending, Ending::Moving) {
                return Ok((ending.result(steps), None));
            }
            wide = thin.into_wide(self, workspace)?;
        }
    }
}
