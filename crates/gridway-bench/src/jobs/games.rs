//! Whole routes as games ask for them, against a plain A*.

use gridway::{Cell, Grid, Kind, Moves, Query, Route, Searcher};

use super::common::MOVES;
use super::turning;
use crate::baselines::plain::{AStar, Costs};
use crate::levels::{Level, Pattern};
use crate::maps::cells;
use crate::table::{Table, Timing, assert_same_lengths};

/// The steps that a fire takes for a cell.
const PACE: u32 = 3;

/// `levels` is called only if one of the jobs is wanted.
pub fn run(maps: &str, levels: impl FnOnce() -> Vec<Level>, table: &mut Table) {
    let levels = std::cell::LazyCell::new(levels);
    let mut job = |name: &str, measure: &dyn Fn(&mut Table, &Level) -> Timing| {
        let name = format!("game, {maps}, {name}: plain A*");
        if table.wants(&name) {
            let names: Vec<&str> = levels.iter().map(|level| &level.name[..]).collect();
            let named = |name: &str| levels.iter().find(|level| level.name == name).unwrap();
            table.job(&name, &names, |table, name| measure(table, named(name)));
        }
    };
    for (moves, by) in MOVES {
        for (pattern, costs) in Pattern::ALL {
            job(&format!("{costs}, far, {by}"), &|table, level| {
                routes(table, &level.priced(pattern), &level.far, moves)
            });
            job(&format!("{costs}, near, {by}"), &|table, level| {
                routes(table, &level.priced(pattern), &level.near, moves)
            });
        }
        job(&format!("one cost, an edit before each, {by}"), &|table, level| edited(table, level, moves));
        for (pattern, costs) in [Pattern::ALL[0], Pattern::ALL[2]] {
            for (pairs, is_far) in [("far", true), ("near", false)] {
                job(&format!("turns, {costs}, {pairs}, {by}"), &|table, level| {
                    turning::routes(
                        table,
                        &level.priced(pattern),
                        if is_far { &level.far } else { &level.near },
                        moves,
                    )
                });
            }
        }
    }
    job("a new fire for each, far", &|table, level| burning(table, level, &level.far));
    job("a new fire for each, near", &|table, level| burning(table, level, &level.near));
}

fn cost(found: Option<(f64, Vec<Cell>)>) -> Option<f64> {
    std::hint::black_box(found).map(|(cost, _)| cost)
}

fn our_cost(searcher: &mut Searcher, grid: &Grid, query: &Query) -> Option<f64> {
    searcher.route(grid, query).unwrap().as_ref().map(Route::cost)
}

fn routes(table: &mut Table, unused: &Grid, pairs: &[(Cell, Cell)], moves: Moves) -> Timing {
    let (grid, costs) = (unused.clone(), Costs::new(unused));
    let (mut plain, mut searcher) = (AStar::default(), Searcher::new());
    let query = |(start, goal)| Query::between(start, goal).moves(moves);
    let warm = table.race_by(
        || pairs.iter().map(|&ends| cost(plain.route(&costs, ends, moves))).collect::<Vec<_>>(),
        || pairs.iter().map(|&ends| our_cost(&mut searcher, &grid, &query(ends))).collect(),
        assert_same_lengths,
    );
    let first = (
        table.mean_time(pairs, || (), |(), ends| AStar::default().route(&costs, ends, moves)),
        table.mean_time(pairs, || unused.clone(), |grid, ends| grid.route(&query(ends))),
    );
    Timing { first: Some(first), ..Timing::each_of(warm, pairs.len()) }
}

/// A closed cell is dug, or filled in again, before each query. The plain A* has nothing to repair, and is spared it.
fn edited(table: &mut Table, level: &Level, moves: Moves) -> Timing {
    let (mut grid, mut searcher, mut plain) = (level.grid.clone(), Searcher::new(), AStar::default());
    let closed: Vec<Cell> = cells(&grid).filter(|&cell| grid.kind(cell) != Some(Kind::Floor)).collect();
    let dug = closed.get(closed.len() / 2).copied().unwrap_or((0, 0));
    let kinds = [Kind::Floor, Kind::Blocked];
    let costs = kinds.map(|kind| {
        grid.set_kind(dug, kind).unwrap();
        Costs::new(&grid)
    });
    let turns = || level.far.iter().copied().zip((0..2).cycle());
    let mut ours = |((start, goal), turn): (_, usize)| {
        grid.set_kind(dug, kinds[turn]).unwrap();
        our_cost(&mut searcher, &grid, &Query::between(start, goal).moves(moves))
    };
    let times = table.race_by(
        || turns().map(|(ends, turn)| cost(plain.route(&costs[turn], ends, moves))).collect::<Vec<_>>(),
        || turns().map(&mut ours).collect(),
        assert_same_lengths,
    );
    Timing::each_of(times, level.far.len())
}

/// The fire breaks out at one of the level's far goals, and both sides must spread it.
fn burning(table: &mut Table, level: &Level, pairs: &[(Cell, Cell)]) -> Timing {
    let (grid, costs) = (level.grid.clone(), Costs::new(&level.grid));
    let (mut plain, mut searcher) = (AStar::default(), Searcher::new());
    let races = || pairs.iter().copied().zip(level.far.iter().map(|&(_, goal)| goal).cycle().skip(1));
    let query =
        |((start, goal), fire): (_, Cell)| Query::between(start, goal).fire(fire).fire_pace(PACE.into());
    let times = table.race_by(
        || {
            races()
                .map(|(ends, fire)| cost(plain.escape(&costs, ends, &costs.spread(fire, PACE))))
                .collect::<Vec<_>>()
        },
        || races().map(|race| our_cost(&mut searcher, &grid, &query(race))).collect(),
        assert_same_lengths,
    );
    Timing::each_of(times, pairs.len())
}
