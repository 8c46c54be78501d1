//! Each thread's searcher, which is kept between calls and runs without the interpreter's lock.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::Arc;

use gridway::{Error, Grid, Searcher};
use pyo3::prelude::*;

use crate::errors::raise;
use crate::hazard::Hazard;
use crate::passages::Passages;
use crate::watch::Watch;

/// The scratch memory for a grid of more cells than this is kept only between routes, and goes with the grid.
const MOST_CELLS_TO_KEEP: usize = 1 << 23;

thread_local! {
    static KEPT: RefCell<Option<Box<Runner>>> = const { RefCell::new(None) };
}

struct Runner {
    searcher: Searcher,
    max_memory: usize,
    watch: Arc<Watch>,
}

impl Runner {
    fn new(max_memory: usize) -> Box<Self> {
        let (mut searcher, watch) =
            (Searcher::with_max_memory(max_memory), Arc::new(Watch::of_this_thread()));
        let asked = Arc::clone(&watch);
        searcher.on_progress(move |_| match asked.says_stop() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        Box::new(Self { searcher, max_memory, watch })
    }
}

/// Runs `search`. If a signal's handler raises meanwhile, as Ctrl-C's does, that ends it.
pub fn run<T: Send>(
    py: Python<'_>,
    max_memory: usize,
    search: impl FnOnce(&mut Searcher, &Watch) -> Result<T, Error> + Send,
) -> PyResult<T> {
    // Taken out, because a signal's handler may search too.
    let kept = KEPT.take().filter(|runner| runner.max_memory == max_memory);
    let mut runner = kept.unwrap_or_else(|| Runner::new(max_memory));
    let found = py.detach(|| search(&mut runner.searcher, &runner.watch));
    let watched = runner.watch.finish();
    KEPT.set(Some(runner));
    watched.and(found.map_err(raise))
}

/// Gives back what this thread keeps for its next search, if `grid` is large.
pub fn release(grid: &Grid) {
    let (rows, cols) = grid.shape();
    if rows * cols > MOST_CELLS_TO_KEEP {
        // It fails only in a thread that is ending.
        let _ = KEPT.try_with(RefCell::take);
        Hazard::forget();
        Passages::forget();
    }
}
