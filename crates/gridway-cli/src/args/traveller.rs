//! The flags for the traveller's size and habits.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{Cells, Query};
use gridway_io::{Role, footprint};

use super::positions::{self, Corners, Given};
use super::rules::{RuleArgs, Traveller};
use super::stack::{Rectangle, Stack};
use crate::spot::Point;

#[derive(clap::Args)]
#[command(next_help_heading = "The traveller")]
pub struct TravellerArgs {
    /// A cell, a rectangle or a file of places to keep off, except where the traveller stands on a start or a goal (repeatable)
    #[arg(long, value_name = "R,C[,R,C]|FILE", value_parser = positions::avoided, allow_hyphen_values = true)]
    avoid: Vec<Given<Corners>>,
    /// The same in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[,X,Y]", value_parser = positions::point_or_rectangle, allow_hyphen_values = true)]
    avoid_xy: Vec<Corners<Point>>,
    #[command(flatten)]
    pub rules: RuleArgs<Traveller>,
}

impl TravellerArgs {
    pub fn files(&self) -> Vec<PathBuf> {
        positions::files(&self.avoid).cloned().collect()
    }

    pub fn apply(&self, query: Query, stack: &mut Stack) -> Result<Query> {
        let (mut rectangles, mut sites) = (Vec::new(), Vec::new());
        for given in &self.avoid {
            match given {
                Given::Value(corners) => rectangles.push(stack.rectangle("--avoid", *corners)?),
                Given::File(listed) => sites.append(&mut stack.places("--avoid", listed, Role::Avoid)?.sites),
            }
        }
        for &corners in &self.avoid_xy {
            rectangles.push(stack.rectangle_at("--avoid-xy", corners)?);
        }
        let spans = rectangles.iter().map(Rectangle::spans).fold(0, usize::saturating_add);
        if spans > 0 {
            // The list grows by doubling.
            stack.loading.held().admit("--avoid", spans.saturating_mul(2 * footprint::SPAN))?;
        }
        let from_files = sites.iter().flat_map(|site| site.cells.iter());
        let cells = rectangles.into_iter().flat_map(Rectangle::cells).chain(from_files);
        Ok(self.rules.apply(query.avoid(cells.collect::<Cells>())))
    }
}
