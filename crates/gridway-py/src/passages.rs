//! Links, one-way cells and closures, shared between the queries that give the same ones. So they are sorted once, and
//! the routes that keep them for their pictures do not each hold a copy.

use std::cell::RefCell;
use std::sync::Arc;

use gridway::{Cell, Closure, Link, Query};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::arrays::shape_of;

thread_local! {
    /// Those of this thread's latest query that had any.
    static LATEST: RefCell<Option<Arc<Passages>>> = const { RefCell::new(None) };
}

type Table<'py> = Option<PyReadonlyArray2<'py, f64>>;
type Ways<'a> = Option<((usize, usize), &'a [u8])>;

/// The links and the stairs, each two cells and a cost; the closures, each a cell and two times; and the directions.
/// Python has checked that rows and columns are whole and not negative.
#[derive(FromPyObject)]
pub struct GivenPassages<'py>(Table<'py>, Table<'py>, Table<'py>, Option<PyReadonlyArray2<'py, u8>>);

pub struct Passages {
    /// It holds them and their period, and nothing else.
    pub query: Query,
    ways: Option<((usize, usize), Vec<u8>)>,
}

fn rows<'a, const WIDTH: usize>(table: &'a Table) -> PyResult<&'a [[f64; WIDTH]]> {
    let Some(table) = table else { return Ok(&[]) };
    Ok(table.as_slice()?.as_chunks().0)
}

fn cell(row: f64, col: f64) -> Cell {
    (row as usize, col as usize)
}

fn links_in(rows: &[[f64; 5]], new: fn(Cell, Cell) -> Link) -> impl Iterator<Item = Link> + Clone {
    rows.iter().map(move |row| new(cell(row[0], row[1]), cell(row[2], row[3])).with_cost(row[4]))
}

impl Passages {
    /// This thread's latest if they are the same, or else new ones, which take their place.
    pub fn shared(given: &GivenPassages, period: Option<f64>) -> PyResult<Arc<Self>> {
        let GivenPassages(one_way, stairs, closed, directions) = given;
        let links = links_in(rows(one_way)?, Link::new).chain(links_in(rows(stairs)?, Link::stairs));
        let closures =
            rows(closed)?.iter().map(|&[row, col, from, until]| Closure::new(cell(row, col), from, until));
        let ways: Ways = match directions {
            Some(layer) => Some((shape_of(layer), layer.as_slice()?)),
            None => None,
        };
        let latest = LATEST.take().filter(|latest| {
            latest.query.rules().period == period
                && latest.query.links().iter().copied().eq(links.clone())
                && latest.query.closures().iter().copied().eq(closures.clone())
                && latest.ways.as_ref().map(|(shape, own)| (*shape, &own[..])) == ways
        });
        let passages = latest.unwrap_or_else(|| {
            let mut query = Query::new().link(links);
            if let Some(period) = period {
                query = query.period(period);
            }
            if let Some((shape, ways)) = ways {
                query = query.directions(shape, ways);
            }
            let ways = ways.map(|(shape, ways)| (shape, ways.to_vec()));
            Arc::new(Self { query: query.closed(closures), ways })
        });
        LATEST.set(Some(Arc::clone(&passages)));
        Ok(passages)
    }

    /// Lets go of this thread's latest.
    pub fn forget() {
        let _ = LATEST.try_with(RefCell::take);
    }
}
