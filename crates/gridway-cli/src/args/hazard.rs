//! The flags for the hazard.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{Cell, Cells, Clock, Map, Query};
use gridway_io::Reader;

use super::values::{self, one_of};

#[derive(clap::Args)]
#[command(next_help_heading = "The hazard")]
pub struct HazardArgs {
    /// A source, besides those marked on the map, with its ignition time (repeatable)
    #[arg(long, value_name = "R,C[@TIME]", value_parser = values::fire)]
    fire: Vec<(Cell, f64)>,
    /// The time that the hazard takes to spread one cell
    #[arg(long, value_name = "X", default_value = "1", value_parser = values::number, allow_negative_numbers = true)]
    fire_pace: f64,
    /// A layer of arrival times, from a simulator; no-data means never
    #[arg(long, value_name = "FILE")]
    pub arrival: Option<PathBuf>,
    /// Ignore every source and the arrival layer
    #[arg(long)]
    no_hazard: bool,
    /// How long before the hazard each cell must be reached
    #[arg(long, value_name = "X", default_value = "0", value_parser = values::number, allow_negative_numbers = true)]
    margin: f64,
    /// Keep the hazard out of the goals
    #[arg(long)]
    shelter: bool,
    /// Whether the traveller's time is the steps so far or the cost so far [default: steps]
    #[arg(long, value_parser = one_of(&[("steps", Clock::Steps), ("cost", Clock::Cost)]))]
    pub clock: Option<Clock>,
}

impl HazardArgs {
    /// Adds the hazard to `query`, and leaves the sources that it uses marked on `map`.
    pub fn apply(&self, query: Query, map: &mut Map, reader: &Reader) -> Result<Query> {
        let query = query
            .fire_pace(self.fire_pace)
            .margin(self.margin)
            .shelter(self.shelter)
            .clock(self.clock.unwrap_or_default());
        if self.no_hazard {
            map.fires = Cells::new();
            return Ok(query);
        }
        let query = query.fire(map.fires.clone());
        let query = self.fire.iter().fold(query, |query, &(cell, ignition)| query.fire_at(cell, ignition));
        map.fires = map.fires.iter().chain(self.fire.iter().map(|fire| fire.0)).collect();
        let layer =
            self.arrival.as_ref().map(|path| reader.read_layer(path, map.grid.shape())).transpose()?;
        Ok(layer.into_iter().fold(query, |query, layer| query.arrival(layer.shape, layer.values)))
    }

    pub fn has_layer(&self) -> bool {
        self.arrival.is_some() && !self.no_hazard
    }
}
