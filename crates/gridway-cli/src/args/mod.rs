//! The flags that the searching commands share, and the job that they describe.

mod hazard;
mod map;
mod rules;
pub mod values;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridway::{Cell, Map};

use self::hazard::HazardArgs;
use self::map::MapArgs;
use self::rules::RuleArgs;
use self::values::Goal;
use crate::job::Job;
use crate::output;

#[derive(clap::Args)]
pub struct JobArgs {
    #[command(flatten)]
    pub map: MapArgs,
    #[command(flatten)]
    pub ends: EndArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub hazard: HazardArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Starts and goals")]
pub struct EndArgs {
    /// A start, in place of those marked on the map (repeatable)
    #[arg(long, value_name = "R,C", value_parser = values::cell)]
    from: Vec<Cell>,
    /// A goal, in place of those marked on the map (repeatable); edge means leaving the map
    #[arg(long, value_name = "R,C|edge", value_parser = values::goal)]
    to: Vec<Goal>,
}

impl EndArgs {
    pub fn is_empty(&self) -> bool {
        self.from.is_empty() && self.to.is_empty()
    }

    /// Replaces the map's marks. Returns whether the goal is the edge.
    fn apply(&self, map: &mut Map) -> Result<bool> {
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
        ensure!(!to_edge || map.goals.is_empty(), "--to takes either cells or edge, not both");
        Ok(to_edge)
    }
}

impl JobArgs {
    pub fn load(&self) -> Result<Job> {
        let inputs: Vec<PathBuf> =
            [&self.map.map, &self.map.cost, &self.hazard.arrival].into_iter().flatten().cloned().collect();
        let piped = inputs.iter().filter(|&input| input == Path::new("-")).count();
        ensure!(piped <= 1, "only one of the map and its layers can come from standard input");
        let mut map = self.map.load()?;
        let to_edge = self.ends.apply(&mut map)?;
        self.rules.idle_flags().into_iter().for_each(output::note);
        let query = self.rules.query().start(map.starts.clone()).goal(map.goals.clone());
        let query = self.hazard.apply(
            if to_edge { query.goal_edge() } else { query },
            &mut map,
            &self.map.reader(),
        )?;
        Ok(Job {
            has_layer: self.hazard.has_layer(),
            clock: self.hazard.clock.unwrap_or_default(),
            max_memory: self.map.max_memory,
            map,
            query,
            to_edge,
            inputs,
        })
    }
}
