//! Hazards, shared between the queries that give the same one. A searcher works out the arrival times once for
//! as long as its queries share their hazard.

use std::cell::RefCell;
use std::sync::Arc;

use gridway::{Cells, Query};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::arrays::{cell_set, shape_of};
use crate::passages::Passages;
use crate::sketch::{LayerKind, Sketch};

/// Layers are compared so many values at a time, without a branch, which lets the compiler use vectors.
const COMPARED_AT_ONCE: usize = 256;

thread_local! {
    /// The hazard of this thread's latest query that had one.
    static LATEST: RefCell<Option<Hazard>> = const { RefCell::new(None) };
}

type Values<'py> = Option<PyReadonlyArray2<'py, f64>>;
/// The arrival times and the paces, each if it is given.
type Layers<'a> = [(LayerKind, Option<&'a [f64]>); 2];

/// The sources with their ignition times, the arrival times, and the paces.
#[derive(FromPyObject)]
pub struct GivenHazard<'py>(Vec<(Bound<'py, PyAny>, f64)>, Values<'py>, Values<'py>);

/// Both queries hold a hazard and the passages, and nothing else. The engine cannot join two queries, so one that
/// shares both has to be built in this order.
#[derive(Clone)]
pub struct Hazard {
    pub whole: Arc<Query>,
    pub without_layers: Query,
    pub sketches: Arc<[Sketch]>,
    passages: Option<Arc<Passages>>,
}

impl Hazard {
    /// This thread's latest hazard if it is the same, or else a new one, which takes its place. It has the pace and
    /// the moves of `spread`. `None` if it has neither a source nor a layer.
    pub fn shared(
        given: &GivenHazard,
        spread: &gridway::Hazard,
        passages: Option<&Arc<Passages>>,
    ) -> PyResult<Option<Self>> {
        let GivenHazard(sources, arrival, paces) = given;
        let mut fires = Vec::new();
        for (cells, ignition) in sources {
            fires.push((cell_set(cells)?, *ignition));
        }
        fires.retain(|(cells, _)| !cells.is_empty());
        // A part of a raster may have no fire of its own, and still needs its paces.
        if fires.is_empty() && arrival.is_none() && paces.is_none() {
            return Ok(None);
        }
        // Python has checked that both have the grid's shape.
        let shape = arrival.as_ref().or(paces.as_ref()).map_or((0, 0), shape_of);
        let layers = [
            (LayerKind::Arrival, arrival.as_ref().map(|array| array.as_slice()).transpose()?),
            (LayerKind::Paces, paces.as_ref().map(|array| array.as_slice()).transpose()?),
        ];
        let latest = LATEST
            .take()
            .filter(|latest| latest.passages.as_ref().map(Arc::as_ptr) == passages.map(Arc::as_ptr))
            .filter(|latest| latest.has_fires(&fires, spread) && latest.has_layers(shape, layers));
        let hazard = latest.unwrap_or_else(|| Self::new(fires, spread, shape, layers, passages.cloned()));
        LATEST.set(Some(hazard.clone()));
        Ok(Some(hazard))
    }

    /// Lets go of this thread's latest hazard.
    pub fn forget() {
        let _ = LATEST.try_with(RefCell::take);
    }

    fn new(
        fires: Vec<(Cells, f64)>,
        spread: &gridway::Hazard,
        shape: (usize, usize),
        layers: Layers,
        passages: Option<Arc<Passages>>,
    ) -> Self {
        let base = passages.as_ref().map_or_else(Query::new, |passages| passages.query.clone());
        let mut without_layers = base.fire_pace(spread.fire_pace()).fire_moves(spread.fire_moves());
        for (cells, ignition) in fires {
            without_layers = without_layers.fire_at(cells, ignition);
        }
        let given = layers.into_iter().filter_map(|(kind, values)| Some((kind, values?)));
        let mut whole = without_layers.clone();
        for (kind, values) in given.clone() {
            whole = kind.set(whole, shape, values.to_vec());
        }
        let whole = Arc::new(whole);
        let sketches =
            given.map(|(kind, values)| Sketch::new(kind, Arc::downgrade(&whole), shape, values)).collect();
        Self { whole, without_layers, sketches, passages }
    }

    fn has_fires(&self, fires: &[(Cells, f64)], spread: &gridway::Hazard) -> bool {
        let own = self.whole.hazard();
        (own.fire_pace(), own.fire_moves()) == (spread.fire_pace(), spread.fire_moves())
            && own.fires().eq(fires.iter().map(|(cells, ignition)| (cells, *ignition)))
    }

    /// The caller may have written to its arrays since the last query, so every value is looked at.
    fn has_layers(&self, shape: (usize, usize), layers: Layers) -> bool {
        self.sketches.iter().all(|sketch| sketch.shape == shape)
            && layers.into_iter().all(|(kind, given)| match (kind.of(self.whole.hazard()), given) {
                (Some(own), Some(given)) => have_same_bits(own, given),
                (own, given) => own.is_none() && given.is_none(),
            })
    }
}

/// By their bits, because NaN, which means never, is not equal to itself.
fn have_same_bits(first: &[f64], second: &[f64]) -> bool {
    first.chunks(COMPARED_AT_ONCE).zip(second.chunks(COMPARED_AT_ONCE)).all(|(first, second)| {
        first.iter().zip(second).fold(0, |differences, (a, b)| differences | (a.to_bits() ^ b.to_bits())) == 0
    })
}
