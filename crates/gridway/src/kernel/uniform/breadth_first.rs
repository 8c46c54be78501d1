//! Breadth-first search, cell by cell: fewest steps with a budget of breaches and a deadline on every cell.
//!
//! Cells leave the queue in order of steps, so a second visit is useful only with more breaches left than
//! any before it; an earlier visit is also at least as safe. One byte a cell holds that threshold with the
//! cell's kind, so a neighbour costs one load and one comparison.
//!
//! This is the kernel for corridors, where a word holds one cell of the front at best. Where the front
//! turns often, branches are mispredicted and code without them is faster. In straight corridors the
//! opposite holds, so each batch of visits picks its loop by how the last one went.

use super::shortest::{Shortest, Want};
use crate::base::cells::Cell;
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::planes;
use crate::base::shape::Shape;
use crate::model::problem::Problem;
use crate::query::links::Links;

/// A mark is `breaches that a visitor must have left << 2 | WALL | GOAL`, and a visitor carries
/// `breaches left << 2 | 3`, so it may enter exactly when it carries at least the mark.
const ONE_BREACH: u8 = 4;
const WALL: u8 = 2;
const GOAL: u8 = 1;
const FLAGS: u8 = WALL | GOAL;
const CLOSED: u8 = !FLAGS;
pub(crate) const MOST_BREACHES: u32 = (CLOSED / ONE_BREACH) as u32 - 2;

/// How many visits are made between choices of a loop.
const BATCH: usize = 512;
/// The leader of the front must go so many steps in a line before the loop with branches is tried.
const LEAST_STRAIGHT: usize = 8;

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
    planes::add_to_bytes(shape, &mut marks, [(&grid.floor, open), (&grid.wall, open + (ONE_BREACH | WALL))]);
    problem.goal.cells(shape).for_each(|cell| marks[shape.slot(cell)] |= GOAL);

    let full = (problem.budget as u8 * ONE_BREACH) | FLAGS;
    let log = Log { slots: workspace.list(), stamps: workspace.list(), len: 0 };
    let links = problem.links;
    let mut has_links = workspace.filled(if links.is_empty() { 0 } else { shape.slots() }, false)?;
    links.by_origin.iter().for_each(|link| has_links[shape.slot(link.from)] = true);
    // Each link is taken once at most for each number of breaches left.
    let most_jumps = links.by_origin.len() * (problem.budget as usize + 1);
    let mut queue =
        Queue { marks, shape, links, has_links, visits: workspace.list(), head: 0, tail: 0, steps: 0, log };
    for slot in problem.starts.iter().map(|cell| shape.slot(cell)) {
        queue.marks[slot] |= full + 1;
        queue.visits.push(visit(slot, full))?;
    }
    queue.tail = queue.visits.len();
    let used = |carried: u8| u32::from((full - carried) / ONE_BREACH);
    let is_safe = |slot: usize, steps: u32, carried: u8| is_safe(slot, steps, used(carried));
    let mut is_straight = false;
    while queue.head < queue.tail {
        let (leader, began) = (parts(queue.visits[queue.head]).0, queue.steps);
        queue.make_room(want, most_jumps)?;
        let has_arrived = match (is_straight, want) {
            (_, Want::Total) if most_jumps > 0 => queue.spread::<false, false, true>(is_safe),
            (_, Want::Path) if most_jumps > 0 => queue.spread::<false, true, true>(is_safe),
            (true, Want::Total) => queue.spread::<true, false, false>(is_safe),
            (true, Want::Path) => queue.spread::<true, true, false>(is_safe),
            (false, Want::Total) => queue.spread::<false, false, false>(is_safe),
            (false, Want::Path) => queue.spread::<false, true, false>(is_safe),
        };
        workspace.meter.count(queue.head)?;
        if has_arrived {
            let ends = queue
                .front()
                .map(parts)
                .map(|(slot, carried)| (slot, after_entering(carried, queue.marks[slot])));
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
        let taken = (queue.steps - began) as usize;
        let moved = queue.front().next().map_or(0, |visit| parts(visit).0.abs_diff(leader));
        is_straight = taken >= LEAST_STRAIGHT && (moved == taken || moved == taken * shape.slot_stride());
    }
    Ok(None)
}

/// What a visitor has left once it has entered a cell with `mark`.
#[inline(always)]
fn after_entering(carried: u8, mark: u8) -> u8 {
    carried - (mark & WALL) * (ONE_BREACH / WALL)
}

struct Queue<'w> {
    marks: Buffer<'w, u8>,
    shape: Shape,
    links: &'w Links,
    /// By slot, whether a link leaves the cell. Empty if there are none at all.
    has_links: Buffer<'w, bool>,
    /// Between batches, `visits[head..tail]` are the visits of one step.
    visits: Buffer<'w, Visit>,
    head: usize,
    tail: usize,
    steps: u32,
    log: Log<'w>,
}

impl Queue<'_> {
    fn front(&self) -> impl Iterator<Item = Visit> {
        self.visits[self.head..self.tail].iter().copied()
    }

    fn make_room(&mut self, want: Want, most_jumps: usize) -> Result<()> {
        self.visits.copy_within(self.head..self.tail, 0);
        self.tail -= std::mem::take(&mut self.head);
        // A front of a batch or more takes one step. A smaller one ends on a step that began within the batch,
        // and each visit queues at most four, besides its links.
        let most_visits = self.tail.max(5 * BATCH) + most_jumps;
        self.visits.lengthen(self.tail + 4 * most_visits + 1, 0)?;
        if want == Want::Path {
            self.log.slots.resize(self.log.len + most_visits + 1, 0)?;
            self.log.stamps.resize(self.log.len + most_visits + 1, 0)?;
        }
        Ok(())
    }

    /// Takes whole steps until [`BATCH`] visits are done. Returns early, and true, if a visitor is safe on a goal.
    #[inline(never)]
    fn spread<const BRANCH: bool, const LOG: bool, const LINKS: bool>(
        &mut self,
        is_safe: impl Fn(usize, u32, u8) -> bool,
    ) -> bool {
        let (stride, sides, visits) = (self.shape.slot_stride(), self.shape.sides(), &mut self.visits[..]);
        let (own, around) = self.shape.shifted(&mut self.marks);
        let (slots, stamps) = (&mut self.log.slots[..], &mut self.log.stamps[..]);
        let (mut head, mut tail, mut step_end) = (0, self.tail, self.tail);
        let (mut steps, mut logged) = (self.steps, self.log.len);
        let has_arrived = loop {
            if head == step_end {
                (steps, step_end) = (steps + 1, tail);
                if head >= BATCH || head == tail {
                    break false;
                }
            }
            let (slot, carried) = parts(visits[head]);
            let index = slot.wrapping_sub(stride);
            let mark = own[index].get();
            let carried = after_entering(carried, mark);
            if is_safe(slot, steps, carried) {
                if mark & GOAL != 0 {
                    break true;
                }
                let (before, visitor) = (tail, visit(slot, carried));
                // By index, as a compact build would call `zip` for each neighbour.
                for way in 0..sides.len() {
                    let (marks, side) = (around[way], sides[way]);
                    let mark = marks[index].get();
                    if !BRANCH || carried >= mark {
                        visits[tail] = visitor.wrapping_add_signed(side.cast_signed() as i64);
                        marks[index].set(std::hint::select_unpredictable(
                            carried >= mark,
                            (carried + 1) | (mark & FLAGS),
                            mark,
                        ));
                        tail += usize::from(carried >= mark);
                    }
                }
                if LINKS && self.has_links[slot] {
                    for next in
                        self.links.out_of(self.shape.cell(slot)).iter().map(|link| self.shape.slot(link.to))
                    {
                        let mark = own[next - stride].get();
                        if carried >= mark {
                            own[next - stride].set((carried + 1) | (mark & FLAGS));
                            (visits[tail], tail) = (visit(next, carried), tail + 1);
                        }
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
        let (shape, stride) = (problem.shape(), problem.shape().slot_stride());
        workspace.admit_values::<Cell>(steps + 1)?;
        let mut path = vec![shape.cell(slot); steps + 1];
        let mut visits = self.slots[..self.len].iter().zip(&self.stamps[..self.len]).rev();
        for step in (0..steps).rev() {
            carried += (marks[slot] & WALL) * (ONE_BREACH / WALL);
            let wanted = stamp(carried, step);
            let links = problem.links.entering(path[step + 1]);
            let found = visits.find(|&(&other, &stamp)| {
                let apart = slot.abs_diff(other as usize);
                let is_linked = links.iter().any(|link| shape.slot(link.from) == other as usize);
                ((apart == 1) | (apart == stride) | is_linked) & (stamp == wanted)
            });
            slot = *found.expect("every visit but a start has a predecessor").0 as usize;
            path[step] = shape.cell(slot);
        }
        Ok(path)
    }
}
