//! Judge problems as thin adapters over [`gridway`].
//!
//! This crate serves the `gridway` command and is not a stable API.

mod layout;
mod problem;
mod scanner;

mod problems {
    include!(concat!(env!("OUT_DIR"), "/problems.rs"));
}

pub use problem::Problem;
pub use problems::PROBLEMS;
pub use scanner::Error;
