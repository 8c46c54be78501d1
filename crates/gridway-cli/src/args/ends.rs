//! The flags for starts and goals.

use anyhow::{Context, Result, ensure};
use gridway::{Cell, Cells};
use gridway_io::MapFile;

use super::values::{self, Goal, Point};
use crate::summary;

#[derive(clap::Args)]
#[command(next_help_heading = "Starts and goals")]
pub struct EndArgs {
    /// A start, in place of those marked on the map (repeatable)
    #[arg(long, alias = "start", value_name = "R,C", value_parser = values::cell, allow_hyphen_values = true)]
    from: Vec<Cell>,
    /// A goal, in place of those marked on the map (repeatable); edge means leaving the map
    #[arg(long, alias = "goal", value_name = "R,C|edge", value_parser = values::goal, allow_hyphen_values = true)]
    to: Vec<Goal>,
    /// A start in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y", value_parser = values::point, allow_hyphen_values = true)]
    from_xy: Vec<Point>,
    /// A goal in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y", value_parser = values::point, allow_hyphen_values = true)]
    to_xy: Vec<Point>,
}

impl EndArgs {
    pub fn is_empty(&self) -> bool {
        self.from.is_empty() && self.to.is_empty() && self.from_xy.is_empty() && self.to_xy.is_empty()
    }

    /// Replaces the map's marks. Returns whether the goal is the edge.
    pub fn apply(&self, file: &mut MapFile) -> Result<bool> {
        let located = |flag, points: &[Point]| {
            points.iter().map(|&point| locate(file, flag, point)).collect::<Result<Vec<_>>>()
        };
        let starts: Cells = self.from.iter().copied().chain(located("--from-xy", &self.from_xy)?).collect();
        let given =
            self.to.iter().filter_map(|goal| if let Goal::Cell(cell) = goal { Some(*cell) } else { None });
        let goals: Cells = given.chain(located("--to-xy", &self.to_xy)?).collect();
        let to_edge = self.to.contains(&Goal::Edge);
        ensure!(!to_edge || goals.is_empty(), "--to takes either cells or edge, not both");
        if !starts.is_empty() {
            file.map.starts = starts;
        }
        if to_edge || !goals.is_empty() {
            file.map.goals = goals;
        }
        Ok(to_edge)
    }
}

/// The cell at a point that `flag` gave.
pub fn locate(file: &MapFile, flag: &str, (x, y): Point) -> Result<Cell> {
    let placement = file
        .placement
        .as_ref()
        .with_context(|| format!("{flag} needs a map with coordinates, and this one has none"))?;
    let shape = file.map.grid.shape();
    placement.cell_at((x, y), shape).with_context(|| {
        format!("{flag} {x},{y} is off the map, which has {}", summary::extent(placement, shape))
    })
}
