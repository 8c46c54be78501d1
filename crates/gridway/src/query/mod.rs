//! What to search for: the ends, the rules and the hazard, with every default.

pub(crate) mod builder;
pub(crate) mod closures;
pub(crate) mod directions;
pub(crate) mod end_costs;
pub(crate) mod hazard;
pub(crate) mod keywords;
pub(crate) mod links;
pub(crate) mod part;
mod passage_setters;
pub(crate) mod place;
pub(crate) mod rules;
pub(crate) mod terrain;
mod terrain_setters;
mod traveller_setters;
mod waiting_setters;
