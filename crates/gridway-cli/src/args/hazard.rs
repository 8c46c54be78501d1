//! The flags for the hazard.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{Cell, Query};
use gridway_io::{Coverage, Layer, Role};

use super::ends::locate;
use super::loading::Loading;
use super::rules::{FIRE_PACE, Race, RuleArgs};
use super::values::{self, Given, Point};
use crate::output;

const OFTEN_NO_DATA: [f64; 2] = [-9999.0, f64::NEG_INFINITY];

#[derive(clap::Args)]
#[command(next_help_heading = "The hazard")]
pub struct HazardArgs {
    /// A source or a file of them, besides those marked on the map, with its ignition time (repeatable)
    #[arg(long, value_name = "R,C|FILE[@TIME]", value_parser = values::fire)]
    fire: Vec<Given<(Cell, f64)>>,
    /// A source in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[@TIME]", value_parser = values::fire_point, allow_hyphen_values = true)]
    fire_xy: Vec<(Point, f64)>,
    /// A layer of arrival times, from a simulator; no-data means never
    #[arg(long, value_name = "FILE")]
    arrival: Option<PathBuf>,
    /// Ignore every source and the arrival layer
    #[arg(long)]
    no_hazard: bool,
    #[command(flatten)]
    pub rules: RuleArgs<Race>,
}

/// The layers that are to be used.
pub struct Layers {
    arrival: Option<Layer>,
    paces: Option<Layer>,
}

impl HazardArgs {
    pub fn layers(&self, loading: &mut Loading) -> Result<Layers> {
        let mut read =
            |path: Option<&PathBuf>| loading.layer(path.filter(|_| !self.no_hazard), Coverage::Whole);
        Ok(Layers { arrival: read(self.arrival.as_ref())?, paces: read(self.rules.file(FIRE_PACE))? })
    }

    /// The files that are named, which are read unless the hazard is ignored.
    pub fn files(&self) -> Vec<PathBuf> {
        values::files(&self.fire).chain(&self.arrival).chain(self.rules.file(FIRE_PACE)).cloned().collect()
    }

    pub fn reads_files(&self) -> bool {
        !self.no_hazard && !self.files().is_empty()
    }

    /// Adds the rules, the sources and the layers to `query`.
    pub fn apply(&self, query: Query, loading: &mut Loading, layers: Layers) -> Result<Query> {
        let mut query = self.rules.apply(query);
        if self.no_hazard {
            self.rules.note_idle(&query);
            return Ok(query);
        }
        query = query.fire(loading.file.map.fires.clone());
        for given in &self.fire {
            match given {
                Given::Value((cell, ignition)) => query = query.fire_at(*cell, *ignition),
                Given::File(path, delay) => {
                    for site in loading.places(path, Role::Fire)?.sites {
                        query = query.fire_at(site.cells, site.time + delay);
                    }
                }
            }
        }
        for &(point, ignition) in &self.fire_xy {
            query = query.fire_at(locate(&loading.file, "--fire-xy", point)?, ignition);
        }
        if layers.arrival.iter().chain(&layers.paces).any(|layer| layer.placement.is_some()) {
            query = query.arrival_in_real_time();
        }
        if let Some(layer) = layers.paces {
            query = query.fire_paces(layer.shape, layer.values);
        }
        if let Some(layer) = layers.arrival {
            if let Some(time) = layer.values.iter().find(|time| OFTEN_NO_DATA.contains(time)) {
                output::note(&format!(
                    "the arrival layer holds {time}, which is read as a time; leave a cell empty or write inf for never"
                ));
            }
            query = query.arrival(layer.shape, layer.values);
        }
        self.rules.note_idle(&query);
        Ok(query)
    }
}
