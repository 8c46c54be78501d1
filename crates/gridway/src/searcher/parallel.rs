//! Many searches on all cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::queries::Searcher;
use crate::base::compact::IS_COMPACT;
use crate::base::error::{Error, Result};

pub(super) fn cores() -> usize {
    if IS_COMPACT { 1 } else { thread::available_parallelism().map_or(1, usize::from) }
}

impl Searcher {
    /// Calls `search` on every job from `threads` threads, or from one for each core if that is 0, and returns
    /// the results in the order of the jobs.
    ///
    /// The threads share this searcher's memory limit. A job that needs more than its thread's share is run
    /// again alone. Once a job is cancelled, so are all that have not begun.
    ///
    /// ```
    /// use gridway::{Grid, Query, Searcher};
    ///
    /// let grid = Grid::new(9, 9)?;
    /// let totals = Searcher::new().in_parallel(&[(0, 4), (8, 8)], 0, |searcher, &goal| {
    ///     searcher.total(&grid, &Query::between((0, 0), goal))
    /// });
    /// assert_eq!(totals, [Ok(Some(4.0)), Ok(Some(16.0))]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn in_parallel<J: Sync, T: Send>(
        &mut self,
        jobs: &[J],
        threads: usize,
        search: impl Fn(&mut Self, &J) -> Result<T, Error> + Sync,
    ) -> Vec<Result<T, Error>> {
        let threads = if threads == 0 { cores() } else { threads }.min(jobs.len());
        let mut shared: Vec<Option<Result<T, Error>>> = jobs.iter().map(|_| None).collect();
        if threads > 1 && !IS_COMPACT {
            for (index, result) in self.share_out(jobs, threads, &search) {
                shared[index] = Some(result);
            }
        }
        let mut is_cancelled = shared.iter().any(|result| matches!(result, Some(Err(Error::Cancelled))));
        let mut results = Vec::with_capacity(jobs.len());
        for (result, job) in shared.into_iter().zip(jobs) {
            let result = match result {
                None | Some(Err(Error::Memory { .. })) if is_cancelled => Err(Error::Cancelled),
                None | Some(Err(Error::Memory { .. })) => {
                    self.helpers.clear();
                    search(self, job)
                }
                Some(result) => result,
            };
            is_cancelled |= matches!(result, Err(Error::Cancelled));
            results.push(result);
        }
        results
    }

    /// Each job's index and result, in any order.
    fn share_out<J: Sync, T: Send>(
        &mut self,
        jobs: &[J],
        threads: usize,
        search: &(impl Fn(&mut Self, &J) -> Result<T, Error> + Sync),
    ) -> Vec<(usize, Result<T, Error>)> {
        self.session.workspace.release();
        let share = self.max_memory() / threads;
        self.helpers.retain(|helper| helper.max_memory() == share);
        self.helpers.resize_with(threads, || Self::with_max_memory(share));
        for helper in &mut self.helpers {
            helper.session.workspace.meter.callback.clone_from(&self.session.workspace.meter.callback);
        }
        let next = &AtomicUsize::new(0);
        let work = move |helper: &mut Self| {
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(job) = jobs.get(index) else { return done };
                let result = search(helper, job);
                if matches!(result, Err(Error::Cancelled)) {
                    next.fetch_max(jobs.len(), Ordering::Relaxed);
                }
                done.push((index, result));
            }
        };
        thread::scope(|scope| {
            let (own, others) = self.helpers.split_at_mut(1);
            // If the system refuses a thread, the others do its share.
            let spawn = |helper| thread::Builder::new().spawn_scoped(scope, move || work(helper)).ok();
            let running: Vec<_> = others.iter_mut().filter_map(spawn).collect();
            let mut done = work(&mut own[0]);
            for thread in running {
                done.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            done
        })
    }
}
