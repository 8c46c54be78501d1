//! Moves starts and goals onto floor within limits.

use super::views::with_view;
use crate::answer::route::Route;
use crate::base::cells::{Cell, Cells, Span};
use crate::base::error::Result;
use crate::base::line;
use crate::base::memory::Workspace;
use crate::base::sort;
use crate::base::storeys::Storeys;
use crate::grid::distances::TOUCHING;
use crate::grid::map::Grid;
use crate::grid::view::Limits;
use crate::kernel::closest::Closest;
use crate::query::builder::Query;
use crate::query::end_costs::EndCosts;
use crate::query::place::Place;

/// A query of which some ends have been moved.
pub(super) struct Snapped {
    pub query: Query,
    starts: Origins,
    goals: Origins,
    storeys: Storeys,
}

/// Each end, in reading order, with the one that was given for it.
struct Origins(Vec<(Cell, Cell)>);

/// The same, but in the reading order of those that were given, and with all that land on one cell.
struct Landings(Vec<(Cell, Cell)>);

impl Snapped {
    /// `None` if every end stays. One that has nowhere to go does.
    pub fn of(map: &Grid, query: &Query, workspace: &Workspace) -> Result<Option<Self>> {
        let limits = Limits { inflate: None, avoids: false, ..Limits::of(map, query) };

        let [starts, goals] = with_view(map, limits, Cells::new, workspace, |grid| {
            let moved =
                |ends| Landings::find(ends, |end| landings(map, grid, end, query.rules.snap, workspace));
            Ok([moved(&query.starts)?, moved(&query.goals)?])
        })?;
        if starts.0.iter().chain(&goals.0).all(|(end, given)| end == given) {
            return Ok(None);
        }
        let mut moved = query.clone().start_places(starts.of_places(&query.starts_in_order()));
        if !query.to_edge {
            moved = moved.goal_places(goals.of_places(&query.goals_in_order()));
        }
        let (starts, goals) =
            (starts.into_origins(&query.start_costs), goals.into_origins(&query.goal_costs));
        Ok(Some(Self { query: moved, starts, goals, storeys: map.storeys.clone() }))
    }

    /// The first start and the first goal that were moved, as given and as they are now.
    pub fn first_moves(&self) -> [Option<(Cell, Cell)>; 2] {
        [&self.starts, &self.goals].map(|origins| {
            origins.0.iter().find(|(end, given)| end != given).map(|&(end, given)| (given, end))
        })
    }

    /// Says in a route which of its ends were moved. One that falls short goes by the goal that it comes nearest to.
    pub fn mark(&self, route: &mut Route) {
        for (index, (origins, cell)) in
            [(&self.starts, route.path[0]), (&self.goals, route.path[route.path.len() - 1])]
                .into_iter()
                .enumerate()
        {
            let apart =
                |end: Cell| (end.0.abs_diff(cell.0) as u64).pow(2) + (end.1.abs_diff(cell.1) as u64).pow(2);
            let nearest = origins
                .0
                .iter()
                .min_by_key(|&&(end, _)| (self.storeys.part((end, end), (cell, cell)), apart(end)));
            route.snapped[index] = nearest.filter(|(end, given)| end != given).map(|&(_, given)| given);
        }
    }
}

impl Landings {
    fn find(ends: &Cells, landings: impl Fn(Cell) -> Result<Vec<Cell>>) -> Result<Self> {
        let mut found = Vec::new();
        for given in ends.iter() {
            found.extend(landings(given)?.into_iter().map(|end| (end, given)));
        }
        Ok(Self(found))
    }

    fn of_places(&self, places: &[Place]) -> Vec<Place> {
        let of_cell = |cell: Cell| {
            let first = self.0.partition_point(|&(_, given)| given < cell);
            self.0[first..].iter().take_while(move |&&(_, given)| given == cell).map(|&(end, _)| end)
        };
        places
            .iter()
            .map(|place| Place { cells: place.cells.iter().flat_map(of_cell).collect(), ..*place })
            .collect()
    }

    /// Of several ends that land on one cell, the cheapest counts, and of those one that was there already.
    fn into_origins(mut self, costs: &EndCosts) -> Origins {
        let key = |&(end, given): &(Cell, Cell)| (end, costs.at(given).to_bits(), end != given);
        sort::stable(&mut self.0, |a, b| key(a).cmp(&key(b)));
        self.0.dedup_by_key(|(end, _)| *end);
        Origins(self.0)
    }
}

/// Where an end goes, on the `grid` that has the traveller's limits.
fn landings(map: &Grid, grid: &Grid, end: Cell, distance: f64, workspace: &Workspace) -> Result<Vec<Cell>> {
    let (shape, (width, height)) = (map.shape, map.resolution);
    if !shape.contains(end) || shape.is_set(&grid.floor, end) {
        return Ok(vec![end]);
    }
    let is_floor = |cell| map.fuel_in(Span::of(cell)) != 0;
    let is_in_sight =
        |cell| line::holds_along((end, cell), is_floor, |sides| sides.into_iter().all(is_floor));
    let mut closest = Closest::new(shape, &grid.floor, height / width, distance * (1.0 + TOUCHING) / width);
    closest.look_from(
        end,
        map.storeys.around(shape, end),
        |cell| !is_floor(end) || is_in_sight(cell),
        &workspace.meter,
    )?;
    Ok(if closest.cells.is_empty() { vec![end] } else { closest.cells })
}
