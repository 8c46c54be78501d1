//! The flags for the hazard.

use std::path::PathBuf;

use anyhow::Result;
use gridway::Query;
use gridway_io::{Coverage, Role};

use super::closures::ClosureArgs;
use super::loading::Loading;
use super::positions::{self, Given};
use super::rules::{FIRE_PACE, HAZARD_DURATION, PERIOD, Race, RuleArgs, Source};
use super::stack::Stack;
use crate::output;
use crate::spot::{Point, Spot};

const OFTEN_NO_DATA: [f64; 2] = [-9999.0, f64::NEG_INFINITY];

#[derive(clap::Args)]
#[command(next_help_heading = "The hazard")]
pub struct HazardArgs {
    /// Where a fire starts, and when if not at 0; or a file of such places. It adds to those marked on the map
    /// (repeatable)
    #[arg(long, value_name = "R,C|FILE[@TIME]", value_parser = positions::fire)]
    fire: Vec<Given<(Spot, f64)>>,
    /// The same in the map's own coordinates (repeatable)
    #[arg(long, value_name = "X,Y[@TIME]", value_parser = positions::fire_point, allow_hyphen_values = true)]
    fire_xy: Vec<(Spot<Point>, f64)>,
    /// A layer of arrival times, from a simulator; no-data means never (once for each storey)
    #[arg(long, value_name = "FILE")]
    arrival: Vec<PathBuf>,
    #[command(flatten)]
    closures: ClosureArgs,
    /// Ignore every fire, the arrival layer and the closures
    #[arg(long)]
    no_hazard: bool,
    #[command(flatten)]
    pub rules: RuleArgs<Race>,
}

/// One for each storey, or none if the layer is not given.
type Sheets = Vec<Vec<f64>>;

/// The layers that are to be used.
#[derive(Default)]
pub struct Layers {
    arrival: Sheets,
    paces: Sheets,
    durations: Sheets,
    /// Whether one has coordinates, and so is probably not in steps.
    is_placed: bool,
}

impl Layers {
    fn read(&mut self, flag: &str, sources: &[Source], loading: &mut Loading) -> Result<Sheets> {
        let mut sheets = Vec::new();
        for (storey, source) in loading.by_storey(flag, sources)? {
            sheets.push(match *source {
                Source::File(path) => {
                    let layer = loading.layer(storey, path, Coverage::Whole)?;
                    self.is_placed |= layer.placement.is_some();
                    layer.values
                }
                Source::Everywhere(time) => {
                    let (rows, cols) = loading.files[storey].map.grid.shape();
                    loading.hold(flag, (rows * cols).saturating_mul(size_of::<f64>()))?;
                    vec![time; rows * cols]
                }
            });
        }
        Ok(sheets)
    }
}

impl HazardArgs {
    pub fn layers(&self, loading: &mut Loading) -> Result<Layers> {
        let mut layers = Layers::default();
        if !self.no_hazard {
            let arrival: Vec<Source> = self.arrival.iter().map(Source::File).collect();
            layers.arrival = layers.read("--arrival", &arrival, loading)?;
            layers.paces = layers.read("--fire-pace", &self.rules.sheets(FIRE_PACE), loading)?;
            layers.durations =
                layers.read("--hazard-duration", &self.rules.sheets(HAZARD_DURATION), loading)?;
        }
        Ok(layers)
    }

    /// The files that are named, which are read unless the hazard is ignored.
    pub fn files(&self) -> Vec<PathBuf> {
        let lists = positions::files(&self.fire).chain(self.closures.files());
        lists.chain(&self.arrival).chain(self.rules.files()).cloned().collect()
    }

    pub fn reads_files(&self) -> bool {
        !self.no_hazard && !self.files().is_empty()
    }

    /// Adds the rules, the sources and the layers to `query`.
    pub fn apply(&self, query: Query, stack: &mut Stack, layers: Layers) -> Result<Query> {
        if self.no_hazard {
            return Ok(self.rules.apply_except(query, &[HAZARD_DURATION, PERIOD]));
        }
        let query = self.with_fires(self.rules.apply(query), stack)?;
        with_layers(query, stack, layers)
    }

    /// Adds the closures, after all else.
    pub fn close(&self, query: Query, stack: &mut Stack) -> Result<Query> {
        let query = if self.no_hazard { query } else { self.closures.apply(query, stack)? };
        self.rules.note_idle(&query);
        Ok(query)
    }

    fn with_fires(&self, query: Query, stack: &mut Stack) -> Result<Query> {
        let mut query = query.fire(stack.marks(|map| &map.fires));
        for given in &self.fire {
            match given {
                Given::Value((spot, ignition)) => {
                    query = query.fire_at(stack.storeys.cell("--fire", *spot)?, *ignition);
                }
                Given::File(listed) => {
                    for site in stack.places("--fire", listed, Role::Fire)?.sites {
                        query = query.fire_at(site.cells, site.time + listed.amount);
                    }
                }
            }
        }
        for &(point, ignition) in &self.fire_xy {
            query = query.fire_at(stack.cell_at("--fire-xy", point)?, ignition);
        }
        Ok(query)
    }
}

fn with_layers(mut query: Query, stack: &mut Stack, layers: Layers) -> Result<Query> {
    if layers.is_placed {
        query = query.arrival_in_real_time();
    }
    if let Some(time) = layers.arrival.iter().flatten().find(|time| OFTEN_NO_DATA.contains(time)) {
        output::note(&format!(
            "the arrival layer holds {time}, which is read as a time; leave a cell empty or write inf for never"
        ));
    }
    let shape @ (rows, cols) = stack.shape();
    if !layers.durations.is_empty() {
        stack.layer_bytes += rows * cols * size_of::<f64>();
    }
    type Setter = fn(Query, (usize, usize), Vec<f64>) -> Query;
    let setters: [Setter; 3] = [Query::fire_pace_layer, Query::arrival, Query::hazard_duration_layer];
    for (sheets, set) in [layers.paces, layers.arrival, layers.durations].into_iter().zip(setters) {
        if sheets.len() > 1 {
            stack.loading.hold("a layer for the building", (rows * cols).saturating_mul(size_of::<f64>()))?;
        }
        if !sheets.is_empty() {
            query = set(query, shape, stack.storeys.layer(sheets, f64::NAN)?);
        }
    }
    Ok(query)
}
