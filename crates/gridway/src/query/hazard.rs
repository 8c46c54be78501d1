//! Where the hazard comes from and how it spreads.

use std::sync::Arc;

use super::rules::Moves;
use crate::base::cells::{Cell, Cells};

/// The hazard of a [`Query`](crate::Query), to be read back.
// A searcher reuses arrival times for as long as queries have the same one of these, so all that the spread depends
// on belongs here and not in `Rules`.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Hazard {
    /// Each with its ignition time.
    pub(crate) sources: Vec<(Cells, f64)>,
    pub(crate) pace: f64,
    /// Stands in for the `pace`.
    pub(crate) paces: Option<Arc<Layer>>,
    pub(crate) moves: Moves,
    pub(crate) layer: Option<Arc<ArrivalLayer>>,
    /// How long it stays, if not for ever.
    pub(crate) duration: Option<Duration>,
    /// Whether its layers are in minutes, seconds or the like, which steps are not.
    pub(crate) is_in_real_time: bool,
}

#[derive(Debug)]
pub(crate) struct ArrivalLayer {
    pub shape: (usize, usize),
    pub times: Vec<f64>,
}

/// Of lengths of time.
#[derive(Debug)]
pub(crate) struct Layer {
    pub shape: (usize, usize),
    /// In reading order.
    pub values: Vec<f64>,
    /// Infinite if all are no-data.
    pub least: f64,
}

impl Layer {
    pub(super) fn new(shape: (usize, usize), values: Vec<f64>) -> Self {
        Self { shape, least: values.iter().copied().fold(f64::INFINITY, f64::min) + 0.0, values }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Duration {
    Everywhere(f64),
    ByCell(Arc<Layer>),
}

impl Hazard {
    pub(super) fn none() -> Self {
        Self {
            sources: Vec::new(),
            pace: 1.0,
            paces: None,
            moves: Moves::Four,
            layer: None,
            duration: None,
            is_in_real_time: false,
        }
    }

    /// Whether the two give the same arrival times. Layers are too large to compare, and must be shared.
    pub(crate) fn spreads_as(&self, other: &Self) -> bool {
        let Self { sources, pace, paces, moves, layer, duration: _, is_in_real_time: _ } = self;
        *sources == other.sources
            && *pace == other.pace
            && *moves == other.moves
            && paces.as_ref().map(Arc::as_ptr) == other.paces.as_ref().map(Arc::as_ptr)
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

    /// The layer that stands in for that, in reading order.
    pub fn fire_pace_layer(&self) -> Option<&[f64]> {
        self.paces.as_ref().map(|layer| &layer.values[..])
    }

    /// Which neighbours it spreads to.
    pub fn fire_moves(&self) -> Moves {
        self.moves
    }

    /// No cell is entered in less time.
    pub(crate) fn least_pace(&self) -> f64 {
        self.paces.as_ref().map_or(self.pace, |layer| layer.least)
    }

    /// What its layers hold.
    pub(crate) fn bytes(&self) -> usize {
        let durations = match &self.duration {
            Some(Duration::ByCell(layer)) => size_of_val(&layer.values[..]),
            Some(Duration::Everywhere(_)) | None => 0,
        };
        self.arrival().map_or(0, size_of_val) + self.fire_pace_layer().map_or(0, size_of_val) + durations
    }

    /// How long it [stays](crate::Query::hazard_duration) on a cell: infinity if for ever.
    pub fn duration_at(&self, (row, col): Cell) -> f64 {
        let duration = match &self.duration {
            None => None,
            Some(Duration::Everywhere(duration)) => Some(duration),
            Some(Duration::ByCell(layer)) => {
                let index = row.saturating_mul(layer.shape.1).saturating_add(col);
                layer.values.get(index).filter(|_| col < layer.shape.1)
            }
        };
        // `min` ignores NaN.
        duration.map_or(f64::INFINITY, |duration| duration.min(f64::INFINITY))
    }

    /// The arrival layer, in reading order.
    pub fn arrival(&self) -> Option<&[f64]> {
        self.layer.as_ref().map(|layer| &layer.times[..])
    }
}
