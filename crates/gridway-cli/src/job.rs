//! A map and a query, ready to be searched.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{Clock, Map, Query, Route};
use gridway_io::{Placement, footprint};

use crate::ids::Ids;
use crate::memory::Memory;

pub struct Job {
    /// Its marks are those that the query uses.
    pub map: Map,
    pub placement: Option<Placement>,
    pub query: Query,
    pub start_ids: Ids,
    pub goal_ids: Ids,
    /// Nothing of the job is counted in it.
    pub memory: Memory,
    /// At most what the places from files take.
    pub place_bytes: usize,
    /// The files that were read, which must not be written over.
    pub inputs: Vec<PathBuf>,
    pub is_verbose: bool,
}

impl Job {
    /// Marks the query's ends and fires on the map, for drawing.
    pub fn marked(mut self) -> Self {
        self.map.starts = self.query.starts().clone();
        self.map.goals = self.query.goals().clone();
        self.map.fires = self.query.hazard().fire_cells();
        self
    }

    pub fn with_default_ends(self) -> Self {
        Self { query: self.query.or_default_ends(self.map.grid.shape()), ..self }.marked()
    }

    /// Fails if one of `outputs` is an input or another of them.
    pub fn check_outputs<'a>(&self, outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        crate::files::check_distinct(outputs, &self.inputs)
    }

    pub fn has_hazard(&self) -> bool {
        !self.query.hazard().is_empty()
    }

    /// A searcher counts the grid and the arrival layer itself. The marks are on the map and in the query.
    pub fn memory_beside_searcher(&self) -> Memory {
        let avoided = footprint::cells(self.map.grid.shape(), self.query.avoided());
        self.memory.holding_marks(&self.map).holding_marks(&self.map).holding(avoided + self.place_bytes)
    }

    /// For the steps that do not search.
    pub fn memory_beside_job(&self) -> Memory {
        let layer = self.query.hazard().arrival().map_or(0, size_of_val);
        self.memory_beside_searcher().holding_grid(&self.map.grid).holding(layer)
    }

    /// The traveller's time at the end of a route.
    pub fn duration(&self, route: &Route) -> f64 {
        match self.query.rules().clock {
            Clock::Cost if route.exits() => route.cost(),
            Clock::Cost => route.times().last().unwrap_or(0.0),
            _ => route.steps() as f64,
        }
    }

    /// The name of the map's file.
    pub fn title(&self) -> String {
        self.inputs
            .first()
            .and_then(|path| path.file_name())
            .filter(|&name| name != "-")
            .map_or("gridway".into(), |name| name.to_string_lossy().into())
    }
}
