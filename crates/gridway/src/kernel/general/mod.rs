//! Kernels for any costs. All but the two A* take their moves from a [`Space`](crate::model::space::Space), and so obey every rule.

pub(crate) mod a_star;
mod bands;
pub(crate) mod bellman_ford;
pub(crate) mod departures;
pub(crate) mod dijkstra;
pub(crate) mod headings;
pub(crate) mod heuristic;
mod label;
mod label_queue;
mod label_search;
pub(crate) mod label_setting;
pub(crate) mod lagrangian;
pub(crate) mod leave_by;
pub(crate) mod next_moves;
pub(crate) mod owners;
mod radix_heap;
mod ring;
pub(crate) mod safe_intervals;
pub(crate) mod spread;
pub(crate) mod turns;
