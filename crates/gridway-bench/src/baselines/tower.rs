//! Escaping from a building by the textbook: a breadth-first search for the fire, and then one for the traveller.
//! It has a `VecDeque` and flat arrays that are kept between queries, and a border that spares it any check of bounds.

use std::collections::VecDeque;

use gridway::{Cell, Position};

use crate::maps::{Board, FLOOR};

/// What a cell can be, as bits.
const OPEN: u8 = 1;
const UP: u8 = 2;
const DOWN: u8 = 4;
/// The border of the ground storey.
const OUTSIDE: u8 = 8;
const UNREACHED: u32 = u32::MAX;

pub struct Tower {
    /// Of a storey with its border.
    width: usize,
    cells: Vec<u8>,
    /// By cell, the fire's steps.
    fire: Vec<u32>,
    parents: Vec<u32>,
    queue: VecDeque<u32>,
}

impl Tower {
    /// The storeys are of one size, and each stairwell joins them all.
    pub fn new(storeys: &[Board], stairwells: &[Cell]) -> Self {
        let (side, width) = (storeys[0].side, storeys[0].side + 2);
        let mut cells = vec![0; storeys.len() * width * width];
        cells[..width * width].fill(OUTSIDE);
        let mut tower = Self { width, cells, fire: Vec::new(), parents: Vec::new(), queue: VecDeque::new() };
        for (storey, board) in storeys.iter().enumerate() {
            for (index, &kind) in board.cells.iter().enumerate() {
                let cell = tower.index((storey, index / side, index % side));
                tower.cells[cell] = if kind == FLOOR { OPEN } else { 0 };
            }
        }
        for storey in 1..storeys.len() {
            for &(row, col) in stairwells {
                let [below, above] = [storey - 1, storey].map(|storey| tower.index((storey, row, col)));
                tower.cells[below] |= UP;
                tower.cells[above] |= DOWN;
            }
        }
        tower
    }

    fn index(&self, (storey, row, col): Position) -> usize {
        (storey * self.width + row + 1) * self.width + col + 1
    }

    /// The indices of the cells on a shortest safe route to the exit, or if there is none to the outside.
    pub fn escape(
        &mut self,
        start: Position,
        exit: Option<Position>,
        fire: Position,
        pace: u32,
    ) -> Option<Vec<u32>> {
        self.spread(self.index(fire));
        let start = self.index(start);
        let mut cell = self.walk(start, exit.map(|exit| self.index(exit)), pace)?;
        let mut path = vec![cell as u32];
        while cell != start {
            cell = self.parents[cell] as usize;
            path.push(cell as u32);
        }
        path.reverse();
        Some(path)
    }

    fn spread(&mut self, source: usize) {
        self.fire.clear();
        self.fire.resize(self.cells.len(), UNREACHED);
        let (cells, fire, queue) = (&self.cells[..], &mut self.fire[..], &mut self.queue);
        fire[source] = 0;
        queue.clear();
        queue.push_back(source as u32);
        while let Some(cell) = queue.pop_front() {
            let onward = fire[cell as usize] + 1;
            for_neighbours(cells, self.width, cell as usize, |next| {
                if cells[next] & OPEN != 0 && fire[next] == UNREACHED {
                    fire[next] = onward;
                    queue.push_back(next as u32);
                }
            });
        }
    }

    /// Stops at the first sight of the goal, and returns it.
    fn walk(&mut self, start: usize, exit: Option<usize>, pace: u32) -> Option<usize> {
        self.parents.clear();
        self.parents.resize(self.cells.len(), UNREACHED);
        let (cells, fire, parents, queue) =
            (&self.cells[..], &self.fire[..], &mut self.parents[..], &mut self.queue);
        let allowed = if exit.is_some() { OPEN } else { OPEN | OUTSIDE };
        parents[start] = start as u32;
        queue.clear();
        queue.extend((fire[start] > 0).then_some(start as u32));
        let (mut time, mut goal) = (0, None);
        while !queue.is_empty() {
            time += 1;
            // The fire's steps by then. It wins a tie.
            let burnt = time / pace;
            for _ in 0..queue.len() {
                let cell = queue.pop_front()?;
                for_neighbours(cells, self.width, cell as usize, |next| {
                    if cells[next] & allowed != 0 && parents[next] == UNREACHED && fire[next] > burnt {
                        parents[next] = cell;
                        queue.push_back(next as u32);
                        if cells[next] == OUTSIDE || exit == Some(next) {
                            goal = Some(next);
                        }
                    }
                });
                if goal.is_some() {
                    return goal;
                }
            }
        }
        None
    }
}

#[inline(always)]
fn for_neighbours(cells: &[u8], width: usize, cell: usize, mut visit: impl FnMut(usize)) {
    for next in [cell + 1, cell + width, cell - 1, cell - width] {
        visit(next);
    }
    if cells[cell] & UP != 0 {
        visit(cell + width * width);
    }
    if cells[cell] & DOWN != 0 {
        visit(cell - width * width);
    }
}
