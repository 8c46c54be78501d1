//! The map: a kind and a cost for each cell.

pub(crate) mod builder;
pub(crate) mod building;
pub(crate) mod cost_range;
pub(crate) mod cost_store;
pub(crate) mod costs;
mod derived;
pub(crate) mod distances;
mod elevation;
mod footprint;
mod journal;
pub(crate) mod map;
mod off_limits;
pub(crate) mod relief;
pub(crate) mod view;
pub(crate) mod zone;
