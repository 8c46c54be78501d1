//! The memory limit, which holds for the whole process. Each step gets what the steps before it have left.

use anyhow::{Result, ensure};
use gridway::{Error, Grid, Map, Route};
use gridway_io::{Format, MapFile, footprint};

/// About what the program's code, stacks and buffers take.
const PROGRAM_BYTES: usize = 5 << 20;
/// The program is charged no more than the limit divided by this, so that a tiny limit still allows a tiny search.
const PROGRAM_SHARES: usize = 4;
/// A grid that at worst takes the limit divided by this is not worth measuring.
const NEGLIGIBLE_SHARES: usize = 32;
/// The allocator may keep a freed block of up to this size from the system.
const KEPT_BLOCK_BYTES: usize = 32 << 20;

#[derive(Clone, Copy)]
pub struct Memory {
    limit: usize,
    held: usize,
    /// What the grid's layers take. Whoever changes one says so here, as measuring it looks at every cell.
    pub costs: usize,
    pub heights: usize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self { limit, held: PROGRAM_BYTES.min(limit / PROGRAM_SHARES), costs: 0, heights: 0 }
    }

    pub fn left(self) -> usize {
        self.limit.saturating_sub(self.held)
    }

    pub fn holding(self, bytes: usize) -> Self {
        Self { held: self.held.saturating_add(bytes), ..self }
    }

    /// Measures the costs of a map that has just been read.
    pub fn with_costs_of(self, file: &MapFile) -> Self {
        let (grid, worst) = (&file.map.grid, footprint::numbers(file.map.grid.shape()));
        let costs = match file.format {
            _ if worst < self.limit / NEGLIGIBLE_SHARES => worst,
            Format::Text => footprint::painted_costs_of(grid),
            _ => footprint::costs_of(grid),
        };
        Self { costs, ..self }
    }

    /// Gives back what was counted as held, and keeps what is known of the grid.
    pub fn holding_nothing(self) -> Self {
        Self { held: Self::new(self.limit).held, ..self }.holding_freed(self.heights)
    }

    /// Reading a layer of so many bytes frees a block of about that size, which may stay with the process.
    pub fn holding_freed(self, bytes: usize) -> Self {
        self.holding(bytes.min(KEPT_BLOCK_BYTES))
    }

    /// A searcher counts its grid itself. Every other step needs this.
    pub fn holding_grid(self, grid: &Grid) -> Self {
        self.holding(footprint::kinds(grid.shape())).holding(self.costs).holding(self.heights)
    }

    pub fn holding_marks(self, map: &Map) -> Self {
        let marks = [&map.starts, &map.goals, &map.fires];
        self.holding(marks.into_iter().map(|cells| footprint::cells(map.grid.shape(), cells)).sum())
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

/// At most what a route holds: each cell of its path with a time, its breaches, waypoints, links and waits.
pub fn of_route(route: &Route) -> usize {
    size_of_val(route.path())
        + route.path().len() * size_of::<f64>()
        + size_of_val(route.breached())
        + size_of_val(route.waypoints())
        + size_of_val(route.links())
        + size_of_val(route.waits())
}
