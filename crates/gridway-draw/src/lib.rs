//! Draws maps, routes and hazards.
//!
//! This crate serves the `gridway` command and is not a stable API.

mod scene;
pub mod terminal;

pub use scene::Scene;
