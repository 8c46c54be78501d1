//! Links, stairs and closures from tables: on each row, one or two positions and some numbers.

mod closures;
mod form;
mod header;
mod links;
mod positions;
mod table;

pub(crate) use self::closures::read_closures;
pub(crate) use self::links::read_links;
pub use self::table::List;
