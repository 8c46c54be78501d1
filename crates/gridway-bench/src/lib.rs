//! The benchmark: workloads, textbook baselines and the `pathfinding` crate.
//!
//! Every side runs on one thread, on a map already in its own form, and reuses its memory where it can.
//! All sides must agree on every answer.

mod baselines;
mod jobs;
mod levels;
mod maps;
mod table;

use jobs::{cliffs, games, nearest, overheads, patrols, priced, scale, storeys, uniform, units};
use levels::Level;

/// Runs the jobs whose names hold one of `filters`, or all, on maps with `side` rows and columns.
pub fn run(side: usize, filters: &[String]) {
    let mut table = table::Table::new(filters);
    on_generated_maps(side, &mut table);
    match std::env::var_os("GRIDWAY_CORPUS") {
        Some(corpus) => games::run("Moving AI", || Level::published(corpus.as_ref()), &mut table),
        None => println!(
            "\nFor the Moving AI jobs, set GRIDWAY_CORPUS to a folder that has their files in movingai/."
        ),
    }
    let published =
        || std::env::var_os("GRIDWAY_CORPUS").map_or(Vec::new(), |corpus| Level::published(corpus.as_ref()));
    units::run(units::SIDE, published, &mut table);
    patrols::run(patrols::SIDE, published, &mut table);
    storeys::run(storeys::SIDE, &mut table);
    overheads::run(side, &mut table);
    scale::run(side, &mut table);
}

fn on_generated_maps(side: usize, table: &mut table::Table) {
    games::run("generated", || maps::FAMILIES.map(|family| Level::generated(family, side)).into(), table);

    nearest::run(side, table);
    uniform::run(side, table);
    priced::run(side, table);
    cliffs::run(side, table);
}

#[cfg(test)]
mod tests {
    #[test]
    fn all_sides_agree_on_small_maps() {
        let mut table = crate::table::Table::untimed();
        crate::on_generated_maps(70, &mut table);
        crate::jobs::units::run(70, Vec::new, &mut table);
        assert!(table.compared > 200);
    }

    #[test]
    fn all_sides_agree_on_patrols_storeys_and_links() {
        let mut table = crate::table::Table::untimed();
        crate::jobs::patrols::run(70, Vec::new, &mut table);
        crate::jobs::storeys::run(40, &mut table);
        crate::jobs::overheads::run(70, &mut table);
        assert!(table.compared >= 42, "{}", table.compared);
    }
}
