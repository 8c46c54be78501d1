//! From turning points to cells.

use super::nodes::{NONE, Node};
use crate::Cell;
use crate::error::Result;
use crate::memory::Workspace;

pub(crate) struct Path {
    pub cells: Vec<Cell>,
    pub diagonals: usize,
}

/// Between two nodes the route goes diagonally and then straight.
pub(super) fn path_to(list: &mut [Node], last: u32, goal: Cell, workspace: &Workspace) -> Result<Path> {
    let point = |node: Node| (node.row as isize, node.col as isize);
    let goal = (goal.0 as isize, goal.1 as isize);
    // Turning the links round lets the path be written once, from its start.
    let (mut index, mut next, mut here, mut len) = (last, NONE, goal, 1);
    while index != NONE {
        let from = point(list[index as usize]);
        len += from.0.abs_diff(here.0).max(from.1.abs_diff(here.1));
        (here, next, index) = (from, index, std::mem::replace(&mut list[index as usize].parent, next));
    }
    workspace.admit(len * size_of::<Cell>())?;
    let (mut cells, mut diagonals) = (Vec::with_capacity(len), 0);
    cells.push((here.0 as usize, here.1 as usize));
    while next != NONE {
        next = list[next as usize].parent;
        let to = if next == NONE { goal } else { point(list[next as usize]) };
        let (rows, cols) = (to.0.abs_diff(here.0), to.1.abs_diff(here.1));
        for moves in [rows.min(cols), rows.abs_diff(cols)] {
            let (down, right) = ((to.0 - here.0).signum(), (to.1 - here.1).signum());
            cells.extend((0..moves).map(|_| {
                here = (here.0 + down, here.1 + right);
                (here.0 as usize, here.1 as usize)
            }));
        }
        diagonals += rows.min(cols);
    }
    Ok(Path { cells, diagonals })
}
