//! The planner: one ordered [table] of kernels, of which the first that supports a problem answers it.

pub(crate) mod causes;
pub(crate) mod nearest;
mod planner;
pub(crate) mod questions;
pub(crate) mod report;
pub(crate) mod resume;
mod rows;
pub(crate) mod session;
pub(crate) mod sharing;
mod table;
