//! A rectangle of the map as a problem of its own.
//!
//! Kernels set up memory for their whole map. Giving them a window is what makes a short query on a huge map
//! cost as little as on a small one.

use crate::cells::Span;
use crate::error::Result;
use crate::field::Values;
use crate::grid::costs::{Costs, Store};
use crate::grid::shape::Shape;
use crate::memory::{Workspace, filled};
use crate::problem::{Goal, Problem};
use crate::{Cell, Cells, Field, Grid};

/// A search in a window may be wasted, so the window must be this many times smaller than the map.
const LEAST_SAVING: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Window {
    pub map: Shape,
    /// The column is a multiple of 64, so that words are copied whole.
    pub origin: Cell,
    pub shape: Shape,
}

impl Window {
    pub fn whole(map: Shape) -> Self {
        Self { map, origin: (0, 0), shape: map }
    }

    /// A rectangle with `margin` cells around it, or the whole map if that would save little.
    pub fn around(map: Shape, ((top, left), (bottom, right)): (Cell, Cell), margin: usize) -> Self {
        let origin = (top.saturating_sub(margin), left.saturating_sub(margin) / 64 * 64);
        let end = |last: usize, size: usize| last.saturating_add(margin).min(size - 1) + 1;
        let shape = Shape { rows: end(bottom, map.rows) - origin.0, cols: end(right, map.cols) - origin.1 };
        if shape.cells() > map.cells() / LEAST_SAVING {
            Self::whole(map)
        } else {
            Self { map, origin, shape }
        }
    }

    pub fn is_whole(self) -> bool {
        self.shape == self.map
    }

    pub fn to_map(self, (row, col): Cell) -> Cell {
        (row + self.origin.0, col + self.origin.1)
    }

    /// The window's slot for a cell of the map.
    pub fn slot(self, (row, col): Cell) -> Option<usize> {
        let cell = (row.checked_sub(self.origin.0)?, col.checked_sub(self.origin.1)?);
        self.shape.contains(cell).then(|| self.shape.slot(cell))
    }

    /// The window's slots that have a neighbour on the map but outside the window.
    pub fn rim(self) -> impl Iterator<Item = usize> {
        let (map, shape) = (self.map, self.shape);
        let is_inside = move |&cell: &Cell| {
            let (row, col) = self.to_map(cell);
            (cell.0 == 0 && row > 0)
                || (cell.1 == 0 && col > 0)
                || (cell.0 + 1 == shape.rows && row + 1 < map.rows)
                || (cell.1 + 1 == shape.cols && col + 1 < map.cols)
        };
        shape.border().flat_map(Span::cells).filter(is_inside).map(move |cell| shape.slot(cell))
    }

    /// Solves the part of `problem` that lies in the window. All its starts and goals must.
    pub fn solve<T>(
        self,
        problem: &Problem,
        workspace: &Workspace,
        solve: impl FnOnce(&Problem) -> Result<T>,
    ) -> Result<T> {
        let Goal::Cells(goals) = problem.goal else { return solve(problem) };
        if self.is_whole() {
            return solve(problem);
        }
        workspace.admit(self.shape.slots() * 2 * size_of::<f64>())?;
        let (grid, starts, goals) = (self.grid(problem.grid)?, self.cells(problem.starts), self.cells(goals));
        let arrival = problem.safety.map(|safety| self.field(safety.arrival)).transpose()?;
        solve(
            &Problem { grid: &grid, starts: &starts, goal: Goal::Cells(&goals), ..*problem }
                .facing(arrival.as_ref()),
        )
    }

    fn cells(self, cells: &Cells) -> Cells {
        let shifted = |span: &Span| Span {
            row: span.row - self.origin.0,
            lane: span.lane - self.origin.1 / 64,
            ..*span
        };
        Cells::from_spans(cells.spans().iter().map(shifted).collect())
    }

    fn grid(self, grid: &Grid) -> Result<Grid> {
        let store = match &grid.costs.store {
            Store::Uniform(cost) => Store::Uniform(*cost),
            Store::Binary(ones) => Store::Binary(self.plane(ones)?),
            Store::Bytes(costs) => Store::Bytes(self.array(costs)?),
            Store::Floats(costs) => Store::Floats(self.array(costs)?),
        };
        let costs = Costs { store, spread: grid.costs.spread };
        Ok(Grid::from_planes(self.shape, self.plane(&grid.floor)?, self.plane(&grid.wall)?, costs))
    }

    fn field(self, field: &Field) -> Result<Field> {
        let values = match field.values {
            Values::Steps { ref counts, first, each } => {
                Values::Steps { counts: self.array(counts)?, first, each }
            }
            Values::Totals(ref totals) => Values::Totals(self.array(totals)?),
        };
        Ok(Field::new(self.shape, values))
    }

    fn plane(self, plane: &[u64]) -> Result<Vec<u64>> {
        let mut part = filled(self.shape.words(), 0)?;
        self.shape.everything().for_each(|Span { row, lane, bits }| {
            part[self.shape.word(row, lane)] =
                bits & plane[self.map.word(row + self.origin.0, lane + self.origin.1 / 64)];
        });
        Ok(part)
    }

    fn array<T: Copy + Default>(self, array: &[T]) -> Result<Vec<T>> {
        let mut part = filled(self.shape.slots(), T::default())?;
        for row in 0..self.shape.rows {
            let first = self.map.slot(self.to_map((row, 0)));
            part[self.shape.row_slots(row)].copy_from_slice(&array[first..first + self.shape.cols]);
        }
        Ok(part)
    }
}
