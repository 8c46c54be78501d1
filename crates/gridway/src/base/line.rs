//! The cells that a straight line between two cells' centres touches: its supercover.

use std::cmp::Ordering;

use super::cells::Cell;

/// Whether `crosses` holds for every cell that the line runs through, its ends too, and `grazes` for the two
/// other cells at each corner that it passes exactly.
pub(crate) fn holds_along(
    (from, to): (Cell, Cell),
    crosses: impl Fn(Cell) -> bool,
    grazes: impl Fn([Cell; 2]) -> bool,
) -> bool {
    let (rows, cols) = (from.0.abs_diff(to.0) as i64, from.1.abs_diff(to.1) as i64);
    let towards = |here: usize, there: usize| if here < there { here + 1 } else { here - 1 };
    // Positive if the line leaves the cell by its side, negative if by its top or bottom.
    let (mut cell, mut lean) = (from, cols - rows);
    while crosses(cell) {
        if cell == to {
            return true;
        }
        match lean.cmp(&0) {
            Ordering::Greater => (cell.1, lean) = (towards(cell.1, to.1), lean - 2 * rows),
            Ordering::Less => (cell.0, lean) = (towards(cell.0, to.0), lean + 2 * cols),
            Ordering::Equal => {
                let next = (towards(cell.0, to.0), towards(cell.1, to.1));
                if !grazes([(cell.0, next.1), (next.0, cell.1)]) {
                    return false;
                }
                (cell, lean) = (next, 2 * (cols - rows));
            }
        }
    }
    false
}
