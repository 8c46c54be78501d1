//! How many bytes the engine takes for the parts of a map, so that one that cannot fit is refused before it is built.

use std::mem::replace;

use gridway::{Cell, Cells, Grid};

use crate::Placement;

type Shape = (usize, usize);

/// A set of cells takes this much for each 64 cells of a row that hold one of them.
pub const SPAN: usize = 24;

/// What the allocator adds to each block, at most.
pub const BLOCK: usize = 32;
/// A list that grows begins with room for this many.
const FIRST_CAPACITY: usize = 4;

/// The lengths of the five shapes of move, along a row and between two rows.
const GROUND_A_ROW: usize = 2 * 5 * size_of::<f64>();

/// One bit a cell, with the engine's padding.
pub fn plane((rows, cols): Shape) -> usize {
    rows.saturating_add(2).saturating_mul(cols / 64 + 1).saturating_mul(size_of::<u64>())
}

/// Which cells are floor and which are walls.
pub fn kinds(shape: Shape) -> usize {
    plane(shape).saturating_mul(2)
}

/// One byte a cell, with the engine's padding.
fn slots((rows, cols): Shape) -> usize {
    rows.saturating_add(2).saturating_mul(cols.saturating_add(1))
}

/// A number for each cell.
pub fn numbers(shape: Shape) -> usize {
    slots(shape).saturating_mul(size_of::<f64>())
}

/// A layer that the grid keeps, which takes half as much if an `f32` holds each of its values.
fn stored(shape: Shape, values: impl IntoIterator<Item = f64>) -> usize {
    let is_single = |value: f64| f64::from(value as f32) == value || value.is_nan();
    numbers(shape) / if values.into_iter().all(is_single) { 2 } else { 1 }
}

/// The true sizes of the cells, which a grid has on a map of latitude and longitude.
pub fn ground((rows, _): Shape, placement: Option<&Placement>) -> usize {
    let has_ground = placement.is_some_and(|placement| placement.ground_sides(0.0).is_some());
    if has_ground { rows.saturating_mul(GROUND_A_ROW) } else { 0 }
}

/// The largest set of cells.
pub fn any_cells(shape: Shape) -> usize {
    plane(shape).saturating_mul(SPAN / size_of::<u64>())
}

/// At most what this set takes.
pub fn cells(shape: Shape, cells: &Cells) -> usize {
    cells.len().saturating_mul(SPAN).min(any_cells(shape))
}

/// The same, for one set among many. It is closer, and looks at every cell.
pub fn own_set(cells: &Cells) -> usize {
    let mut last = None;
    let spans =
        cells.iter().map(|(row, col)| Some((row, col / 64))).filter(|&span| replace(&mut last, span) != span);
    spans.count().next_power_of_two().max(FIRST_CAPACITY) * SPAN + BLOCK
}

/// The costs of a map on which these are painted. Those that are not finite block a cell, and take nothing.
pub fn costs(shape: Shape, costs: impl IntoIterator<Item = f64>) -> usize {
    costs_or(shape, costs, || numbers(shape))
}

/// `as_floats` is what they take unless they are all equal, or whole and small.
fn costs_or(shape: Shape, costs: impl IntoIterator<Item = f64>, as_floats: impl FnOnce() -> usize) -> usize {
    let (mut least, mut most, mut are_whole) = (f64::INFINITY, 0.0, true);
    for cost in costs.into_iter().filter(|cost| cost.is_finite()) {
        (least, most) = (cost.min(least), cost.max(most));
        are_whole &= f64::from(cost as u8) == cost;
        if !are_whole && least < most {
            break;
        }
    }
    let store = match are_whole {
        _ if least >= most => return 0,
        true if most <= 1.0 => plane(shape),
        true => slots(shape),
        false => as_floats(),
    };
    // The tree of their ranges is a little smaller than a plane.
    store.saturating_add(plane(shape))
}

/// The costs that a grid has. It may look at every cell.
pub fn costs_of(grid: &Grid) -> usize {
    let costs = || every_cell(grid.shape()).filter_map(|cell| grid.cost(cell));
    costs_or(grid.shape(), costs(), || stored(grid.shape(), costs()))
}

/// The same, for costs that came from no layer but were painted.
pub fn painted_costs_of(grid: &Grid) -> usize {
    costs(grid.shape(), every_cell(grid.shape()).filter_map(|cell| grid.cost(cell)))
}

fn every_cell((rows, cols): Shape) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

/// What giving a grid this layer of costs adds to the two of them.
pub fn cost_layer(shape: Shape, values: &[f64]) -> usize {
    costs_or(shape, values.iter().copied(), || stored(shape, values.iter().copied())) + gaps(shape, values)
}

/// The same for a layer of heights.
pub fn height_layer(shape: Shape, values: &[f64]) -> usize {
    stored(shape, values.iter().copied()) + gaps(shape, values)
}

/// The list of the cells that a layer blocks.
fn gaps(shape: Shape, values: &[f64]) -> usize {
    let blocked = values.iter().filter(|value| !value.is_finite()).count();
    blocked.saturating_mul(SPAN).min(any_cells(shape))
}

/// What putting cells off limits takes at its height: the cells as a set, two planes, and some numbers for each
/// column and one for each row.
pub fn off_limits(shape @ (rows, cols): Shape) -> usize {
    any_cells(shape) + 2 * plane(shape) + (7 * cols + rows) * size_of::<usize>()
}
