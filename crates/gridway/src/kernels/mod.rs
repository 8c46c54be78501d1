//! The searches. Each file opens with its idea and why that is valid; `plan` chooses among them.

pub(crate) mod buckets;
pub(crate) mod components;
pub(crate) mod detour;
pub(crate) mod dial;
pub(crate) mod guide;
pub(crate) mod jump;
pub(crate) mod labels;
pub(crate) mod leave_by;
pub(crate) mod queue;
mod radix;
pub(crate) mod terrain;
mod tiles;
mod unclaimed;
pub(crate) mod wave;
pub(crate) mod zero_one;

use std::cell::RefCell;

use crate::Cell;
use crate::memory::Workspace;

/// A name for the planner's diagnostics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    Buckets,
    Components,
    Detour,
    Dial,
    Jump,
    Labels,
    LeaveBy,
    Lockstep,
    Meeting,
    Queue,
    Wave,
    Window,
    ZeroOne,
}

/// What a search works with besides its problem.
pub(crate) struct Tools {
    pub workspace: Workspace,
    pub used: RefCell<Vec<Kernel>>,
}

impl Tools {
    pub fn note(&self, kernel: Kernel) {
        let mut used = self.used.borrow_mut();
        if !used.contains(&kernel) {
            used.push(kernel);
        }
    }
}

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
