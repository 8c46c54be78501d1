//! One case of an input, and the queries that several problems ask of it.

use gridway::{Map, Query};

/// One map of an input.
pub(crate) struct Case {
    pub map: Map,
    /// The breaches that the input allows, where it says.
    pub budget: usize,
}

impl Case {
    /// From the top left to the bottom right.
    pub fn across(&self) -> Query {
        let (rows, cols) = self.map.grid.shape();
        Query::between((0, 0), (rows - 1, cols - 1))
    }

    /// From the marked start and away from the marked fires; the goal is still to be set.
    pub fn fleeing(&self) -> Query {
        Query::new().start(self.map.starts.clone()).fire(self.map.fires.clone())
    }
}
