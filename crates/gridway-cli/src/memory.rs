//! The memory limit, which holds for the whole process. Each step gets what the steps before it have left.

use anyhow::{Result, ensure};
use gridway::{Error, Grid, Map, Route};
use gridway_io::footprint;

/// About what the program's code, stacks and buffers take.
const PROGRAM_BYTES: usize = 5 << 20;
/// The program is charged no more than the limit divided by this, so that a tiny limit still allows a tiny search.
const PROGRAM_SHARES: usize = 4;
/// A grid that at worst takes the limit divided by this is not worth measuring.
const NEGLIGIBLE_SHARES: usize = 32;

#[derive(Clone, Copy)]
pub struct Memory {
    limit: usize,
    held: usize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self { limit, held: PROGRAM_BYTES.min(limit / PROGRAM_SHARES) }
    }

    pub fn left(self) -> usize {
        self.limit.saturating_sub(self.held)
    }

    pub fn holding(self, bytes: usize) -> Self {
        Self { held: self.held.saturating_add(bytes), ..self }
    }

    /// A searcher counts its grid itself. Every other step needs this.
    pub fn holding_grid(self, grid: &Grid) -> Self {
        let shape = grid.shape();
        let worst = footprint::numbers(shape);
        let layers = match worst < self.limit / NEGLIGIBLE_SHARES {
            true => worst * (1 + usize::from(grid.has_elevation())),
            false => footprint::costs_of(grid) + footprint::heights_of(grid),
        };
        self.holding(footprint::kinds(shape)).holding(layers)
    }

    pub fn holding_marks(self, map: &Map) -> Self {
        let marks = [&map.starts, &map.goals, &map.fires];
        self.holding(marks.into_iter().map(|cells| footprint::cells(map.grid.shape(), cells)).sum())
    }

    pub fn holding_map(self, map: &Map) -> Self {
        self.holding_grid(&map.grid).holding_marks(map)
    }

    /// Fails unless there is room for `bytes` more, which `purpose` needs.
    pub fn admit(self, purpose: &str, bytes: usize) -> Result<()> {
        ensure!(
            self.held.saturating_add(bytes) <= self.limit,
            "{purpose} needs {} MiB in all, more than the memory limit; raise it with --max-memory",
            self.held.saturating_add(bytes).div_ceil(1 << 20)
        );
        Ok(())
    }

    /// Puts the error of a searcher that had what is [`left`](Self::left) in terms of the whole limit.
    pub fn restate(self, mut error: Error) -> Error {
        if let Error::Memory { needed, limit, .. } = &mut error
            && *limit == self.left()
        {
            (*needed, *limit) = (needed.saturating_add(self.held), self.limit);
        }
        error
    }
}

/// At most what a route holds: each cell of its path with a time, its breaches and its waypoints.
pub fn of_route(route: &Route) -> usize {
    size_of_val(route.path())
        + route.path().len() * size_of::<f64>()
        + size_of_val(route.breached())
        + size_of_val(route.waypoints())
}
