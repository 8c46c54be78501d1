//! What each row of the table does: it calls a kernel, or puts simpler questions to the other rows.
//!
//! A function here may assume that its problem has only the features that its row lists.

pub(super) mod a_star;
pub(super) mod allocation;
pub(super) mod bellman_ford;
pub(super) mod body;
pub(super) mod budget;
pub(super) mod components;
pub(super) mod departures;
pub(super) mod exits;
pub(super) mod few_dear;
pub(super) mod general;
pub(super) mod hazard;
pub(super) mod integer;
pub(super) mod legs;
pub(super) mod one_cost;
pub(super) mod one_way;
mod reach;
pub(super) mod turns;
pub(super) mod uniform;
pub(super) mod wait_or_avoid;
pub(super) mod waiting;
pub(super) mod window;
