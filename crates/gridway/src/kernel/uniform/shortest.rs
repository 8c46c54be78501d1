//! The question that the kernels for 4 moves answer.

use crate::base::cells::Cell;

/// Whether a search must keep enough to walk its path back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Total,
    Path,
}

/// The route of fewest steps within a budget, and of fewest breaches among those.
pub(crate) struct Shortest {
    /// Without the step off the map.
    pub steps: usize,
    pub breaches: u32,
    /// Empty unless it was wanted.
    pub path: Vec<Cell>,
}
