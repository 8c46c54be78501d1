//! Why there is no route.

/// What stands between the starts and the goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether there is a route within the budget once the hazard is taken away.
    pub without_hazard: bool,
    /// The least budget that gives a safe route, if any does.
    pub breaches_needed: Option<usize>,
}
