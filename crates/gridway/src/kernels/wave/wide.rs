//! The wave's form for wide fronts: a step is a few shifts on each tile that the front touches.

use super::{Progress, Wave};
use crate::cells::ones;
use crate::error::Result;
use crate::kernels::tiles::{Patch, Tiling, Unclaimed};
use crate::memory::{Buffer, Workspace};
use crate::problem::Goal;
use crate::{Cells, machine};

pub(super) struct Wide<'w> {
    pub cells: Unclaimed<'w>,
    goals: Buffer<'w, u64>,
    pub fire: Buffer<'w, Patch>,
    pub front: Buffer<'w, Patch>,
}

impl<'w> Wide<'w> {
    pub fn start(wave: Wave, workspace: &'w Workspace) -> Result<Self> {
        let tiling = Tiling::new(wave.grid.shape);
        let mut free = tiling.cut(|word| wave.grid.floor[word], workspace)?;
        tiling.patches(wave.closed.spans().iter().copied()).for_each(|patch| free[patch.tile] &= !patch.bits);
        Self::new(tiling, free, (wave.fires, wave.starts), wave.goal, workspace)
    }

    /// Claims the fires, then the starts, from `free`.
    pub fn new(
        tiling: Tiling,
        free: Buffer<'w, u64>,
        (fires, starts): (&Cells, &Cells),
        goal: Goal,
        workspace: &'w Workspace,
    ) -> Result<Self> {
        let mut cells = Unclaimed::new(tiling, free, workspace)?;
        let (mut fire, mut front) = (workspace.list(), workspace.list());
        cells.seed(fires.spans().iter().copied(), &mut fire)?;
        cells.seed(starts.spans().iter().copied(), &mut front)?;
        Ok(Self { cells, goals: tiling.paint(goal.spans(tiling.shape), workspace)?, fire, front })
    }

    /// Whether the tiles hold so few cells each that single cells would be cheaper.
    pub fn is_thin(&self) -> bool {
        let patches = || self.fire.iter().chain(self.front.iter());
        let cells: usize = patches().map(|patch| patch.bits.count_ones() as usize).sum();
        cells < 2 * patches().count()
    }

    /// Steps until about `quota` tiles have been moved.
    pub fn advance<const RECORD: bool>(
        &mut self,
        counts: &mut [u32],
        steps: &mut u32,
        quota: usize,
    ) -> Result<Progress> {
        let tiling = self.cells.tiling;
        let offsets: [usize; 64] = std::array::from_fn(|bit| bit / 8 * tiling.shape.width() + bit % 8);
        machine::accelerated(
            #[inline(always)]
            || {
                let mut moved = 0;
                while moved <= quota {
                    if RECORD {
                        for patch in self.front.iter() {
                            let corner = tiling.shape.slot(tiling.corner(patch.tile));
                            ones(patch.bits).for_each(|bit| counts[corner + offsets[bit]] = *steps);
                        }
                    }
                    if let Some(patch) =
                        self.front.iter().find(|patch| patch.bits & self.goals[patch.tile] != 0)
                    {
                        let mut reached =
                            tiling.cells(Patch { bits: patch.bits & self.goals[patch.tile], ..*patch });
                        return Ok(reached.next().map_or(Progress::Died, Progress::Arrived));
                    }
                    moved += self.fire.len() + self.front.len();
                    self.cells.step(&mut self.fire)?;
                    self.cells.step(&mut self.front)?;
                    if self.front.is_empty() {
                        return Ok(Progress::Died);
                    }
                    *steps += 1;
                }
                Ok(Progress::Moving)
            },
        )
    }
}
