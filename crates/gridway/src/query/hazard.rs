//! Where the hazard comes from and how it spreads.

use std::sync::Arc;

use crate::base::cells::Cells;

/// The hazard of a [`Query`](crate::Query), to be read back.
// A searcher reuses arrival times for as long as queries have the same one of these, so all that the spread depends
// on belongs here and not in `Rules`.
#[derive(Clone, Debug)]
pub struct Hazard {
    /// Each with its ignition time.
    pub(crate) sources: Vec<(Cells, f64)>,
    pub(crate) pace: f64,
    pub(crate) layer: Option<Arc<ArrivalLayer>>,
    /// Whether the layer is in minutes, seconds or the like, which steps are not.
    pub(crate) is_in_real_time: bool,
}

#[derive(Debug)]
pub(crate) struct ArrivalLayer {
    pub shape: (usize, usize),
    pub times: Vec<f64>,
}

impl Hazard {
    pub(super) fn none() -> Self {
        Self { sources: Vec::new(), pace: 1.0, layer: None, is_in_real_time: false }
    }

    /// Whether the two give the same arrival times. Layers are too large to compare, and must be shared.
    pub(crate) fn spreads_as(&self, other: &Self) -> bool {
        let Self { sources, pace, layer, is_in_real_time: _ } = self;
        *sources == other.sources
            && *pace == other.pace
            && layer.as_ref().map(Arc::as_ptr) == other.layer.as_ref().map(Arc::as_ptr)
    }

    /// Whether there is neither a source nor an arrival layer.
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty() && self.layer.is_none()
    }

    /// The sources with their ignition times, as they were added.
    pub fn fires(&self) -> impl Iterator<Item = (&Cells, f64)> {
        self.sources.iter().map(|(cells, ignition)| (cells, *ignition))
    }

    /// Every cell that is a source.
    pub fn fire_cells(&self) -> Cells {
        Cells::from_spans(self.sources.iter().flat_map(|(cells, _)| cells.spans()).copied().collect())
    }

    /// The time that the hazard takes to spread one cell.
    pub fn fire_pace(&self) -> f64 {
        self.pace
    }

    /// The arrival layer, in reading order.
    pub fn arrival(&self) -> Option<&[f64]> {
        self.layer.as_ref().map(|layer| &layer.times[..])
    }
}
