//! Starts and goals that keep their order, so that an answer can say which one it means.

use std::borrow::Cow;
use std::sync::Arc;

use super::end_costs::EndCosts;
use crate::base::cells::Cells;

/// One start or one goal of any number of cells, such as a house or a refuge. Any of its cells will do.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Place {
    pub(crate) cells: Cells,
    pub(crate) cost: f64,
}

impl Place {
    /// A place that adds nothing to a route's cost.
    pub fn new(cells: impl Into<Cells>) -> Self {
        Self { cells: cells.into(), cost: 0.0 }
    }

    /// Sets what beginning or ending here adds to a route's cost.
    pub fn with_cost(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    /// Its cells.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// What beginning or ending here adds.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}

/// The starts or the goals as they were listed, if they were.
pub(crate) type Listed = Option<Arc<[Place]>>;

/// All their cells. One that is in several has the least of their costs.
pub(crate) fn merged(places: &[Place]) -> (Cells, EndCosts) {
    if places.iter().all(|place| place.cost == 0.0) {
        let spans = places.iter().flat_map(|place| place.cells.spans());
        return (Cells::from_spans(spans.copied().collect()), EndCosts::default());
    }
    EndCosts::new(places.iter().flat_map(|place| place.cells.iter().map(|cell| (cell, place.cost))))
}

/// The `listed` places, or else one for each cell, in reading order.
pub(crate) fn in_order<'a>(listed: &'a Listed, cells: &Cells, costs: &EndCosts) -> Cow<'a, [Place]> {
    match listed {
        Some(places) => Cow::Borrowed(places),
        None => cells.iter().map(|cell| Place::new(cell).with_cost(costs.at(cell))).collect(),
    }
}
