//! One query, and the length that is published for it.

use gridway::Cell;

/// A start and a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// The start.
    pub start: Cell,
    /// The goal.
    pub goal: Cell,
    /// The length that a scenario gives. Between different cells, 0 means that there is no route.
    pub published: Option<f64>,
    /// How far a cost may be from that, by the digits that it is given with.
    pub(super) tolerance: f64,
}

impl Pair {
    /// Whether a route's cost, or the lack of a route, agrees with the published length as far as it is given.
    pub fn matches(&self, cost: Option<f64>) -> Option<bool> {
        let published = self.published?;
        let has_route = published > 0.0 || self.start == self.goal;
        Some(cost.map_or(!has_route, |cost| has_route && (cost - published).abs() <= self.tolerance))
    }
}
