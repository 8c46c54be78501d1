//! Kernels for 4 moves over small whole costs.

pub(crate) mod dial;
pub(crate) mod next_moves;
mod unclaimed;
pub(crate) mod zero_one;
