//! The flags that the searching commands share, and the job that they describe.

mod map;
pub mod values;

use anyhow::{Result, bail};
use gridway::{Cell, Map, Query, Searcher};

use self::map::MapArgs;
use self::values::Goal;

#[derive(clap::Args)]
pub struct JobArgs {
    #[command(flatten)]
    map: MapArgs,
    /// A start, in place of those marked on the map (repeatable)
    #[arg(long, value_name = "R,C", value_parser = values::cell)]
    from: Vec<Cell>,
    /// A goal, in place of those marked on the map (repeatable); edge means leaving the map
    #[arg(long, value_name = "R,C|edge", value_parser = values::goal)]
    to: Vec<Goal>,
    /// How many walls may be entered
    #[arg(long, value_name = "N|any", value_parser = values::budget)]
    breaches: Option<usize>,
    /// A source of the hazard, besides those marked on the map (repeatable)
    #[arg(long, value_name = "R,C[@TIME]", value_parser = values::fire)]
    fire: Vec<(Cell, f64)>,
}

/// A map whose marks are those that the query uses.
pub struct Job {
    pub map: Map,
    pub query: Query,
    to_edge: bool,
}

impl JobArgs {
    pub fn load(&self) -> Result<Job> {
        let mut map = self.map.load()?;
        if !self.from.is_empty() {
            map.starts = self.from[..].into();
        }
        if !self.to.is_empty() {
            map.goals = self
                .to
                .iter()
                .filter_map(|goal| if let Goal::Cell(cell) = goal { Some(*cell) } else { None })
                .collect();
        }
        let to_edge = self.to.contains(&Goal::Edge);
        if to_edge && !map.goals.is_empty() {
            bail!("--to takes either cells or edge, not both");
        }
        let query = Query::new().start(map.starts.clone()).goal(map.goals.clone()).fire(map.fires.clone());
        let query =
            self.breaches.into_iter().fold(if to_edge { query.goal_edge() } else { query }, Query::breaches);
        let query = self.fire.iter().fold(query, |query, &(cell, ignition)| query.fire_at(cell, ignition));
        map.fires = map.fires.iter().chain(self.fire.iter().map(|fire| fire.0)).collect();
        Ok(Job { map, query, to_edge })
    }
}

impl Job {
    /// With no endpoints a route runs from corner to corner, and with a start alone to the edge.
    pub fn with_default_endpoints(mut self) -> Result<Self> {
        let (rows, cols) = self.map.grid.shape();
        match (self.map.starts.is_empty(), self.map.goals.is_empty() && !self.to_edge) {
            (true, true) => {
                (self.map.starts, self.map.goals) = ((0, 0).into(), (rows - 1, cols - 1).into());
                self.query = self.query.start(self.map.starts.clone()).goal(self.map.goals.clone());
            }
            (true, false) => bail!("there is a goal but no start; mark one with S or give --from ROW,COL"),
            (false, true) => self.query = self.query.goal_edge(),
            (false, false) => {}
        }
        Ok(self)
    }

    pub fn searcher(&self) -> Searcher {
        Searcher::new()
    }
}
