//! Boards evolved so that the answer hangs on something that solutions get wrong.
//!
//! A random board rarely needs a detour upwards or a third fire. Asking the engine costs microseconds and
//! running a solution milliseconds, so each board is first improved by many small changes.

use fastrand::Rng;
use gridway::{Cell, Cells, Query, Route, Searcher, Symbol};

use crate::Problem;
use crate::case::Case;
use crate::draft::Board;
use crate::layout::Rows;

/// Evolving a trap searches about this many cells in all.
const CELLS_SEARCHED: usize = 40_000;
const MOST_CHANGES: usize = 120;

#[derive(Clone, Copy)]
enum Aim {
    /// A route that must go every way, this one most of all.
    Detour((isize, isize)),
    /// An answer that changes if the fire comes one step sooner or later.
    Tie,
    /// An answer that changes if any one fire is left out.
    EveryFire,
    /// A route that passes up breaches that would help, to spend them later.
    LateBreach,
}

const WAYS: [(isize, isize); 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];

pub(super) fn evolve(problem: &Problem, layout: &Rows, mut board: Board, random: &mut Rng) -> Board {
    let aim = match (random.u8(..3), layout.has(Symbol::Fire)) {
        (0, true) => Aim::Tie,
        (1, true) => Aim::EveryFire,
        (0, false) if layout.has(Symbol::Wall) => Aim::LateBreach,
        (_, has_fire) => Aim::Detour(WAYS[random.usize(..if has_fire { 4 } else { 2 })]),
    };
    let mut searcher = Searcher::new();
    let mut score =
        |board: &Board| board.case(layout).map_or(0, |case| score(problem, case, aim, &mut searcher));
    let changes = (CELLS_SEARCHED / board.cells.len()).min(MOST_CHANGES);
    let mut best = if changes > 0 { score(&board) } else { 0 };
    for _ in 0..changes {
        let mut changed = board.clone();
        for _ in 0..random.usize(1..=2) {
            let (index, other) = (random.usize(..board.cells.len()), random.usize(..board.cells.len()));
            match layout.symbols[random.usize(..layout.symbols.len())].1 {
                Symbol::Start | Symbol::Goal => changed.cells.swap(index, other),
                Symbol::Cost(_) if random.bool() => changed.cells[index] = Symbol::Cost(9 * random.u8(..2)),
                symbol => changed.cells[index] = symbol,
            }
        }
        if !changed.mend(layout) {
            continue;
        }
        let score = score(&changed);
        if score >= best {
            (board, best) = (changed, score);
        }
    }
    board
}

fn moves_going(route: &Route, (down, right): (isize, isize)) -> usize {
    let goes = |pair: &&[Cell]| {
        (pair[0].0.wrapping_add_signed(down), pair[0].1.wrapping_add_signed(right)) == pair[1]
    };
    route.path().windows(2).filter(goes).count()
}

fn score(problem: &Problem, mut case: Case, aim: Aim, searcher: &mut Searcher) -> usize {
    let query = (problem.query)(&case);
    let route = searcher.route(&case.map.grid, &query).ok().flatten();
    let steps = route.as_ref().map(Route::steps);
    let mut steps_if = |case: &Case, query: Query| {
        searcher.total(&case.map.grid, &query).ok().flatten().map(|steps| steps as usize)
    };
    let fires = std::mem::take(&mut case.map.fires);
    let sharpness = match (aim, &route) {
        (Aim::Detour(way), Some(route)) => {
            2 * moves_going(route, way).min(2)
                + WAYS.iter().filter(|&&way| moves_going(route, way) > 0).count()
        }
        (Aim::LateBreach, Some(route)) => {
            let last =
                route.breached().last().and_then(|wall| route.path().iter().position(|cell| cell == wall));
            route.breaches().min(3) + last.unwrap_or(0)
        }
        (Aim::Tie, _) => {
            let lit_at = |case: &Case, time| (problem.query)(case).fire_at(fires.clone(), time);
            [-1.0, 1.0].into_iter().filter(|&time| steps_if(&case, lit_at(&case, time)) != steps).count()
        }
        (Aim::EveryFire, _) if fires.len() <= 6 => {
            let calm = (problem.query)(&case);
            let without = |left_out: Cell| {
                calm.clone().fire(fires.iter().filter(|&fire| fire != left_out).collect::<Cells>())
            };
            2 * fires.iter().filter(|&fire| steps_if(&case, without(fire)) != steps).count()
        }
        _ => 0,
    };
    8 * sharpness + steps.unwrap_or(0)
}
