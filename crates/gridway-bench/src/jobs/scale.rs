//! How gridway's time grows with the map. Here both sides are gridway, on a larger and a smaller map.

use gridway::{Grid, Moves, Query, Searcher};

use crate::maps::{Board, FAMILIES, scattered};
use crate::table::Table;

pub fn run(side: usize, table: &mut Table) {
    let route =
        |grid: &Grid, query: &Query, searcher: &mut Searcher| searcher.route(grid, query).unwrap().is_some();
    let across = |grid: &Grid| Query::between((0, 0), (grid.shape().0 - 1, grid.shape().1 - 1)).breaches(2);
    let (mut for_large, mut for_small) = (Searcher::new(), Searcher::new());
    table.job("scale, route with 2 breaches: gridway on ten times the cells", &FAMILIES, |table, family| {
        let [large, small] = [(side * side * 10).isqrt(), side].map(|side| Board::new(family, side).grid());
        table.race(
            || route(&large, &across(&large), &mut for_large),
            || route(&small, &across(&small), &mut for_small),
        )
    });
    let mut grids = None;
    let cases = ["across", "short", "short, 8 moves"];
    table.job("scale, 20% walls: gridway on 900 times the cells", &cases, |table, case| {
        let [large, small] = grids.get_or_insert_with(|| [30 * side, side].map(scattered));
        let query = |grid: &Grid| match case {
            "across" => across(grid),
            "short" => Query::between((0, 0), (30, 30)).breaches(2),
            _ => Query::between((0, 0), (4, 4)).moves(Moves::Eight),
        };
        table.race(
            || route(large, &query(large), &mut for_large),
            || route(small, &query(small), &mut for_small),
        )
    });
}
