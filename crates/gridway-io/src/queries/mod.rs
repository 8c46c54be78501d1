//! Lists of starts and goals: Moving AI scenarios, and tables of `row,col,row,col` or of coordinates.

mod columns;
mod points;
mod rows;
mod storeys;
mod stream;

pub(crate) use self::rows::Target;
pub use self::rows::{Pair, QueryRow};
pub use self::stream::{Queries, QueryStream};
pub(crate) use self::stream::{open, parse};
