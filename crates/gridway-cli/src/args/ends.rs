//! The flags for starts and goals.

use anyhow::{Context, Result, ensure};
use gridway::{Cell, Query};
use gridway_io::MapFile;

use super::values::{self, Goal, Point};
use crate::summary;

#[derive(clap::Args)]
#[command(next_help_heading = "Starts and goals")]
pub struct EndArgs {
    /// A start, in place of those marked on the map, and what beginning there adds to the cost (repeatable)
    #[arg(long, alias = "start", value_name = "R,C[:COST]", value_parser = values::start, allow_hyphen_values = true)]
    from: Vec<(Cell, f64)>,
    /// A goal, in place of those marked on the map, and what ending there adds (repeatable); edge means leaving the map
    #[arg(long, alias = "goal", value_name = "R,C[:COST]|edge", value_parser = values::goal, allow_hyphen_values = true)]
    to: Vec<Goal>,
    /// A start in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[:COST]", value_parser = values::priced_point, allow_hyphen_values = true)]
    from_xy: Vec<(Point, f64)>,
    /// A goal in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[:COST]", value_parser = values::priced_point, allow_hyphen_values = true)]
    to_xy: Vec<(Point, f64)>,
}

impl EndArgs {
    pub fn is_empty(&self) -> bool {
        self.from.is_empty() && self.to.is_empty() && self.from_xy.is_empty() && self.to_xy.is_empty()
    }

    /// A query with these ends, or else those marked on the map.
    pub fn query(&self, file: &MapFile) -> Result<Query> {
        let (mut starts, mut goals, mut to_edge) = (self.from.clone(), Vec::new(), false);
        for &(point, cost) in &self.from_xy {
            starts.push((locate(file, "--from-xy", point)?, cost));
        }
        for &goal in &self.to {
            match goal {
                Goal::Cell(cell, cost) => goals.push((cell, cost)),
                Goal::Edge => to_edge = true,
            }
        }
        for &(point, cost) in &self.to_xy {
            goals.push((locate(file, "--to-xy", point)?, cost));
        }
        ensure!(!to_edge || goals.is_empty(), "--to takes either cells or edge, not both");
        let query = match starts.is_empty() {
            true => Query::new().start(file.map.starts.clone()),
            false => Query::new().start_with_costs(starts),
        };
        Ok(match goals.is_empty() {
            true if to_edge => query.goal_edge(),
            true => query.goal(file.map.goals.clone()),
            false => query.goal_with_costs(goals),
        })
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
