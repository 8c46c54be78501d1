//! The least costs in a rectangle that grows with the search.
//!
//! The memory is kept from one search to the next, whatever the map. A tile of it is filled in from the map's floor
//! only when the search comes within half a tile of it.

use crate::base::cells::{Cell, Rectangle};
use crate::base::error::Result;
use crate::base::memory::{Workspace, filled};
use crate::base::shape::Shape;
use crate::grid::map::Grid;

/// In place of the cost of a cell that cannot be entered. No offer is lower.
pub(super) const CLOSED: f64 = f64::NEG_INFINITY;
/// The side of a tile, whose rows are bytes of a plane.
const SIDE: usize = 8;
/// The tiles around the starts in a searcher's first frame.
const FIRST_MARGIN: usize = 2;

/// The first costs of four cells, by their bits of floor.
const UNREACHED: [[f64; 4]; 16] = {
    let mut table = [[CLOSED; 4]; 16];
    let mut cell = 0;
    while cell < 64 {
        if (cell / 4) >> (cell % 4) & 1 != 0 {
            table[cell / 4][cell % 4] = f64::INFINITY;
        }
        cell += 1;
    }
    table
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Blank,
    Filled,
    /// So are the three others at its top left corner.
    Ready,
}

/// Where a frame lies, in tiles. Its outermost tiles may be off the map.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    /// Counted from the tiles above and left of the map.
    top: usize,
    left: usize,
    rows: usize,
    cols: usize,
    margin: usize,
}

impl Bounds {
    fn around(map: Shape, (first, last): Rectangle, margin: usize) -> Self {
        let (top, left) = ((first.0 / SIDE).saturating_sub(margin), (first.1 / SIDE).saturating_sub(margin));
        let end = |last: usize, size: usize| (last / SIDE).saturating_add(margin).min((size - 1) / SIDE) + 4;
        Self { top, left, rows: end(last.0, map.rows) - top, cols: end(last.1, map.cols) - left, margin }
    }

    fn len(self) -> usize {
        (self.rows * SIDE).saturating_mul(self.stride())
    }

    #[inline(always)]
    pub fn stride(self) -> usize {
        self.cols * SIDE
    }

    /// The row and the column in the frame.
    #[inline(always)]
    fn place(self, (row, col): Cell) -> Cell {
        (row + SIDE - self.top * SIDE, col + SIDE - self.left * SIDE)
    }

    #[inline(always)]
    pub fn index(self, cell: Cell) -> usize {
        self.place(cell).0 * self.stride() + self.place(cell).1
    }

    /// The tile whose top left corner is nearest. The four tiles at that corner hold all the cell's neighbours.
    #[inline(always)]
    fn nearest_corner(self, cell: Cell) -> Cell {
        ((self.place(cell).0 + SIDE / 2) / SIDE, (self.place(cell).1 + SIDE / 2) / SIDE)
    }
}

#[derive(Default)]
pub(super) struct Frame {
    pub costs: Vec<f64>,
    pub bounds: Bounds,
    starts: Rectangle,
    tiles: Vec<Tile>,
    /// Those that are not blank.
    filled: Vec<u32>,
}

impl Frame {
    /// Forgets all costs, and covers as much around the `starts` as the memory at hand does.
    pub fn begin(&mut self, map: Shape, starts: Rectangle, workspace: &Workspace) -> Result<()> {
        for tile in self.filled.drain(..) {
            self.tiles[tile as usize] = Tile::Blank;
        }
        (self.starts, self.bounds) = (starts, Bounds::around(map, starts, usize::MAX));
        if self.bounds.len() <= self.costs.len() {
            return Ok(());
        }
        self.bounds = Bounds::around(map, starts, FIRST_MARGIN);
        if self.bounds.len() > self.costs.len() {
            *self = self.blank(self.bounds, workspace)?;
            return Ok(());
        }
        while Bounds::around(map, starts, 2 * self.bounds.margin).len() <= self.costs.len() {
            self.bounds = Bounds::around(map, starts, 2 * self.bounds.margin);
        }
        Ok(())
    }

    /// Whether a cell that has been reached has its neighbours in the frame.
    #[inline(always)]
    pub fn is_ready(&self, cell: Cell) -> bool {
        let (row, col) = self.bounds.nearest_corner(cell);
        self.tiles[row * self.bounds.cols + col] == Tile::Ready
    }

    /// This may move the frame.
    #[inline(never)]
    pub fn make_ready(&mut self, cell: Cell, grid: &Grid, workspace: &Workspace) -> Result<()> {
        let (row, col) = self.bounds.nearest_corner(cell);
        if row == 0 || col == 0 || row + 1 == self.bounds.rows || col + 1 == self.bounds.cols {
            self.grow(grid.shape, workspace)?;
            return self.make_ready(cell, grid, workspace);
        }
        for row in row - 1..row + 1 {
            for col in col - 1..col + 1 {
                if self.tiles[row * self.bounds.cols + col] == Tile::Blank {
                    self.fill((row, col), grid);
                }
            }
        }
        self.tiles[row * self.bounds.cols + col] = Tile::Ready;
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn fill(&mut self, (row, col): Cell, grid: &Grid) {
        let (bounds, shape) = (self.bounds, grid.shape);
        // Above and left of the map, these wrap round to far outside it.
        let on_map = |tile: usize| (tile * SIDE).wrapping_sub(SIDE);
        let (top, left) = (on_map(bounds.top + row), on_map(bounds.left + col));
        let mut floor = [0; SIDE];
        if shape.contains((top, left)) {
            for (down, bits) in floor.iter_mut().enumerate() {
                // Rows below the map read the empty row under it.
                *bits =
                    (grid.floor[shape.word((top + down).min(shape.rows), left / 64)] >> (left % 64)) as u8;
            }
        }
        let (rows, _) = self.costs[row * SIDE * bounds.stride() + col * SIDE..].as_chunks_mut::<SIDE>();
        for (down, bits) in floor.into_iter().enumerate() {
            let halves = [UNREACHED[usize::from(bits % 16)], UNREACHED[usize::from(bits / 16)]];
            rows[down * bounds.cols].copy_from_slice(halves.as_flattened());
        }
        self.tiles[row * bounds.cols + col] = Tile::Filled;
        self.filled.push((row * bounds.cols + col) as u32);
    }

    #[cold]
    fn grow(&mut self, map: Shape, workspace: &Workspace) -> Result<()> {
        let (old, new) = (self.bounds, Bounds::around(map, self.starts, 2 * self.bounds.margin));
        let mut larger = self.blank(new, workspace)?;
        for tile in self.filled.iter().map(|&tile| tile as usize) {
            let (row, col) = (tile / old.cols, tile % old.cols);
            let (new_row, new_col) = (row + old.top - new.top, col + old.left - new.left);
            for down in 0..SIDE {
                let costs = &self.costs[(row * SIDE + down) * old.stride() + col * SIDE..][..SIDE];
                larger.costs[(new_row * SIDE + down) * new.stride() + new_col * SIDE..][..SIDE]
                    .copy_from_slice(costs);
            }
            larger.tiles[new_row * new.cols + new_col] = self.tiles[tile];
            larger.filled.push((new_row * new.cols + new_col) as u32);
        }
        *self = larger;
        Ok(())
    }

    /// A frame to replace this one.
    fn blank(&self, bounds: Bounds, workspace: &Workspace) -> Result<Self> {
        if u32::try_from(bounds.len()).is_err() {
            return Err(workspace.exhausted());
        }
        workspace.admit(bounds.len().saturating_mul(size_of::<f64>()).saturating_add(self.bytes()))?;
        let (costs, tiles) = (filled(bounds.len(), 0.0)?, filled(bounds.rows * bounds.cols, Tile::Blank)?);
        Ok(Self { costs, bounds, starts: self.starts, tiles, filled: Vec::new() })
    }

    /// At least the cells that have been reached.
    pub fn cells_filled(&self) -> usize {
        self.filled.len() * SIDE * SIDE
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.costs[..]) + size_of_val(&self.tiles[..]) + size_of_val(&self.filled[..])
    }
}
