//! A map and a query, ready to be searched.

use std::path::PathBuf;

use anyhow::Result;
use gridway::{Closure, Link, Map, Query};
use gridway_draw::Scene;
use gridway_io::{Id, Placement, RouteWriter, footprint};

use crate::ids::Ids;
use crate::memory::Memory;
use crate::storeys::Storeys;

/// A place, and a start's answer in the lists that it passes through.
const BYTES_A_LISTED_END: usize = 1024;
/// A query lists a link as given and, both ways, by each end; and a closure as given and sorted.
const LINK_COPIES: usize = 5;
const CLOSURE_COPIES: usize = 2;

/// A job's query before its threats were added, as they cannot be taken from it again.
pub struct Unthreatened {
    /// With no hazard and no closures.
    pub calm: Query,
    /// With no closures.
    pub open: Query,
}

pub struct Job {
    /// With storeys, all of them as one grid. Its marks are those that the query uses.
    pub map: Map,
    pub storeys: Storeys,
    pub query: Query,
    /// Unless its ends are too many to keep copies of.
    pub unthreatened: Option<Unthreatened>,
    pub start_ids: Ids,
    pub goal_ids: Ids,
    /// Nothing of the job is counted in it.
    pub memory: Memory,
    /// At most what the places from files take.
    pub place_bytes: usize,
    /// What the layers of directions and of durations take.
    pub layer_bytes: usize,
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

    /// The map's coordinates, or those of storey 0.
    pub fn placement(&self) -> Option<&Placement> {
        self.storeys.ground().placement.as_ref()
    }

    /// A drawing of `map`, which is the job's own or a view of it, with nothing found on it yet.
    pub fn scene<'a>(&'a self, map: &'a Map) -> Scene<'a> {
        Scene { query: Some(&self.query), building: self.storeys.building(), ..Scene::of(map) }
    }

    pub fn with_default_ends(self) -> Self {
        // No two corners of a building are its obvious ends.
        if self.storeys.building().is_some() && self.query.starts().is_empty() {
            return self;
        }
        Self { query: self.query.or_default_ends(self.map.grid.shape()), ..self }.marked()
    }

    /// Fails if one of `outputs` is an input or another of them.
    pub fn check_outputs<'a>(&self, outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        crate::files::check_distinct(outputs, &self.inputs)
    }

    pub fn has_hazard(&self) -> bool {
        !self.query.hazard().is_empty()
    }

    /// Whether a cell can be unsafe, so that routes have a slack.
    pub fn is_threatened(&self) -> bool {
        self.has_hazard() || !self.query.closures().is_empty()
    }

    /// With waiting, no one time divides early enough from too late.
    pub fn has_leave_by(&self) -> bool {
        self.has_hazard() && !self.query.may_wait()
    }

    pub fn has_links(&self) -> bool {
        !self.query.links().is_empty()
    }

    pub fn route_writer(&self) -> RouteWriter<'_> {
        RouteWriter::new(self.storeys.layout(), &self.query)
    }

    /// A searcher counts the grid and the hazard's layers itself. The marks are on the map and in the query.
    pub fn memory_beside_searcher(&self) -> Memory {
        let avoided = footprint::cells(self.map.grid.shape(), self.query.avoided());
        self.memory.holding_marks(&self.map).holding_marks(&self.map).holding(avoided + self.place_bytes)
    }

    /// For the steps that do not search.
    pub fn memory_beside_job(&self) -> Memory {
        let hazard = self.query.hazard();
        let layers: usize =
            hazard.arrival().into_iter().chain(hazard.fire_pace_layer()).map(size_of_val).sum();
        let lists = LINK_COPIES * size_of::<Link>() * self.query.links().len()
            + CLOSURE_COPIES * size_of::<Closure>() * self.query.closures().len();
        let ground = footprint::ground(self.map.grid.shape(), self.placement());
        self.memory_beside_searcher()
            .holding_grid(&self.map.grid)
            .holding(layers + lists + ground + self.layer_bytes)
    }

    /// What the goal at `index` is called. The edge is one goal.
    pub fn goal_id(&self, index: usize) -> Id {
        if self.query.exits() { Id::Text("edge".into()) } else { self.goal_ids.get(index) }
    }

    /// For a search that takes the starts and the goals one by one: at most what listing them takes, with the
    /// answers but for their paths. Fails if there is no room for that.
    pub fn admit_listed_ends(&self) -> Result<usize> {
        let count = self.start_ids.count(self.query.starts()) + self.goal_ids.count(self.query.goals());
        let bytes = count.saturating_mul(BYTES_A_LISTED_END);
        self.memory_beside_job().admit(&format!("a list of {count} starts and goals"), bytes)?;
        Ok(bytes)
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
