//! The flags for starts and goals.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use gridway::{Cell, Place, Query};
use gridway_io::Role;

use super::positions::{self, Given, Goal};
use super::stack::Stack;
use crate::ids::Ids;
use crate::spot::{Point, Spot};

/// If any end has a cost of its own, the query lists each cell of each end with its cost, in a list that doubles.
const BYTES_A_PRICED_CELL: usize = 2 * size_of::<(Cell, f64)>();

#[derive(clap::Args)]
#[command(next_help_heading = "Starts and goals")]
pub struct EndArgs {
    /// A start, in place of those marked on the map, and what beginning there adds to the cost; or a raster,
    /// GeoJSON or CSV of places (repeatable)
    #[arg(long, alias = "start", value_name = "R,C|FILE[:COST]", value_parser = positions::start, allow_hyphen_values = true)]
    from: Vec<Given<(Spot, f64)>>,
    /// A goal or a file of them, in place of those marked on the map, and what ending there adds (repeatable); edge means leaving the map
    #[arg(long, alias = "goal", value_name = "R,C|FILE[:COST]|edge", value_parser = positions::goal, allow_hyphen_values = true)]
    to: Vec<Goal>,
    /// A start in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[:COST]", value_parser = positions::priced_point, allow_hyphen_values = true)]
    from_xy: Vec<(Spot<Point>, f64)>,
    /// A goal in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[:COST]", value_parser = positions::priced_point, allow_hyphen_values = true)]
    to_xy: Vec<(Spot<Point>, f64)>,
}

impl EndArgs {
    pub fn is_empty(&self) -> bool {
        self.from.is_empty() && self.to.is_empty() && self.from_xy.is_empty() && self.to_xy.is_empty()
    }

    pub fn files(&self) -> Vec<PathBuf> {
        positions::files(&self.from).chain(positions::files(&self.given_goals())).cloned().collect()
    }

    fn given_goals(&self) -> Vec<Given<(Spot, f64)>> {
        let given = self.to.iter().filter_map(|goal| match goal {
            Goal::Given(given) => Some(given.clone()),
            Goal::Edge => None,
        });
        given.collect()
    }

    /// Gives a query, which has its traveller's rules, these ends, or else those marked on the map. Also returns the
    /// ids of the starts and of the goals.
    pub fn apply(&self, query: Query, stack: &mut Stack) -> Result<(Query, [Ids; 2])> {
        let given_goals = self.given_goals();
        let to_edge = given_goals.len() < self.to.len();
        ensure!(
            !to_edge || (given_goals.is_empty() && self.to_xy.is_empty()),
            "--to takes either cells or edge, not both"
        );
        let (starts, start_ids) = list("--from", &self.from, &self.from_xy, &query, stack)?;
        let (goals, goal_ids) = list("--to", &given_goals, &self.to_xy, &query, stack)?;
        let query = if starts.is_empty() {
            query.start(stack.marks(|map| &map.starts))
        } else {
            query.start_places(starts)
        };
        let query = match goals.is_empty() {
            true if to_edge => query.goal_edge(),
            true => query.goal(stack.marks(|map| &map.goals)),
            false => query.goal_places(goals),
        };
        Ok((query, [start_ids, goal_ids]))
    }
}

/// The places that a flag and its twin give, in that order.
fn list(
    flag: &str,
    given: &[Given<(Spot, f64)>],
    points: &[(Spot<Point>, f64)],
    query: &Query,
    stack: &mut Stack,
) -> Result<(Vec<Place>, Ids)> {
    let mut given = given.to_vec();
    for &(point, cost) in points {
        let cell = stack.cell_at(&format!("{flag}-xy"), point)?;
        given.push(Given::Value((stack.storeys.spot(cell), cost)));
    }
    let (mut places, mut ids, mut count) = (Vec::new(), Ids::default(), 0);
    for given in given {
        match given {
            Given::Value((spot, cost)) => {
                places.push(Place::new(stack.storeys.cell(flag, spot)?).with_cost(cost));
                ids.push(None, count);
                count += 1;
            }
            Given::File(listed) => {
                let cost = listed.amount;
                ensure!(cost >= 0.0, "{flag} {}:{cost}: a cost must be 0 or more", listed.path.display());
                let read = stack.places(flag, &listed, Role::End(query))?;
                for site in read.sites {
                    places.push(Place::new(site.cells).with_cost(site.cost + cost));
                    ids.push(site.id, count + site.index);
                }
                ids.are_from_files = true;
                count += read.count;
            }
        }
    }
    if places.iter().any(|place| place.cost() != 0.0) {
        let cells: usize = places.iter().map(|place| place.cells().len()).sum();
        stack.hold_for_places(&format!("{flag} with costs"), cells.saturating_mul(BYTES_A_PRICED_CELL))?;
    }
    Ok((places, ids))
}
