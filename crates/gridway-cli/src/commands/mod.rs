//! One file a command.

pub mod batch;
pub mod field;
pub mod judge;
pub mod route;
pub mod tradeoffs;

/// The exit status.
#[derive(Clone, Copy)]
pub enum Status {
    Done = 0,
    NoRoute = 1,
    Error = 2,
}
