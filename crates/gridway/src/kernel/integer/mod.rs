//! Kernels for 4 moves over small whole costs.

pub(crate) mod dial;
mod unclaimed;
pub(crate) mod zero_one;
