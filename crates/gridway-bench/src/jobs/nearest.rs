//! What `nearest` adds to a search that fails.

use gridway::{Cell, Grid, Moves, Query, Searcher};

use super::common::MOVES;
use crate::maps::{Board, FAMILIES, WALL};
use crate::table::{Table, Timing};

const PAIRS: usize = 8;

type Pairs = Vec<(Cell, Cell)>;

pub fn run(side: usize, table: &mut Table) {
    for (case, prepare) in
        [("is walled in", wall_goals_in as fn(&mut Board) -> Pairs), ("lies beyond a long wall", halve)]
    {
        for (moves, by) in MOVES {
            table.job(
                &format!("nearest to a goal that {case}, {by}: the search that fails"),
                &FAMILIES,
                |table, family| {
                    let mut board = Board::new(family, side);
                    let pairs = prepare(&mut board);
                    compare(table, &board.grid(), &pairs, moves)
                },
            );
        }
    }
}

fn wall_goals_in(board: &mut Board) -> Pairs {
    let is_inland = |&(_, (row, col)): &(Cell, Cell)| row.min(col) > 0 && row.max(col) < board.side - 1;
    let pairs: Pairs = board.random_pairs(4 * PAIRS).into_iter().filter(is_inland).take(PAIRS).collect();
    for &(_, (row, col)) in &pairs {
        for cell in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)] {
            if pairs.iter().all(|&(start, _)| start != cell) {
                board.set(cell, WALL);
            }
        }
    }
    pairs
}

fn halve(board: &mut Board) -> Pairs {
    let (pairs, middle) = (board.random_pairs(10 * PAIRS), board.side / 2);
    (0..board.side).for_each(|row| board.set((row, middle), WALL));
    pairs.into_iter().filter(|(start, goal)| start.1 < middle && goal.1 > middle).take(PAIRS).collect()
}

fn compare(table: &mut Table, grid: &Grid, pairs: &Pairs, moves: Moves) -> Timing {
    let side = |nearest| {
        let mut searcher = Searcher::new();
        // Components would spare later failures their search.
        searcher.ban_kernels(&["components"]);
        let query = move |&(start, goal)| Query::between(start, goal).moves(moves).nearest(nearest);
        move || pairs.iter().map(|ends| searcher.route(grid, &query(ends)).unwrap()).collect::<Vec<_>>()
    };
    let times = table.race_by(side(false), side(true), |failed, nearest| {
        let reached = nearest.iter().map(|route| route.as_ref().unwrap().reached());
        assert!(failed.iter().map(Option::is_some).eq(reached));
    });
    Timing::each_of(times, pairs.len())
}
