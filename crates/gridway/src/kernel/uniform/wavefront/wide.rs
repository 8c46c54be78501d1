//! The wave's form for wide fronts: a step is a few shifts on each tile near the front.

use super::front::{Front, STRIDE};
use super::jumps::Jumps;
use super::race::BurningTiles;
use super::step_counts::StepCounts;
use super::task::{Ending, Wavefront, least_steps};
use crate::base::cells::{Cell, Cells, Rectangle};
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::tiles::Tiling;
use crate::simd;
use crate::simd::block::{Block, Patch, SIDE};

/// With fewer cells a tile than this, besides the few that any front has, single cells are cheaper.
const THIN_TILE: usize = 2;
const FEWEST_WIDE: usize = 4;

pub(super) struct Wide<'w> {
    pub tiling: Tiling,
    /// The cells that nothing has claimed yet.
    pub free: Buffer<'w, Block>,
    goals: Buffer<'w, Block>,
    /// The tiles in which a goal may be reached during this stride.
    watched: Buffer<'w, u32>,
    pub fire: Front<'w>,
    pub front: Front<'w>,
    jumps: Jumps<'w>,
    burning: Option<BurningTiles<'w>>,
    /// The wave's horizon, with the rectangle around its goals.
    horizon: Option<(usize, Option<Rectangle>)>,
    /// No goal is nearer than this.
    least_steps: usize,
}

impl<'w> Wide<'w> {
    pub fn start(wave: Wavefront<'w>, workspace: &'w Workspace) -> Result<Self> {
        let tiling = Tiling::new(wave.shape);
        let mut free = tiling.cut(|word| wave.floor[word], workspace)?;
        tiling.each_row(wave.closed.spans().iter().copied(), |tile, row, bits| {
            free[tile].remove_row(row, bits)
        });
        Ok(Self {
            horizon: wave.horizon.map(|steps| (steps, wave.goal.bounds())),
            least_steps: wave.least_steps(),
            ..Self::new(tiling, free, (wave.fires, wave.starts), wave, workspace)?
        })
    }

    /// Claims the fires, then the starts, from `free`. They stand in for the wave's own.
    pub fn new(
        tiling: Tiling,
        mut free: Buffer<'w, Block>,
        (fires, starts): (&Cells, &Cells),
        wave: Wavefront<'w>,
        workspace: &'w Workspace,
    ) -> Result<Self> {
        let fire = Front::new(tiling, fires.spans(), &mut free, workspace)?;
        let front = Front::new(tiling, starts.spans(), &mut free, workspace)?;
        let goals = tiling.paint(wave.goal.spans(tiling.shape), workspace)?;
        Ok(Self {
            tiling,
            free,
            goals,
            watched: workspace.list(),
            fire,
            front,
            jumps: Jumps::new(tiling, wave.links, workspace)?,
            burning: wave.race.map(|race| BurningTiles::new(race, tiling, workspace)).transpose()?,
            horizon: None,
            least_steps: 0,
        })
    }

    /// Whether the tiles hold so few cells each that single cells would be cheaper.
    pub fn is_thin(&self) -> bool {
        let patches = || self.fire.patches().chain(self.front.patches());
        self.horizon.is_none()
            && patches().map(|patch| patch.bits.count()).sum::<usize>()
                < THIN_TILE * patches().count() + FEWEST_WIDE
    }

    /// Steps until about `quota` tiles have been moved.
    pub fn advance<const RECORD: bool>(
        &mut self,
        step_counts: &mut StepCounts,
        steps: &mut u32,
        quota: usize,
    ) -> Result<Ending> {
        if let Some(goal) = self.goal_among(&self.front.tiles) {
            return Ok(Ending::Arrived(goal));
        }
        simd::accelerated(
            #[inline(always)]
            || {
                let mut moved = 0;
                while moved <= quota {
                    moved += STRIDE * (self.fire.tiles.len() + self.front.tiles.len());
                    if let Some(goal) = self.stride::<RECORD>(step_counts, steps)? {
                        return Ok(Ending::Arrived(goal));
                    }
                    if self.front.tiles.is_empty() {
                        return Ok(Ending::Died);
                    }
                }
                Ok(Ending::Moving)
            },
        )
    }

    /// Takes eight steps, or fewer if they reach a goal.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn stride<const RECORD: bool>(
        &mut self,
        step_counts: &mut StepCounts,
        steps: &mut u32,
    ) -> Result<Option<Cell>> {
        self.fire.begin_stride()?;
        self.front.begin_stride()?;
        let has_links = self.jumps.are_any();
        if has_links {
            self.jumps.begin_stride(&mut self.front, &self.free)?;
        }
        if let Some(burning) = &mut self.burning {
            burning.watch(&self.front, *steps + STRIDE as u32)?;
        }
        self.watched.clear();
        let has_goal = |&tile: &u32| self.goals[tile as usize].meets(self.free[tile as usize]);
        if *steps as usize + STRIDE >= self.least_steps {
            for tile in self.front.tiles.iter().copied().filter(has_goal) {
                self.watched.push(tile)?;
            }
        }
        if RECORD {
            step_counts.begin_stride(&self.front.tiles, &self.free)?;
        }
        let mut reached = None;
        for step in 0..STRIDE {
            self.fire.step(&mut self.free);
            if has_links {
                self.jumps.take_off(&self.front)?;
            }
            self.front.step(&mut self.free);
            if has_links {
                self.jumps.land(&mut self.front, &mut self.free);
            }
            *steps += 1;
            if let Some(burning) = &self.burning {
                burning.drop_caught(&mut self.front, *steps);
            }
            if RECORD {
                step_counts.add_step(step, &self.front.tiles, &self.free);
            }
            reached = self.goal_among(&self.watched);
            if reached.is_some() {
                break;
            }
        }
        if RECORD {
            step_counts.end_stride(&self.front.tiles, &self.free)?;
        }
        let (tiling, steps) = (self.tiling, *steps as usize);
        self.fire.end_stride(&self.free, |_| true);
        match self.horizon {
            None => self.front.end_stride(&self.free, |_| true),
            Some((horizon, target)) => self.front.end_stride(&self.free, |tile| {
                let (top, left) = tiling.corner(tile);
                let corners = ((top, left), (top + SIDE - 1, left + SIDE - 1));
                steps + least_steps(tiling.shape, corners, target) <= horizon
            }),
        }
        Ok(reached)
    }

    /// A goal that the front holds in one of `tiles`.
    #[inline(always)]
    fn goal_among(&self, tiles: &[u32]) -> Option<Cell> {
        let Patch { tile, bits } = tiles
            .iter()
            .map(|&tile| self.front.at(tile))
            .find(|patch| patch.bits.meets(self.goals[patch.tile]))?;
        self.tiling.cells(Patch { tile, bits: bits.and(self.goals[tile]) }).next()
    }
}
