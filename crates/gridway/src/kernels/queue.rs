//! A cell-by-cell queue: fewest steps with a budget of breaches and a deadline on every cell.
//!
//! Cells leave the queue in order of steps, so a second visit is useful only with more breaches left than
//! any before it; an earlier visit is also at least as safe. One byte a cell holds that threshold with the
//! cell's kind, so a neighbour costs one load and one comparison.
//!
//! This is the kernel for corridors, where a word holds one cell of the front at best. Where the front
//! turns often, branches are mispredicted and code without them is twice as fast. In straight corridors the
//! opposite holds, so each batch of visits picks its loop by how the last one went.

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

/// What a visitor carried before it entered in the high half, and its slot in the low.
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
    let log = Log { slots: workspace.list(), stamps: workspace.list(), len: 0 };
    let mut queue =
        Queue { marks, width: shape.width(), ring: workspace.list(), head: 0, tail: 0, steps: 0, log };
    for slot in problem.starts.iter().map(|cell| shape.slot(cell)) {
        queue.marks[slot] |= full + 1;
        queue.ring.push(visit(slot, full))?;
    }
    queue.tail = queue.ring.len();
    let used = |carried: u8| u32::from((full - carried) / ONE_BREACH);
    let is_safe = |slot: usize, steps: u32, carried: u8| is_safe(slot, steps, used(carried));
    let mut is_straight = false;
    while queue.head < queue.tail {
        let (leader, began) = (queue.front().next(), queue.steps);
        let batch = queue.make_room(want)?;
        let has_arrived = match (is_straight, want) {
            (true, Want::Total) => queue.spread::<true, false>(batch, is_safe),
            (true, Want::Path) => queue.spread::<true, true>(batch, is_safe),
            (false, Want::Total) => queue.spread::<false, false>(batch, is_safe),
            (false, Want::Path) => queue.spread::<false, true>(batch, is_safe),
        };
        if has_arrived {
            let ends = queue.front().map(|visit| entered(visit, &queue.marks));
            let ends = ends.filter(|&(slot, carried)| {
                queue.marks[slot] & GOAL != 0 && is_safe(slot, queue.steps, carried)
            });
            let (slot, carried) = ends.max_by_key(|&(_, carried)| carried).expect("a visitor has arrived");
            let steps = queue.steps as usize;
            let path = match want {
                Want::Path => {
                    queue.log.walk_back(problem, &queue.marks, (slot, carried), steps, workspace)?
                }
                Want::Total => Vec::new(),
            };
            return Ok(Some(Shortest { steps, breaches: used(carried), path }));
        }
        let (taken, moved) = ((queue.steps - began) as usize, leader.zip(queue.front().next()));
        let moved = moved.map_or(0, |(from, to)| parts(from).0.abs_diff(parts(to).0));
        is_straight = taken >= 8 && (moved == taken || moved == taken * shape.width());
    }
    Ok(None)
}

/// A visitor's slot, and what it has left there.
#[inline(always)]
fn entered(visit: Visit, marks: &[u8]) -> (usize, u8) {
    let (slot, carried) = parts(visit);
    (slot, carried - (marks[slot] & WALL) * (ONE_BREACH / WALL))
}

struct Queue<'w> {
    marks: Buffer<'w, u8>,
    width: usize,
    /// Between batches, `ring[head..tail]` are the visits of one step.
    ring: Buffer<'w, Visit>,
    head: usize,
    tail: usize,
    steps: u32,
    log: Log<'w>,
}

impl Queue<'_> {
    fn front(&self) -> impl Iterator<Item = Visit> {
        self.ring[self.head..self.tail].iter().copied()
    }

    /// Returns how many visits the next batch takes before it finishes its step.
    fn make_room(&mut self, want: Want) -> Result<usize> {
        self.ring.copy_within(self.head..self.tail, 0);
        self.tail -= std::mem::take(&mut self.head);
        // Finishing a step of up to `4 * batch` visits adds four for each.
        let batch = self.tail.max(512);
        self.ring.lengthen(self.tail + 20 * batch + 4, 0)?;
        if want == Want::Path {
            self.log.slots.resize(self.log.len + 5 * batch + 1, 0)?;
            self.log.stamps.resize(self.log.len + 5 * batch + 1, 0)?;
        }
        Ok(batch)
    }

    /// Takes whole steps until `batch` visits are done. Returns early, and true, if a visitor is safe on a goal.
    #[inline(never)]
    fn spread<const BRANCH: bool, const LOG: bool>(
        &mut self,
        batch: usize,
        is_safe: impl Fn(usize, u32, u8) -> bool,
    ) -> bool {
        let (width, ring) = (self.width, &mut self.ring[..]);
        // Slices of one length, each shifted to a neighbour, share one bounds check.
        let marks = std::cell::Cell::from_mut(&mut self.marks[..]).as_slice_of_cells();
        let len = marks.len() - 2 * width;
        let shifted = |offset: usize| &marks[offset..][..len];
        let around = [
            (shifted(width + 1), 1),
            (shifted(2 * width), width),
            (shifted(width - 1), usize::MAX),
            (shifted(0), width.wrapping_neg()),
        ];
        let (own, slots, stamps) = (shifted(width), &mut self.log.slots[..], &mut self.log.stamps[..]);
        let (mut head, mut tail, mut step_end) = (0, self.tail, self.tail);
        let (mut steps, mut logged) = (self.steps, self.log.len);
        let has_arrived = loop {
            if head == step_end {
                (steps, step_end) = (steps + 1, tail);
                if head >= batch || head == tail {
                    break false;
                }
            }
            let (slot, carried) = parts(ring[head]);
            let index = slot.wrapping_sub(width);
            let mark = own[index].get();
            let carried = carried - (mark & WALL) * (ONE_BREACH / WALL);
            if is_safe(slot, steps, carried) {
                if mark & GOAL != 0 {
                    break true;
                }
                let (before, visitor) = (tail, visit(slot, carried));
                for (marks, side) in around {
                    let mark = marks[index].get();
                    if !BRANCH || carried >= mark {
                        ring[tail] = visitor.wrapping_add(side as u64);
                        marks[index].set(std::hint::select_unpredictable(
                            carried >= mark,
                            (carried + 1) | (mark & FLAGS),
                            mark,
                        ));
                        tail += usize::from(carried >= mark);
                    }
                }
                if LOG {
                    // A visit that leads nowhere is on no route, and most visits to walls are such.
                    (slots[logged], stamps[logged]) = (slot as u32, stamp(carried, steps as usize));
                    logged += usize::from(tail > before);
                }
            }
            head += 1;
        };
        (self.head, self.tail, self.steps, self.log.len) = (head, step_end, steps, logged);
        has_arrived
    }
}

/// The visits that led on, in order, in five bytes each.
struct Log<'w> {
    slots: Buffer<'w, u32>,
    stamps: Buffer<'w, u8>,
    len: usize,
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
        (mut slot, mut carried): (usize, u8),
        steps: usize,
        workspace: &Workspace,
    ) -> Result<Vec<Cell>> {
        let (shape, width) = (problem.shape(), problem.shape().width());
        workspace.admit((steps + 1) * size_of::<Cell>())?;

        let mut path = vec![shape.cell(slot); steps + 1];
        let mut visits = self.slots[..self.len].iter().zip(&self.stamps[..self.len]).rev();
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
