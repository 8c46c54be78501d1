//! The way in: checks a query and puts it to the planner.

mod parallel;
pub(crate) mod queries;
mod snap;
mod views;
