//! One file a command.

pub mod judge;
pub mod route;

/// The exit status.
#[derive(Clone, Copy)]
pub enum Status {
    Done = 0,
    NoRoute = 1,
    Error = 2,
}
