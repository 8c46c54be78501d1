//! Judge problems as thin adapters over [`gridway`], with generators and a stress runner for them.
//!
//! This crate serves the `gridway` command and is not a stable API.

mod case;
mod draft;
pub mod generate;
mod layout;
mod problem;
mod scanner;
#[cfg(unix)]
pub mod stress;

mod problems {
    include!(concat!(env!("OUT_DIR"), "/problems.rs"));
}

pub use problem::{Limits, Problem};
pub use problems::PROBLEMS;
pub use scanner::Error;
