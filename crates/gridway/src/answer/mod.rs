//! What searches return: plain data.

pub(crate) mod allocation;
pub(crate) mod explanation;
pub(crate) mod field;
pub(crate) mod flow;
pub(crate) mod route;
mod sheet;
pub(crate) mod trip;
