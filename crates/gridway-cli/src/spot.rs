//! A position as the user writes and reads it.

use std::fmt;

use gridway::Cell;
use serde::{Serialize, Serializer};

/// In a map's own coordinates.
pub type Point = (f64, f64);

/// A cell or a point of the map, or of one of its storeys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot<T = Cell> {
    pub storey: Option<usize>,
    pub at: T,
}

impl Spot {
    /// As a flag takes it, for tables.
    pub fn bare(self) -> String {
        self.joined(",")
    }

    fn joined(self, comma: &str) -> String {
        match (self.storey, self.at) {
            (Some(storey), (row, col)) => format!("{storey}{comma}{row}{comma}{col}"),
            (None, (row, col)) => format!("{row}{comma}{col}"),
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})", self.joined(", "))
    }
}

impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.storey {
            Some(storey) => (storey, self.at.0, self.at.1).serialize(serializer),
            None => self.at.serialize(serializer),
        }
    }
}
