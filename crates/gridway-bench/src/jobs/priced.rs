//! The jobs with costs or with 8 moves.

use fastrand::Rng;
use gridway::{Cell, FieldKind, Grid, Kind, Moves, Query, Searcher, Zone};

use crate::baselines::textbook::Textbook;
use crate::baselines::{dijkstra, peer};
use crate::maps::{Board, FAMILIES, FLOOR, cells};
use crate::table::{Table, Times, assert_same_lengths};

pub fn run(side: usize, table: &mut Table) {
    table.job("field over costs 1 to 9: textbook Dijkstra", &FAMILIES, |table, family| {
        let (board, mut random) = (Board::new(family, side), Rng::with_seed(3));
        let costs: Vec<u8> = board.cells.iter().map(|_| random.u8(1..=9)).collect();
        let (mut grid, mut searcher) = (board.grid(), Searcher::new());
        grid.set_costs((side, side), &costs.iter().map(|&cost| cost.into()).collect::<Vec<_>>()).unwrap();
        table.race_by(
            || dijkstra::field(&board, &costs, (0, 0)),
            || searcher.field(&grid, &Query::new().start((0, 0)), FieldKind::FromStart).unwrap(),
            |theirs, ours| assert!(ours.iter().map(|total| total as u32).eq(theirs)),
        )
    });
    let fires = ["fire far off", "fire beside", "fire ahead"];
    table.job("20% walls, zones, a fire and 3 breaches: textbook Dijkstra", &fires, |table, fire| {
        let (place, pace) = match fire {
            "fire far off" => ((side - 1, 0), 3),
            "fire beside" => ((side / 4, side * 3 / 4), 3),
            _ => ((side / 2, side / 2), 4),
        };
        everything(table, side, place, pace)
    });
    table.job("8 moves, random goals: pathfinding A*", &FAMILIES, |table, family| {
        let board = Board::new(family, side);
        octile(table, &board.grid(), &board.random_pairs(6))
    });
}

/// Corner to corner, with 60 zones of costs 2 to 9, within 256 MB.
fn everything(table: &mut Table, side: usize, fire: Cell, pace: u32) -> Times {
    let (mut board, mut random) = (Board::new("20% walls", side), Rng::with_seed(4));
    board.set(fire, FLOOR);
    let mut zone = |_| {
        let corner = (random.usize(..side), random.usize(..side));
        Zone::new(
            corner,
            (corner.0 + random.usize(..side / 4), corner.1 + random.usize(..side / 4)),
            random.u8(2..=9).into(),
        )
    };
    let mut grid = board.grid();
    grid.add_zones(&(0..60).map(&mut zone).collect::<Vec<_>>()).unwrap();
    let costs: Vec<u8> = cells(&grid).map(|cell| grid.cost(cell).unwrap() as u8).collect();
    let (ends, mut searcher) = (board.corners(), Searcher::with_max_memory(256_000_000));
    table.race(
        || {
            let spread = Textbook::default().field(&board, fire);
            let arrival: Vec<u32> = spread.into_iter().map(|steps| steps.saturating_mul(pace)).collect();
            dijkstra::safe_route(&board, &costs, &arrival, ends, 3)
        },
        || {
            let query = Query::between(ends.0, ends.1).breaches(3).fire(fire).fire_pace(pace.into());
            let route = searcher.route(&grid, &query).unwrap();
            route.map(|route| (route.cost() as u32, route.steps() as u32, route.breaches() as u32))
        },
    )
}

fn octile(table: &mut Table, grid: &Grid, pairs: &[(Cell, Cell)]) -> Times {
    let floor: Vec<bool> = cells(grid).map(|cell| grid.kind(cell) == Some(Kind::Floor)).collect();
    let mut searcher = Searcher::new();
    let mut length = |&(start, goal)| {
        searcher
            .route(grid, &Query::between(start, goal).moves(Moves::Eight))
            .unwrap()
            .map(|route| route.cost())
    };
    table.race_by(
        || pairs.iter().map(|&pair| peer::octile_route(&floor, grid.shape().1, pair)).collect::<Vec<_>>(),
        || pairs.iter().map(&mut length).collect::<Vec<_>>(),
        assert_same_lengths,
    )
}
