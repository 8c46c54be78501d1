//! The wave's form for wide fronts: a step is a few shifts on each tile that the front touches.

use super::tally::Tally;
use super::{Horizon, Progress, Wave};
use crate::block::{Block, Patch, SIDE};

use crate::error::Result;
use crate::kernels::tiles::{Tiling, Unclaimed};
use crate::memory::{Buffer, Workspace};
use crate::problem::Goal;
use crate::{Cells, machine};

pub(super) struct Wide<'w> {
    pub cells: Unclaimed<'w>,
    goals: Buffer<'w, Block>,
    pub fire: Buffer<'w, Patch>,
    pub front: Buffer<'w, Patch>,
    horizon: Option<Horizon>,
}

impl<'w> Wide<'w> {
    pub fn start(wave: Wave, workspace: &'w Workspace) -> Result<Self> {
        let tiling = Tiling::new(wave.grid.shape);
        let mut free = tiling.cut(|word| wave.grid.floor[word], workspace)?;
        tiling.each_row(wave.closed.spans().iter().copied(), |tile, row, bits| {
            free[tile].remove_row(row, bits)
        });
        Ok(Self {
            horizon: wave.horizon,
            ..Self::new(tiling, free, (wave.fires, wave.starts), wave.goal, workspace)?
        })
    }

    /// Claims the fires, then the starts, from `free`.
    pub fn new(
        tiling: Tiling,
        free: Buffer<'w, Block>,
        (fires, starts): (&Cells, &Cells),
        goal: Goal,
        workspace: &'w Workspace,
    ) -> Result<Self> {
        let mut cells = Unclaimed::new(tiling, free, workspace)?;
        let (mut fire, mut front) = (workspace.list(), workspace.list());
        cells.seed(fires.spans(), &mut fire)?;
        cells.seed(starts.spans(), &mut front)?;
        Ok(Self {
            cells,
            goals: tiling.paint(goal.spans(tiling.shape), workspace)?,
            fire,
            front,
            horizon: None,
        })
    }

    /// Whether the tiles hold so few cells each that single cells would be cheaper.
    pub fn is_thin(&self) -> bool {
        let patches = || self.fire.iter().chain(self.front.iter());
        self.horizon.is_none()
            && patches().map(|patch| patch.bits.count()).sum::<usize>() < 2 * patches().count() + 4
    }

    /// Steps until about `quota` tiles have been moved.
    pub fn advance<const RECORD: bool>(
        &mut self,
        tally: &mut Tally,
        steps: &mut u32,
        quota: usize,
    ) -> Result<Progress> {
        let tiling = self.cells.tiling;
        machine::accelerated(
            #[inline(always)]
            || {
                let mut moved = 0;
                while moved <= quota {
                    if RECORD {
                        tally.add(&self.front, *steps)?;
                    }
                    if let Some(patch) =
                        self.front.iter().find(|patch| patch.bits.meets(self.goals[patch.tile]))
                    {
                        let mut reached =
                            tiling.cells(Patch { bits: patch.bits.and(self.goals[patch.tile]), ..*patch });
                        return Ok(reached.next().map_or(Progress::Died, Progress::Arrived));
                    }
                    if steps.is_multiple_of(8) {
                        self.drop_hopeless(*steps as usize);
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

    /// Drops the tiles from which no goal can be reached within the horizon.
    fn drop_hopeless(&mut self, steps: usize) {
        let (Some(horizon), tiling, mut kept) = (self.horizon, self.cells.tiling, 0) else { return };
        for index in 0..self.front.len() {
            let (top, left) = tiling.corner(self.front[index].tile);
            self.front[kept] = self.front[index];
            kept += usize::from(
                steps + horizon.least_steps(tiling.shape, ((top, left), (top + SIDE - 1, left + SIDE - 1)))
                    <= horizon.steps,
            );
        }
        self.front.truncate(kept);
    }
}
