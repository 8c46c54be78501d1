//! Many searches on all cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::error::Result;
use crate::{Error, Searcher};

impl Searcher {
    /// Calls `search` on every job from `threads` threads, or from one for each core if that is 0, and returns
    /// the results in the order of the jobs.
    ///
    /// The threads share this searcher's memory limit. A job that needs more than its thread's share is run
    /// again alone.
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
        search: impl Fn(&mut Self, &J) -> Result<T> + Sync,
    ) -> Vec<Result<T>> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores() } else { threads }.min(jobs.len());
        let mut results: Vec<Option<Result<T>>> = jobs.iter().map(|_| None).collect();
        if threads > 1 {
            let share = self.max_memory() / threads;
            self.helpers.retain(|helper| helper.max_memory() == share);
            self.helpers.resize_with(threads, || Self::with_max_memory(share));
            let (next, search) = (&AtomicUsize::new(0), &search);
            let work = move |helper: &mut Self| {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                indices.map_while(|index| Some((index, search(helper, jobs.get(index)?)))).collect::<Vec<_>>()
            };
            thread::scope(|scope| {
                let (own, others) = self.helpers.split_at_mut(1);
                // If the system refuses a thread, the others do its share.
                let spawn = |helper| thread::Builder::new().spawn_scoped(scope, move || work(helper)).ok();
                let running: Vec<_> = others.iter_mut().filter_map(spawn).collect();
                let join = |thread: thread::ScopedJoinHandle<_>| {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                };
                for (index, result) in
                    std::iter::once(work(&mut own[0])).chain(running.into_iter().map(join)).flatten()
                {
                    results[index] =
                        Some(result).filter(|result| !matches!(result, Err(Error::Memory { .. })));
                }
            });
        }
        let finish = |(result, job): (Option<Result<T>>, &J)| {
            result.unwrap_or_else(|| {
                self.helpers.clear();
                search(self, job)
            })
        };
        results.into_iter().zip(jobs).map(finish).collect()
    }
}
