//! Tables that a grid keeps for later queries. They are made from planes, and know nothing of searches.

pub(crate) mod cheapest;
pub(crate) mod components;
pub(crate) mod connections;
pub(crate) mod jump_table;
pub(crate) mod kept;
pub(crate) mod tables;
