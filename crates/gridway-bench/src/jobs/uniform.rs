//! The jobs with one cost and 4 moves.

use gridway::{Cell, FieldKind, Query, Searcher};

use super::common::forgetful;
use crate::baselines::peer;
use crate::baselines::textbook::Textbook;
use crate::maps::{Board, FAMILIES};
use crate::table::{Table, Times};

#[derive(Clone, Copy)]
enum Goals {
    Corner,
    Random,
    Unreachable,
}

impl Goals {
    const ALL: [(Self, &str); 3] = [
        (Self::Corner, "corner to corner"),
        (Self::Random, "random goals"),
        (Self::Unreachable, "unreachable goal"),
    ];

    fn on(self, family: &str, side: usize) -> (Board, Vec<(Cell, Cell)>) {
        let board = Board::new(family, side);
        let pairs = if matches!(self, Self::Random) { board.random_pairs(12) } else { vec![board.corners()] };
        (if matches!(self, Self::Unreachable) { board.cut() } else { board }, pairs)
    }
}

pub fn run(side: usize, table: &mut Table) {
    for (goals, name) in Goals::ALL {
        for (budget, breaches) in [(0, "no breach"), (1, "1 breach"), (10, "10 breaches")] {
            table.job(
                &format!("total, {breaches}, {name}: textbook queue search"),
                &FAMILIES,
                |table, family| totals(table, goals.on(family, side), budget),
            );
        }
        table.job(&format!("route, 1 breach, {name}: pathfinding A*"), &FAMILIES, |table, family| {
            routes(table, goals.on(family, side), 1)
        });
    }
    table.job("unit-cost field: textbook queue search", &FAMILIES, |table, family| {
        let board = Board::new(family, side);
        let (grid, mut textbook, mut searcher) = (board.grid(), Textbook::default(), Searcher::new());
        table.race_by(
            || textbook.field(&board, (0, 0)),
            || searcher.field(&grid, &Query::new().start((0, 0)), FieldKind::FromStart).unwrap(),
            |theirs, ours| assert!(ours.iter().map(|steps| steps as u32).eq(theirs)),
        )
    });
    table.job("fire escape: textbook queue search", &FAMILIES, |table, family| {
        let (board, start, fire) = Board::burning(family, side);
        let (grid, query) = (board.grid(), Query::new().start(start).goal_edge().fire(fire));
        let (mut textbook, mut searcher) = (Textbook::default(), Searcher::new());
        table.race(
            || textbook.escape(&board, start, fire).map(f64::from),
            || searcher.total(&grid, &query).unwrap(),
        )
    });
}

fn totals(table: &mut Table, (board, pairs): (Board, Vec<(Cell, Cell)>), budget: u8) -> Times {
    let (grid, mut textbook, mut searcher) = (board.grid(), Textbook::default(), forgetful());
    let query = |&(start, goal)| Query::between(start, goal).breaches(budget.into());
    table.race(
        || pairs.iter().map(|&pair| textbook.steps(&board, pair, budget).map(f64::from)).collect::<Vec<_>>(),
        || pairs.iter().map(|pair| searcher.total(&grid, &query(pair)).unwrap()).collect(),
    )
}

fn routes(table: &mut Table, (board, pairs): (Board, Vec<(Cell, Cell)>), budget: u32) -> Times {
    let (grid, mut searcher) = (board.grid(), forgetful());
    let mut steps = |&(start, goal)| {
        let route = searcher.route(&grid, &Query::between(start, goal).breaches(budget as usize)).unwrap();
        route.map(|route| route.steps() as u32)
    };
    table.race(
        || pairs.iter().map(|&pair| peer::route(&board, pair, budget)).collect::<Vec<_>>(),
        || pairs.iter().map(&mut steps).collect(),
    )
}
