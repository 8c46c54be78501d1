//! The flags for starts and goals.

use anyhow::{Context, Result, ensure};
use gridway::{Cell, Cells, Query};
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

    /// A query with these ends, or else those marked on the map.
    pub fn query(&self, file: &MapFile) -> Result<Query> {
        let (mut starts, mut goals, mut to_edge) = (self.from.clone(), Vec::new(), false);
        for &point in &self.from_xy {
            starts.push(locate(file, "--from-xy", point)?);
        }
        for &goal in &self.to {
            match goal {
                Goal::Cell(cell) => goals.push(cell),
                Goal::Edge => to_edge = true,
            }
        }
        for &point in &self.to_xy {
            goals.push(locate(file, "--to-xy", point)?);
        }
        ensure!(!to_edge || goals.is_empty(), "--to takes either cells or edge, not both");
        let or_marked =
            |given: Vec<Cell>, marked: &Cells| if given.is_empty() { marked.clone() } else { given.into() };
        let query = Query::new().start(or_marked(starts, &file.map.starts));
        Ok(if to_edge { query.goal_edge() } else { query.goal(or_marked(goals, &file.map.goals)) })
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
