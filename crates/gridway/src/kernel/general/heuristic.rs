//! Lower bounds on what is left of the minimized total, which steer the label search as in A*.
//!
//! They come from a search backwards from the goals, which obeys every rule but the deadlines. It leaves out
//! the cells that no safe route reaches at all, so the bounds already go round most of a hazard.

use super::dijkstra::Dijkstra;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::model::problem::{Direction, Problem};
use crate::model::space::{Space, Terrain};

/// Breaches left beyond this many are bounded as if there were no budget, which bounds the memory.
pub(crate) const MOST_LAYERS: usize = 8;
/// The layers may take the memory limit divided by this, which leaves the rest to the labels.
const PARTS_OF_LIMIT: usize = 4;

/// Where the bounds must be tight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// On the best route. Without deadlines, the search can then stop at the first start.
    BestRoute,
    Everywhere,
}

pub(crate) struct Heuristic<'w> {
    /// By breaches left, and then by slot. The last serves any greater number too.
    layers: Vec<Buffer<'w, f64>>,
    /// The search stopped at this total; cells beyond it have at least as much to go.
    cap: f64,
}

impl<'w> Heuristic<'w> {
    /// Zero everywhere: the search spreads evenly.
    pub fn none() -> Self {
        Self { layers: Vec::new(), cap: f64::INFINITY }
    }

    /// From totals by slot, of which those above `cap` may be too high.
    pub fn from_totals(totals: Buffer<'w, f64>, cap: f64) -> Self {
        Self { layers: vec![totals], cap }
    }

    pub fn search(
        problem: &Problem,
        terrain: &Terrain,
        extent: Extent,
        workspace: &'w Workspace,
    ) -> Result<Self> {
        let space = |total| Space::new(problem, terrain, total);
        let mut backward = Dijkstra::new(problem, space(problem.minimize), Direction::ToGoals, workspace)?;
        let affordable = workspace.limit / PARTS_OF_LIMIT / size_of_val(&backward.totals[..]);
        let most_layers = affordable.clamp(1, MOST_LAYERS);
        let fits = !problem.is_rationed() || (problem.budget as usize) < most_layers;
        if let Some(deadlines) = problem.deadlines() {
            let mut earliest =
                Dijkstra::new(problem, space(deadlines.total()), Direction::FromStarts, workspace)?;
            earliest.deadlines = Some(deadlines);
            earliest.in_rounds &= fits;
            earliest.finish(problem.budget)?;
            // NaN closes a cell to the search backwards.
            for (total, earliest) in backward.totals.iter_mut().zip(earliest.totals.iter()) {
                *total = if earliest.is_finite() { *total } else { f64::NAN };
            }
        }
        backward.stops_at_start = fits && extent == Extent::BestRoute && problem.deadlines().is_none();
        let mut layers = Vec::new();
        loop {
            backward.in_rounds &= fits || layers.len() + 1 < most_layers;
            if !backward.round()? || layers.len() == problem.budget as usize {
                layers.push(backward.totals);
                return Ok(Self { layers, cap: backward.limit });
            }
            let mut copy = workspace.filled(backward.totals.len(), 0.0)?;
            copy.copy_from_slice(&backward.totals);
            layers.push(copy);
        }
    }

    /// Infinite if no goal can be reached.
    #[inline(always)]
    pub fn at(&self, slot: usize, breaches_left: u32) -> f64 {
        let layer = self.layers.get(breaches_left as usize).or(self.layers.last());
        // A closed cell holds NaN, for which `min` gives the cap.
        layer.map_or(0.0, |totals| totals[slot].min(self.cap))
    }

    pub fn is_none(&self) -> bool {
        self.layers.is_empty()
    }

    pub fn counts_breaches(&self) -> bool {
        self.layers.len() > 1
    }
}
