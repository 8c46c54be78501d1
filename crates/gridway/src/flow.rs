//! Each cell's next move towards the goals.

use std::fmt;

use crate::error::Result;
use crate::kernels::terrain::Terrain;
use crate::memory::Workspace;
use crate::prices::Prices;
use crate::problem::Problem;
use crate::{Cell, Field};

/// A move is stored as its index in a 3 x 3 block, in reading order.
const STAY: u8 = 4;
const NO_MOVE: u8 = 9;

/// A [`ToGoal`](crate::FieldKind::ToGoal) field with each cell's next move, so that a crowd can share one
/// search. Following the moves always ends at a goal, also across cells that cost nothing.
///
/// ```
/// use gridway::{Grid, Query, Searcher};
///
/// let flow = Searcher::new().flow(&Grid::new(1, 3)?, &Query::new().goal((0, 0)))?;
/// assert_eq!(flow.next((0, 2)), Some((0, -1)));
/// assert_eq!(flow.next((0, 0)), Some((0, 0)));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Flow {
    pub(crate) totals: Field,
    /// By slot of the field's window.
    pub(crate) moves: Vec<u8>,
}

impl Flow {
    /// What is left to go from each cell.
    pub fn totals(&self) -> &Field {
        &self.totals
    }

    /// The change of row and of column that leads on from `cell`: `(0, 0)` on a goal, and `None` if there is
    /// no route or the cell is outside the map. With the edge as the goal, the last move leaves the map.
    pub fn next(&self, cell: Cell) -> Option<(isize, isize)> {
        let code = self.moves[self.totals.window.slot(cell)?];
        (code != NO_MOVE).then(|| (isize::from(code / 3) - 1, isize::from(code % 3) - 1))
    }
}

impl fmt::Debug for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Flow").field("shape", &self.totals.shape()).finish_non_exhaustive()
    }
}

/// Searches breadth first from the goals along the moves that lose nothing against `totals`. The moves so
/// form a tree, and take the fewest steps of all best routes.
pub(crate) fn moves(
    problem: &Problem,
    terrain: &Terrain,
    totals: &[f64],
    workspace: &Workspace,
) -> Result<Vec<u8>> {
    let (shape, prices) = (problem.shape(), Prices::new(problem, problem.minimize));
    let costs = prices.costs(problem, workspace)?;
    let mut moves = workspace.filled(shape.slots(), NO_MOVE)?;
    let (mut front, mut next_front) = (workspace.list(), workspace.list());
    for cell in problem.goal.cells(shape) {
        let slot = shape.slot(cell);
        let (price, last_move) = match cell {
            _ if !problem.goal.exits() => (0.0, STAY),
            (0, _) => (prices.exit(costs.at(slot)), STAY - 3),
            (_, 0) => (prices.exit(costs.at(slot)), STAY - 1),
            (row, _) => {
                (prices.exit(costs.at(slot)), if row + 1 == shape.rows { STAY + 3 } else { STAY + 1 })
            }
        };
        if totals[slot] == price {
            moves[slot] = last_move;
            front.push(slot as u32)?;
        }
    }
    while !front.is_empty() {
        for slot in front.iter().map(|&slot| slot as usize) {
            let (row, col) = shape.cell(slot);
            for (from, is_diagonal) in terrain.neighbours(slot) {
                let price =
                    prices.of_move(is_diagonal, costs.at(from), costs.at(slot), terrain.is_wall(slot));
                if moves[from] == NO_MOVE && totals[from].is_finite() && totals[from] == totals[slot] + price
                {
                    let (from_row, from_col) = shape.cell(from);
                    moves[from] = (3 * (row + 1 - from_row) + (col + 1 - from_col)) as u8;
                    next_front.push(from as u32)?;
                }
            }
        }
        front.clear();
        std::mem::swap(&mut front, &mut next_front);
    }
    Ok(moves.into_vec())
}
