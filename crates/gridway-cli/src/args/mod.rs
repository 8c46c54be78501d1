//! The flags that the searching commands share, and the job that they describe.

mod ends;
mod export;
mod hazard;
mod map;
mod rules;
pub mod values;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridway::{FieldKind, Kind, Query, Searcher};
use gridway_io::MapFile;

use self::ends::EndArgs;
pub use self::export::ExportArgs;
use self::hazard::HazardArgs;
pub use self::map::MapArgs;
use self::rules::RuleArgs;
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

impl JobArgs {
    /// For searches that time a traveller against the hazard.
    pub fn load(&self) -> Result<Job> {
        let job = self.load_untimed()?;
        ensure!(
            !job.needs_clock || self.hazard.clock.is_some(),
            "the arrival layer has coordinates, so its times are probably minutes or seconds; give --clock cost \
             if the costs are travel times in the same unit, or --clock steps if a step takes one unit"
        );
        Ok(job)
    }

    pub fn load_untimed(&self) -> Result<Job> {
        let named = [&self.map.map, &self.map.cost, &self.map.keep_out, &self.hazard.arrival];
        let mut inputs: Vec<PathBuf> = named.into_iter().flatten().cloned().collect();
        let piped = inputs.iter().filter(|&input| input == Path::new("-")).count();
        ensure!(piped <= 1, "only one of the map and its layers can come from standard input");
        let mut file = self.map.load()?;
        let layer = self.hazard.layer().map(|path| self.map.layer(path, &mut file)).transpose()?;
        let is_often_no_data = |time: &&f64| [-9999.0, f64::NEG_INFINITY].contains(time);
        if let Some(time) = layer.as_ref().and_then(|layer| layer.values.iter().find(is_often_no_data)) {
            output::note(&format!(
                "the arrival layer holds {time}, which is read as a time; leave a cell empty or write inf for never"
            ));
        }
        let mask = self.map.mask(&mut file)?;
        if self.map.clearance.is_some_and(|radius| radius > 0.0) && self.rules.budget() > 0 {
            output::note("--clearance blocks the floor beside walls, which may leave no way to a breach");
        }
        let needs_clock = layer.as_ref().is_some_and(|layer| layer.placement.is_some());
        let to_edge = self.ends.apply(&mut file)?;
        self.rules.idle_flags().into_iter().for_each(output::note);
        let calm = self
            .rules
            .query(file.placement.as_ref())?
            .start(file.map.starts.clone())
            .goal(file.map.goals.clone());
        let calm = self.hazard.rules(if to_edge { calm.goal_edge() } else { calm });
        let mut query = self.hazard.sources(calm.clone(), &mut file, layer)?;
        if self.map.narrows() {
            query = self.narrow(&mut file, mask, query, calm)?;
        }
        inputs.extend(file.companions);
        Ok(Job {
            map: file.map,
            placement: file.placement,
            query,
            to_edge,
            budget: self.rules.budget(),
            has_layer: self.hazard.layer().is_some(),
            clock: self.hazard.clock.unwrap_or_default(),
            needs_clock,
            max_memory: self.map.max_memory,
            inputs,
        })
    }

    /// A fire passes where a robot does not fit or may not go, so its spread is fixed before the map narrows.
    fn narrow(
        &self,
        file: &mut MapFile,
        mask: Option<MapFile>,
        mut query: Query,
        calm: Query,
    ) -> Result<Query> {
        if !file.map.fires.is_empty() {
            let arrival = Searcher::with_max_memory(self.map.max_memory).field(
                &file.map.grid,
                &query,
                FieldKind::Arrival,
            )?;
            query = calm.arrival(arrival.shape(), arrival.iter().collect());
        }
        let is_floor = |file: &MapFile, cell| file.map.grid.kind(cell) == Some(Kind::Floor);
        let starts: Vec<_> = file.map.starts.iter().filter(|&start| is_floor(file, start)).collect();
        self.map.narrow(file, mask)?;
        if let Some(start) = starts.into_iter().find(|&start| !is_floor(file, start)) {
            anyhow::bail!(
                "the start {start:?} is within the clearance of a wall, or in the keep-out mask; move it"
            );
        }
        Ok(query)
    }
}
