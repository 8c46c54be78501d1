//! A map and a query, ready to be searched.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{Clock, Error, Explanation, Field, FieldKind, Grid, Map, Query, Route, Searcher};
use gridway_io::Placement;

use crate::output;

pub struct Job {
    /// Its marks are those that the query uses.
    pub map: Map,
    pub placement: Option<Placement>,
    pub query: Query,
    pub max_memory: usize,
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

    /// Runs a search, and if asked to says what ran, even if it failed.
    pub fn search<T>(
        &self,
        searcher: &mut Searcher,
        search: impl FnOnce(&mut Searcher, &Grid, &Query) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let found = search(searcher, &self.map.grid, &self.query);
        if self.is_verbose {
            output::plan(&searcher.last_plan());
        }
        found
    }

    /// Fails if one of `outputs` is an input or another of them.
    pub fn check_outputs<'a>(&self, outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        crate::files::check_distinct(outputs, &self.inputs)
    }

    pub fn has_hazard(&self) -> bool {
        !self.query.hazard().is_empty()
    }

    /// The field, if there is a hazard.
    pub fn hazard_field(&self, searcher: &mut Searcher, kind: FieldKind) -> Result<Option<Field>, Error> {
        if self.has_hazard() { searcher.field(&self.map.grid, &self.query, kind).map(Some) } else { Ok(None) }
    }

    pub fn searcher(&self) -> Searcher {
        Searcher::with_max_memory(self.max_memory)
    }

    /// The traveller's time at the end of a route.
    pub fn duration(&self, route: &Route) -> f64 {
        if self.query.rules().clock == Clock::Cost { route.cost() } else { route.steps() as f64 }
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
