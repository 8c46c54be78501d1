//! Lists of starts and goals: Moving AI scenarios, and tables of `row,col,row,col` or of coordinates.

mod columns;
mod line_reader;
mod pair;
mod points;
mod rows;
mod scenario;
mod storeys;
mod stream;

pub use self::pair::Pair;
pub use self::rows::QueryRow;
pub(crate) use self::rows::Target;
pub use self::stream::{Queries, QueryStream};
pub(crate) use self::stream::{open, parse};
