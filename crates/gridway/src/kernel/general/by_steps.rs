//! The least safe total of every cell when the clock is the steps, by Bellman and Ford's algorithm.
//!
//! After round `k`, each cell has the least total of a safe way of at most `k` steps. Only the cells that the round
//! improved can improve others in the next. So each label that no other dominates is looked at once, with no queue,
//! and all that a cell keeps is its least total for each number of breaches.

use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::sum::Sum;
use crate::model::deadlines::Deadlines;
use crate::model::prices::CellCosts;
use crate::model::problem::{Direction, Problem};
use crate::model::space::{InSpace, MOST_MOVES, Space};
use crate::simd;

/// The front makes its offers in pieces of so many labels, which keeps the list of improvements in the fastest cache.
const PIECE: usize = 256;

#[derive(Clone, Copy, Default)]
struct Label {
    total: Sum,
    /// The slot times the layers, plus the breaches.
    state: u32,
}

/// A move that lowered a total. Its full sum is worked out only then.
#[derive(Clone, Copy, Default)]
struct Improvement {
    price: f64,
    state: u32,
    /// The index in the piece of the label that it was made from.
    source: u32,
}

/// How many totals a cell keeps.
pub(crate) fn layers(problem: &Problem) -> usize {
    if problem.is_rationed() { problem.budget as usize + 1 } else { 1 }
}

/// Gives the totals by slot, within the problem's range.
pub(crate) struct BySteps<'a, 'w> {
    pub problem: &'a Problem<'a>,
    pub deadlines: Deadlines<'a>,
    pub workspace: &'w Workspace,
}

impl<'w> InSpace for BySteps<'_, 'w> {
    type Output = Result<Buffer<'w, f64>>;

    fn run(self, space: Space<impl CellCosts>) -> Self::Output {
        simd::accelerated(
            #[inline(always)]
            // The usual arm gets a loop of its own, which counts no breaches and looks no wall up.
            || match (layers(self.problem), space.if_breaches_are_free()) {
                (1, Some(space)) => self.search(space, 1),
                (layers, _) => self.search(space, layers),
            },
        )
    }
}

impl<'w> BySteps<'_, 'w> {
    #[inline(always)]
    fn search(&self, space: Space<impl CellCosts>, layers: usize) -> Result<Buffer<'w, f64>> {
        let Self { problem, deadlines, workspace } = *self;
        let shape = problem.shape();
        let states =
            u32::try_from(shape.slots().saturating_mul(layers)).map_err(|_| workspace.exhausted())?;
        // By state: the least that has been offered with at most so many breaches. NaN closes a cell.
        let mut offered = workspace.filled(states as usize, f64::INFINITY)?;
        for (totals, is_passable) in offered.chunks_exact_mut(layers).zip(space.passable()) {
            totals.fill(if is_passable { f64::INFINITY } else { f64::NAN });
        }
        let mut safe = workspace.filled(shape.slots(), f64::INFINITY)?;
        let (mut front, mut next) = (workspace.list::<Label>(), workspace.list::<Label>());
        let mut improved = workspace.filled(MOST_MOVES * PIECE, Improvement::default())?;
        for slot in problem.starts.iter().map(|cell| shape.slot(cell)) {
            offered[slot * layers..][..layers].fill(0.0);
            front.push(Label { state: (slot * layers) as u32, ..Label::default() })?;
        }
        let (mut len, mut steps) = (front.len(), 0.0);
        while len > 0 {
            // The labels are sifted before any makes an offer, which has a step more and must not displace them.
            let mut kept = 0;
            for index in 0..len {
                let label @ Label { total, state } = front[index];
                let is_current = offered[state as usize] == total.value();
                // An unsafe label has been in the way only of later ones, which are no safer.
                let is_safe = deadlines.allows(state as usize / layers, steps);
                front[kept] = label;
                kept += usize::from(is_current & is_safe & (total.value() <= problem.within));
            }
            (len, steps) = (0, steps + 1.0);
            for piece in front[..kept].chunks(PIECE) {
                workspace.meter.count(piece.len())?;
                let count = offer(space, layers, piece, (&mut offered, &mut safe), &mut improved);
                next.lengthen(len + count, Label::default())?;
                for (label, &Improvement { price, state, source }) in
                    next[len..].iter_mut().zip(&improved[..count])
                {
                    *label = Label { total: piece[source as usize].total.plus(price), state };
                }
                len += count;
            }
            std::mem::swap(&mut front, &mut next);
        }
        Ok(safe)
    }
}

/// Records the totals of `piece` as safe and lowers those around it. Lists the moves that did, and returns how many.
#[inline(always)]
fn offer(
    space: Space<impl CellCosts>,
    layers: usize,
    piece: &[Label],
    (offered, safe): (&mut [f64], &mut [f64]),
    improved: &mut [Improvement],
) -> usize {
    let mut count = 0;
    for (source, &Label { total, state }) in piece.iter().enumerate() {
        let (slot, breaches) = (state as usize / layers, state as usize % layers);
        safe[slot] = if total.value() < safe[slot] { total.value() } else { safe[slot] };
        space.each_neighbour(
            slot,
            Direction::FromStarts,
            #[inline(always)]
            |to| {
                let breaches = breaches + usize::from(layers > 1 && to.is_breach);
                let value = if to.is_allowed { total.value_plus(to.price) } else { f64::INFINITY };
                let known = &mut offered[to.slot * layers..][breaches..layers];
                let state = (to.slot * layers + breaches) as u32;
                improved[count] = Improvement { price: to.price, state, source: source as u32 };
                count += usize::from(known.first().is_some_and(|&least| value < least));
                known.iter_mut().for_each(|least| *least = if value < *least { value } else { *least });
            },
        );
    }
    count
}
