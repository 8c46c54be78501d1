//! The flags for starts and goals.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gridway::{Cell, Place, Query};
use gridway_io::{MapFile, Role};

use super::loading::Loading;
use super::values::{self, Given, Goal, Point};
use crate::ids::Ids;
use crate::summary;

/// If any end has a cost of its own, the query lists each cell of each end with its cost, in a list that doubles.
const BYTES_A_PRICED_CELL: usize = 2 * size_of::<(Cell, f64)>();

#[derive(clap::Args)]
#[command(next_help_heading = "Starts and goals")]
pub struct EndArgs {
    /// A start, in place of those marked on the map, and what beginning there adds to the cost; or a raster,
    /// GeoJSON or CSV of places (repeatable)
    #[arg(long, alias = "start", value_name = "R,C|FILE[:COST]", value_parser = values::start, allow_hyphen_values = true)]
    from: Vec<Given<(Cell, f64)>>,
    /// A goal or a file of them, in place of those marked on the map, and what ending there adds (repeatable); edge means leaving the map
    #[arg(long, alias = "goal", value_name = "R,C|FILE[:COST]|edge", value_parser = values::goal, allow_hyphen_values = true)]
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

    pub fn files(&self) -> Vec<PathBuf> {
        values::files(&self.from).chain(values::files(&self.given_goals())).cloned().collect()
    }

    fn given_goals(&self) -> Vec<Given<(Cell, f64)>> {
        let given = self.to.iter().filter_map(|goal| match goal {
            Goal::Given(given) => Some(given.clone()),
            Goal::Edge => None,
        });
        given.collect()
    }

    /// Gives a query, which has its traveller's rules, these ends, or else those marked on the map. Also returns the
    /// ids of the starts and of the goals.
    pub fn apply(&self, query: Query, loading: &mut Loading) -> Result<(Query, [Ids; 2])> {
        let given_goals = self.given_goals();
        let to_edge = given_goals.len() < self.to.len();
        ensure!(
            !to_edge || (given_goals.is_empty() && self.to_xy.is_empty()),
            "--to takes either cells or edge, not both"
        );
        let (starts, start_ids) = list("--from", &self.from, &self.from_xy, &query, loading)?;
        let (goals, goal_ids) = list("--to", &given_goals, &self.to_xy, &query, loading)?;
        let map = &loading.file.map;
        let query =
            if starts.is_empty() { query.start(map.starts.clone()) } else { query.start_places(starts) };
        let query = match goals.is_empty() {
            true if to_edge => query.goal_edge(),
            true => query.goal(map.goals.clone()),
            false => query.goal_places(goals),
        };
        Ok((query, [start_ids, goal_ids]))
    }
}

/// The places that a flag and its twin give, in that order.
fn list(
    flag: &str,
    given: &[Given<(Cell, f64)>],
    points: &[(Point, f64)],
    query: &Query,
    loading: &mut Loading,
) -> Result<(Vec<Place>, Ids)> {
    let mut given = given.to_vec();
    for &(point, cost) in points {
        given.push(Given::Value((locate(&loading.file, &format!("{flag}-xy"), point)?, cost)));
    }
    let (mut places, mut ids, mut count) = (Vec::new(), Ids::default(), 0);
    for given in given {
        match given {
            Given::Value((cell, cost)) => {
                places.push(Place::new(cell).with_cost(cost));
                ids.push(None, count);
                count += 1;
            }
            Given::File(path, cost) => {
                ensure!(cost >= 0.0, "{flag} {}:{cost}: a cost must be 0 or more", path.display());
                let read = loading.places(&path, Role::End(query))?;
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
        loading.hold_for_places(&format!("{flag} with costs"), cells.saturating_mul(BYTES_A_PRICED_CELL))?;
    }
    Ok((places, ids))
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
