//! The benchmark: workloads, textbook baselines and the `pathfinding` crate.
//!
//! Every side runs on one thread, on a map already in its own form, and reuses its memory where it can.
//! All sides must agree on every answer.

mod jobs;
mod maps;
mod peer;
mod table;
mod textbook;

/// Runs the jobs whose names hold one of `filters`, or all, on maps with `side` rows and columns.
pub fn run(side: usize, filters: &[String]) {
    jobs::run(side, &mut table::Table::new(filters));
}

#[cfg(test)]
mod tests {
    #[test]
    fn all_sides_agree_on_small_maps() {
        let mut table = crate::table::Table::untimed();
        crate::jobs::run(70, &mut table);
        assert!(table.compared > 50);
    }
}
