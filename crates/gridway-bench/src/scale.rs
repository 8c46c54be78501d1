//! How gridway's time grows with the map. Here both sides are gridway, on a larger and a smaller map.

use fastrand::Rng;
use gridway::{Grid, Legend, MapBuilder, Moves, Query, Searcher};

use crate::maps::{Board, FAMILIES};
use crate::table::Table;

/// 20% walls with open corners, built a row at a time. Each row is a random slice of one long one.
pub fn scattered(side: usize) -> Grid {
    let mut random = Rng::with_seed(5);
    let noise: Vec<u8> =
        (0..side + (1 << 22)).map(|_| if random.u8(..5) == 0 { b'#' } else { b'.' }).collect();
    let mut builder = MapBuilder::new(Legend::text());
    for row in 0..side {
        let mut cells = noise[random.usize(..1 << 22)..][..side].to_vec();
        if row < 5 || row + 5 >= side {
            cells[..5].fill(b'.');
            cells[side - 5..].fill(b'.');
        }
        builder.push_row(&cells).expect("the row is valid");
    }
    builder.finish().expect("the map is valid").grid
}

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
