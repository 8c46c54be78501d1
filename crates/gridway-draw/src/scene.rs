//! What there is to draw.

use gridway::{Field, Map, Route};

/// A map with what a search found on it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The grid, with the starts, goals and fires that the query used.
    pub map: &'a Map,
    /// When the hazard reaches each cell, if there is one.
    pub arrival: Option<&'a Field>,
    /// The route, if there is one.
    pub route: Option<&'a Route>,
}
