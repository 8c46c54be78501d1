//! Links, stairs and one-way cells for the naive solver.

use gridway::{Link, Query};

use crate::case::{Case, Cell};

#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub from: Cell,
    pub to: Cell,
    pub cost: f64,
    pub is_stairs: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Passages {
    pub links: Vec<Passage>,
    pub directions: Option<Vec<Vec<u8>>>,
}

impl Passages {
    pub fn add_to(&self, mut query: Query, case: &Case) -> Query {
        if let Some(directions) = &self.directions {
            query = query.directions((case.rows(), case.cols()), &directions.concat());
        }
        query.link(self.links.iter().map(|link| {
            let kind = if link.is_stairs { Link::stairs } else { Link::new };
            kind(link.from, link.to).with_cost(link.cost)
        }))
    }

    /// Those that leave a cell, with stairs turned the right way.
    pub fn leaving(&self, cell: Cell) -> impl Iterator<Item = Passage> {
        self.links.iter().filter_map(move |&link| match link {
            _ if link.from == cell => Some(link),
            _ if link.to == cell && link.is_stairs => Some(Passage { from: cell, to: link.from, ..link }),
            _ => None,
        })
    }

    fn ways_out(&self, (row, col): Cell) -> u8 {
        self.directions.as_ref().map_or(15, |ways| ways[row][col])
    }

    pub fn is_one_way(&self, cell: Cell) -> bool {
        self.ways_out(cell) != 15
    }

    /// Whether a cell may be left by this change of row and of column.
    pub fn allow(&self, cell: Cell, (down, right): (isize, isize)) -> bool {
        let needs = [(right > 0, 1), (down > 0, 2), (right < 0, 4), (down < 0, 8)];
        needs.into_iter().all(|(is_needed, way)| !is_needed || self.ways_out(cell) & way != 0)
    }
}
