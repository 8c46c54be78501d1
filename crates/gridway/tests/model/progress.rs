//! Long searches report on themselves and can be cancelled.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use gridway::{Error, FieldKind, Grid, Kind, Minimize, Moves, Query, Searcher};

use crate::check::plan;

const SIDE: usize = 520;

/// With scattered walls.
fn grid(cost_of: fn(&mut fastrand::Rng) -> f64) -> Grid {
    let (mut grid, mut random) = (Grid::new(SIDE, SIDE).unwrap(), fastrand::Rng::with_seed(1));
    let costs: Vec<f64> = (0..SIDE * SIDE).map(|_| cost_of(&mut random)).collect();
    grid.set_costs((SIDE, SIDE), &costs).unwrap();
    let walls: Vec<_> =
        (0..SIDE * SIDE / 5).map(|_| (random.usize(3..SIDE - 3), random.usize(..SIDE))).collect();
    grid.paint_kind(walls, Kind::Wall).unwrap();
    grid
}

type Question = fn(&mut Searcher, &Grid, &Query) -> Result<(), Error>;

#[test]
fn every_long_search_can_be_cancelled_and_leaves_the_searcher_usable() {
    let (one, whole, fractions) =
        (grid(|_| 1.0), grid(|random| random.u8(1..9).into()), grid(|random| 1.0 + random.f64()));
    let across = Query::between((0, 0), (SIDE - 1, SIDE - 1));
    let burning = across.clone().fire((SIDE - 1, 0)).fire_pace(9.0);
    let route: Question = |searcher, grid, query| searcher.route(grid, query).map(drop);
    let field: Question = |searcher, grid, query| searcher.field(grid, query, FieldKind::FromStart).map(drop);
    let leave_by: Question =
        |searcher, grid, query| searcher.field(grid, query, FieldKind::LeaveBy).map(drop);
    let (mut searcher, mut stopped) = (Searcher::new(), BTreeSet::new());
    searcher.on_progress(|_| ControlFlow::Break(()));
    for (question, grid, query) in [
        (field, &one, across.clone()),
        (field, &whole, across.clone()),
        (field, &fractions, across.clone()),
        (field, &fractions, burning.clone()),
        (leave_by, &one, across.clone()),
        (route, &fractions, across.clone()),
        (route, &fractions, across.clone().minimize(Minimize::Steps)),
        (route, &one, across.clone().breaches(9).moves(Moves::Eight)),
    ] {
        assert_eq!(question(&mut searcher, grid, &query), Err(Error::Cancelled), "{}", searcher.last_plan());
        stopped.insert(plan(&searcher));
        let short = Query::between((0, 0), (2, 9));
        assert_eq!(searcher.route(grid, &short), grid.route(&short));
    }
    assert!(stopped.len() >= 7, "{stopped:?}");
}

#[test]
fn progress_rises_to_about_a_visit_a_cell_in_a_field() {
    let (mut searcher, reports) = (Searcher::new(), Arc::new(Mutex::new(Vec::new())));
    let log = Arc::clone(&reports);
    searcher.on_progress(move |progress| {
        log.lock().unwrap().push(progress.visits as f64 / progress.cells as f64);
        ControlFlow::Continue(())
    });
    searcher
        .field(&grid(|random| 1.0 + random.f64()), &Query::new().start((0, 0)), FieldKind::FromStart)
        .unwrap();
    let reports = reports.lock().unwrap();
    assert!(
        reports.len() > 2 && reports.is_sorted() && (0.6..1.2).contains(&reports[reports.len() - 1]),
        "{reports:?}"
    );
}
