//! Routes as Python sees them, and their pictures.

use std::sync::Arc;

use gridway::{FieldKind, Map, Query, Route, Searcher};
use gridway_draw::{Scene, number, picture};
use gridway_io::Placement;
use numpy::{PyArray1, PyArray2};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arrays::cell_array;
use crate::grid::Grid;
use crate::runner;
use crate::sketch::Sketch;

/// What a picture needs of a query's hazard and passages. It must stay small, as every route of the query keeps it.
pub struct Backdrop {
    pub without_layers: Query,
    pub sketches: Arc<[Sketch]>,
    pub durations: Option<Sketch>,
    pub max_memory: usize,
}

impl Backdrop {
    fn restored(&self) -> Query {
        let sketches = self.sketches.iter().chain(&self.durations);
        sketches.fold(self.without_layers.clone(), |query, sketch| sketch.restore(query))
    }
}

/// What is needed to draw a route.
#[pyclass(frozen, module = "gridway._engine")]
pub struct Drawing {
    pub route: Route,
    pub grid: Py<Grid>,
    pub backdrop: Option<Arc<Backdrop>>,
    /// The query without its hazard, if that has rules for the traveller.
    pub traveller: Option<Arc<Query>>,
}

impl Drawing {
    /// The attributes of a `gridway.Route`. Unless it `is_timed`, its times would only count its steps.
    pub fn into_attributes(self, py: Python<'_>, is_timed: bool) -> PyResult<Bound<'_, PyDict>> {
        let (route, attributes) = (&self.route, PyDict::new(py));
        attributes.set_item(intern!(py, "cost"), route.cost())?;
        attributes.set_item(intern!(py, "steps"), route.steps())?;
        attributes.set_item(intern!(py, "breaches"), route.breaches())?;
        attributes.set_item(intern!(py, "slack"), route.slack())?;
        attributes.set_item(intern!(py, "path"), cell_array(py, route.path().iter().copied()))?;
        attributes.set_item(intern!(py, "exits"), route.exits())?;
        attributes.set_item(intern!(py, "breached"), cell_array(py, route.breached().iter().copied()))?;
        attributes.set_item(intern!(py, "length"), route.length())?;
        // The rest have defaults, which most routes keep.
        if is_timed {
            attributes.set_item(intern!(py, "times"), PyArray1::from_iter(py, route.times()))?;
        }
        if !route.waits().is_empty() {
            attributes.set_item("waits", PyTuple::new(py, route.waits())?)?;
        }
        if !route.links().is_empty() {
            attributes.set_item("links", PyTuple::new(py, route.links())?)?;
        }
        if !route.reached() {
            attributes.set_item("reached", false)?;
            attributes.set_item("gap", route.gap())?;
        }
        if route.snapped_start().or(route.snapped_goal()).is_some() {
            attributes.set_item("snapped_start", route.snapped_start())?;
            attributes.set_item("snapped_goal", route.snapped_goal())?;
        }
        let mut line = route.path();
        if !route.waypoints().is_empty() {
            line = route.waypoints();
            attributes.set_item("waypoints", cell_array(py, line.iter().copied()))?;
        }
        let grid = self.grid.get();
        if let Some(placement) = grid.placement.get() {
            let poses = match &grid.storeys {
                Some(storeys) => storeys.poses(line),
                None => placement.poses(line).collect(),
            };
            attributes.set_item("poses", PyArray2::from_owned_array(py, poses.into()))?;
            attributes.set_item("map_length", map_length(placement, route))?;
        }
        attributes.set_item(intern!(py, "_drawing"), self)?;
        Ok(attributes)
    }
}

/// A link has no length.
fn map_length(placement: &Placement, route: &Route) -> f64 {
    let (mut length, mut first) = (0.0, 0);
    for &last in route.links() {
        length += placement.length_of(&route.path()[first..=last]);
        first = last + 1;
    }
    length + placement.length_of(&route.path()[first..])
}

#[pymethods]
impl Drawing {
    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let (route, path) = (&self.route, self.route.path());
        let mut map = Map::from(gridway::Grid::clone(&self.grid.get().snapshot()));
        map.starts = path[0].into();
        if !route.exits() {
            map.goals = path[path.len() - 1].into();
        }
        let mut body = 1;
        if let Some(traveller) = &self.traveller {
            let goals = if route.reached() { &map.goals } else { traveller.goals() };
            let query = Query::clone(traveller).snap(0.0).start(path[0]).goal(goals.clone());
            map = runner::run(py, Searcher::DEFAULT_MAX_MEMORY, |searcher, _| {
                searcher.map_to_draw(&map.grid, &query)
            })?;
            body = query.rules().body;
        }
        let (query, mut arrival) = (self.backdrop.as_deref().map(Backdrop::restored), None);
        if let (Some(backdrop), Some(query)) = (&self.backdrop, &query)
            && !query.hazard().is_empty()
        {
            map.fires = query.hazard().fire_cells();
            let field = runner::run(py, backdrop.max_memory, |searcher, _| {
                searcher.field(&map.grid, query, FieldKind::Arrival)
            });
            runner::release(&map.grid);
            arrival = Some(field?);
        }
        let caption = format!(
            "cost {}, steps {}, breaches {}",
            number(route.cost(), 6),
            route.steps(),
            route.breaches()
        );
        let mut building = self.grid.get().storeys.as_ref().map(|storeys| storeys.building.clone());
        if let Some(building) = &mut building {
            *building.grid_mut() = map.grid.clone();
        }
        let scene = Scene {
            caption: &caption,
            body,
            arrival: arrival.as_ref(),
            routes: std::slice::from_ref(route),
            depart: route.times().next().unwrap_or_default(),
            query: query.as_ref(),
            building: building.as_ref(),
            ..Scene::of(&map)
        };
        let mut bytes = Vec::new();
        py.detach(|| picture::png(scene, &mut bytes))?;
        Ok(bytes)
    }
}
