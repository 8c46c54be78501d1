//! A* over (cell, time), as a textbook has it: a binary heap, a Manhattan estimate, ties to the greater time and a
//! hash set of the states that have been seen. Its memory is kept between queries.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use gridway::{Cell, Closure, Grid, Kind};

use super::textbook::{SIDES, index};
use crate::maps::cells;

const WALL: u32 = u32::MAX;
const ALWAYS_OPEN: u32 = u32::MAX - 1;
const WAIT: (i32, i32) = (0, 0);

/// The times that a timetable covers, from 0.
#[derive(Clone, Copy)]
pub enum Span {
    /// After this many, which must be more than 2, they repeat.
    Period(u32),
    /// No route is looked for beyond this many, so that every search ends.
    Horizon(u32),
}

/// A square map that tells in constant time whether a cell is open.
pub struct Timetable {
    side: usize,
    span: Span,
    /// By cell, where its times begin in `closed`, unless it has none.
    cells: Vec<u32>,
    closed: Vec<bool>,
}

impl Timetable {
    /// The closures' times are whole.
    pub fn new(grid: &Grid, closures: &[Closure], span: Span) -> Self {
        let (Span::Period(length) | Span::Horizon(length)) = span;
        let entry = |cell| if grid.kind(cell) == Some(Kind::Floor) { ALWAYS_OPEN } else { WALL };
        let (side, mut closed) = (grid.shape().0, Vec::new());
        let mut cells: Vec<u32> = cells(grid).map(entry).collect();
        for closure in closures {
            let ((row, col), (from, until)) = (closure.cell(), closure.times());
            let first = &mut cells[row * side + col];
            if *first == ALWAYS_OPEN {
                *first = closed.len() as u32;
                closed.resize(closed.len() + length as usize, false);
            }
            for time in from as i64..until as i64 {
                let time =
                    if matches!(span, Span::Period(_)) { time.rem_euclid(length.into()) } else { time };
                if (0..length.into()).contains(&time) {
                    closed[*first as usize + time as usize] = true;
                }
            }
        }
        Self { side, span, cells, closed }
    }

    /// The place of a time in the table.
    #[inline(always)]
    fn phase(&self, time: u32) -> Option<u32> {
        match self.span {
            Span::Period(period) => Some(time % period),
            Span::Horizon(horizon) => (time < horizon).then_some(time),
        }
    }

    #[inline(always)]
    fn is_open(&self, cell: usize, phase: u32) -> bool {
        match self.cells[cell] {
            WALL => false,
            ALWAYS_OPEN => true,
            first => !self.closed[(first + phase) as usize],
        }
    }
}

/// One multiplication. The standard hasher resists attacks, which would only slow the search.
#[derive(Default)]
struct Multiplier(u64);

impl Hasher for Multiplier {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = (self.0 ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}

struct Node {
    row: i32,
    col: i32,
    parent: u32,
}

#[derive(Default)]
pub struct SpaceTime {
    /// The estimate of the arrival, the time and the node.
    heap: BinaryHeap<(Reverse<u32>, u32, u32)>,
    seen: HashSet<u64, BuildHasherDefault<Multiplier>>,
    nodes: Vec<Node>,
}

impl SpaceTime {
    /// Where the traveller is at each time, on a route that arrives earliest.
    pub fn route(&mut self, table: &Timetable, (start, goal): (Cell, Cell)) -> Option<Vec<Cell>> {
        let remaining = |row: i32, col: i32| row.abs_diff(goal.0 as i32) + col.abs_diff(goal.1 as i32);
        let state = |cell: usize, phase: u32| u64::from(phase) * table.cells.len() as u64 + cell as u64;
        let (row, col) = (start.0 as i32, start.1 as i32);
        let first = index(table.side, row, col).filter(|&cell| table.is_open(cell, 0))?;
        self.heap.clear();
        self.seen.clear();
        self.nodes.clear();
        self.heap.push((Reverse(remaining(row, col)), 0, 0));
        self.seen.insert(state(first, 0));
        self.nodes.push(Node { row, col, parent: 0 });
        while let Some((_, time, parent)) = self.heap.pop() {
            let Node { row, col, .. } = self.nodes[parent as usize];
            if remaining(row, col) == 0 {
                return Some(self.path(parent, time));
            }
            let Some(phase) = table.phase(time + 1) else { continue };
            for (down, right) in [SIDES[0], SIDES[1], SIDES[2], SIDES[3], WAIT] {
                let (row, col) = (row + down, col + right);
                // The estimates in the heap differ by 2 at most, which is less than a period. So a state is first
                // seen at its earliest time, and can be marked at once.
                if let Some(next) = index(table.side, row, col)
                    && table.is_open(next, phase)
                    && self.seen.insert(state(next, phase))
                {
                    self.heap.push((
                        Reverse(time + 1 + remaining(row, col)),
                        time + 1,
                        self.nodes.len() as u32,
                    ));
                    self.nodes.push(Node { row, col, parent });
                }
            }
        }
        None
    }

    fn path(&self, mut node: u32, arrival: u32) -> Vec<Cell> {
        let mut path = vec![(0, 0); arrival as usize + 1];
        for cell in path.iter_mut().rev() {
            let Node { row, col, parent } = self.nodes[node as usize];
            (*cell, node) = ((row as usize, col as usize), parent);
        }
        path
    }
}
