//! Breadth-first search over floor from many cells, optionally in lockstep with a fire.
//!
//! A wide front moves by [tiles](wide), a thin one [cell by cell](thin). The search runs in epochs, each
//! long enough to pay for a change of form, and picks the form that suits the front between them.
//!
//! In lockstep the fire moves first and then the traveller, and both claim cells from one plane. That is
//! valid at equal pace: fire that follows the traveller's trail can never catch up.

mod thin;
mod wide;

use self::thin::Thin;
use self::wide::Wide;
use super::Shortest;
use crate::cells::NOWHERE;
use crate::error::Result;
use crate::field::UNREACHED;
use crate::memory::{Buffer, Workspace};
use crate::problem::Goal;
use crate::{Cell, Cells, Grid};

#[derive(Clone, Copy)]
pub(crate) struct Wave<'a> {
    pub grid: &'a Grid,
    pub starts: &'a Cells,
    pub goal: Goal<'a>,
    /// Sources of a fire that moves in lockstep.
    pub fires: &'a Cells,
    /// Floor that is not to be entered.
    pub closed: &'a Cells,
}

/// How an epoch ended.
enum Progress {
    Arrived(Cell),
    Died,
    Moving,
}

impl<'a> Wave<'a> {
    pub fn new(grid: &'a Grid, starts: &'a Cells) -> Self {
        Self { grid, starts, goal: Goal::Cells(&NOWHERE), fires: &NOWHERE, closed: &NOWHERE }
    }

    /// The fewest steps to a goal cell.
    pub fn total(self, workspace: &Workspace) -> Result<Option<Shortest>> {
        let reached = self.run::<false>(&mut [], workspace)?;
        Ok(reached.map(|(_, steps)| Shortest { steps, breaches: 0, path: Vec::new() }))
    }

    pub fn route(self, workspace: &Workspace) -> Result<Option<Shortest>> {
        let shape = self.grid.shape;
        let mut counts = self.blank_counts(workspace)?;
        let Some((goal, steps)) = self.run::<true>(&mut counts, workspace)? else { return Ok(None) };
        workspace.admit((steps + 1) * size_of::<Cell>())?;
        let (mut path, mut slot) = (vec![goal; steps + 1], shape.slot(goal));
        for step in (0..steps).rev() {
            let mut around = shape.sides().into_iter().map(|side| slot.wrapping_add(side));
            slot =
                around.find(|&next| counts[next] as usize == step).expect("a reached cell has a predecessor");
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
        self.grid.shape.check_slots()?;
        workspace.filled(self.grid.shape.slots(), UNREACHED)
    }

    fn run<const RECORD: bool>(
        self,
        counts: &mut [u32],
        workspace: &Workspace,
    ) -> Result<Option<(Cell, usize)>> {
        let shape = self.grid.shape;
        let mut steps = 0;
        let mut wide = Wide::start(self, workspace)?;
        loop {
            let mut progress = wide.advance::<RECORD>(counts, &mut steps, shape.cells() / 128)?;
            if matches!(progress, Progress::Moving) && wide.is_thin() && shape.check_slots().is_ok() {
                let mut thin = Thin::from_wide(wide, self.goal, workspace)?;
                loop {
                    progress = thin.advance::<RECORD>(counts, &mut steps, shape.cells() / 16)?;
                    if !matches!(progress, Progress::Moving) || thin.is_wide() {
                        break;
                    }
                }
                if !matches!(progress, Progress::Moving) {
                    return Ok(progress.result(steps));
                }
                wide = thin.into_wide(self.goal, workspace)?;
            } else if !matches!(progress, Progress::Moving) {
                return Ok(progress.result(steps));
            }
        }
    }
}

impl Progress {
    fn result(self, steps: u32) -> Option<(Cell, usize)> {
        match self {
            Self::Arrived(cell) => Some((cell, steps as usize)),
            Self::Died | Self::Moving => None,
        }
    }
}
