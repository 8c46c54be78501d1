//! What a few links or closures add to a query. Both sides are gridway: with them, and without.

use std::cmp::Ordering;

use gridway::{Cell, Closure, FieldKind, Grid, Kind, Link, Minimize, Query, Route, Searcher};

use crate::maps::scattered;
use crate::table::{Table, Times};

/// How many links or closures a query has.
const FEW: usize = 5;
/// The rows, and the columns, between the ends of a short route.
const SHORT: usize = 40;
/// The larger map's side is so many times the usual one.
const LARGER: usize = 10;
/// A closure on the route begins so many steps before the traveller would come, and lasts as many after.
const DELAY: f64 = 10.0;

#[derive(Clone, Copy)]
enum Rule {
    HelpfulLinks,
    IdleLinks,
    /// On the only way, and shut for a wait of so many steps.
    Gate(usize),
    ClosuresOnRoute,
    ClosuresOffRoute,
    /// The closures on the route, in a field from the start.
    Field,
}

const CASES: [(&str, Rule); 7] = [
    ("helpful links", Rule::HelpfulLinks),
    ("links out of the way", Rule::IdleLinks),
    ("gate, wait of 1", Rule::Gate(1)),
    ("gate, wait of a million", Rule::Gate(1_000_000)),
    ("closures on the route", Rule::ClosuresOnRoute),
    ("closures off the route", Rule::ClosuresOffRoute),
    ("from-start, closures", Rule::Field),
];

pub fn run(side: usize, table: &mut Table) {
    for (name, side, reach) in [
        ("overheads, across 20% walls: gridway with links or closures", side, side - 1),
        ("overheads, short, on 100 times the cells: gridway with links or closures", LARGER * side, SHORT),
    ] {
        let grid = std::cell::LazyCell::new(|| scattered(side));
        table.job(name, &CASES.map(|case| case.0), |table, name| {
            let (_, rule) = CASES.into_iter().find(|case| case.0 == name).unwrap();
            compare(table, grid.clone(), reach, rule)
        });
    }
}

/// Makes floor of the cells within two rows and columns.
fn clear_around(grid: &mut Grid, (row, col): Cell) {
    let last = grid.shape().0 - 1;
    for row in row.saturating_sub(2)..=last.min(row + 2) {
        for col in col.saturating_sub(2)..=last.min(col + 2) {
            grid.set_kind((row, col), Kind::Floor).unwrap();
        }
    }
}

/// Fences in the top left corner, as far as the gate's row.
fn fence(grid: &mut Grid, gate @ (extent, _): Cell) {
    clear_around(grid, gate);
    for cell in (0..=extent).flat_map(|at| [(extent, at), (at, extent)]).filter(|&cell| cell != gate) {
        grid.set_kind(cell, Kind::Blocked).unwrap();
    }
}

/// The route is from the top left corner to the cell `reach` rows and columns away.
fn compare(table: &mut Table, mut grid: Grid, reach: usize, rule: Rule) -> Times {
    let (gate, last) = ((reach / 2, reach / 4), grid.shape().0 - 1);
    // Pairs of cells in the top right corner.
    let aside: Vec<(Cell, Cell)> = (0..FEW).map(|at| ((at, last), (at + FEW, last - FEW))).collect();
    aside
        .iter()
        .flat_map(|&(from, to)| [from, to])
        .for_each(|cell| grid.set_kind(cell, Kind::Floor).unwrap());
    clear_around(&mut grid, (reach, reach));
    if matches!(rule, Rule::Gate(_)) {
        fence(&mut grid, gate);
    }
    let plain = Query::between((0, 0), (reach, reach)).minimize(Minimize::Steps);
    let route = grid.route(&plain).unwrap().expect("the ends are joined");
    let (path, gap) = (route.path(), route.steps() / (FEW + 1));
    // The times, which are also the places in the path, of a few evenly spaced cells.
    let stops = (1..=FEW).map(|stop| stop * gap);

    let query = plain.clone();
    let query = match rule {
        Rule::HelpfulLinks => query.link(stops.map(|time| Link::new(path[time], path[time + gap / 2]))),
        Rule::IdleLinks => query.link(aside.iter().map(|&(from, to)| Link::new(from, to))),
        Rule::Gate(wait) => {
            let arrival = path.iter().position(|&cell| cell == gate).expect("the gate is the only way");
            query.closed([Closure::new(gate, 0.0, (arrival + wait) as f64)])
        }
        Rule::ClosuresOnRoute | Rule::Field => {
            query.closed(stops.map(|time| Closure::new(path[time], time as f64 - DELAY, time as f64 + DELAY)))
        }
        Rule::ClosuresOffRoute => {
            query.closed(aside.iter().map(|&(_, cell)| Closure::new(cell, 0.0, path.len() as f64)))
        }
    };
    match rule {
        Rule::Field if reach < last => {
            fields(table, &grid, [query, plain].map(|query| query.within(path.len() as f64)))
        }
        Rule::Field => fields(table, &grid, [query, plain]),
        _ => routes(table, &grid, [query, plain], rule),
    }
}

fn routes(table: &mut Table, grid: &Grid, queries: [Query; 2], rule: Rule) -> Times {
    let [with, without] = queries.map(|query| {
        let mut searcher = Searcher::new();
        move || searcher.route(grid, &query).unwrap().expect("the ends are joined")
    });
    table.race_by(with, without, |with: Route, without: Route| {
        let order = with.steps().cmp(&without.steps());
        match rule {
            Rule::HelpfulLinks => assert_eq!(order, Ordering::Less),
            Rule::IdleLinks | Rule::ClosuresOffRoute => assert_eq!(order, Ordering::Equal),
            Rule::Gate(wait) => assert_eq!(with.steps(), without.steps() + wait),
            Rule::ClosuresOnRoute | Rule::Field => {
                assert!((without.steps()..=without.steps() + DELAY as usize).contains(&with.steps()));
            }
        }
    })
}

fn fields(table: &mut Table, grid: &Grid, queries: [Query; 2]) -> Times {
    let closed = queries[0].closures()[0];
    let [with, without] = queries.map(|query| {
        let mut searcher = Searcher::new();
        move || searcher.field(grid, &query, FieldKind::FromStart).unwrap()
    });
    table.race_by(with, without, |with, without| {
        let opening = closed.times().1;
        assert_eq!(
            [with, without].map(|field| field.get(closed.cell())),
            [Some(opening), Some(opening - DELAY)]
        );
    })
}
