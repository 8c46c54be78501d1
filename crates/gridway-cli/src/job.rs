//! A map and a query, ready to be searched.

use std::path::PathBuf;

use anyhow::{Result, bail};
use gridway::{Clock, Error, Explanation, Grid, Map, Query, Route, Searcher};
use gridway_io::Placement;

pub struct Job {
    /// Its marks are those that the query uses.
    pub map: Map,
    pub placement: Option<Placement>,
    pub query: Query,
    pub to_edge: bool,
    /// The breaches that the query allows.
    pub budget: usize,
    /// Whether there is an arrival layer.
    pub has_layer: bool,
    pub clock: Clock,
    /// Whether the arrival layer is in real time, which steps are not.
    pub needs_clock: bool,
    pub max_memory: usize,
    /// The files that were read, which must not be written over.
    pub inputs: Vec<PathBuf>,
}

impl Job {
    /// With no endpoints a route runs from corner to corner, and with a start alone to the edge.
    pub fn with_default_endpoints(mut self) -> Result<Self> {
        let (rows, cols) = self.map.grid.shape();
        match (self.map.starts.is_empty(), self.has_goal()) {
            (true, false) => {
                (self.map.starts, self.map.goals) = ((0, 0).into(), (rows - 1, cols - 1).into());
                self.query = self.query.start(self.map.starts.clone()).goal(self.map.goals.clone());
            }
            (true, true) => bail!("there is a goal but no start; mark one with S or give --from ROW,COL"),
            (false, false) => (self.query, self.to_edge) = (self.query.goal_edge(), true),
            (false, true) => {}
        }
        Ok(self)
    }

    /// Fails if one of `outputs` is an input or another of them.
    pub fn check_outputs<'a>(&self, outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        crate::files::check_distinct(outputs, &self.inputs)
    }

    pub fn has_goal(&self) -> bool {
        self.to_edge || !self.map.goals.is_empty()
    }

    pub fn has_hazard(&self) -> bool {
        self.has_layer || !self.map.fires.is_empty()
    }

    pub fn searcher(&self) -> Searcher {
        Searcher::with_max_memory(self.max_memory)
    }

    /// The traveller's time at the end of a route.
    pub fn duration(&self, route: &Route) -> f64 {
        if self.clock == Clock::Cost { route.cost() } else { route.steps() as f64 }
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

/// Why there is no route, unless finding out would pass the memory limit.
pub fn explain(searcher: &mut Searcher, grid: &Grid, query: &Query) -> Result<Option<Explanation>, Error> {
    match searcher.explain(grid, query) {
        Err(Error::Memory { .. }) => Ok(None),
        explanation => explanation.map(Some),
    }
}
