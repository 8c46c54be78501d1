//! What several jobs share.

use gridway::{Moves, Searcher};

pub const MOVES: [(Moves, &str); 2] = [(Moves::Four, "4 moves"), (Moves::Eight, "8 moves")];

/// A searcher that cannot use what the grid has learnt from earlier failures, so that each run has to search.
pub fn forgetful() -> Searcher {
    let mut searcher = Searcher::new();
    searcher.ban_kernels(&["components"]);
    searcher
}
