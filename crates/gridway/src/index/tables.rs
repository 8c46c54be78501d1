//! Tables derived from a grid's kinds. Each is built on first need, and dropped when a kind changes.

use std::sync::OnceLock;

use super::components::Components;
use super::jump_table::JumpTable;

#[derive(Clone, Default)]
pub(crate) struct Tables {
    /// By the corner rule.
    pub jumps: [OnceLock<JumpTable>; 3],
    /// Set once a query has found no route. Until then components would be built for nothing.
    pub has_missed: OnceLock<()>,
    /// By whether walls are passable, and then whether cells connect diagonally.
    pub components: [[OnceLock<Components>; 2]; 2],
}
