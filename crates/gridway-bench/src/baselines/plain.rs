//! A* as a game programmer would write it: flat padded arrays, a binary heap, and scratch that a counter clears.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::f64::consts::SQRT_2;

use gridway::{Cell, Grid, Kind, Moves};

/// Estimates are compared to so many parts of a unit, so that those equal on paper tie and the nearer goes first.
pub const PARTS: f64 = 1e6;

/// The cost of each cell, with a ring of padding. It is infinite where there is no floor.
pub struct Costs {
    pub stride: usize,
    pub values: Vec<f64>,
}

impl Costs {
    pub fn new(grid: &Grid) -> Self {
        let (rows, cols) = grid.shape();
        let mut costs = Self { stride: cols + 2, values: vec![f64::INFINITY; (rows + 2) * (cols + 2)] };
        for cell in crate::maps::cells(grid).filter(|&cell| grid.kind(cell) == Some(Kind::Floor)) {
            let index = costs.index(cell);
            costs.values[index] = grid.cost(cell).expect("the cell is on the map");
        }
        costs
    }

    pub fn index(&self, (row, col): Cell) -> usize {
        (row + 1) * self.stride + col + 1
    }

    /// When a fire that takes `pace` steps a cell comes to each, by breadth-first search.
    pub fn spread(&self, fire: Cell, pace: u32) -> Vec<u32> {
        let (mut arrival, mut queue) =
            (vec![u32::MAX; self.values.len()], VecDeque::from([self.index(fire)]));
        arrival[self.index(fire)] = 0;
        while let Some(at) = queue.pop_front() {
            for next in [at + 1, at + self.stride, at - 1, at - self.stride] {
                if self.values[next].is_finite() && arrival[next] == u32::MAX {
                    arrival[next] = arrival[at] + pace;
                    queue.push_back(next);
                }
            }
        }
        arrival
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    cost: f64,
    parent: u32,
    /// Twice the number of the search that reached it last, and one more once that has expanded it.
    mark: u32,
}

#[derive(Default)]
pub struct AStar {
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<(u64, u32, u32)>>,
    mark: u32,
}

impl AStar {
    /// The cost and the cells of a cheapest route. No cost is below 1, and no corner is cut.
    pub fn route(&mut self, costs: &Costs, ends: (Cell, Cell), moves: Moves) -> Option<(f64, Vec<Cell>)> {
        match moves {
            Moves::Eight => self.search::<true>(costs, ends, |_, _| true),
            _ => self.search::<false>(costs, ends, |_, _| true),
        }
    }

    /// The same by 4 moves over costs of 1, ahead of the times from [`Costs::spread`].
    pub fn escape(&mut self, costs: &Costs, ends: (Cell, Cell), arrival: &[u32]) -> Option<(f64, Vec<Cell>)> {
        self.search::<false>(costs, ends, |index, time| time < f64::from(arrival[index]))
    }

    fn search<const DIAGONALS: bool>(
        &mut self,
        costs: &Costs,
        (start, goal): (Cell, Cell),
        is_safe: impl Fn(usize, f64) -> bool,
    ) -> Option<(f64, Vec<Cell>)> {
        let (stride, values, first, last) =
            (costs.stride, &costs.values[..], costs.index(start), costs.index(goal));
        self.nodes.resize(values.len(), Node::default());
        self.open.clear();
        self.mark += 2;
        let (nodes, open, reached) = (&mut self.nodes[..], &mut self.open, self.mark);
        nodes[first] = Node { cost: 0.0, parent: 0, mark: reached };
        open.push(Reverse((0, 0, first as u32)));
        while let Some(Reverse((_, _, at))) = open.pop().filter(|_| is_safe(first, 0.0)) {
            let at = at as usize;
            if at == last {
                return Some((nodes[at].cost, path(nodes, stride, at)));
            }
            if nodes[at].mark != reached {
                continue;
            }
            nodes[at].mark += 1;
            let (so_far, row, col) = (nodes[at].cost, (at / stride) as isize, (at % stride) as isize);
            let beside = |down: isize, right: isize| at.wrapping_add_signed(down * stride as isize + right);
            let mut offer = |down: isize, right: isize, length: f64| {
                let next = beside(down, right);
                let (cost, node) = (so_far + length * values[next], &mut nodes[next]);
                let is_better = node.mark < reached || node.mark == reached && cost < node.cost;
                if cost.is_finite() && is_better && is_safe(next, cost) {
                    *node = Node { cost, parent: at as u32, mark: reached };
                    let rows = (row + down - 1 - goal.0 as isize).abs() as f64;
                    let cols = (col + right - 1 - goal.1 as isize).abs() as f64;
                    let left = if DIAGONALS {
                        rows.max(cols) + (SQRT_2 - 1.0) * rows.min(cols)
                    } else {
                        rows + cols
                    };
                    open.push(Reverse((((cost + left) * PARTS) as u64, left as u32, next as u32)));
                }
            };
            for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                offer(down, right, 1.0);
            }
            if DIAGONALS {
                for (down, right) in [(1, 1), (1, -1), (-1, -1), (-1, 1)] {
                    if values[beside(down, 0)].is_finite() && values[beside(0, right)].is_finite() {
                        offer(down, right, SQRT_2);
                    }
                }
            }
        }
        None
    }
}

/// The start's parent is padding.
fn path(nodes: &[Node], stride: usize, mut at: usize) -> Vec<Cell> {
    let mut cells = Vec::new();
    while at != 0 {
        cells.push((at / stride - 1, at % stride - 1));
        at = nodes[at].parent as usize;
    }
    cells.reverse();
    cells
}
