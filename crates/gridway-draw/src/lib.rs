//! Draws maps, routes and hazards.
//!
//! This crate serves the `gridway` command and is not a stable API.

pub mod terminal;
