//! A grid as one kind of traveller finds it, as a grid of its own on which every kernel runs unchanged.
//!
//! A view outlives its query. The next one brings it up to date around the cells that have been edited, and those that
//! are avoided now or no longer, so its tables are repaired and not built again.

use std::sync::Arc;

use super::cost_store::Store;
use super::costs::Costs;
use super::distances::{Distances, TOUCHING};
use super::footprint::{Footprint, neighbourhoods};
use super::map::Grid;
use super::relief::Relief;
use crate::base::cells::{Cells, Rectangle, Span};
use crate::base::error::Result;
use crate::base::memory::{Workspace, filled};
use crate::base::shape::Shape;
use crate::base::storeys::overlap;
use crate::index::tables::{CostTables, Tables};
use crate::query::builder::Query;

/// The rules that make a view, apart from the cells that are avoided.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Limits {
    pub body: usize,
    pub clearance: f64,
    pub inflate: Option<(f64, f64)>,
    /// Both are on unless something is to be found out without them.
    pub keeps_out: bool,
    pub avoids: bool,
}

impl Limits {
    pub fn of(map: &Grid, query: &Query) -> Self {
        let (radius, cost) = query.rules.inflate;
        Self {
            body: query.rules.body,
            clearance: query.rules.clearance.max(map.clearance()),
            inflate: (radius > 0.0 && cost > 0.0).then_some((radius, cost)),
            keeps_out: true,
            avoids: query.avoid.is_some(),
        }
    }

    /// Whether the map is its own view.
    pub fn change_nothing_on(self, map: &Grid) -> bool {
        self == Self { body: 1, clearance: map.clearance(), inflate: None, keeps_out: true, avoids: false }
    }
}

/// The cells that a query avoids, less those that the traveller covers on a start or a goal.
pub(crate) fn avoided(map: &Grid, query: &Query) -> Cells {
    let (ends, more) = ([&query.starts, &query.goals], query.rules.body - 1);
    if more == 0 {
        return query.avoided().without(ends.into_iter().flat_map(Cells::spans).copied());
    }
    if query.avoid.is_none() {
        return Cells::new();
    }
    // A square that does not fit its storey reaches into no other.
    let square = |cell| {
        let (_, (bottom, _)) = map.storeys.around(map.shape, cell);
        let (_, (row, col)) = map.shape.grown((cell, cell), (more, more));
        Shape::rectangle(cell, (row.min(bottom).max(cell.0), col))
    };
    let on_map = ends.into_iter().flat_map(Cells::iter).filter(|&cell| map.shape.contains(cell));
    query.avoided().without(on_map.flat_map(square))
}

pub(crate) struct View {
    pub grid: Grid,
    pub limits: Limits,
    /// Of the map's journal.
    version: u64,
    avoided: Cells,
    /// The floor that is no obstacle: neither kept out nor avoided.
    pub open: Vec<u64>,
    footprint: Footprint,
    /// Stands in for the map's costs between queries, when sharing them would make an edit copy them.
    no_costs: Arc<Store>,
}

impl View {
    pub fn new(map: &Grid, limits: Limits, avoided: Cells, workspace: &Workspace) -> Result<Self> {
        let shape = map.shape;
        let costs = if limits.inflate.is_some() { shape.slots() } else { 0 };
        workspace.admit_values::<u64>((3 * shape.words()).saturating_add(costs))?;
        let plane = || filled(shape.words(), 0);
        let mut view = Self {
            grid: Grid::from_planes(shape, plane()?, plane()?, Costs::uniform(1.0)),
            limits,
            version: map.journal.version,
            avoided,
            open: plane()?,
            footprint: map.footprint(limits.body, limits.clearance),
            no_costs: Arc::new(Store::Uniform(1.0)),
        };
        (view.grid.resolution, view.grid.relief) = (map.resolution, map.relief.clone());
        view.grid.storeys = map.storeys.clone();
        for span in shape.everything() {
            view.copy(map, span, 0);
        }
        for index in 0..view.avoided.spans().len() {
            let span = view.avoided.spans()[index];
            view.copy(map, span, span.bits);
        }
        if limits.inflate.is_some() {
            view.grid.costs = Costs::of_floats(filled(shape.slots(), 0.0)?);
        }
        view.fit_everywhere();
        view.find_costs(map, None, workspace)?;
        Ok(view)
    }

    /// Whether [`Self::update`] can make it a view of this map.
    pub fn follows(&self, map: &Grid) -> bool {
        map.journal.since(self.version).is_some()
    }

    pub fn update(&mut self, map: &Grid, avoided: Cells, workspace: &Workspace) -> Result<()> {
        let shape = map.shape;
        let mut changed: Vec<Span> = map.journal.since(self.version).into_iter().flatten().collect();
        self.avoided.list_differences(&avoided, &mut changed);
        (self.version, self.avoided, self.grid.relief) = (map.journal.version, avoided, map.relief.clone());
        let mut flipped = Vec::new();
        for &span in &changed {
            let walls = self.copy(map, span, self.avoided.among(span));
            if walls != 0 {
                flipped.push(Span { bits: walls, ..span });
            }
        }
        let Some(rectangles) = neighbourhoods(shape, changed.iter().copied(), self.footprint.reach()) else {
            self.fit_everywhere();
            return self.find_costs(map, None, workspace);
        };
        for rectangle in rectangles {
            self.footprint.fit(&self.open, rectangle, &mut self.grid.floor, |span| flipped.push(span));
        }
        if !flipped.is_empty() {
            self.grid.tables.note_kinds(shape, [&self.grid.floor, &self.grid.wall], flipped.iter().copied());
        }
        self.find_costs(map, Some((&changed, &flipped)), workspace)
    }

    /// Must follow every query.
    pub fn release_shared(&mut self) {
        self.grid.relief = Relief::default();
        if self.limits.inflate.is_none() {
            self.grid.costs.store = Arc::clone(&self.no_costs);
        }
    }

    /// What it holds besides the map.
    pub fn bytes(&self) -> usize {
        let shared = if self.limits.inflate.is_none() { self.grid.costs.bytes() } else { 0 };
        self.grid.bytes() - shared - self.grid.relief.bytes()
            + size_of_val(&self.open[..])
            + size_of_val(self.avoided.spans())
            + self.footprint.bytes()
    }

    /// Takes some cells' kinds from the map. Returns those that have become walls or ceased to be.
    fn copy(&mut self, map: &Grid, span: Span, avoided: u64) -> u64 {
        let word = map.shape.word(span.row, span.lane);
        let open = if self.limits.keeps_out { map.open()[word] } else { map.fuel_in(span) };
        self.open[word] ^= (self.open[word] ^ open & !avoided) & span.bits;
        if self.limits.body > 1 {
            return 0;
        }
        let before = self.grid.wall[word];
        let changed = (before ^ map.wall[word] & !avoided) & span.bits;
        self.grid.wall[word] ^= changed;
        self.grid.wall_count += (changed & !before).count_ones() as usize;
        self.grid.wall_count -= (changed & before).count_ones() as usize;
        changed
    }

    fn fit_everywhere(&mut self) {
        self.footprint.fit(&self.open, self.grid.shape.bounds(), &mut self.grid.floor, |_| {});
        self.grid.tables = Tables::default();
    }

    /// For the cells that were edited or avoided and those whose kind that flipped, or else for all.
    fn find_costs(
        &mut self,
        map: &Grid,
        changes: Option<(&[Span], &[Span])>,
        workspace: &Workspace,
    ) -> Result<()> {
        let (shape, (changed, flipped)) = (map.shape, changes.unwrap_or_default());
        let Some(inflate @ (radius, _)) = self.limits.inflate else {
            self.share_costs(map, changed.iter().chain(flipped).copied());
            return Ok(());
        };
        let cells = |side: f64| (radius / side + 0.5).ceil() as usize;
        let reach = (cells(map.resolution.1), cells(map.resolution.0));
        let near = changes.and_then(|_| neighbourhoods(shape, changed.iter().copied(), reach));
        let rectangles = near.unwrap_or_else(|| vec![shape.bounds()]);
        for (part, storey) in rectangles.iter().flat_map(|&rectangle| map.storeys.split(shape, rectangle)) {
            let seen = overlap(shape.grown(part, reach), storey).unwrap_or(part);
            self.inflate(map, inflate, (part, seen), workspace)?;
        }
        let repriced = rectangles.iter().flat_map(|&(first, last)| Shape::rectangle(first, last));
        self.grid.reprice(repriced.chain(flipped.iter().copied()));
        Ok(())
    }

    /// The range stays the map's, which holds all that the traveller can enter.
    fn share_costs(&mut self, map: &Grid, changed: impl Iterator<Item = Span> + Clone) {
        let before = std::mem::replace(&mut self.grid.costs.range, map.costs.range);
        self.grid.costs.store = Arc::clone(&map.costs.store);
        if before.least == map.costs.range.least {
            self.grid.tables.note_costs(map.shape, changed);
        } else {
            self.grid.tables.by_cost = CostTables::default();
        }
    }

    /// Prices a rectangle by the obstacles in a larger one.
    fn inflate(
        &mut self,
        map: &Grid,
        (radius, cost): (f64, f64),
        (((top, left), (bottom, right)), seen): (Rectangle, Rectangle),
        workspace: &Workspace,
    ) -> Result<()> {
        let (shape, costs) = (map.shape, self.grid.costs.floats());
        workspace.admit(Distances::BYTES_A_COLUMN.saturating_mul(seen.1.1 - seen.0.1))?;
        let mut distances = Distances::new(shape, &self.open, map.resolution, seen);
        for row in top..=bottom {
            workspace.meter.count(right + 1 - left)?;
            for (col, &squared) in (left..=right).zip(distances.squared(row, left)) {
                let share = squared.sqrt() * map.resolution.0 / radius;
                // Only an obstacle is at no distance, and a wall costs no more to breach.
                let more = if share > 0.0 && share < 1.0 - TOUCHING { cost * (1.0 - share) } else { 0.0 };
                costs[shape.slot((row, col))] = map.costs.store.at(shape, (row, col)) + more;
            }
        }
        Ok(())
    }
}
