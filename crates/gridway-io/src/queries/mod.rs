//! Lists of starts and goals: Moving AI scenarios, and tables of `row,col,row,col`.

mod columns;
mod rows;
mod stream;

pub use self::rows::Pair;
pub use self::stream::{Queries, QueryStream};
pub(crate) use self::stream::{open, parse};
