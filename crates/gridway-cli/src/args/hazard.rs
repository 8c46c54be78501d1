//! The flags for the hazard.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{Cell, Cells, Clock, Query};
use gridway_io::{Layer, MapFile};

use super::ends::locate;
use super::values::{self, Point, one_of};

#[derive(clap::Args)]
#[command(next_help_heading = "The hazard")]
pub struct HazardArgs {
    /// A source, besides those marked on the map, with its ignition time (repeatable)
    #[arg(long, value_name = "R,C[@TIME]", value_parser = values::fire)]
    fire: Vec<(Cell, f64)>,
    /// A source in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[@TIME]", value_parser = values::fire_point, allow_hyphen_values = true)]
    fire_xy: Vec<(Point, f64)>,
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
    pub shelter: bool,
    /// Whether the traveller's time is the steps so far or the cost so far [default: steps]
    #[arg(long, value_parser = one_of(&[("steps", Clock::Steps), ("cost", Clock::Cost)]))]
    pub clock: Option<Clock>,
}

impl HazardArgs {
    /// The arrival layer's file, if it is to be used.
    pub fn layer(&self) -> Option<&PathBuf> {
        self.arrival.as_ref().filter(|_| !self.no_hazard)
    }

    /// Adds the rules of safety to `query`.
    pub fn rules(&self, query: Query) -> Query {
        query
            .fire_pace(self.fire_pace)
            .margin(self.margin)
            .shelter(self.shelter)
            .clock(self.clock.unwrap_or_default())
    }

    /// Adds the sources and the layer to `query`, and leaves those sources marked on the map.
    pub fn sources(&self, query: Query, file: &mut MapFile, layer: Option<Layer>) -> Result<Query> {
        if self.no_hazard {
            file.map.fires = Cells::new();
            return Ok(query);
        }
        let placed =
            self.fire_xy.iter().map(|&(point, ignition)| Ok((locate(file, "--fire-xy", point)?, ignition)));
        let fires = self.fire.iter().copied().map(Ok).chain(placed).collect::<Result<Vec<_>>>()?;
        let query = fires.iter().fold(query.fire(file.map.fires.clone()), |query, &(cell, ignition)| {
            query.fire_at(cell, ignition)
        });
        file.map.fires = file.map.fires.iter().chain(fires.iter().map(|fire| fire.0)).collect();
        Ok(layer.into_iter().fold(query, |query, layer| query.arrival(layer.shape, layer.values)))
    }
}
