//! The searches. Each opens with its idea and why that is valid; none decides whether it suits a problem.

pub(crate) mod arrival;
pub(crate) mod direct;
pub(crate) mod general;
pub(crate) mod integer;
pub(crate) mod uniform;
