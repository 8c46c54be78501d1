//! Each cell's next move from counts to the goals, for 4 moves over floor.
//!
//! Whole numbers need no tolerance, so passes over whole rows find the moves that lose nothing. With one cost any of
//! them will do. With several, a breadth-first search over them from the goals picks those of the fewest steps.

use crate::answer::field::UNREACHED;
use crate::answer::flow::{NO_MOVE, move_code};
use crate::base::error::Result;
use crate::base::heading::Way;
use crate::base::memory::Workspace;
use crate::base::shape::Shape;
use crate::model::edge::Edge;
use crate::model::prices::Prices;
use crate::model::problem::Problem;
use crate::simd;

/// The codes of the moves east, south, west and north, as in [`Shape::sides`].
const CODES: [u8; 4] = [move_code((0, 1)), move_code((1, 0)), move_code((0, -1)), move_code((-1, 0))];

/// The counts of the slots from the first cell to the last, and those of their neighbours on each side.
#[inline(always)]
fn with_neighbours(shape: Shape, counts: &[u32]) -> (&[u32], [&[u32]; 4]) {
    let (first, len) = (shape.slot_stride(), counts.len() - 2 * shape.slot_stride());
    (&counts[first..][..len], shape.sides().map(|side| &counts[first.wrapping_add(side)..][..len]))
}

/// The goals that were reached, by slot, each with the way on from there.
fn ends<'a>(problem: &'a Problem, counts: &'a [u32]) -> impl Iterator<Item = (usize, Way)> + 'a {
    let (shape, prices) = (problem.shape(), Prices::new(problem, problem.minimize));
    let way = move |cell| {
        if problem.goal.exits() { prices.of_exit(|_| 1.0, Edge::whole(shape), cell).1 } else { (0, 0) }
    };
    problem
        .goal
        .cells(shape)
        .map(move |cell| (shape.slot(cell), way(cell)))
        .filter(|&(slot, _)| counts[slot] == 0)
}

/// The moves' codes by slot, where `counts` are steps.
pub(crate) fn by_steps(problem: &Problem, counts: &[u32], workspace: &Workspace) -> Result<Vec<u8>> {
    let shape = problem.shape();
    let mut moves = workspace.filled(shape.slots(), NO_MOVE)?;
    simd::accelerated(
        #[inline(always)]
        || {
            let (own, around) = with_neighbours(shape, counts);
            for (index, best) in moves[shape.slot_stride()..][..own.len()].iter_mut().enumerate() {
                let mut code = NO_MOVE;
                for side in (0..4).rev() {
                    code = if around[side][index] < own[index] { CODES[side] } else { code };
                }
                *best = if own[index] == UNREACHED { NO_MOVE } else { code };
            }
        },
    );
    ends(problem, counts).for_each(|(slot, way)| moves[slot] = move_code(way));
    Ok(moves.into_vec())
}

/// The same where `counts` are sums of the `costs` of the cells entered.
pub(crate) fn by_costs(
    problem: &Problem,
    counts: &[u32],
    costs: &[u8],
    workspace: &Workspace,
) -> Result<Vec<u8>> {
    /// A cell's byte holds its move, above a bit for each side from which a move into it loses nothing.
    const SHIFT: u8 = 4;
    let shape = problem.shape();
    let mut cells = workspace.filled(shape.slots(), NO_MOVE << SHIFT)?;
    let (mut front, mut next_front) = (workspace.list::<u32>(), workspace.list::<u32>());
    simd::accelerated(
        #[inline(always)]
        || {
            let (own, around) = with_neighbours(shape, counts);
            let costs = &costs[shape.slot_stride()..][..own.len()];
            for (index, cell) in cells[shape.slot_stride()..][..own.len()].iter_mut().enumerate() {
                let behind = own[index].wrapping_add(costs[index].into());
                let sides: u8 = (0..4).map(|side| u8::from(around[side][index] == behind) << side).sum();
                *cell |= sides;
            }
        },
    );
    for (slot, way) in ends(problem, counts) {
        cells[slot] ^= (NO_MOVE ^ move_code(way)) << SHIFT;
        front.push(slot as u32)?;
    }
    let (stride, mut len) = (shape.slot_stride(), front.len());
    while len > 0 {
        workspace.meter.count(len)?;
        next_front.lengthen(4 * len, 0)?;
        let mut count = 0;
        for &slot in &front[..len] {
            let first = slot as usize - stride;
            let around = &mut cells[first..][..=2 * stride];
            let (ways_in, room, mut added) = (around[stride], &mut next_front[count..][..4], 0);
            for (side, offset) in [stride + 1, 2 * stride, stride - 1, 0].into_iter().enumerate() {
                let is_taken = ways_in >> side & u8::from(around[offset] >> SHIFT == NO_MOVE);
                around[offset] ^= is_taken * ((NO_MOVE ^ CODES[(side + 2) % 4]) << SHIFT);
                room[added] = (first + offset) as u32;
                added += usize::from(is_taken);
            }
            count += added;
        }
        std::mem::swap(&mut front, &mut next_front);
        len = count;
    }
    cells.iter_mut().for_each(|cell| *cell >>= SHIFT);
    Ok(cells.into_vec())
}
