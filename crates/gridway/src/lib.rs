//! Exact shortest routes on grids where a hazard spreads, walls can be broken and zones cost, in any
//! combination.
//!
//! ```
//! # use gridway::{Map, Query};
//! let map = Map::from_rows(["S.#.G", "..#..", "F...."])?;
//! let query = Query::new().start(map.starts).goal(map.goals).fire(map.fires).breaches(1);
//! assert_eq!(map.grid.route(&query)?.unwrap().breached(), [(0, 2)]);
//! # Ok::<(), gridway::Error>(())
//! ```
//!
//! A [`Grid`] is the map and a [`Query`] states the problem; the crate picks the algorithm. Positions are
//! `(row, col)`, from 0, with row 0 at the top. No route is `Ok(None)`, bad input is an [`Error`], and
//! nothing panics. For many queries, keep a [`Searcher`].

// The layers, lowest first. Each imports only those above it here; docs/architecture.md draws them.
mod simd;

mod base;

mod query;

mod index;

mod grid;

mod answer;

mod model;

mod kernel;

mod plan;

mod searcher;

pub use answer::allocation::Allocation;
pub use answer::explanation::Explanation;
pub use answer::field::{Field, FieldKind};
pub use answer::flow::Flow;
pub use answer::route::Route;
pub use answer::trip::Trip;
pub use base::cause::Cause;
pub use base::cells::{Cell, Cells, Kind};
pub use base::error::Error;
pub use base::heading::Heading;
pub use base::progress::Progress;
pub use grid::builder::{Legend, Map, MapBuilder, Symbol};
pub use grid::building::{Building, Position};
pub use grid::map::Grid;
pub use grid::zone::Zone;
pub use query::builder::Query;
pub use query::closures::Closure;
pub use query::links::Link;
pub use query::place::Place;
pub use query::rules::{Clock, Corners, Minimize, Moves, Pricing, Rules};
pub use query::terrain::{CellSize, Preset, Slope};
pub use searcher::queries::Searcher;
// For gridway's own command and bindings. No promise covers these.
#[doc(hidden)]
pub use {
    answer::field::FIELD_KINDS,
    base::error::Remedy,
    base::heading::EVERY_WAY,
    query::hazard::Hazard,
    query::keywords::{Form, KEYWORDS, Keyword, Topic},
    query::part::{Offer, Part},
    simd::prefer_huge_pages,
};
