//! Cells that only the hazard may enter.

use gridway::{Cause, Cells, Error, FieldKind, Grid, Kind, Query, Searcher, Zone};

use crate::check::routes;
use crate::generate::Maker;

#[test]
fn a_fire_passes_where_the_traveller_may_not() {
    routes(600, &["breadth-first", "jump-points"], |seed| {
        Maker::new(seed, 500).ends().maybe(Maker::diagonals).fires().off_limits()
    });
}

#[test]
fn an_edit_replaces_the_limit_and_is_seen_by_a_kept_searcher() {
    let (mut searcher, query) = (Searcher::new(), Query::new().fire((0, 0)).goal((0, 4)));
    let mut arrival = |grid: &Grid| {
        searcher.field(grid, &query, FieldKind::LeaveBy).unwrap().get((0, 4)).filter(|time| time.is_finite())
    };
    let mut grid = Grid::new(1, 5).unwrap();
    grid.keep_out([(0, 0), (0, 2)]).unwrap();
    grid.keep_out((0, 2)).unwrap();
    assert_eq!((grid.off_limits()[0].clone(), arrival(&grid)), ([(0, 0), (0, 2)].into(), Some(4.0)));
    grid.set_kind((0, 2), Kind::Floor).unwrap();
    assert_eq!((grid.off_limits()[0].clone(), arrival(&grid)), ((0, 0).into(), Some(4.0)));
    grid.keep_out((0, 2)).unwrap();
    grid.add_zones(&[Zone::blocked((0, 2), (0, 2))]).unwrap();
    assert_eq!((grid.off_limits()[0].clone(), arrival(&grid)), ((0, 0).into(), None));
}

#[test]
fn a_wall_that_is_kept_out_stops_both() {
    let mut grid = Grid::new(1, 3).unwrap();
    grid.set_kind((0, 1), Kind::Wall).unwrap();
    grid.keep_out((0, 1)).unwrap();
    assert_eq!(grid.route(&Query::between((0, 0), (0, 2)).any_breaches()), Ok(None));
    assert_eq!(
        grid.field(&Query::new().fire((0, 0)), FieldKind::Arrival).unwrap().get((0, 2)),
        Some(f64::INFINITY)
    );
}

#[test]
fn bad_limits_and_starts_are_errors() {
    let mut grid = Grid::new(2, 3).unwrap();
    assert!(matches!(grid.keep_out([(0, 0), (0, 3)]), Err(Error::Outside { cell: (0, 3), .. })));
    assert!(grid.set_clearance(-1.0).is_err() && grid.set_resolution((0.0, 1.0)).is_err());
    assert!(grid.off_limits().iter().all(Cells::is_empty));
    grid.keep_out((0, 0)).unwrap();
    let error = grid.route(&Query::between((0, 0), (1, 1))).unwrap_err();
    assert!(matches!(error, Error::NotFloor { kind: Kind::Blocked, cause: Cause::KeepOut, .. }), "{error}");
}
