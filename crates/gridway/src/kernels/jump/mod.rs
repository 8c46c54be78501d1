//! Jump point search (Harabor and Grastien): 8 moves over floor of one cost, to one goal.
//!
//! Of all equal routes it follows only those that move diagonally as early as they can, which turn only
//! beside obstacles. A* then runs on the turning points alone. A straight run to the next one is a scan of
//! [words](stops), and the turn from a diagonal into a straight run is never queued.
//!
//! The pruning needs a diagonal to weigh strictly between one and two straight moves. Weights are integers,
//! and the diagonal's is nudged by one part in 2^44, which makes that so and also breaks ties as the
//! objective asks.

mod nodes;
pub(crate) mod stops;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::nodes::{Node, Nodes};
use self::stops::Stops;
use crate::error::Result;
use crate::memory::{Buffer, Workspace};
use crate::problem::Problem;
use crate::{Cell, Corners, Minimize, machine};

const STRAIGHT: u64 = 1 << 60;
const NUDGE: u64 = STRAIGHT >> 44;

type Point = (i64, i64);

pub(crate) fn search(
    problem: &Problem,
    stops: &Stops,
    goal: Cell,
    workspace: &Workspace,
) -> Result<Option<Vec<Cell>>> {
    let counts_length = problem.minimize != Minimize::Steps && problem.uniform_price() != Some(0.0);
    let length = if counts_length { problem.query.diagonal } else { 1.0 };
    let mut search = Search {
        floor: &problem.grid.floor,
        row_bits: problem.shape().stride() as i64 * 64,
        stops,
        corners: problem.query.corners,
        diagonal: ((length * STRAIGHT as f64) as u64 - NUDGE).max(STRAIGHT + NUDGE),
        goal: (goal.0 as i64, goal.1 as i64),
        nodes: Nodes::new(workspace)?,
        open: BinaryHeap::with_capacity(64),
        ties: workspace.list(),
        estimate: 0,
        workspace,
    };
    if !search.is_floor(search.goal) {
        return Ok(None);
    }
    for (row, col) in problem.starts.iter() {
        search.reach((row as i64, col as i64), (0, 0), 0, search.nodes.list.len() as u32)?;
    }
    let last = machine::accelerated(
        #[inline(always)]
        || search.run(),
    )?;
    last.map(|last| search.path_to(last)).transpose()
}

struct Search<'a> {
    floor: &'a [u64],
    row_bits: i64,
    stops: &'a Stops,
    corners: Corners,
    diagonal: u64,
    goal: Point,
    nodes: Nodes<'a>,
    /// The estimate in the high bits, and the node's index inverted in the low 32, so the newest wins ties.
    open: BinaryHeap<Reverse<u128>>,
    /// The nodes whose estimate is that of the node in hand. Most are, and they need no sorting.
    ties: Buffer<'a, u32>,
    estimate: u128,
    workspace: &'a Workspace,
}

impl Search<'_> {
    #[inline(always)]
    fn run(&mut self) -> Result<Option<u32>> {
        while let Some(index) = self.next_node() {
            let node = self.nodes.list[index as usize];
            if std::mem::replace(&mut self.nodes.list[index as usize].is_closed, true) {
                continue;
            }
            let here = (i64::from(node.row), i64::from(node.col));
            if here == self.goal {
                return Ok(Some(index));
            }
            let (ways, count) = self.ways_on(here, (node.direction.0.into(), node.direction.1.into()));
            for &way in &ways[..count] {
                if way.0 != 0 && way.1 != 0 {
                    self.go_diagonally(here, way, node.weight, index)?;
                } else {
                    self.go_straight(here, way, node.weight, index)?;
                }
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn next_node(&mut self) -> Option<u32> {
        self.ties.pop().or_else(|| {
            let Reverse(key) = self.open.pop()?;
            self.estimate = key >> 32;
            Some(!(key as u32))
        })
    }

    /// The directions worth taking from a cell that was entered in the direction `(down, right)`.
    #[inline(always)]
    fn ways_on(&self, (row, col): Point, (down, right): Point) -> ([Point; 8], usize) {
        let mut ways = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
        if (down, right) == (0, 0) {
            return (ways, 8);
        }
        let mut count = 0;
        let mut add = |way: Point, is_wanted: bool| {
            ways[count] = way;
            count += usize::from(is_wanted);
        };
        add((down, right), true);
        if down != 0 && right != 0 {
            add((down, 0), true);
            add((0, right), true);
            add((down, -right), !self.is_floor((row, col - right)));
            add((-down, right), !self.is_floor((row - down, col)));
            return (ways, count);
        }
        for side in [(right, down), (-right, -down)] {
            let (beside, ahead) = ((row + side.0, col + side.1), (down + side.0, right + side.1));
            if self.corners == Corners::Never {
                let opens = self.is_floor(beside) & !self.is_floor((beside.0 - down, beside.1 - right));
                add(side, opens);
                add(ahead, opens);
            } else {
                add(ahead, !self.is_floor(beside));
            }
        }
        (ways, count)
    }

    #[inline(always)]
    fn go_straight(
        &mut self,
        (row, col): Point,
        (down, right): Point,
        weight: u128,
        parent: u32,
    ) -> Result<()> {
        let is_worth_a_scan = match down {
            0 => self.stops.rows.is_fruitful(row, col, right) | (row == self.goal.0),
            _ => self.stops.cols.is_fruitful(col, row, down) | (col == self.goal.1),
        };
        if !is_worth_a_scan {
            return Ok(());
        }
        let (run, to_goal) = if down == 0 {
            (
                self.stops.rows.run(row, col, right),
                if row == self.goal.0 { (self.goal.1 - col) * right } else { 0 },
            )
        } else {
            (
                self.stops.cols.run(col, row, down),
                if col == self.goal.1 { (self.goal.0 - row) * down } else { 0 },
            )
        };
        let run = if (1..run).contains(&to_goal) { to_goal } else { run };
        let end = (row + down * run, col + right * run);
        if !self.is_floor(end) {
            return Ok(());
        }
        self.reach(end, (down, right), weight + run as u128 * u128::from(STRAIGHT), parent)
    }

    #[inline(always)]
    fn go_diagonally(
        &mut self,
        (mut row, mut col): Point,
        (down, right): Point,
        mut weight: u128,
        parent: u32,
    ) -> Result<()> {
        loop {
            let beside = (self.is_floor((row + down, col)), self.is_floor((row, col + right)));
            let is_allowed = match self.corners {
                Corners::Never => beside.0 & beside.1,
                Corners::One => beside.0 | beside.1,
                Corners::Always => true,
            };
            (row, col, weight) = (row + down, col + right, weight + u128::from(self.diagonal));
            if !(is_allowed & self.is_floor((row, col))) {
                return Ok(());
            }
            let opens = (!beside.0 && self.is_floor((row + down, col - right)))
                || (!beside.1 && self.is_floor((row - down, col + right)));
            if opens || (row, col) == self.goal {
                return self.reach((row, col), (down, right), weight, parent);
            }
            self.go_straight((row, col), (0, right), weight, parent)?;
            self.go_straight((row, col), (down, 0), weight, parent)?;
        }
    }

    #[inline(always)]
    fn reach(&mut self, (row, col): Point, (down, right): Point, weight: u128, parent: u32) -> Result<()> {
        let direction = (down as i8, right as i8);
        let node = Node { weight, row: row as i32, col: col as i32, parent, direction, is_closed: false };
        if let Some(index) = self.nodes.improve(node)? {
            let (rows, cols) = (row.abs_diff(self.goal.0), col.abs_diff(self.goal.1));
            let left = u128::from(rows.min(cols)) * u128::from(self.diagonal)
                + u128::from(rows.abs_diff(cols)) * u128::from(STRAIGHT);
            if weight + left == self.estimate {
                return self.ties.push(index);
            }
            if self.open.len() == self.open.capacity() {
                self.workspace.admit(2 * size_of::<u128>() * self.open.len())?;
            }
            self.open.push(Reverse((weight + left) << 32 | u128::from(!index)));
        }
        Ok(())
    }

    /// The point may be one cell off the map.
    #[inline(always)]
    fn is_floor(&self, (row, col): Point) -> bool {
        let bit = ((row + 1) * self.row_bits + col) as usize;
        self.floor.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 != 0)
    }

    /// Between two nodes the route goes diagonally and then straight.
    fn path_to(&self, last: u32) -> Result<Vec<Cell>> {
        let list = &self.nodes.list;
        let parent = |&index: &u32| Some(list[index as usize].parent).filter(|&parent| parent != index);
        let turns = std::iter::successors(Some(last), parent).map(|index| &list[index as usize]);
        let turns: Vec<(i32, i32)> = turns.map(|node| (node.row, node.col)).collect();
        let legs = || turns.windows(2).rev().map(|leg| (leg[1], leg[0].0 - leg[1].0, leg[0].1 - leg[1].1));
        let len = 1 + legs().map(|(_, rows, cols)| rows.abs().max(cols.abs()) as usize).sum::<usize>();
        self.workspace.admit(len * size_of::<Cell>())?;
        let mut path = Vec::with_capacity(len);
        for ((row, col), rows, cols) in legs() {
            let after = |step: i32| {
                ((row + rows.clamp(-step, step)) as usize, (col + cols.clamp(-step, step)) as usize)
            };
            path.extend((0..rows.abs().max(cols.abs())).map(after));
        }
        path.push((self.goal.0 as usize, self.goal.1 as usize));
        Ok(path)
    }
}
