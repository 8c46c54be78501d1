//! Each cell's next move, from its least total to the goals.
//!
//! The search is breadth first from the goals. A cell takes a move if the whole way that it opens ties with the
//! cell's total, so small losses cannot add up. The moves form a tree, also across free cells, and take the
//! fewest steps of all best routes.

use crate::answer::flow::{BY_LINK, Jumps, NO_MOVE, move_code};
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::sum::Sum;
use crate::model::cell_costs::CellCosts;
use crate::model::problem::{Direction, Problem};
use crate::model::space::{InSpace, MOST_MOVES, Space};
use crate::simd;

/// The move that gave a cell its total seems to lose at most this share of it, as the totals are rounded.
const LAST_DIGITS: f64 = 4.0 * f64::EPSILON;
/// A move that seems to lose more than this share needs no closer look.
const PLAIN_LOSS: f64 = 64.0 * f64::EPSILON;

/// A move that may lose nothing.
#[derive(Clone, Copy, Default)]
struct Candidate {
    price: f64,
    from: u32,
    /// The index in the front of the cell that it enters.
    to: u32,
    way: (i8, i8),
}

/// Gives the moves' codes, by slot, and where the links among them lead.
pub(crate) struct NextMoves<'a> {
    pub problem: &'a Problem<'a>,
    pub totals: &'a [f64],
    pub workspace: &'a Workspace,
}

impl InSpace for NextMoves<'_> {
    type Output = Result<(Vec<u8>, Jumps)>;

    fn run(self, space: Space<impl CellCosts>) -> Self::Output {
        let Self { problem, totals, workspace } = self;
        let (shape, tolerance) = (problem.shape(), space.prices.tolerance());
        let mut moves = workspace.filled(shape.slots(), NO_MOVE)?;
        // Slots, each with what following the moves from it really costs.
        let (mut front, mut next_front) = (workspace.list(), workspace.list());
        for slot in problem.goal.cells(shape).map(|cell| shape.slot(cell)) {
            let (price, way) = space.ending(slot, problem.goal.exits());
            if totals[slot].is_finite() && !tolerance.is_less(totals[slot], price) {
                moves[slot] = move_code(way);
                front.push((slot as u32, Sum::new(price)))?;
            }
        }
        // Behind a way that has used up the tolerance, the last digit may rule out a cell's only good move.
        let (mut last_resorts, mut candidates) = (workspace.list(), workspace.list());
        let mut jumps = Jumps::new();
        let mut take = |moves: &mut [u8], from: usize, (code, to): (u8, u32)| {
            moves[from] = code;
            if code == BY_LINK {
                jumps.insert(from, to as usize);
            }
        };
        while !front.is_empty() {
            workspace.meter.count(front.len())?;
            candidates.lengthen(MOST_MOVES * front.len(), Candidate::default())?;
            let mut count = simd::accelerated(
                #[inline(always)]
                || list_candidates(space, &front, totals, &mut candidates),
            );
            for (to, &(slot, _)) in front.iter().enumerate().filter(|_| space.has_links()) {
                for from in space
                    .links(slot as usize, Direction::ToGoals)
                    .filter(|from| totals[from.slot].is_finite())
                {
                    candidates.lengthen(count + 1, Candidate::default())?;
                    candidates[count] =
                        Candidate { price: from.price, from: from.slot as u32, to: to as u32, way: from.way };
                    count += 1;
                }
            }
            for &Candidate { price, from, to, way } in &candidates[..count] {
                let ((slot, sum), total) = (front[to as usize], totals[from as usize]);
                let code = if way == (0, 0) { BY_LINK } else { move_code((way.0.into(), way.1.into())) };
                if moves[from as usize] != NO_MOVE {
                    continue;
                }
                if !tolerance.is_less(total, sum.value_plus(price)) {
                    take(&mut moves, from as usize, (code, slot));
                    next_front.push((from, sum.plus(price)))?;
                } else if totals[slot as usize] + price - total <= total * LAST_DIGITS {
                    last_resorts.push((from as usize, (code, slot)))?;
                }
            }
            if next_front.is_empty() {
                for &(slot, next) in last_resorts.iter() {
                    if moves[slot] == NO_MOVE {
                        take(&mut moves, slot, next);
                        next_front.push((slot as u32, Sum::new(totals[slot])))?;
                    }
                }
                last_resorts.clear();
            }
            front.clear();
            std::mem::swap(&mut front, &mut next_front);
        }
        Ok((moves.into_vec(), jumps))
    }
}

/// Lists the moves into the `front` that do not plainly lose, without a branch, and returns how many they are.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn list_candidates(
    space: Space<impl CellCosts>,
    front: &[(u32, Sum)],
    totals: &[f64],
    list: &mut [Candidate],
) -> usize {
    let mut count = 0;
    for (to, &(slot, _)) in front.iter().enumerate() {
        let after = totals[slot as usize];
        space.each_neighbour(
            slot as usize,
            Direction::ToGoals,
            #[inline(always)]
            |from| {
                let before = totals[from.slot];
                list[count] =
                    Candidate { price: from.price, from: from.slot as u32, to: to as u32, way: from.way };
                let may_tie = after + from.price - before <= before * PLAIN_LOSS;
                count += usize::from(from.is_allowed & may_tie & (before < f64::INFINITY));
            },
        );
    }
    count
}
