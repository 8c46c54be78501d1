//! Lower bounds on what is left of the objective, for the general kernel.
//!
//! They come from a search backwards from the goals, which obeys every rule but the deadlines. It leaves out
//! the cells that no safe route reaches at all, so the bounds already go round most of a hazard.

use super::buckets::{Direction, Sweep};
use super::dial;
use super::terrain::Terrain;
use crate::error::Result;
use crate::field::UNREACHED;
use crate::memory::{Buffer, Workspace};
use crate::problem::Problem;

pub(crate) struct Guide<'w> {
    /// By breaches left, and then by slot. The last serves any greater number too. Empty for no guidance.
    layers: Vec<Buffer<'w, f64>>,
    /// The search stopped at this total; cells beyond it have at least as much to go.
    cap: f64,
}

impl<'w> Guide<'w> {
    /// Breaches left beyond this many are bounded as if there were no budget, which bounds the memory.
    pub const MOST_LAYERS: usize = 8;

    /// No guidance: the search spreads evenly.
    pub fn none() -> Self {
        Self { layers: Vec::new(), cap: f64::INFINITY }
    }

    /// Bounds good enough for the one best route.
    pub fn new(problem: &Problem, terrain: &Terrain, workspace: &'w Workspace) -> Result<Self> {
        // Without deadlines the bound at the start is exact, and no dearer cell can matter.
        Self::search(problem, terrain, problem.safety.is_none(), workspace)
    }

    /// The same from Dial's search, which the problem must suit.
    pub fn by_dial(problem: &Problem, workspace: &'w Workspace) -> Result<Self> {
        let (start, size) = (problem.starts.only(), problem.query.cell_size);
        let counts = dial::search(problem, Direction::ToGoals, start, workspace)?;
        let total = |count: u32| if count == UNREACHED { f64::INFINITY } else { f64::from(count) * size };
        let mut totals = workspace.filled(counts.len(), 0.0)?;
        totals.iter_mut().zip(counts.iter()).for_each(|(out, &count)| *out = total(count));
        Ok(Self {
            cap: start.map_or(f64::INFINITY, |start| totals[problem.shape().slot(start)]),
            layers: vec![totals],
        })
    }

    pub fn everywhere(problem: &Problem, terrain: &Terrain, workspace: &'w Workspace) -> Result<Self> {
        Self::search(problem, terrain, false, workspace)
    }

    fn search(
        problem: &Problem,
        terrain: &Terrain,
        stops_at_start: bool,
        workspace: &'w Workspace,
    ) -> Result<Self> {
        let mut sweep = Sweep::new(problem, terrain, (problem.minimize, Direction::ToGoals), workspace)?;
        let affordable = workspace.limit / 4 / size_of_val(&sweep.totals[..]);
        let most_layers = affordable.clamp(1, Self::MOST_LAYERS);
        let fits = !problem.is_rationed() || (problem.budget as usize) < most_layers;
        if let Some(safety) = problem.safety {
            let mut earliest =
                Sweep::new(problem, terrain, (safety.total(), Direction::FromStarts), workspace)?;
            earliest.deadlines = Some(safety);
            earliest.in_rounds &= fits;
            earliest.finish(problem.budget)?;
            for (total, earliest) in sweep.totals.iter_mut().zip(earliest.totals.iter()) {
                *total = if earliest.is_finite() { *total } else { f64::NAN };
            }
        }
        sweep.stops_at_start = fits && stops_at_start;
        let mut layers = Vec::new();
        loop {
            sweep.in_rounds &= fits || layers.len() + 1 < most_layers;
            if !sweep.round()? || layers.len() == problem.budget as usize {
                layers.push(sweep.totals);
                return Ok(Self { layers, cap: sweep.limit });
            }
            let mut copy = workspace.filled(sweep.totals.len(), 0.0)?;
            copy.copy_from_slice(&sweep.totals);
            layers.push(copy);
        }
    }

    /// Infinite if no goal can be reached.
    #[inline(always)]
    pub fn at(&self, slot: usize, breaches_left: u32) -> f64 {
        let layer = self.layers.get(breaches_left as usize).or(self.layers.last());
        layer.map_or(0.0, |totals| totals[slot].min(self.cap))
    }

    pub fn counts_breaches(&self) -> bool {
        self.layers.len() > 1
    }
}
