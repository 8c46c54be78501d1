//! From jump points to cells.

use super::nodes::{NONE, Node};
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::index::jump_table::Point;
use crate::kernel::uniform::shortest::Path;

impl Path {
    fn starting(start: Point, len: usize) -> Self {
        let mut cells = Vec::with_capacity(len);
        cells.push((start.0 as usize, start.1 as usize));
        Self { cells, diagonals: 0 }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add_leg(&mut self, mut here: Point, to: Point) {
        let stretches = stretches(here, to);
        self.diagonals += stretches[0].0;
        for (moves, (down, right)) in stretches {
            self.cells.extend((0..moves).map(|_| {
                here = (here.0 + down, here.1 + right);
                (here.0 as usize, here.1 as usize)
            }));
        }
    }
}

/// The legs through the nodes up to `last`, and one more to the goal.
pub(super) fn path_to(list: &mut [Node], last: u32, goal: Cell, workspace: &Workspace) -> Result<Path> {
    let point = |node: Node| (node.row as i64, node.col as i64);
    let goal = (goal.0 as i64, goal.1 as i64);
    // Turning the links round lets the path be written once, from its start.
    let (mut index, mut next, mut here, mut len) = (last, NONE, goal, 1);
    while index != NONE {
        let from = point(list[index as usize]);
        len += from.0.abs_diff(here.0).max(from.1.abs_diff(here.1)) as usize;
        (here, next, index) = (from, index, std::mem::replace(&mut list[index as usize].parent, next));
    }
    workspace.admit_values::<Cell>(len)?;
    let mut path = Path::starting(here, len);
    while next != NONE {
        next = list[next as usize].parent;
        let to = if next == NONE { goal } else { point(list[next as usize]) };
        path.add_leg(std::mem::replace(&mut here, to), to);
    }
    Ok(path)
}

/// A leg goes diagonally and then straight: the moves and the direction of each part.
#[inline(always)]
fn stretches(from: Point, to: Point) -> [(usize, Point); 2] {
    let (rows, cols) = (to.0.abs_diff(from.0) as usize, to.1.abs_diff(from.1) as usize);
    let (down, right) = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    [(rows.min(cols), (down, right)), (rows.abs_diff(cols), if rows > cols { (down, 0) } else { (0, right) })]
}
