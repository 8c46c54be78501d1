//! The rounds themselves. What is wanted of them is left to an [`Observer`].

use super::offers::Offers;
use crate::base::error::Result;
use crate::base::memory::Workspace;
use crate::base::sum::Sum;
use crate::model::cell_costs::CellCosts;
use crate::model::fan::Neighbour;
use crate::model::problem::{Direction, Problem};
use crate::model::space::{InSpace, MOST_MOVES, Space};
use crate::simd;

/// The front makes its offers in pieces of so many labels, which keeps the list of improvements in the fastest cache.
const PIECE: usize = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    pub total: Sum,
    pub slot: u32,
    /// Counted only if the budget can run out.
    pub breaches: u32,
    /// Its parent's place among those kept in the round before.
    pub parent: u32,
}

/// A move that lowered a total. Its full sum is worked out only then.
#[derive(Clone, Copy, Default)]
struct Improvement {
    price: f64,
    slot: u32,
    /// The index in the piece of the label that it was made from.
    source: u16,
    is_breach: bool,
}

pub(super) trait Observer {
    /// Whether a safe label is of use. If it is not, neither must be one with no less of any total.
    fn wants(&mut self, label: &Label, steps: u32) -> bool;

    /// Is given the labels of each round that are safe and wanted.
    fn keep(&mut self, labels: &[Label], steps: u32) -> Result<()>;
}

/// How many totals a cell keeps.
fn layers(problem: &Problem) -> usize {
    if problem.is_rationed() { problem.budget as usize + 1 } else { 1 }
}

pub(super) struct Rounds<'a, O> {
    pub problem: &'a Problem<'a>,
    pub observer: &'a mut O,
    pub workspace: &'a Workspace,
}

impl<O: Observer> InSpace for Rounds<'_, O> {
    type Output = Result<()>;

    fn run(self, space: Space<impl CellCosts>) -> Result<()> {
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

impl<O: Observer> Rounds<'_, O> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn search(self, space: Space<impl CellCosts>, layers: usize) -> Result<()> {
        let Self { problem, observer, workspace } = self;
        let (shape, deadlines) = (problem.shape(), problem.deadlines());
        let crossings = deadlines.filter(|_| space.has_knights());
        let mut offered = Offers::new(space.passable(), shape.slots(), layers, workspace)?;
        let (mut front, mut next) = (workspace.list::<Label>(), workspace.list::<Label>());
        let mut improved = workspace.filled(MOST_MOVES * PIECE, Improvement::default())?;
        for slot in problem.starts.iter().map(|cell| shape.slot(cell)) {
            offered.reserve(1, layers)?;
            offered.at(slot, layers).fill(0.0);
            front.push(Label { slot: slot as u32, ..Label::default() })?;
        }
        let (mut len, mut steps) = (front.len(), 0);
        while len > 0 {
            // The labels are sifted before any makes an offer, which has a step more and must not displace them.
            let mut kept = 0;
            for index in 0..len {
                let label = front[index];
                let (slot, total) = (label.slot as usize, label.total.value());
                let is_current =
                    offered.at(slot, layers)[if layers > 1 { label.breaches as usize } else { 0 }] == total;
                // An unsafe label has been in the way only of later and dearer ones, which are no safer.
                let is_safe =
                    deadlines.is_none_or(|deadlines| deadlines.allows(slot, deadlines.time(total, steps)));
                front[kept] = label;
                kept += usize::from(is_current & is_safe & observer.wants(&label, steps));
            }
            observer.keep(&front[..kept], steps)?;
            (len, steps) = (0, steps + 1);
            for (piece, first) in front[..kept].chunks(PIECE).zip((0..).step_by(PIECE)) {
                workspace.meter.count(piece.len())?;
                offered.reserve(MOST_MOVES * piece.len(), layers)?;
                let may_cross = |to: Neighbour, total: f64| {
                    crossings.is_none_or(|deadlines| {
                        deadlines.allows_crossing(to.slot, to.way(), deadlines.time(total, steps))
                    })
                };
                let count = offer(&space, layers, piece, may_cross, &mut offered, &mut improved);
                next.lengthen(len + count, Label::default())?;
                for (label, better) in next[len..].iter_mut().zip(&improved[..count]) {
                    let parent = &piece[usize::from(better.source)];
                    *label = Label {
                        total: parent.total.plus(better.price),
                        slot: better.slot,
                        breaches: parent.breaches + u32::from(better.is_breach),
                        parent: first + u32::from(better.source),
                    };
                }
                len += count;
            }
            std::mem::swap(&mut front, &mut next);
        }
        Ok(())
    }
}

/// Lowers the totals around `piece`, lists the moves that did, and returns how many they are.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn offer(
    space: &Space<impl CellCosts>,
    layers: usize,
    piece: &[Label],
    may_cross: impl Fn(Neighbour, f64) -> bool,
    offered: &mut Offers,
    improved: &mut [Improvement],
) -> usize {
    let mut count = 0;
    for (source, label) in piece.iter().enumerate() {
        space.each_neighbour(
            label.slot as usize,
            Direction::FromStarts,
            #[inline(always)]
            |to| {
                let is_breach = layers > 1 && to.is_breach;
                let breaches = if layers > 1 { label.breaches as usize + usize::from(is_breach) } else { 0 };
                let value = label.total.value_plus(to.price);
                let value = if to.is_allowed && may_cross(to, value) { value } else { f64::INFINITY };
                let [least, with_more @ ..] = &mut offered.at(to.slot, layers)[breaches..] else {
                    return;
                };
                let is_better = value < *least;
                *least = if is_better { value } else { *least };
                improved[count] =
                    Improvement { price: to.price, slot: to.slot as u32, source: source as u16, is_breach };
                count += usize::from(is_better);
                with_more.iter_mut().take_while(|least| value < **least).for_each(|least| *least = value);
            },
        );
    }
    count
}
