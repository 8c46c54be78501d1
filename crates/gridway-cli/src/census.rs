//! Counts of what a map holds.

use gridway::{EVERY_WAY, Kind, Map};

pub struct Census {
    pub floor: usize,
    pub walls: usize,
    pub blocked: usize,
    /// The least and the most, of the cells that are not blocked.
    pub costs: Option<(f64, f64)>,
    pub heights: Option<(f64, f64)>,
    /// How many cells cannot be left in every way, if any are marked.
    pub one_way: Option<usize>,
}

impl Census {
    pub fn of(Map { grid, directions, .. }: &Map) -> Self {
        let one_way =
            directions.as_ref().map(|layer| layer.iter().filter(|&&ways| ways != EVERY_WAY).count());
        let ((rows, cols), mut census) =
            (grid.shape(), Self { floor: 0, walls: 0, blocked: 0, costs: None, heights: None, one_way });
        for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let kind = grid.kind(cell).unwrap_or(Kind::Blocked);
            census.floor += usize::from(kind == Kind::Floor);
            census.walls += usize::from(kind == Kind::Wall);
            census.blocked += usize::from(kind == Kind::Blocked);
            if kind != Kind::Blocked {
                widen(&mut census.costs, grid.cost(cell));
                widen(&mut census.heights, grid.elevation(cell));
            }
        }
        census
    }
}

fn widen(range: &mut Option<(f64, f64)>, value: Option<f64>) {
    if let Some(value) = value {
        *range = Some(range.map_or((value, value), |(least, most)| (least.min(value), most.max(value))));
    }
}
