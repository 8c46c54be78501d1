//! The flags for the traveller's size and habits.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use gridway::{Cell, Cells, Query};
use gridway_io::{Role, footprint};

use super::ends::locate;
use super::loading::Loading;
use super::rules::{RuleArgs, Traveller};
use super::values::{self, Given, Point};

#[derive(clap::Args)]
#[command(next_help_heading = "The traveller")]
pub struct TravellerArgs {
    /// A cell, a rectangle or a file of places to keep off, except where the traveller stands on a start or a goal (repeatable)
    #[arg(long, value_name = "R,C[,R,C]|FILE", value_parser = values::avoided, allow_hyphen_values = true)]
    avoid: Vec<Given<[Cell; 2]>>,
    /// The same in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[,X,Y]", value_parser = values::point_or_rectangle, allow_hyphen_values = true)]
    avoid_xy: Vec<[Point; 2]>,
    #[command(flatten)]
    pub rules: RuleArgs<Traveller>,
}

impl TravellerArgs {
    pub fn files(&self) -> Vec<PathBuf> {
        values::files(&self.avoid).cloned().collect()
    }

    pub fn apply(&self, query: Query, loading: &mut Loading) -> Result<Query> {
        let (mut corners, mut sites) = (Vec::new(), Vec::new());
        for given in &self.avoid {
            match given {
                Given::Value(rectangle) => corners.push(*rectangle),
                Given::File(path, _) => sites.append(&mut loading.places(path, Role::Obstacle)?.sites),
            }
        }
        let Loading { file, memory, .. } = &*loading;
        let (rows, cols) = file.map.grid.shape();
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
        let from_files = sites.iter().flat_map(|site| site.cells.iter());
        let query = query.avoid(rectangles.into_iter().flatten().chain(from_files).collect::<Cells>());
        Ok(self.rules.apply(query))
    }
}

/// The top left and the bottom right of the rectangle around some cells.
fn bounds(cells: &[Cell]) -> [Cell; 2] {
    let around = |[first, last]: [Cell; 2], &(row, col): &Cell| {
        [(first.0.min(row), first.1.min(col)), (last.0.max(row), last.1.max(col))]
    };
    cells.iter().fold([cells[0]; 2], around)
}
