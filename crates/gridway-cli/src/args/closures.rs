//! The flags for cells that are closed for a while.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{Closure, Query};
use gridway_io::Reader;

use super::positions::{self, Corners, Given, Times};
use super::stack::Stack;
use crate::spot::Point;

/// A closure is listed here, and by the query as given, sorted and without those that add nothing.
const BYTES_A_CLOSURE: usize = 6 * size_of::<Closure>();

#[derive(clap::Args)]
pub struct ClosureArgs {
    /// A cell or a rectangle that is unsafe from one time until another, either of which may be infinite; or a CSV
    /// of cells. The traveller may then wait (repeatable)
    #[arg(long, value_name = "R,C[,R,C]@FROM:UNTIL|FILE", value_parser = positions::closure, allow_hyphen_values = true)]
    closed: Vec<Given<(Corners, Times)>>,
    /// The same in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[,X,Y]@FROM:UNTIL", value_parser = positions::closure_points, allow_hyphen_values = true)]
    closed_xy: Vec<(Corners<Point>, Times)>,
}

impl ClosureArgs {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        positions::files(&self.closed)
    }

    pub fn apply(&self, query: Query, stack: &mut Stack) -> Result<Query> {
        let (mut closures, mut areas) = (Vec::new(), Vec::new());
        for given in &self.closed {
            match given {
                Given::Value((corners, times)) => {
                    areas.push((stack.rectangle("--closed", *corners)?, *times))
                }
                Given::File(listed) => {
                    closures.append(&mut stack.table(&listed.path, Reader::read_closures)?)
                }
            }
        }
        for &(corners, times) in &self.closed_xy {
            areas.push((stack.rectangle_at("--closed-xy", corners)?, times));
        }
        let count = areas.iter().fold(closures.len(), |count, (area, _)| count.saturating_add(area.count()));
        if count == 0 {
            return Ok(query);
        }
        stack.loading.hold("--closed", count.saturating_mul(BYTES_A_CLOSURE))?;
        for (area, (from, until)) in areas {
            closures.extend(area.cells().map(|cell| Closure::new(cell, from, until)));
        }
        Ok(query.closed(closures))
    }
}
