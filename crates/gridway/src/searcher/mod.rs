//! The way in: checks a query and puts it to the planner.

mod each_start;
mod many;
mod matrix;
mod parallel;
pub(crate) mod queries;
mod resume;
mod snap;
mod views;
