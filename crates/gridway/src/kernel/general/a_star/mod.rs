//! A* for the cheapest route over floor of any costs, in time for the cells that it touches and not for the map.
//!
//! The search keeps one number a cell, its least cost, in a [frame](frame) that is filled in a tile at a time. Its
//! [queue](queue) has buckets that are not sorted, so a cell may be improved after its turn, and then has another.
//! It ends when no bucket can hold a cheaper route. The tie-break comes afterwards: a search
//! [back from the goal](tie_break) finds the fewest steps among the moves that lose nothing.
//!
//! On open ground a whole rectangle of routes ties. There the search dives to the goal and leaves the ties unexpanded.
//! It goes back for them only if one of them might save a step.

mod blocks;
mod expansion;
mod frame;
mod label;
mod queue;

mod search;
mod tie_break;

pub(crate) use self::search::{Outcome, search};
