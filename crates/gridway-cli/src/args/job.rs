//! The flags of the searching commands together, and the job that they describe.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{FieldKind, Query};
use gridway_io::{MapFile, Placement};

use super::ends::EndArgs;
use super::guards;
use super::hazard::HazardArgs;
use super::links::LinkArgs;
use super::loading::Loading;
use super::map::MapArgs;
use super::rules::{RuleArgs, Travel};
use super::stack::Stack;
use super::traveller::TravellerArgs;
use crate::job::{Job, Unthreatened};
use crate::{files, output};

/// So few marks take no memory to speak of.
const FEW_MARKS: usize = 1000;
/// Over 10 km. A distance that is so long was probably meant in metres.
const LONG_IN_DEGREES: f64 = 0.1;

#[derive(clap::Args)]
pub struct JobArgs {
    /// Say on standard error which searches ran, and why
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    pub map: MapArgs,
    #[command(flatten)]
    pub ends: EndArgs,
    #[command(flatten, next_help_heading = "Travel")]
    pub travel: RuleArgs<Travel>,
    #[command(flatten)]
    traveller: TravellerArgs,
    #[command(flatten)]
    links: LinkArgs,
    #[command(flatten)]
    hazard: HazardArgs,
}

impl JobArgs {
    pub fn load(&self) -> Result<Job> {
        let job = self.load_without_noting_idle()?;
        self.note_on_travel(&job, None);
        Ok(job)
    }

    /// Notes the flags that have no effect and the units that may surprise, for a `field` or else for routes.
    pub fn note_on_travel(&self, job: &Job, field: Option<FieldKind>) {
        self.travel.note_idle(&job.query);
        guards::note_gaps_as_firebreaks(job);
        if matches!(field, Some(FieldKind::Arrival | FieldKind::Clearance)) {
            let closed = (!job.query.closures().is_empty()).then_some("--closed");
            for flag in self.links.travellers_flags().chain(closed) {
                output::note(&format!("{flag} has no effect on this field"));
            }
            return;
        }
        guards::note_idle_elevation(job);
        guards::note_on_lengths(job, field, self.travel.has("cell_size") || self.travel.has("preset"));
        if !self.hazard.rules.has("fire_moves") {
            guards::note_slow_fire(job);
        }
        if !self.hazard.rules.has("clock") {
            guards::note_race_in_steps(job);
        }
    }

    /// For a command that calls [`note_on_travel`](Self::note_on_travel) itself, once its rules are settled.
    pub fn load_without_noting_idle(&self) -> Result<Job> {
        let slopes = Vec::from_iter(self.travel.slope_table().cloned());
        let more = [self.ends.files(), self.traveller.files(), self.links.files(), slopes].concat();
        let has_more = !more.is_empty() || self.hazard.reads_files();
        let mut inputs: Vec<PathBuf> = [self.map.files(), more, self.hazard.files()].concat();
        files::check_one_is_piped(&inputs)?;
        let mut loading = self.map.load(has_more)?;
        // A layer may give the map its coordinates, which the clearance needs.
        let layers = self.hazard.layers(&mut loading)?;
        self.links.read_directions(&mut loading)?;
        self.map.put_off_limits(&mut loading)?;
        admit_marks(&loading)?;

        let query = self.travel.query(&mut loading)?;
        let mut stack = Stack::new(loading)?;
        let query = self.traveller.apply(query, &mut stack)?;
        // Which cells of an area can be ends depends on the traveller.
        let (query, [start_ids, goal_ids]) = self.ends.apply(query, &mut stack)?;
        let query = self.links.apply(query, &mut stack)?;
        let has_few_ends = query.starts().len() + query.goals().len() <= FEW_MARKS;
        let calm = has_few_ends.then(|| query.clone());
        let query = self.hazard.apply(query, &mut stack, layers)?;
        let unthreatened = calm.map(|calm| Unthreatened { calm, open: query.clone() });
        let query = self.hazard.close(query, &mut stack)?;
        self.map.note_idle(&stack.loading);
        let file = &stack.loading.files[0];
        self.traveller.rules.note_idle(&query);
        if self.map.clearance.is_some_and(|radius| radius > 0.0) && query.rules().budget() > 0 {
            output::note("--clearance blocks the floor beside walls, which may leave no way to a breach");
        }
        note_short_distances(file, &query);
        if query.rules().body > 1 && file.map.grid.clearance() > 0.0 {
            output::note(
                "--clearance is measured from the top left cell of the --body, and not from all of it",
            );
        }
        inputs.append(&mut stack.loading.companions);
        let (place_bytes, layer_bytes, is_verbose) = (stack.place_bytes, stack.layer_bytes, self.verbose);
        let (map, storeys, memory) = stack.finish();
        Ok(Job {
            map,
            storeys,
            query,
            unthreatened,
            start_ids,
            goal_ids,
            memory,
            place_bytes,
            layer_bytes,
            inputs,
            is_verbose,
        }
        .marked())
    }
}

fn admit_marks(loading: &Loading) -> Result<()> {
    let maps = || loading.files.iter().map(|file| &file.map);
    if maps().flat_map(|map| [&map.starts, &map.goals, &map.fires]).all(|cells| cells.len() <= FEW_MARKS) {
        return Ok(());
    }
    // The query gets a copy of them, and the map one of the query's.
    let copies = maps().fold(loading.held(), |memory, map| memory.holding_marks(map).holding_marks(map));
    copies.admit("a map with so many marks", 0)
}

/// A distance in metres does nothing on a map that measures in cells, and a robot would then graze the walls.
fn note_short_distances(file: &MapFile, query: &Query) {
    let (width, height) = file.placement.as_ref().map_or((1.0, 1.0), Placement::cell_size);
    let (side, unit) = (
        width.min(height),
        if file.placement.is_some() { "map units" } else { "cells, as the map has no coordinates" },
    );
    let rules = query.rules();
    for (flag, distance) in
        [("--clearance", file.map.grid.clearance()), ("--inflate", rules.inflate.0), ("--snap", rules.snap)]
    {
        if distance > 0.0 && distance <= side / 2.0 {
            output::note(&format!("{flag} {distance} is too short to have an effect; it is in {unit}"));
        } else if distance >= LONG_IN_DEGREES && file.placement.as_ref().is_some_and(Placement::is_geographic)
        {
            output::note(&format!(
                "{flag} {distance} is in degrees, as the map is; 100 metres are about 0.0009"
            ));
        }
    }
}
