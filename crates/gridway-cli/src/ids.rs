//! What the starts and the goals are called.

use gridway::{Cell, Place};
use gridway_io::Id;

/// The ids of a query's starts or goals, parallel to `starts_in_order` or `goals_in_order`. The marks of a map, which
/// may be millions, are not listed: each goes by its number.
#[derive(Default)]
pub struct Ids {
    listed: Vec<Id>,
    /// Whether some came from a file, so that their ids tell the user something.
    pub are_from_files: bool,
}

impl Ids {
    /// Adds a place's own id, or else its `index` in the order given.
    pub fn push(&mut self, own: Option<Id>, index: usize) {
        self.listed.push(own.unwrap_or_else(|| numbered(index)));
    }

    pub fn get(&self, index: usize) -> Id {
        self.listed.get(index).cloned().unwrap_or_else(|| numbered(index))
    }

    /// That of the cheapest of the `places` that hold a cell, and of those the first.
    pub fn at(&self, cell: Cell, places: &[Place]) -> Option<Id> {
        let holding = places.iter().enumerate().filter(|(_, place)| place.cells().contains(cell));
        holding.min_by(|(_, a), (_, b)| a.cost().total_cmp(&b.cost())).map(|(index, _)| self.get(index))
    }
}

fn numbered(index: usize) -> Id {
    Id::Number(index as f64 + 1.0)
}
