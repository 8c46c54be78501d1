//! Breadth-first search over floor from many cells, optionally in lockstep with a fire.
//!
//! A wide front moves by [tiles](front), a thin one [cell by cell](thin). The search runs in epochs, each
//! long enough to pay for a change of form, and picks the form that suits the front between them.
//!
//! In lockstep the fire moves first and then the traveller, and both claim cells from one plane. That is
//! valid at equal pace: fire that follows the traveller's trail can never catch up.
//!
//! One thread does both: a second one for the fire gained at most a fifth in a trial, before any waiting.

mod corridors;
mod front;
mod tally;
mod thin;
mod wide;

use self::tally::Tally;
use self::thin::Thin;
use self::wide::Wide;
use super::Shortest;
use crate::cells::NOWHERE;
use crate::error::Result;
use crate::grid::shape::Shape;
use crate::memory::{Buffer, Workspace};
use crate::problem::{Goal, gap};
use crate::{Cell, Cells, Grid, machine};

#[derive(Clone, Copy)]
pub(crate) struct Wave<'a> {
    pub grid: &'a Grid,
    pub starts: &'a Cells,
    pub goal: Goal<'a>,
    /// Sources of a fire that moves in lockstep.
    pub fires: &'a Cells,
    /// Floor that is not to be entered.
    pub closed: &'a Cells,
    /// Only routes of at most so many steps are wanted, which lets most of the front be dropped.
    pub horizon: Option<usize>,
}

/// A lower bound on the steps from anywhere in a rectangle, which may overhang the map, to the rectangle around
/// the goals, or else to the border.
fn least_steps(shape: Shape, from: (Cell, Cell), target: Option<(Cell, Cell)>) -> usize {
    let ((top, left), (bottom, right)) = from;
    match target.map(|target| gap(from, target)) {
        Some((rows, cols)) => rows + cols,
        None => top
            .min(left)
            .min((shape.rows - 1).saturating_sub(bottom))
            .min((shape.cols - 1).saturating_sub(right)),
    }
}

/// How an epoch ended.
enum Progress {
    Arrived(Cell),
    Died,
    Moving,
}

impl<'a> Wave<'a> {
    pub fn new(grid: &'a Grid, starts: &'a Cells) -> Self {
        Self { grid, starts, goal: Goal::Cells(&NOWHERE), fires: &NOWHERE, closed: &NOWHERE, horizon: None }
    }

    /// A lower bound on the steps to a goal.
    pub fn least_steps(self) -> usize {
        match self.goal {
            Goal::Cells(goals) if goals.is_empty() => usize::MAX,
            goal => {
                self.starts.bounds().map_or(0, |starts| least_steps(self.grid.shape, starts, goal.bounds()))
            }
        }
    }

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
        workspace.list_for(self.grid.shape.slots())
    }

    fn run<const RECORD: bool>(
        self,
        counts: &mut Buffer<u32>,
        workspace: &Workspace,
    ) -> Result<Option<(Cell, usize)>> {
        let shape = self.grid.shape;
        let mut steps = 0;
        let mut wide = Wide::start(self, workspace)?;
        loop {
            let mut tally = Tally::new(wide.tiling, steps, workspace);
            if RECORD {
                tally.add_first(&wide.front)?;
            }
            let mut progress = Progress::Moving;
            let mut suits_tiles = true;
            while matches!(progress, Progress::Moving) && suits_tiles {
                progress = wide.advance::<RECORD>(&mut tally, &mut steps, shape.cells() / 256)?;
                suits_tiles = !wide.is_thin() || shape.check_slots().is_err();
            }
            if RECORD {
                machine::accelerated(
                    #[inline(always)]
                    || tally.write(counts),
                )?;
            }
            if !matches!(progress, Progress::Moving) {
                return Ok(progress.result(steps));
            }
            let mut thin = Thin::from_wide(wide, steps, self.goal, workspace)?;
            while matches!(progress, Progress::Moving) && !suits_tiles {
                progress = thin.advance::<RECORD>(counts, &mut steps, shape.cells() / 16)?;
                suits_tiles = thin.is_wide();
            }
            if !matches!(progress, Progress::Moving) {
                return Ok(progress.result(steps));
            }
            wide = thin.into_wide(self.goal, workspace)?;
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
