//! Draws maps, routes, hazards and fields: as text, pictures, animations and an interactive page.
//!
//! This crate serves the `gridway` command and the Python package, and is not a stable API.

pub mod page;
pub mod picture;
mod relief;
mod scene;
pub mod terminal;

pub use scene::{Scene, number};
