//! How a query is told of hazards that pass, and how they are read back.

use std::sync::Arc;

use super::builder::Query;
use super::closures::{Closure, Closures};
use super::hazard::{Duration, Layer};

/// Hazards that pass. With closures or a duration, and only then, the traveller may wait in any cell for as long as that
/// stays safe. A wait adds to the total that the [clock](Query::clock) reads, and to no other.
impl Query {
    /// Adds closures.
    pub fn closed(mut self, closures: impl IntoIterator<Item = Closure>) -> Self {
        let all: Vec<Closure> = self.closures().iter().copied().chain(closures).collect();
        self.closures = (!all.is_empty()).then(|| Arc::new(Closures::new(all, self.rules.period)));
        self
    }

    /// Makes the closures repeat after this long, before and after the times given. Under the clock of steps it must be
    /// whole.
    pub fn period(mut self, period: f64) -> Self {
        if self.rules.period.replace(period) == Some(period) {
            return self;
        }
        self.closed([])
    }

    /// Makes the hazard leave each cell this long after it arrives. It spreads as it did.
    pub fn hazard_duration(mut self, duration: f64) -> Self {
        Arc::make_mut(&mut self.hazard).duration = Some(Duration::Everywhere(duration));
        self
    }

    /// The same from a layer of the given rows and columns, in reading order. NaN and infinity mean for ever.
    pub fn hazard_duration_layer(mut self, shape: (usize, usize), durations: Vec<f64>) -> Self {
        Arc::make_mut(&mut self.hazard).duration =
            Some(Duration::ByCell(Arc::new(Layer::new(shape, durations))));
        self
    }

    /// The closures, as they were added.
    pub fn closures(&self) -> &[Closure] {
        self.closures.as_ref().map_or(&[], |closures| &closures.given)
    }

    /// Whether there are closures or the hazard has a duration.
    pub fn may_wait(&self) -> bool {
        self.closures.is_some() || self.hazard.duration.is_some()
    }

    /// Whether a cell can be unsafe.
    pub(crate) fn is_threatened(&self) -> bool {
        self.closures.is_some() || !self.hazard.is_empty()
    }
}
