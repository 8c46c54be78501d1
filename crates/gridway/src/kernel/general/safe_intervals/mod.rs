//! Safe interval path planning (Phillips and Likhachev, 2011), with labels for the totals that the clock does not read.
//!
//! A cell's time is cut into the intervals in which it is safe. Whoever is in one early can wait there for any later
//! moment of it, so a move is made only at the earliest time that enters each interval of the next cell. A wait is a
//! subtraction, however long. A cell that never closes has one interval, and is searched as it is without closures.
//!
//! ```text
//!   here   ====o=====####=======        o  a label     #  closed
//!               \   \
//!   next   ======o##o=======####        the second label waits, and leaves before its cell closes
//! ```

mod bounds;
pub(crate) mod field;
mod label;
mod routes;
mod search;
mod tie_bound;

pub(crate) use self::bounds::Bounds;
pub(crate) use self::routes::{Best, best, tradeoffs};
pub(crate) use self::tie_bound::tie_bound;
