//! What the kernels for one cost answer.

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

/// A route over floor, whose price its counts give.
pub(crate) struct Path {
    pub cells: Vec<Cell>,
    pub diagonals: usize,
}

impl From<Shortest> for Path {
    fn from(shortest: Shortest) -> Self {
        Self { cells: shortest.path, diagonals: 0 }
    }
}
