//! The searches as a careful programmer would write them from a textbook: a `VecDeque`, flat arrays that are
//! kept between queries, cells marked as they are queued, and a stop at the first sight of the goal.

use std::collections::VecDeque;

use gridway::Cell;

use crate::maps::{BLOCKED, Board, FLOOR, WALL};

pub const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Default)]
pub struct Textbook {
    visited: Vec<bool>,
    /// By cell, the fewest breaches with which it has been reached.
    fewest: Vec<u8>,
    /// Row, column, breaches and steps.
    queue: VecDeque<(i32, i32, u8, u32)>,
    fire: VecDeque<(i32, i32)>,
    travellers: VecDeque<(i32, i32)>,
}

/// The index of a cell, if it is on the map.
#[inline(always)]
pub fn index(side: usize, row: i32, col: i32) -> Option<usize> {
    ((row as usize) < side && (col as usize) < side).then(|| row as usize * side + col as usize)
}

impl Textbook {
    /// Breadth-first search over (cell, breaches). A state is dropped if its cell has been reached with as few.
    pub fn steps(&mut self, board: &Board, (start, goal): (Cell, Cell), budget: u8) -> Option<u32> {
        let (cells, goal) = (&board.cells[..], board.index(goal));
        if board.index(start) == goal {
            return Some(0);
        }
        self.fewest.clear();
        self.fewest.resize(cells.len(), budget + 1);
        let (fewest, queue) = (&mut self.fewest[..], &mut self.queue);
        fewest[board.index(start)] = 0;
        queue.clear();
        queue.push_back((start.0 as i32, start.1 as i32, 0, 0));
        while let Some((row, col, breaches, steps)) = queue.pop_front() {
            for (down, right) in SIDES {
                let Some(next) = index(board.side, row + down, col + right) else { continue };
                let breaches = breaches + u8::from(cells[next] == WALL);
                if cells[next] == BLOCKED || breaches >= fewest[next] {
                    continue;
                }
                if next == goal {
                    return Some(steps + 1);
                }
                fewest[next] = breaches;
                queue.push_back((row + down, col + right, breaches, steps + 1));
            }
        }
        None
    }

    /// The steps to every cell; the result doubles as the visited array.
    pub fn field(&mut self, board: &Board, start: Cell) -> Vec<u32> {
        let (mut steps, queue) = (vec![u32::MAX; board.cells.len()], &mut self.travellers);
        steps[board.index(start)] = 0;
        queue.clear();
        queue.push_back((start.0 as i32, start.1 as i32));
        while let Some((row, col)) = queue.pop_front() {
            let onward = steps[board.index((row as usize, col as usize))] + 1;
            for (down, right) in SIDES {
                if let Some(next) = index(board.side, row + down, col + right)
                    && board.cells[next] == FLOOR
                    && steps[next] == u32::MAX
                {
                    steps[next] = onward;
                    queue.push_back((row + down, col + right));
                }
            }
        }
        steps
    }

    /// Two queues in lockstep, the fire first, over one array of taken cells.
    pub fn escape(&mut self, board: &Board, start: Cell, fire: Cell) -> Option<u32> {
        self.visited.clear();
        self.visited.extend(board.cells.iter().map(|&cell| cell != FLOOR));
        let taken = &mut self.visited[..];
        for (queue, cell) in [(&mut self.fire, fire), (&mut self.travellers, start)] {
            taken[board.index(cell)] = true;
            queue.clear();
            queue.push_back((cell.0 as i32, cell.1 as i32));
        }
        let mut advance = |queue: &mut VecDeque<(i32, i32)>| {
            let mut leaves = false;
            for _ in 0..queue.len() {
                let Some((row, col)) = queue.pop_front() else { break };
                for (down, right) in SIDES {
                    match index(board.side, row + down, col + right) {
                        Some(next) if taken[next] => {}
                        Some(next) => {
                            taken[next] = true;
                            queue.push_back((row + down, col + right));
                        }
                        None => leaves = true,
                    }
                }
            }
            leaves
        };
        let mut steps = 0;
        while !self.travellers.is_empty() {
            steps += 1;
            advance(&mut self.fire);
            if advance(&mut self.travellers) {
                return Some(steps);
            }
        }
        None
    }
}
