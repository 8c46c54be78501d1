//! The benchmark: workloads, textbook baselines and the `pathfinding` crate.
//!
//! Every side runs on one thread, on a map already in its own form, and reuses its memory where it can.
//! All sides must agree on every answer.

mod dijkstra;
mod jobs;
mod maps;
mod peer;
mod priced;
mod scale;
mod table;
mod textbook;

/// Runs the jobs whose names hold one of `filters`, or all, on maps with `side` rows and columns.
pub fn run(side: usize, filters: &[String]) {
    let mut table = table::Table::new(filters);
    jobs::run(side, &mut table);
    priced::run(side, &mut table);
    priced::scenarios(&mut table);
    scale::run(side, &mut table);
}

#[cfg(test)]
mod tests {
    #[test]
    fn all_sides_agree_on_small_maps() {
        let mut table = crate::table::Table::untimed();
        crate::jobs::run(70, &mut table);
        crate::priced::run(70, &mut table);
        assert!(table.compared > 50);
    }
}
