//! Kernels for maps of one cost, which count moves and never price one.

pub(crate) mod breadth_first;
pub(crate) mod hadlock;
pub(crate) mod jump_points;
pub(crate) mod lockstep;
pub(crate) mod scanline;
pub(crate) mod shortest;
pub(crate) mod wavefront;
