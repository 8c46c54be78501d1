//! The flags for the traveller's size and habits.

use anyhow::{Result, ensure};
use gridway::{Cell, Cells, Query};
use gridway_io::{MapFile, footprint};

use super::ends::locate;
use super::rules::{RuleArgs, Traveller};
use super::values::{self, Point};
use crate::memory::Memory;

#[derive(clap::Args)]
#[command(next_help_heading = "The traveller")]
pub struct TravellerArgs {
    /// A cell or a rectangle to keep off, except where the traveller stands on a start or a goal (repeatable)
    #[arg(long, value_name = "R,C[,R,C]", value_parser = values::cell_or_rectangle, allow_hyphen_values = true)]
    avoid: Vec<[Cell; 2]>,
    /// The same in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[,X,Y]", value_parser = values::point_or_rectangle, allow_hyphen_values = true)]
    avoid_xy: Vec<[Point; 2]>,
    #[command(flatten)]
    pub rules: RuleArgs<Traveller>,
}

impl TravellerArgs {
    pub fn apply(&self, query: Query, file: &MapFile, memory: Memory) -> Result<Query> {
        let ((rows, cols), mut corners) = (file.map.grid.shape(), self.avoid.clone());
        for &[point @ (x, y), opposite @ (other_x, other_y)] in &self.avoid_xy {
            // On a map that is turned, the other two corners reach farther.
            let points = [point, opposite, (x, other_y), (other_x, y)];
            let cells = points
                .into_iter()
                .map(|point| locate(file, "--avoid-xy", point))
                .collect::<Result<Vec<_>>>()?;
            corners.push(bounds(&cells));
        }
        let (mut rectangles, mut spans) = (Vec::new(), 0usize);
        for [(top, left), (bottom, right)] in corners.iter().map(|corners| bounds(corners)) {
            ensure!(
                top < rows && left < cols,
                "--avoid ({top}, {left}) is outside the map, which has {rows} rows and {cols} columns; positions \
                 are (row, col), from 0"
            );
            let (bottom, right) = (bottom.min(rows - 1), right.min(cols - 1));
            spans = spans.saturating_add((bottom + 1 - top) * (right / 64 + 1 - left / 64));
            rectangles.push((top..=bottom).flat_map(move |row| (left..=right).map(move |col| (row, col))));
        }
        if spans > 0 {
            // The list grows by doubling.
            memory.holding_map(&file.map).admit("--avoid", spans.saturating_mul(2 * footprint::SPAN))?;
        }
        let query = query.avoid(rectangles.into_iter().flatten().collect::<Cells>());
        self.rules.apply(query, file.placement.as_ref())
    }
}

/// The top left and the bottom right of the rectangle around some cells.
fn bounds(cells: &[Cell]) -> [Cell; 2] {
    let around = |[first, last]: [Cell; 2], &(row, col): &Cell| {
        [(first.0.min(row), first.1.min(col)), (last.0.max(row), last.1.max(col))]
    };
    cells.iter().fold([cells[0]; 2], around)
}
