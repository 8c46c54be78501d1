//! The wave's form for thin fronts: a queue of cells over one byte a cell.

use super::Progress;
use super::corridors::Corridors;
use super::wide::Wide;
use crate::error::Result;
use crate::grid::shape::Shape;
use crate::kernels::heading::Heading;
use crate::kernels::tiles::Tiling;
use crate::memory::{Buffer, Workspace};
use crate::problem::Goal;
use crate::{Cell, Cells, bits};

const FREE: u8 = 1;
const GOAL: u8 = 2;

pub(super) struct Thin<'w> {
    shape: Shape,
    marks: Buffer<'w, u8>,
    /// The fire's front is `queue[head..split]` and the traveller's `queue[split..tail]`.
    queue: Buffer<'w, u32>,
    head: usize,
    split: usize,
    tail: usize,
    /// Whether the traveller's front holds a goal.
    arrived: bool,
    goals: Cells,
    corridors: Corridors<'w>,
}

impl<'w> Thin<'w> {
    pub fn from_wide(wide: Wide, goal: Goal, workspace: &'w Workspace) -> Result<Self> {
        let tiling = wide.cells.tiling;
        let shape = tiling.shape;
        let mut marks = workspace.filled(shape.slots(), 0)?;
        let open = tiling.join(&wide.cells.free, workspace)?;
        bits::add_planes(shape, &mut marks, [(&open, i16::from(FREE))]);
        let goals = Cells::from_spans(goal.spans(shape).collect());
        goals.iter().for_each(|cell| marks[shape.slot(cell)] *= FREE | GOAL);
        let mut queue = workspace.list();
        let slot = |cell| shape.slot(cell) as u32;
        queue.extend(wide.fire.iter().flat_map(|&patch| tiling.cells(patch)).map(slot))?;
        let split = queue.len();
        queue.extend(wide.front.iter().flat_map(|&patch| tiling.cells(patch)).map(slot))?;
        let arrived = queue[split..].iter().any(|&slot| goals.contains(shape.cell(slot as usize)));
        Ok(Self {
            shape,
            marks,
            head: 0,
            split,
            tail: queue.len(),
            queue,
            arrived,
            goals,
            corridors: Corridors::new(shape, open, workspace),
        })
    }

    pub fn into_wide(mut self, goal: Goal, workspace: &'w Workspace) -> Result<Wide<'w>> {
        let shape = self.shape;
        // The fronts are put back, for the wide form to claim as its seeds.
        self.queue[self.head..self.tail].iter().for_each(|&slot| self.marks[slot as usize] = FREE);
        let mut plane = workspace.filled(shape.words(), 0)?;
        for row in 0..shape.rows {
            for (word, marks) in
                plane[shape.row_words(row)].iter_mut().zip(self.marks[shape.row_slots(row)].chunks(64))
            {
                let (eights, rest) = marks.as_chunks::<8>();
                let last = rest.iter().rev().fold(0, |bits, &mark| bits << 1 | u64::from(mark & FREE));
                let gathered = eights.iter().rev().map(|&eight| bits::gather(u64::from_le_bytes(eight)));
                *word = gathered.fold(last, |bits, byte| bits << 8 | u64::from(byte));
            }
        }
        let tiling = Tiling::new(shape);
        let fire: Cells = self.cells(self.head, self.split).collect();
        let front: Cells = self.cells(self.split, self.tail).collect();
        Wide::new(tiling, tiling.cut(|word| plane[word], workspace)?, (&fire, &front), goal, workspace)
    }

    fn cells(&self, from: usize, to: usize) -> impl Iterator<Item = Cell> {
        self.queue[from..to].iter().map(|&slot| self.shape.cell(slot as usize))
    }

    /// Whether the front would fill its tiles well enough to be worth the change.
    pub fn is_wide(&self) -> bool {
        let tiling = Tiling::new(self.shape);
        let mut tiles: Vec<usize> = self.cells(self.head, self.tail).map(|cell| tiling.tile(cell)).collect();
        let cells = tiles.len();
        tiles.sort_unstable();
        tiles.dedup();
        // A few cells may share a tile by chance.
        cells > 4 * tiles.len() && cells > (self.shape.cells() / 1000).min(64)
    }

    /// Steps until about `quota` cells have been moved.
    pub fn advance<const RECORD: bool>(
        &mut self,
        counts: &mut [u32],
        steps: &mut u32,
        quota: usize,
    ) -> Result<Progress> {
        let (width, marks) = (self.shape.width(), &mut self.marks[..]);
        let (mut head, mut split, mut tail, mut step) = (self.head, self.split, self.tail, *steps);
        let (mut moved, mut arrived, mut heading) = (0, self.arrived, Heading::default());
        while moved <= quota && !arrived && split < tail {
            if tail + 4 * (tail - head) >= self.queue.len() {
                self.queue.copy_within(head..tail, 0);
                (head, split, tail) = (0, split - head, tail - head);
                self.queue.lengthen(8 * tail + 1024, 0)?;
            }
            let (fronts, next) = self.queue.split_at_mut(tail);
            let (fire, front) = (&fronts[head..split], &fronts[split..]);
            moved += tail - head;
            if RECORD {
                front.iter().for_each(|&slot| counts[slot as usize] = step);
            }
            let (burnt, count, entered);
            let is_steady = heading.is_steady(front[0] as usize, tail - head);
            if is_steady && tail - head == 1 && self.shape.sides().contains(&heading.direction) {
                let (mut slot, direction, began) = (front[0] as usize, heading.direction, step);
                while let Some(onward) = straight_on(slot, direction, marks, width) {
                    (slot, marks[onward], step) = (onward, 0, step + 1);
                    if RECORD {
                        counts[slot] = step;
                    } else if step - began == 8 {
                        let (is_upright, rises) =
                            (direction != 1 && direction != usize::MAX, direction.cast_signed() > 0);
                        let skipped = self
                            .corridors
                            .length(self.shape.cell(slot), is_upright, rises, &self.goals)?
                            .saturating_sub(1);
                        (slot, step) =
                            (slot.wrapping_add(direction.wrapping_mul(skipped)), step + skipped as u32);
                        (marks[slot], marks[slot.wrapping_sub(direction)]) = (0, 0);
                    }
                }
                (count, entered) = spread::<true>(&[slot as u32], marks, width, next);
                burnt = 0;
            } else if is_steady {
                (burnt, _) = spread::<true>(fire, marks, width, next);
                (count, entered) = spread::<true>(front, marks, width, &mut next[burnt..]);
            } else {
                (burnt, _) = spread::<false>(fire, marks, width, next);
                (count, entered) = spread::<false>(front, marks, width, &mut next[burnt..]);
            }
            (head, split, tail) = (tail, tail + burnt, tail + burnt + count);
            (step, arrived) = (step + 1, entered & GOAL != 0);
        }
        (self.head, self.split, self.tail, self.arrived, *steps) = (head, split, tail, arrived, step);
        Ok(match arrived.then(|| self.cells(split, tail).find(|&cell| self.goals.contains(cell))).flatten() {
            Some(goal) => Progress::Arrived(goal),
            None if split == tail => Progress::Died,
            None => Progress::Moving,
        })
    }
}

/// The next cell in `direction`, if it is the only free neighbour and no goal. A lone traveller then needs
/// no queue.
#[inline(always)]
fn straight_on(slot: usize, direction: usize, marks: &[u8], width: usize) -> Option<usize> {
    let (around, onward) = (&marks[slot - width..][..=2 * width], slot.wrapping_add(direction));
    let free = around[0] + around[width - 1] + around[width + 1] + around[2 * width];
    (free == FREE && marks.get(onward) == Some(&FREE)).then_some(onward)
}

/// Claims the free neighbours of `front` and writes them into `next`. Returns their number and the union of
/// their marks.
#[inline(always)]
fn spread<const BRANCH: bool>(
    front: &[u32],
    marks: &mut [u8],
    width: usize,
    next: &mut [u32],
) -> (usize, u8) {
    let (mut total, mut entered) = (0, 0);
    for &slot in front {
        let first = slot as usize - width;
        let around = &mut marks[first..][..=2 * width];
        let moves = [width + 1, 2 * width, width - 1, 0].map(|offset| (offset, around[offset]));
        let (room, mut count) = (&mut next[total..][..4], 0);
        for (offset, mark) in moves {
            if !BRANCH || mark != 0 {
                (room[count], around[offset]) = ((first + offset) as u32, 0);
                count += if BRANCH { 1 } else { usize::from(mark & FREE) };
                entered |= mark;
            }
        }
        total += count;
    }
    (total, entered)
}
