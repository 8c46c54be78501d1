//! A* over the runs of floor in each row: the fewest steps to one goal with 4 moves, and no tables.
//!
//! A route loses nothing by moving sideways as late as it can, so it enters each run at the column nearest to
//! where it entered the run before. One node, a column and its steps, then stands for a whole run: any other cell of
//! it is as many steps farther as it is columns away. A node is dropped if an earlier one on its run reaches its
//! column as soon.
//!
//! ```text
//!   . . S . . . . .      Four nodes, one a run, for 26 cells.
//!   # # # # o . . .
//!   . . . . o . # #
//!   . G . . o . . .
//! ```
//!
//! As in [Hadlock's algorithm](super::hadlock), the estimate is the number of detours, so the queue is a list for each.

use super::shortest::{Shortest, Want};
use crate::base::cells::{Cell, Rectangle};
use crate::base::error::Result;
use crate::base::memory::{Buffer, Workspace};
use crate::base::shape::Shape;
use crate::simd;
use crate::simd::bits::ones;

/// The search keeps to so many cells around the ends at first, and to as many more as they are apart. So a short
/// route costs the same on any map.
const FIRST_MARGIN: usize = 64;
/// The margin is multiplied by this if a better route might lie outside it.
const GROWTH: usize = 4;
/// Whether runs suit the map is asked after so many nodes each time.
const NODES_A_LOOK: usize = 128;
/// With fewer cells in a run than this, a queue of cells is faster.
const THIN_RUN: usize = 4;
/// With more nodes on a word than this, flooding whole words is faster.
const CROWDED_WORD: usize = 2;
/// Room for a short search, so that its lists need not grow.
const FIRST_ROOM: usize = 256;

/// The index of a placeholder, which ends every list.
const NONE: u32 = 0;

/// With runs that crowd their words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patience {
    /// A kernel that floods words is next in line.
    Little,
    Great,
}

pub(crate) enum Outcome {
    Done(Option<Shortest>),
    /// The runs are so short that another kernel is faster, even from the beginning.
    TooShort,
}

/// Aligned, so that none lies across two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Node {
    row: u32,
    col: u32,
    steps: u32,
    /// The first and the last column of its run.
    left: u32,
    right: u32,
    parent: u32,
    /// The next node with as many detours while it waits, and then the next whose run begins in the same word.
    link: u32,
}

/// The fewest steps over the cells of `floor`.
pub(crate) fn search(
    shape: Shape,
    floor: &[u64],
    (start, goal): (Cell, Cell),
    patience: Patience,
    want: Want,
    workspace: &Workspace,
) -> Result<Outcome> {
    let (word, bit) = shape.locate(goal);
    let direct = start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1);
    if floor[word] & bit == 0 {
        return Ok(Outcome::Done(None));
    }
    let mut margin = FIRST_MARGIN + direct;
    loop {
        let first = (start.0.min(goal.0).saturating_sub(margin), start.1.min(goal.1).saturating_sub(margin));
        let end = |last: usize, size: usize| last.saturating_add(margin).min(size - 1);
        let last = (end(start.0.max(goal.0), shape.rows), end(start.1.max(goal.1), shape.cols));
        let is_whole = first == (0, 0) && last == (shape.rows - 1, shape.cols - 1);
        // A route makes a detour for each cell that it strays from the ends.
        let most_detours = if is_whole { usize::MAX } else { margin };
        let mut search = Search::new(shape, floor, (first, last), (goal, direct), workspace)?;
        let ending = simd::accelerated(
            #[inline(always)]
            || search.run(start, most_detours, patience),
        )?;
        match ending {
            Ending::Arrived(last) => return Ok(Outcome::Done(Some(search.route(last, want)?))),
            Ending::TooShort => return Ok(Outcome::TooShort),
            Ending::Failed if is_whole => return Ok(Outcome::Done(None)),
            Ending::Failed => margin = margin.saturating_mul(GROWTH),
        }
    }
}

enum Ending {
    /// This node's run holds the goal.
    Arrived(u32),
    Failed,
    TooShort,
}

struct Search<'a> {
    shape: Shape,
    floor: &'a [u64],
    goal: Cell,
    /// The steps from the start to the goal on an empty map.
    direct: usize,
    /// The first and the last row and lane that are searched.
    rows: (usize, usize),
    lanes: (usize, usize),
    nodes: Buffer<'a, Node>,
    /// By detours, the newest node that waits.
    waiting: Buffer<'a, u32>,
    /// By word, the newest expanded node whose run begins there.
    expanded: Buffer<'a, u32>,
    workspace: &'a Workspace,
}

impl<'a> Search<'a> {
    fn new(
        shape: Shape,
        floor: &'a [u64],
        (first, last): Rectangle,
        (goal, direct): (Cell, usize),
        workspace: &'a Workspace,
    ) -> Result<Self> {
        let (rows, lanes) = ((first.0, last.0), (first.1 / 64, last.1 / 64));
        let mut nodes = workspace.list_for(FIRST_ROOM)?;
        nodes.push(Node::default())?;
        let expanded = workspace.filled((rows.1 + 1 - rows.0) * (lanes.1 + 1 - lanes.0), NONE)?;
        let waiting = workspace.filled(FIRST_MARGIN, NONE)?;
        Ok(Self { shape, floor, goal, direct, rows, lanes, nodes, waiting, expanded, workspace })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn run(&mut self, (row, col): Cell, most_detours: usize, patience: Patience) -> Result<Ending> {
        let words = self.words_of(row);
        let (left, right) = (self.first_of_run(words, col), self.last_of_run(words, col));
        self.queue(Node { row: row as u32, col: col as u32, left, right, ..Node::default() })?;
        let (mut count, mut cells, mut neighbours, mut next_look) = (0, 0, 0, NODES_A_LOOK);
        let mut detours = 0;
        while detours < self.waiting.len() && detours <= most_detours {
            let index = self.waiting[detours];
            if index == NONE {
                detours += 1;
                continue;
            }
            let node = self.nodes[index as usize];
            self.waiting[detours] = node.link;
            if node.row as usize == self.goal.0 && (node.left..=node.right).contains(&(self.goal.1 as u32)) {
                return Ok(Ending::Arrived(index));
            }
            let Some(others) = self.settle(index, node) else { continue };
            self.expand(index, node)?;
            (count, cells, neighbours) =
                (count + 1, cells + (node.right + 1 - node.left) as usize, neighbours + others);
            if count == next_look {
                if cells < THIN_RUN * count
                    || patience == Patience::Little && neighbours > CROWDED_WORD * count
                {
                    return Ok(Ending::TooShort);
                }
                self.workspace.meter.count(NODES_A_LOOK)?;
                next_look += NODES_A_LOOK;
            }
        }
        Ok(Ending::Failed)
    }

    /// Unless an earlier node dominates it, lists a node as expanded, and returns how many share its word.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn settle(&mut self, index: u32, node: Node) -> Option<usize> {
        let lanes = self.lanes.1 + 1 - self.lanes.0;
        let newest = &mut self.expanded
            [(node.row as usize - self.rows.0) * lanes + node.left as usize / 64 - self.lanes.0];
        let (mut earlier, mut others) = (*newest, 0);
        while earlier != NONE {
            let other = &self.nodes[earlier as usize];
            if (other.left == node.left) & (other.steps + other.col.abs_diff(node.col) <= node.steps) {
                return None;
            }
            (earlier, others) = (other.link, others + 1);
        }
        self.nodes[index as usize].link = std::mem::replace(newest, index);
        Some(others)
    }

    /// Queues a node on each run that touches this one's from above or below, but for its parent's.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn expand(&mut self, index: u32, node: Node) -> Result<()> {
        let parent = self.nodes[node.parent as usize];
        for row in [(node.row as usize).wrapping_sub(1), node.row as usize + 1] {
            if row < self.rows.0 || row > self.rows.1 {
                continue;
            }
            let words = self.words_of(row);
            // Runs are maximal, so the parent's is the one that has a cell in its columns.
            let is_parents_row = (node.parent != NONE) & (row == parent.row as usize);
            let shared = if is_parents_row { parent.left.max(node.left) as usize } else { usize::MAX };
            let (left, right) = (node.left as usize, node.right as usize);
            let (mut columns, mut carry) = (u64::MAX << (left % 64), 0);
            for lane in left / 64..right / 64 + 1 {
                let past = if lane == right / 64 { 63 - right % 64 } else { 0 };
                let floor = words[lane] & columns & u64::MAX >> past;
                let parents = u64::from(shared / 64 == lane) << (shared % 64);
                for bit in ones(floor & !(floor << 1 | carry) & !parents) {
                    let first = lane * 64 + bit;
                    let (left, right) = (self.first_of_run(words, first), self.last_of_run(words, first));
                    let col = node.col.max(left).min(right);
                    let steps = node.steps + node.col.abs_diff(col) + 1;
                    self.queue(Node { row: row as u32, col, steps, left, right, parent: index, link: NONE })?;
                }
                (columns, carry) = (u64::MAX, floor >> 63);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn queue(&mut self, node: Node) -> Result<()> {
        let steps_left = self.goal.0.abs_diff(node.row as usize) + self.goal.1.abs_diff(node.col as usize);
        let detours = (node.steps as usize + steps_left - self.direct) / 2;
        self.waiting.lengthen(detours + 1, NONE)?;
        let link = std::mem::replace(&mut self.waiting[detours], self.nodes.len() as u32);
        self.nodes.push(Node { link, ..node })
    }

    #[inline(always)]
    fn words_of(&self, row: usize) -> &'a [u64] {
        &self.floor[self.shape.word(row, 0)..]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn first_of_run(&self, words: &[u64], col: usize) -> u32 {
        let mut lane = col / 64;
        let mut closed = !words[lane] & u64::MAX >> (63 - col % 64);
        while closed == 0 && lane > self.lanes.0 {
            lane -= 1;
            closed = !words[lane];
        }
        lane as u32 * 64 + 64 - closed.leading_zeros()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn last_of_run(&self, words: &[u64], col: usize) -> u32 {
        let mut lane = col / 64;
        let mut closed = !words[lane] & u64::MAX << (col % 64);
        while closed == 0 && lane < self.lanes.1 {
            lane += 1;
            closed = !words[lane];
        }
        lane as u32 * 64 + closed.trailing_zeros() - 1
    }

    /// The route through the nodes up to `last`, and along its run to the goal.
    fn route(&self, last: u32, want: Want) -> Result<Shortest> {
        let (mut index, mut col) = (last, self.goal.1);
        let steps =
            self.nodes[last as usize].steps as usize + col.abs_diff(self.nodes[last as usize].col as usize);
        let mut path = Vec::new();
        if want == Want::Path {
            self.workspace.admit_values::<Cell>(steps + 1)?;
            path.reserve_exact(steps + 1);
            while index != NONE {
                let node = &self.nodes[index as usize];
                path.push((node.row as usize, col));
                while col != node.col as usize {
                    col = if col < node.col as usize { col + 1 } else { col - 1 };
                    path.push((node.row as usize, col));
                }
                index = node.parent;
            }
            path.reverse();
        }
        Ok(Shortest { steps, breaches: 0, path })
    }
}
