//! Draws maps, routes, hazards and fields: as text, pictures, animations and an interactive page.
//!
//! This crate serves the `gridway` command and the Python package, and is not a stable API.

mod closures;
mod layout;
mod links;
pub mod page;
pub mod picture;
mod relief;
mod scene;
pub mod terminal;
mod timeline;
mod waits;
mod ways;

pub use scene::{Scene, number};
