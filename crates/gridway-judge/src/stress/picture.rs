//! The case that a solution got wrong, with the right route, in a form that can be drawn.

use gridway::{Cell, Field, FieldKind, Grid, Kind, Map};

use super::trial::Failure;
use crate::Problem;
use crate::draft::{Draft, Rectangle};
use crate::problem::Asked;
use crate::scanner::Result;

/// A map with the right route.
pub struct Picture {
    /// The map, with its start and goal marked.
    pub map: Map,
    /// When the fire reaches each cell, if there is one.
    pub arrival: Option<Field>,
    /// Empty if there is no route.
    pub path: Vec<Cell>,
    /// What a reader needs to know to read it.
    pub caption: String,
}

impl Failure {
    /// The first case whose line of output differs.
    pub fn picture(&self, problem: &Problem) -> Option<Picture> {
        let agreed =
            self.expected.lines().zip(self.got.lines()).take_while(|(right, got)| *right == got.trim_end());
        let (wanted, mut picture) = (agreed.count().min(self.drafts.len() - 1), None);
        let drawn = problem.each_case(self.input.as_bytes(), |asked| {
            if asked.number == wanted + 1 {
                picture = Some(self.picture_of(asked)?);
            }
            Ok(())
        });
        drawn.ok().and(picture)
    }

    fn picture_of(&self, asked: &mut Asked) -> Result<Picture> {
        let (route, mut map) = (asked.route()?, asked.case.map.clone());
        let path = route.as_ref().map_or(Vec::new(), |route| route.path().to_vec());
        let mut caption = String::from(if route.is_some() { "The right route" } else { "There is no route" });
        if self.drafts.len() > 1 {
            caption += &format!(" in case {}", asked.number);
        }
        if map.starts.is_empty() {
            let (rows, cols) = map.grid.shape();
            (map.starts, map.goals) = ((0, 0).into(), (rows - 1, cols - 1).into());
        }
        if let Draft::Zones(zones) = &self.drafts[asked.number - 1] {
            return squeezed(&map.grid, zones, &path, &caption);
        }
        let arrival = if map.fires.is_empty() {
            None
        } else {
            Some(asked.searcher.field(&map.grid, &asked.query, FieldKind::Arrival)?)
        };
        Ok(Picture { arrival, map, path, caption })
    }
}

/// The board with each run of equal rows, and of equal columns, drawn as one.
fn squeezed(grid: &Grid, zones: &[Rectangle], path: &[Cell], caption: &str) -> Result<Picture> {
    let side = grid.shape().0;
    let [rows, cols] = [0, 1].map(|axis| {
        let ends = zones.iter().map(|zone| (zone.corners[axis], zone.corners[axis + 2]));
        let mut firsts: Vec<usize> =
            ends.flat_map(|(a, b)| [a.min(b), a.max(b) + 1]).chain([0, 1, side - 1]).collect();
        firsts.retain(|&first| first < side);
        firsts.sort_unstable();
        firsts.dedup();
        firsts
    });
    let mut map = Map::from(Grid::new(rows.len(), cols.len())?);
    for cell in (0..rows.len()).flat_map(|row| (0..cols.len()).map(move |col| (row, col))) {
        let first = (rows[cell.0], cols[cell.1]);
        map.grid.set_kind(cell, grid.kind(first).unwrap_or(Kind::Blocked))?;
        map.grid.set_cost(cell, grid.cost(first).unwrap_or(0.0))?;
    }
    (map.starts, map.goals) = ((0, 0).into(), (rows.len() - 1, cols.len() - 1).into());
    let band = |firsts: &[usize], line: usize| firsts.partition_point(|&first| first <= line) - 1;
    // Going back and forth inside a band would draw loops that the route does not have.
    let mut squeezed: Vec<Cell> = Vec::new();
    for cell in path.iter().map(|&(row, col)| (band(&rows, row), band(&cols, col))) {
        squeezed.truncate(squeezed.iter().position(|&seen| seen == cell).unwrap_or(squeezed.len()));
        squeezed.push(cell);
    }
    let caption =
        format!("{caption}, with equal lines merged (rows begin at X = {rows:?}, columns at Y = {cols:?})");
    Ok(Picture { map, arrival: None, path: squeezed, caption })
}
