//! Fields that are put together from parts of the map, which pass values on, against the naive solver.

use gridway::{Closure, Error, FieldKind, Grid, Link, Offer, Part, Query, Searcher};

use crate::case::Case;
use crate::check::is_close;
use crate::generate::Maker;
use crate::naive;
use crate::seeds::seeds;

/// Every move lies within one part if they share so many rows and columns.
const OVERLAP: usize = 2;

/// Four overlapping quarters take turns. Each is offered whatever the others have found that is better than its own.
fn in_quarters(case: &Case, kind: FieldKind, searcher: &mut Searcher) -> Result<Vec<f64>, Error> {
    let (grid, query, sign) =
        (case.grid(), case.query(), if kind == FieldKind::LeaveBy { -1.0 } else { 1.0 });
    let halves = |size: usize| [0..(size / 2 + OVERLAP).min(size), size / 2..size];
    let quarters = halves(case.rows()).map(|rows| halves(case.cols()).map(|cols| [rows.clone(), cols]));
    let mut best: Vec<_> =
        case.cells().map(|cell| Offer { cell, value: sign * f64::INFINITY, elapsed: 0.0 }).collect();
    let mut known = vec![vec![sign * f64::INFINITY; best.len()]; 4];
    let mut has_gained = true;
    while std::mem::take(&mut has_gained) {
        for (inner, known) in quarters.as_flattened().iter().zip(&mut known) {
            let is_inner = |(row, col)| inner[0].contains(&row) && inner[1].contains(&col);
            let better = best.iter().zip(&*known).filter(|(offer, own)| sign * offer.value < sign * **own);
            let offers: Vec<Offer> =
                better.map(|(offer, _)| *offer).filter(|offer| is_inner(offer.cell)).collect();
            let part = Part { inner: inner.clone(), known: Some(known), offers: &offers, head_start: 0.0 };
            let (field, elapsed) = searcher.resume(&grid, &query, kind, &part)?;
            field.copy_to(known);
            for (offer, &value) in best.iter_mut().zip(&*known) {
                assert!(is_inner(offer.cell) || value == sign * f64::INFINITY, "{:?}\n{case}", offer.cell);
                if sign * value < sign * offer.value {
                    let elapsed = elapsed.as_ref().and_then(|elapsed| elapsed.get(offer.cell)).unwrap_or(0.0);
                    (*offer, has_gained) = (Offer { value, elapsed, ..*offer }, true);
                }
            }
        }
    }
    let is_blank = |(row, col): (usize, usize)| kind != FieldKind::FromStart && case.kinds[row][col] == b'#';
    Ok(best.iter().map(|best| if is_blank(best.cell) { sign * f64::INFINITY } else { best.value }).collect())
}

#[test]
fn quarters_that_pass_values_on_give_the_whole_field() {
    let mut searcher = Searcher::new();
    for seed in seeds(1000) {
        let mut case = Maker::new(seed, 36).everything().budget(&[0, usize::MAX]).case.without_waiting();
        (case.traveller.turn_cost, case.passages.links) = (0.0, Vec::new());
        if case.traveller.limits.as_ref().is_some_and(|limits| limits.snap > 0.0) {
            continue;
        }
        let (kind, expected) = match seed % 4 {
            0 => {
                case.objective %= 2;
                case.cost_clock = case.objective == 0;
                (FieldKind::FromStart, naive::from_start(&case))
            }
            1 => {
                case = case.without_hazard();
                (FieldKind::ToGoal, naive::to_goal(&case))
            }
            2 => (FieldKind::LeaveBy, naive::leave_by(&case)),
            _ => {
                case.layer = None;
                (
                    FieldKind::Arrival,
                    naive::arrival(&case).iter().flatten().map(|time| time.float()).collect(),
                )
            }
        };
        let found = in_quarters(&case, kind, &mut searcher).unwrap_or_else(|error| panic!("{error}\n{case}"));
        for ((cell, value), wanted) in case.cells().zip(found).zip(expected) {
            assert!(is_close(value, wanted), "seed {seed}: {value} at {cell:?}, not {wanted}\n{case}");
        }
    }
}

#[test]
fn what_cannot_cross_is_refused_by_name() {
    let (grid, plain) = (Grid::new(3, 3).unwrap(), Query::between((0, 0), (2, 2)));
    let part = Part { inner: [0..3, 0..3], known: None, offers: &[], head_start: 0.0 };
    for (query, name) in [
        (plain.clone().breaches(100), "a budget"),
        (plain.clone().turn_cost(1.0), "a turn cost"),
        (plain.clone().snap(1.0), "snap"),
        (plain.clone().link([Link::new((0, 0), (2, 0))]), "links"),
        (plain.clone().closed([Closure::new((1, 1), 0.0, 1.0)]), "closures"),
        (plain.clone().fire((2, 0)), "the clock"),
    ] {
        let error = Searcher::new().resume(&grid, &query, FieldKind::FromStart, &part).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_part_is_searched_again_only_where_an_offer_gains() {
    let (grid, query, mut searcher) =
        (Grid::new(600, 600).unwrap(), Query::new().start((0, 0)), Searcher::new());
    let part = Part { inner: [0..600, 0..600], known: None, offers: &[], head_start: 0.0 };
    let known: Vec<f64> =
        searcher.resume(&grid, &query, FieldKind::FromStart, &part).unwrap().0.iter().collect();
    // Only a long search reports, and is stopped.
    searcher.on_progress(|_| std::ops::ControlFlow::Break(()));
    assert_eq!(searcher.resume(&grid, &query, FieldKind::FromStart, &part).err(), Some(Error::Cancelled));
    let offers = [Offer { cell: (599, 599), value: 1190.0, elapsed: 0.0 }];
    let part = Part { known: Some(&known), offers: &offers, ..part };
    let (field, _) = searcher.resume(&grid, &query, FieldKind::FromStart, &part).unwrap();
    assert_eq!([596, 595, 594].map(|col| field.get((599, col)).unwrap()), [1193.0, 1194.0, 1193.0]);
}
