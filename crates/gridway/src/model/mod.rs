//! A query on a grid, as kernels and the planner see it.

pub(crate) mod beeline;
pub(crate) mod cell_costs;
pub(crate) mod deadlines;
pub(crate) mod edge;
pub(crate) mod fan;
pub(crate) mod features;
pub(crate) mod prices;
pub(crate) mod problem;
pub(crate) mod route_totals;
mod slopes;
pub(crate) mod space;
pub(crate) mod timetable;
mod topography;
pub(crate) mod validate;
