//! The fewest steps among the cheapest routes: a breadth-first search back from the goals, over the moves with which a
//! whole route can still tie with the best.

use super::ground::Ground;
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::sum::Sum;
use crate::simd::bits::ones;

/// The rest of a route, from a cell.
#[derive(Clone, Copy)]
struct Tail {
    cell: Cell,
    /// Of its first move, if it has one.
    way: Option<u8>,
    /// Without the turn to that way.
    cost: Sum,
    /// The index of the tail after that move.
    next: usize,
}

/// The path, unless rounding has lost every route that costs at most `most`.
pub(super) fn fewest_steps<const WAYS: usize>(
    ground: &Ground<WAYS>,
    (node_of, ready): (impl Fn(Cell) -> usize, &[[f64; WAYS]]),
    ends: &[Cell],
    most: f64,
    workspace: &Workspace,
) -> Result<Option<Vec<Cell>>> {
    let (problem, first_turns) = (ground.problem, ground.first_turns());
    // By node, a bit for each way that a tail leaves it by.
    let (mut tails, mut seen) = (workspace.list(), workspace.filled(ready.len(), 0u8)?);
    for &cell in ends {
        tails.push(Tail { cell, way: None, cost: Sum::new(ground.ending(cell).unwrap_or(0.0)), next: 0 })?;
    }
    let mut index = 0;
    while let Some(&Tail { cell, way: onward, cost, .. }) = tails.get(index) {
        let turn_from = |turns: &[f64; WAYS]| onward.map_or(0.0, |onward| turns[usize::from(onward)]);
        if problem.starts.contains(cell)
            && cost.value_plus(problem.start_costs.at(cell) + turn_from(&first_turns)) <= most
        {
            return path_from(&tails, index, workspace).map(Some);
        }
        workspace.meter.count(1)?;
        for back in ones(ground.ways_from(cell).into()) {
            let (before, way) = (Ground::<WAYS>::after(cell, back), (back + WAYS / 2) % WAYS);
            let price =
                ground.price(ground.cost(before), ground.cost(cell), way) + turn_from(&ground.turns[way]);
            let node = node_of(before);
            if seen[node] >> way & 1 == 0 && ready[node][way] + cost.value_plus(price) <= most {
                seen[node] |= 1 << way;
                tails.push(Tail {
                    cell: before,
                    way: Some(way as u8),
                    cost: cost.plus(price),
                    next: index,
                })?;
            }
        }
        index += 1;
    }
    Ok(None)
}

fn path_from(tails: &[Tail], first: usize, workspace: &Workspace) -> Result<Vec<Cell>> {
    let (mut path, mut tail) = (workspace.list(), tails[first]);
    path.push(tail.cell)?;
    while tail.way.is_some() {
        tail = tails[tail.next];
        path.push(tail.cell)?;
    }
    Ok(path.to_vec())
}
