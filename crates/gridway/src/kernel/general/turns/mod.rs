//! A* for the cheapest route when turns, starts or goals have a price, with no budget and no hazard.
//!
//! A label is an arrival on a cell with a heading. A cell keeps, for each way of leaving it, the least cost of being
//! *ready* to: that of some arrival, plus its turn. Turning by way of another heading never costs less, so an arrival that
//! is no cheaper than being ready for its own heading improves none, and a label goes on only by the ways for which
//! it is the best. That leaves two or three labels a cell, in place of one for each heading. The estimate includes the turns
//! that it takes to head for the goal.
//!
//! Buckets are not sorted, and ties are broken afterwards, as in [the A* without turns](super::a_star).

mod ground;
mod legs;
mod search;
mod tie_break;

pub(crate) use self::search::{field, route};
