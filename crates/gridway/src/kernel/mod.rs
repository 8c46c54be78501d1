//! The searches. Each opens with its idea and why that is valid; none decides whether it suits a problem.

pub(crate) mod arrival;
pub(crate) mod clearance;
pub(crate) mod closest;
pub(crate) mod direct;
pub(crate) mod flood;
pub(crate) mod general;
pub(crate) mod integer;
pub(crate) mod pocket;
pub(crate) mod uniform;
pub(crate) mod waypoints;
