//! Queries that could cost far more than their neighbours. Both sides are gridway: the query, and a yardstick.

use fastrand::Rng;
use gridway::{Error, FieldKind, Grid, Moves, Query, Searcher};

use crate::maps::{Board, FLOOR, cells};
use crate::table::{Table, Times};

#[derive(Clone, Copy, PartialEq)]
enum Costs {
    One,
    /// From 1 to 9.
    Whole,
    /// From 1 to 10.
    Fractional,
}

#[derive(Clone, Copy)]
enum Question {
    /// Corner to corner on 20% walls, with so many breaches.
    Route(usize),
    Tradeoffs(usize),
    /// On an open map, with a slow fire in the far corner.
    FromStart,
    /// Corner to corner on 60% walls, with a fire in the middle.
    Explain,
}

const HARD: [(&str, Question, Costs, Moves); 12] = [
    ("32 breaches", Question::Route(32), Costs::One, Moves::Four),
    ("61 breaches", Question::Route(61), Costs::One, Moves::Four),
    ("200 breaches", Question::Route(200), Costs::One, Moves::Four),
    ("20 breaches, fractions", Question::Route(20), Costs::Fractional, Moves::Four),
    ("20 breaches, whole costs", Question::Route(20), Costs::Whole, Moves::Four),
    ("20 breaches, 8 moves", Question::Route(20), Costs::One, Moves::Eight),
    ("20 breaches, 8 moves, fractions", Question::Route(20), Costs::Fractional, Moves::Eight),
    ("from-start, fire, fractions", Question::FromStart, Costs::Fractional, Moves::Four),
    ("from-start, fire, 8 moves, whole", Question::FromStart, Costs::Whole, Moves::Eight),
    ("tradeoffs, 3 breaches, 8 moves", Question::Tradeoffs(3), Costs::One, Moves::Eight),
    ("explain, fire", Question::Explain, Costs::One, Moves::Four),
    ("explain, fire, 8 moves", Question::Explain, Costs::One, Moves::Eight),
];

fn priced(board: &Board, costs: Costs) -> Grid {
    let (mut grid, mut random) = (board.grid(), Rng::with_seed(8));
    let cost = |_| match costs {
        Costs::One => 1.0,
        Costs::Whole => random.u8(1..=9).into(),
        Costs::Fractional => 1.0 + 9.0 * random.f64(),
    };
    let costs: Vec<f64> = cells(&grid).map(cost).collect();
    grid.set_costs(grid.shape(), &costs).unwrap();
    grid
}

fn against<A, B>(
    table: &mut Table,
    query: impl Fn(&mut Searcher) -> Result<A, Error>,
    yardstick: impl Fn(&mut Searcher) -> Result<B, Error>,
) -> Times {
    let (mut first, mut second) = (Searcher::new(), Searcher::new());
    table.race_by(|| query(&mut first).unwrap(), || yardstick(&mut second).unwrap(), |_, _| ())
}

pub fn run(side: usize, table: &mut Table) {
    table.job("cliffs: gridway in plain fields over fractions", &HARD.map(|case| case.0), |table, name| {
        let (_, question, costs, moves) = HARD.into_iter().find(|case| case.0 == name).unwrap();
        hard(table, side, question, costs, moves)
    });
    let flows = [
        ("flow, one cost", Costs::One, Moves::Four),
        ("flow, whole costs", Costs::Whole, Moves::Four),
        ("flow, fractions", Costs::Fractional, Moves::Four),
        ("flow, 8 moves", Costs::One, Moves::Eight),
    ];
    table.job("cliffs: gridway in to-goal fields", &flows.map(|case| case.0), |table, name| {
        let (_, costs, moves) = flows.into_iter().find(|case| case.0 == name).unwrap();
        let (grid, query) =
            (priced(&Board::new("20% walls", side), costs), Query::new().goal((0, 0)).moves(moves));
        against(
            table,
            |searcher| searcher.flow(&grid, &query),
            |searcher| searcher.field(&grid, &query, FieldKind::ToGoal),
        )
    });
    let cases = [
        "short",
        "short, fire",
        "short, free cell",
        "short, free cell, fire",
        "short, edge",
        "short, edge, fire",
        "short, within, free cell",
    ];
    table.job("cliffs: gridway on ten times the cells", &cases, |table, case| short(table, side, case));
}

fn hard(table: &mut Table, side: usize, question: Question, costs: Costs, moves: Moves) -> Times {
    let (open, walls) = (Board::new("open", side), Board::new("20% walls", side));
    let ((first, last), plain) = (open.corners(), priced(&open, Costs::Fractional));
    let across = Query::between(first, last).moves(moves);
    let unit =
        |searcher: &mut Searcher| searcher.field(&plain, &Query::new().start(first), FieldKind::FromStart);
    match question {
        Question::Route(budget) => {
            let (grid, query) = (priced(&walls, costs), across.breaches(budget));
            against(table, |searcher| searcher.route(&grid, &query), unit)
        }
        Question::Tradeoffs(budget) => {
            let (grid, query) = (priced(&walls, costs), across.breaches(budget));
            against(table, |searcher| searcher.tradeoffs(&grid, &query), unit)
        }
        Question::FromStart => {
            let (grid, query) = (priced(&open, costs), across.fire(last).fire_pace(3.0));
            against(table, |searcher| searcher.field(&grid, &query, FieldKind::FromStart), unit)
        }
        Question::Explain => {
            let (mut board, middle) = (Board::new("60% walls", side), (side / 2, side / 2));
            board.set(middle, FLOOR);
            let (grid, query) = (priced(&board, costs), across.fire(middle));
            against(table, |searcher| searcher.explain(&grid, &query), unit)
        }
    }
}

/// Ends some twenty steps apart, with what the `case` names.
fn short(table: &mut Table, side: usize, case: &str) -> Times {
    let [large, small] = [(10 * side * side).isqrt(), side].map(|side| {
        let mut grid = priced(&Board::new("open", side), Costs::Fractional);
        if case.contains("free cell") {
            grid.set_cost((side - 1, side - 1), 0.0).unwrap();
        }
        grid
    });
    let query = Query::new().start((20, 20));
    let query = if case.contains("edge") { query.goal_edge() } else { query.goal((30, 30)) };
    // Two fires take turns, so that neither's arrival times are kept.
    let queries = [(40, 60), (60, 40)]
        .map(|fire| if case.contains("fire") { query.clone().fire(fire) } else { query.clone() });
    let ask = |grid: &Grid, searcher: &mut Searcher| {
        queries.iter().try_for_each(|query| {
            if case.contains("within") {
                searcher.field(grid, &query.clone().within(100.0), FieldKind::FromStart).map(drop)
            } else {
                searcher.route(grid, query).map(drop)
            }
        })
    };
    against(table, |searcher| ask(&large, searcher), |searcher| ask(&small, searcher))
}
