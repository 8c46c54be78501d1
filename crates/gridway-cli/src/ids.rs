//! What the starts and the goals are called.

use gridway::{Cell, Cells, Place};
use gridway_io::Id;

/// The ids of a query's starts or goals, parallel to `starts_in_order` or `goals_in_order`. The marks of a map, which
/// may be millions, are not listed: each goes by its number.
#[derive(Default)]
pub struct Ids {
    /// Each with its index in the order given, which counts the places of a file that were left out.
    listed: Vec<(Id, usize)>,
    /// Whether some came from a file, so that their ids tell the user something.
    pub are_from_files: bool,
}

impl Ids {
    /// Adds a place's own id, or else its `index` in the order given.
    pub fn push(&mut self, own: Option<Id>, index: usize) {
        self.listed.push((own.unwrap_or_else(|| numbered(index)), index));
    }

    pub fn get(&self, index: usize) -> Id {
        self.listed.get(index).map_or_else(|| numbered(index), |(id, _)| id.clone())
    }

    /// The place's number in the order given, from 1.
    pub fn position(&self, index: usize) -> usize {
        1 + self.listed.get(index).map_or(index, |&(_, given)| given)
    }

    /// All but those of a map's marks.
    pub fn listed(&self) -> impl Iterator<Item = &Id> {
        self.listed.iter().map(|(id, _)| id)
    }

    /// How many places there are, if these are their `cells`.
    pub fn count(&self, cells: &Cells) -> usize {
        if self.listed.is_empty() { cells.len() } else { self.listed.len() }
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
