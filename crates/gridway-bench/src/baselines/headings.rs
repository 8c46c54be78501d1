//! The plain A* for a turn cost, with a state for each cell and heading.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use gridway::Cell;

use super::plain::{Costs, PARTS};

/// For 90 degrees.
pub const TURN_COST: f64 = 2.0;
const WAYS: [(isize, isize); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

#[derive(Clone, Copy, Default)]
struct State {
    cost: f64,
    parent: u32,
    /// As in the A* without headings.
    mark: u32,
}

#[derive(Default)]
pub struct AStar {
    states: Vec<State>,
    open: BinaryHeap<Reverse<(u64, u32, u32)>>,
    mark: u32,
}

impl AStar {
    pub fn route<const HEADINGS: usize>(
        &mut self,
        costs: &Costs,
        (start, goal): (Cell, Cell),
    ) -> Option<(f64, Vec<Cell>)> {
        let (stride, values) = (costs.stride, &costs.values[..]);
        self.states.resize(values.len() * HEADINGS, State::default());
        self.open.clear();
        self.mark += 2;
        let (states, open, reached) = (&mut self.states[..], &mut self.open, self.mark);
        for state in (0..HEADINGS).map(|heading| costs.index(start) * HEADINGS + heading) {
            states[state] = State { cost: 0.0, parent: 0, mark: reached };
            open.push(Reverse((0, 0, state as u32)));
        }
        while let Some(Reverse((_, _, state))) = open.pop() {
            let (state, at, before) = (state as usize, state as usize / HEADINGS, state as usize % HEADINGS);
            if at == costs.index(goal) {
                let back = std::iter::successors(Some(state), |&state| {
                    Some(states[state].parent as usize).filter(|&parent| parent != 0)
                });
                let path = back.map(|state| (state / HEADINGS / stride - 1, state / HEADINGS % stride - 1));
                return Some((states[state].cost, path.collect()));
            }
            if states[state].mark != reached {
                continue;
            }
            states[state].mark += 1;
            let (so_far, row, col) = (states[state].cost, (at / stride) as isize, (at % stride) as isize);
            let beside = |down: isize, right: isize| at.wrapping_add_signed(down * stride as isize + right);
            for heading in 0..HEADINGS {
                let (down, right) = WAYS[heading * 8 / HEADINGS];
                let is_diagonal = down != 0 && right != 0;
                if is_diagonal
                    && !(values[beside(down, 0)].is_finite() && values[beside(0, right)].is_finite())
                {
                    continue;
                }
                let notches = heading.abs_diff(before).min(HEADINGS - heading.abs_diff(before));
                let turn = notches as f64 * (4.0 * TURN_COST / HEADINGS as f64);
                let cost =
                    so_far + turn + if is_diagonal { SQRT_2 } else { 1.0 } * values[beside(down, right)];
                let next = beside(down, right) * HEADINGS + heading;
                let known = &mut states[next];
                if cost.is_finite() && (known.mark < reached || known.mark == reached && cost < known.cost) {
                    *known = State { cost, parent: state as u32, mark: reached };
                    let rows = (row + down - 1 - goal.0 as isize).abs() as f64;
                    let cols = (col + right - 1 - goal.1 as isize).abs() as f64;
                    let left = if HEADINGS == 8 {
                        rows.max(cols) + (SQRT_2 - 1.0) * rows.min(cols)
                    } else {
                        rows + cols
                    };
                    open.push(Reverse((((cost + left) * PARTS) as u64, left as u32, next as u32)));
                }
            }
        }
        None
    }
}
