//! One file a command.

pub mod batch;
pub mod completions;
mod each_start;
pub mod field;
pub mod generate;
pub mod info;
pub mod judge;
pub mod matrix;
pub mod route;
#[cfg(unix)]
pub mod stress;
pub mod tradeoffs;

/// The exit status.
#[derive(Clone, Copy)]
pub enum Status {
    Done = 0,
    /// No route, or a failing input.
    Negative = 1,
    Error = 2,
    /// What a shell reports after Ctrl-C.
    Interrupted = 130,
}
