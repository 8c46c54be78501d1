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

mod bits;
mod block;
mod cells;
mod error;
mod explanation;
mod field;
mod flow;
mod grid;
mod hazard;
mod kernels;
mod machine;
mod memory;
mod parallel;
mod plan;
mod prices;
mod problem;
mod query;
mod route;
mod searcher;
mod validate;
mod window;

pub use cells::{Cell, Cells};
pub use error::Error;
pub use explanation::Explanation;
pub use field::{Field, FieldKind};
pub use flow::Flow;
pub use grid::builder::{Legend, Map, MapBuilder, Symbol};
pub use grid::zone::Zone;
pub use grid::{Grid, Kind};
pub use query::{Clock, Corners, Minimize, Moves, Pricing, Query};
pub use route::Route;
pub use searcher::Searcher;
