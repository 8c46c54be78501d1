//! A cell-by-cell queue: fewest steps with a budget of breaches and a deadline on every cell.
//!
//! Cells leave the queue in order of steps, so a second visit is useful only with more breaches left than
//! any before it; an earlier visit is also at least as safe. One byte a cell holds that threshold with the
//! cell's kind, so a neighbour costs one load and one comparison.
//!
//! This is the kernel for corridors, where a word holds one cell of the front at best.

use super::heading::Heading;
use super::{Shortest, Want};
use crate::error::Result;
use crate::memory::{Buffer, Workspace};
use crate::problem::Problem;
use crate::{Cell, bits};

/// A mark is `breaches that a visitor must have left << 2 | WALL | GOAL`, and a visitor carries
/// `breaches left << 2 | 3`, so it may enter exactly when it carries at least the mark.
const ONE_BREACH: u8 = 4;
const WALL: u8 = 2;
const GOAL: u8 = 1;
const FLAGS: u8 = WALL | GOAL;
const CLOSED: u8 = !FLAGS;
pub(crate) const MOST_BREACHES: u32 = (CLOSED / ONE_BREACH) as u32 - 2;

/// What a visitor carries in the high half, and its slot in the low.
type Visit = u64;

fn visit(slot: usize, carried: u8) -> Visit {
    u64::from(carried) << 32 | slot as u64
}

#[inline(always)]
fn parts(visit: Visit) -> (usize, u8) {
    (visit as u32 as usize, (visit >> 32) as u8)
}

/// `is_safe(slot, steps, breaches)` must never turn true as the steps or breaches grow.
pub(crate) fn search(
    problem: &Problem,
    is_safe: impl Fn(usize, u32, u32) -> bool,
    want: Want,
    workspace: &Workspace,
) -> Result<Option<Shortest>> {
    let (grid, shape) = (problem.grid, problem.shape());
    shape.check_slots()?;
    let mut marks = workspace.filled(shape.slots(), CLOSED)?;
    let open = CLOSED.wrapping_neg();
    bits::add_planes(shape, &mut marks, [(&grid.floor, open), (&grid.wall, open + (ONE_BREACH | WALL))]);
    problem.goal.cells(shape).for_each(|cell| marks[shape.slot(cell)] |= GOAL);

    let full = (problem.budget as u8 * ONE_BREACH) | FLAGS;
    let used = |carried: u8| u32::from((full - carried) / ONE_BREACH);
    let mut queue = workspace.list();
    for slot in problem.starts.iter().map(|cell| shape.slot(cell)) {
        marks[slot] |= full + 1;
        queue.push(visit(slot, full))?;
    }
    let mut log = Log { slots: workspace.list(), stamps: workspace.list() };
    let (marks, width) = (&mut marks[..], shape.width());
    let (mut head, mut tail, mut heading) = (0, queue.len(), Heading::default());
    let mut entered = problem.starts.iter().fold(0, |entered, cell| entered | marks[shape.slot(cell)]);
    let mut steps = 0;
    while head < tail {
        if tail + 4 * (tail - head) >= queue.len() {
            queue.copy_within(head..tail, 0);
            tail -= std::mem::take(&mut head);
            queue.lengthen(8 * tail + 1024, 0)?;
        }
        let (front, next) = queue.split_at_mut(tail);
        let front = &front[head..];
        let safe =
            front.iter().copied().filter(|&visit| is_safe(parts(visit).0, steps, used(parts(visit).1)));
        if entered & GOAL != 0
            && let Some(best) = safe.clone().filter(|&visit| marks[parts(visit).0] & GOAL != 0).max()
        {
            let path = match want {
                Want::Path => log.walk_back(problem, marks, best, steps as usize, workspace)?,
                Want::Total => Vec::new(),
            };
            return Ok(Some(Shortest { steps: steps as usize, breaches: used(parts(best).1), path }));
        }
        if want == Want::Path {
            // A visit with nowhere to go is on no route, and most visits to walls are such.
            let leads_on = |&(slot, carried): &(usize, u8)| {
                [slot + 1, slot + width, slot - 1, slot - width].map(|next| marks[next]).into_iter().min()
                    <= Some(carried)
            };
            for (slot, carried) in safe.clone().map(parts).filter(leads_on) {
                log.slots.push(slot as u32)?;
                log.stamps.push(stamp(carried, steps as usize))?;
            }
        }
        let count;
        (count, entered) = match heading.is_steady(parts(front[0]).0, front.len()) {
            true => step_with_branches(safe, marks, width, next),
            false => step_without_branches(safe, marks, width, next),
        };
        (head, tail, steps) = (tail, tail + count, steps + 1);
    }
    Ok(None)
}

/// The visit that entering a cell with `mark` leads to, and the cell's new mark.
#[inline(always)]
fn enter(visitor: Visit, mark: u8) -> (Visit, u8) {
    (visitor.wrapping_sub(u64::from(mark & WALL) << 33), (parts(visitor).1 + 1) | (mark & FLAGS))
}

/// Writes the next front into `next`. Returns its size and the union of the marks entered.
#[inline(always)]
fn step_with_branches(
    front: impl Iterator<Item = Visit>,
    marks: &mut [u8],
    width: usize,
    next: &mut [Visit],
) -> (usize, u8) {
    let (mut count, mut entered) = (0, 0);
    for visitor in front {
        let (slot, carried) = parts(visitor);
        let around = &mut marks[slot - width..][..=2 * width];
        for offset in [width + 1, 2 * width, width - 1, 0] {
            let mark = around[offset];
            if carried >= mark {
                (next[count], around[offset]) = enter(visitor + offset as u64 - width as u64, mark);
                count += 1;
                entered |= mark;
            }
        }
    }
    (count, entered)
}

/// The same in two passes: the first lists the moves that look useful, the second makes those that still are.
#[inline(always)]
fn step_without_branches(
    front: impl Iterator<Item = Visit>,
    marks: &mut [u8],
    width: usize,
    next: &mut [Visit],
) -> (usize, u8) {
    let mut listed = 0;
    for visitor in front {
        let (slot, carried) = parts(visitor);
        let around = &marks[slot - width..][..=2 * width];
        let moves = [width + 1, 2 * width, width - 1, 0].map(|offset| (offset, carried >= around[offset]));
        let (room, mut count) = (&mut next[listed..][..4], 0);
        for (offset, is_useful) in moves {
            room[count] = visitor + offset as u64 - width as u64;
            count += usize::from(is_useful);
        }
        listed += count;
    }
    let (next, mut count, mut entered) = (&mut next[..listed], 0, 0);
    for index in 0..listed {
        let (slot, carried) = parts(next[index]);
        let mark = marks[slot];
        let (visit, raised) = enter(next[index], mark);
        (next[count], marks[slot]) = (visit, mark.max(raised));
        count += usize::from(carried >= mark);
        entered |= mark;
    }
    (count, entered)
}

/// The safe visits, in order, in five bytes each.
struct Log<'w> {
    slots: Buffer<'w, u32>,
    stamps: Buffer<'w, u8>,
}

/// A neighbour with the right breaches left cannot have come more than one step earlier, or it would have
/// led here sooner. So the parity of the steps is enough to tell a predecessor from a contemporary.
#[inline(always)]
fn stamp(carried: u8, steps: usize) -> u8 {
    carried & CLOSED | (steps % 2) as u8
}

impl Log<'_> {
    fn walk_back(
        &self,
        problem: &Problem,
        marks: &[u8],
        last: Visit,
        steps: usize,
        workspace: &Workspace,
    ) -> Result<Vec<Cell>> {
        let (shape, width) = (problem.shape(), problem.shape().width());
        workspace.admit((steps + 1) * size_of::<Cell>())?;
        let (mut slot, mut carried) = parts(last);
        let mut path = vec![shape.cell(slot); steps + 1];
        let mut visits = self.slots.iter().zip(self.stamps.iter()).rev();
        for step in (0..steps).rev() {
            carried += (marks[slot] & WALL) << 1;
            let wanted = stamp(carried, step);
            let found = visits.find(|&(&other, &stamp)| {
                let apart = slot.abs_diff(other as usize);
                ((apart == 1) | (apart == width)) & (stamp == wanted)
            });
            slot = *found.expect("every visit but a start has a predecessor").0 as usize;
            path[step] = shape.cell(slot);
        }
        Ok(path)
    }
}
