//! Jump point search (Harabor and Grastien): 8 moves over floor of one cost, to one goal.
//!
//! Of all equal routes it follows only those that move diagonally as early as they can, which turn only
//! beside obstacles. A* then runs on those jump points alone. A straight run to the next one is a scan of
//! [words](crate::index::jump_table), and the turn from a diagonal into a straight run is never queued.
//!
//! The pruning needs a diagonal to weigh strictly between one and two straight moves. Weights are integers,
//! and the diagonal's is nudged by one part in 2^44, which makes that so and also breaks ties as the
//! objective asks.

mod nodes;
mod open;
mod path;
mod search;

pub(crate) use self::search::search;
