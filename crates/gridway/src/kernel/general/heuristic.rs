//! Lower bounds on what is left of the minimized total, which steer the label search as in A*.
//!
//! They come from a search backwards from the goals, which obeys every rule but the deadlines. It leaves out
//! the cells that no safe route reaches at all, so the bounds already go round most of a hazard.

use super::dijkstra::Dijkstra;
use crate::answer::field::Field;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::model::problem::{Direction, Problem};
use crate::model::space::{Space, Terrain};

/// The layers may take the memory limit divided by this, which leaves the rest to the labels.
const PARTS_OF_LIMIT: usize = 4;
/// A total is taken to be too high by this share at most. It matters once a toll is taken off it.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// A leave-by time rules out only what is later by this share of the times, which is far more than their rounding.
const CLEARLY_LATE: f64 = 1e-9;

/// Where the bounds must be tight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// On the best route. Without deadlines, the search can then stop at the first start.
    BestRoute,
    Everywhere,
}

/// The least totals to the goals by slot. The search stopped at `cap`: cells beyond it have at least as much to go.
pub(super) struct Layer<'w> {
    pub totals: Buffer<'w, f64>,
    pub cap: f64,
}

impl Layer<'_> {
    /// A closed cell holds NaN, for which `min` gives the cap.
    #[inline(always)]
    pub fn at(&self, slot: usize) -> f64 {
        self.totals[slot].min(self.cap)
    }
}

pub(crate) struct Heuristic<'w>(pub(super) Bounds<'w>);

pub(super) enum Bounds<'w> {
    /// By breaches left. The last serves any greater number too.
    Layers(Vec<Layer<'w>>),
    /// With no budget, but a [toll](super::lagrangian) on each breach.
    Tolled {
        layers: Vec<(f64, Layer<'w>)>,
        fewest_breaches: Layer<'w>,
        /// Every total is a multiple of this.
        grain: Option<f64>,
    },
    /// Layers that many searches share, and with a hazard the leave-by times, which walls have too.
    Shared { layers: &'w [Vec<f64>], leave_by: Option<&'w Field> },
}

/// How many layers the memory limit allows.
pub(crate) fn affordable_layers(problem: &Problem, workspace: &Workspace) -> usize {
    (workspace.limit / PARTS_OF_LIMIT / size_of::<f64>() / problem.shape().slots()).max(1)
}

/// By slot, the earliest safe time, if there are deadlines. Unless it counts breaches, it passes any number of walls.
pub(super) fn earliest_times<'w>(
    problem: &Problem,
    terrain: &Terrain,
    counts_breaches: bool,
    workspace: &'w Workspace,
) -> Result<Option<Buffer<'w, f64>>> {
    let Some(deadlines) = problem.deadlines() else { return Ok(None) };
    let space = Space::new(problem, terrain, deadlines.total());
    let mut earliest = Dijkstra::new(problem, space, Direction::FromStarts, workspace)?;
    earliest.deadlines = Some(deadlines);
    earliest.in_rounds &= counts_breaches;
    earliest.finish(problem.budget)?;
    Ok(Some(earliest.totals))
}

/// A search from the goals that leaves out the cells with no `earliest` time.
pub(super) fn backward<'a, 'w>(
    problem: &Problem<'a>,
    space: Space<'a>,
    earliest: Option<&[f64]>,
    workspace: &'w Workspace,
) -> Result<Dijkstra<'a, 'w>> {
    let mut search = Dijkstra::new(problem, space, Direction::ToGoals, workspace)?;
    for (total, earliest) in search.totals.iter_mut().zip(earliest.unwrap_or_default()) {
        *total = if earliest.is_finite() { *total } else { f64::NAN };
    }
    Ok(search)
}

impl<'w> Heuristic<'w> {
    /// Zero everywhere: the search spreads evenly.
    pub fn none() -> Self {
        Self(Bounds::Layers(Vec::new()))
    }

    /// From totals by slot, of which those above `cap` may be too high.
    pub fn from_totals(totals: Buffer<'w, f64>, cap: f64) -> Self {
        Self(Bounds::Layers(vec![Layer { totals, cap }]))
    }

    pub fn shared(layers: &'w [Vec<f64>], leave_by: Option<&'w Field>) -> Self {
        Self(Bounds::Shared { layers, leave_by })
    }

    /// Its layers, to be [shared](Self::shared). Bounds of any other form give none.
    pub fn into_layers(self) -> Vec<Vec<f64>> {
        let Bounds::Layers(layers) = self.0 else { return Vec::new() };
        let capped = |mut layer: Layer| {
            layer.totals.iter_mut().for_each(|total| *total = total.min(layer.cap));
            layer.totals.into_vec()
        };
        layers.into_iter().map(capped).collect()
    }

    /// Whether no safe way leads on from a cell, so long after the departure.
    #[inline(always)]
    pub fn is_too_late(&self, slot: usize, depart: f64, elapsed: f64) -> bool {
        let Bounds::Shared { leave_by: Some(leave_by), .. } = self.0 else { return false };
        depart + elapsed - CLEARLY_LATE * (depart.abs() + elapsed) > leave_by.at(slot)
    }

    /// A layer for each number of breaches left, as far as the memory goes.
    pub fn search(
        problem: &Problem,
        terrain: &Terrain,
        extent: Extent,
        workspace: &'w Workspace,
    ) -> Result<Self> {
        let most_layers = affordable_layers(problem, workspace);
        let fits = !problem.is_rationed() || (problem.budget as usize) < most_layers;
        let earliest = earliest_times(problem, terrain, fits, workspace)?;
        let space = Space::new(problem, terrain, problem.minimize);
        let mut backward = backward(problem, space, earliest.as_deref(), workspace)?;
        drop(earliest);
        backward.stops_at_start = fits && extent == Extent::BestRoute && problem.deadlines().is_none();
        let mut layers = Vec::new();
        loop {
            backward.in_rounds &= fits || layers.len() + 1 < most_layers;
            if !backward.round()? || layers.len() == problem.budget as usize {
                layers.push(Layer { totals: backward.totals, cap: backward.limit });
                return Ok(Self(Bounds::Layers(layers)));
            }
            let mut totals = workspace.filled(backward.totals.len(), 0.0)?;
            totals.copy_from_slice(&backward.totals);
            layers.push(Layer { totals, cap: backward.limit });
        }
    }

    /// Infinite if no goal can be reached.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn at(&self, slot: usize, breaches_left: u32) -> f64 {
        match &self.0 {
            Bounds::Layers(layers) => {
                layers.get(breaches_left as usize).or(layers.last()).map_or(0.0, |layer| layer.at(slot))
            }
            Bounds::Shared { layers, .. } => {
                layers.get(breaches_left as usize).or(layers.last()).map_or(0.0, |layer| layer[slot])
            }
            Bounds::Tolled { fewest_breaches, .. } if fewest_breaches.at(slot) > breaches_left.into() => {
                f64::INFINITY
            }
            Bounds::Tolled { layers, grain, .. } => {
                let bound = |(toll, layer): &(f64, Layer)| {
                    layer.at(slot) * (1.0 - ROUNDING) - toll * f64::from(breaches_left)
                };
                let bound = layers.iter().map(bound).fold(0.0, f64::max);
                grain.map_or(bound, |grain| (bound / grain).ceil() * grain)
            }
        }
    }

    pub fn is_none(&self) -> bool {
        self.layers() == 0
    }

    /// The bounds are the same for any number of breaches left from one less than this.
    pub fn layers(&self) -> usize {
        match &self.0 {
            Bounds::Layers(layers) => layers.len(),
            Bounds::Shared { layers, .. } => layers.len(),
            Bounds::Tolled { .. } => usize::MAX,
        }
    }
}
