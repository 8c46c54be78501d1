//! Cells, from and to flat arrays. JavaScript has checked that rows and columns are whole and not negative.

use gridway::Cell;

use crate::errors::{Result, invalid};

pub fn cell(row: f64, col: f64) -> Cell {
    (row as usize, col as usize)
}

pub fn cells_in(pairs: &[f64]) -> impl Iterator<Item = Cell> + '_ {
    pairs.as_chunks().0.iter().map(|&[row, col]| cell(row, col))
}

/// The cells of rectangles, each its top, left, bottom and right.
pub fn cells_of_rectangles(sides: &[f64]) -> impl Iterator<Item = Cell> + '_ {
    sides.as_chunks().0.iter().flat_map(|&[top, left, bottom, right]| {
        let (first, last) = (cell(top, left), cell(bottom, right));
        (first.0..=last.0).flat_map(move |row| (first.1..=last.1).map(move |col| (row, col)))
    })
}

/// Room for `count` values. Running out of memory is an error, where growing a `Vec` would stop the module.
pub fn room<T>(count: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|_| invalid("there is no memory left for the answer"))?;
    Ok(values)
}

pub fn by_cell<T>((rows, cols): (usize, usize), value_at: impl Fn(Cell) -> T) -> Result<Vec<T>> {
    let mut values = room(rows * cols)?;
    for row in 0..rows {
        values.extend((0..cols).map(|col| value_at((row, col))));
    }
    Ok(values)
}
