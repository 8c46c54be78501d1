//! Judge problems as files that put a question to [`gridway`], with generators and a stress runner for them.
//!
//! This crate serves the `gridway` command and is not a stable API.

// Some of what a problem can say is asked only by `stress`, which needs Unix.
#![cfg_attr(not(unix), allow(dead_code))]

mod built_in;
mod error;
mod file;
mod formula;
pub mod generate;
mod json;
mod layout;
mod problem;
mod promises;
mod question;
#[cfg(unix)]
pub mod stress;
mod text;

pub use built_in::{BuiltIn, PROBLEMS};
pub use error::Error;
pub use problem::{Limits, Problem};
